// `doctor` on the page: each part that a game needs, and how to mend it.
import { Button, Screen } from "../parts/controls.js";
import { SaveLog } from "../parts/faults.js";
import { HearingProgress } from "../parts/hearing.js";
import { useApi } from "../shell/api.js";
import { html, useEffect, useState } from "../shell/preact.js";
import { href } from "../shell/router.js";
import { hush } from "../shell/speaker.js";
import { useStore } from "../shell/store.js";
import { t } from "../shell/text.js";
import { OpenMicrophone, saySample } from "./welcome.js";

function Row({ title, status = "", children }) {
  return html`<li class=${`panel ${status}`}>
    <h2>${title}${status && html`<small>${t(`checkup.status.${status}`)}</small>`}</h2>
    <div>${children}</div>
  </li>`;
}

function Findings() {
  const [findings] = useApi("checkup");
  if (!findings) return html`<li><progress aria-label=${t("checkup.checking")}></progress></li>`;
  return findings.map(({ title, status, text }) => html`<${Row} title=${title} status=${status}><p>${text}</p><//>`);
}

function SpeakerRow() {
  const [played, setPlayed] = useState(false);
  useEffect(() => hush, []);
  const play = () => {
    setPlayed(true);
    saySample();
  };
  return html`<${Row} title=${t("checkup.speaker")}>
    <${Button} icon="speaker" look="small" onClick=${play}>${t("welcome.voice.listen")}<//>
    ${played && html`<p>${t("checkup.unheard")}</p>`}
  <//>`;
}

function MicrophoneRow() {
  const [asked, setAsked] = useState(false);
  return html`<${Row} title=${t("checkup.microphone")}>
    ${
      asked
        ? html`<${OpenMicrophone} /><p class="aside">${t("checkup.still_bar")}</p>`
        : html`<${Button} icon="microphone" look="small" onClick=${() => setAsked(true)}>${t("welcome.microphone.open")}<//>`
    }
  <//>`;
}

export function Checkup() {
  const [round, setRound] = useState(0);
  const { stage } = useStore("hearing");
  const again = html`<${Button} icon="again" onClick=${() => setRound(round + 1)}>${t("checkup.again")}<//>`;
  return html`<${Screen} title=${t("checkup.title")} back=${href()} tools=${again}>
    <ul class="checkup">
      <${Row} title=${t("checkup.hearing")} status=${{ ready: "good", failed: "fault" }[stage]}><${HearingProgress} /><//>
      <${Findings} key=${`${round} ${stage === "ready"}`} />
      <${SpeakerRow} />
      <${MicrophoneRow} />
      <${Row} title=${t("checkup.log")}><p>${t("checkup.log_text")}</p><${SaveLog} /><//>
    </ul>
    <${Button} icon="settings" look="small" href=${href("settings")}>${t("home.settings")}<//>
  <//>`;
}
