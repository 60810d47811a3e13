// The first run, and the same three choices later as settings.
import { Art, Sign } from "../parts/art.js";
import { Button, Choice, Problem, Screen, Select } from "../parts/controls.js";
import { HearingProgress, LevelMeter } from "../parts/hearing.js";
import { NaturalVoice } from "../parts/natural-voice.js";
import { Quit } from "../parts/quit.js";
import { api, report, request, saveSettings, useApi } from "../shell/api.js";
import { microphoneFailed, openMicrophone, useMicrophone } from "../shell/microphone.js";
import { html, useEffect, useState } from "../shell/preact.js";
import { go, href } from "../shell/router.js";
import { hush, playSound } from "../shell/speaker.js";
import { state, useStore } from "../shell/store.js";
import { t } from "../shell/text.js";
import { useHolder } from "../table/sitting.js";

// It alone forgets the permission at every reload, unless told not to.
const IS_SAFARI = navigator.vendor?.startsWith("Apple");

function Step({ title, picture, children }) {
  return html`<section class="panel step">
    <div class="portrait">${picture}</div>
    <h2>${title}</h2>
    ${children}
  </section>`;
}

function PhraseCheck() {
  const ready = useStore("hearing").stage === "ready";
  const [result, setResult] = useState(null);
  const check = async () => {
    hush();
    setResult("listening");
    setResult(await api("POST", "microphone-check").catch(report));
  };
  if (result === "listening") {
    return html`<p class="phrase" role="status">${t("welcome.microphone.say", { phrase: t("welcome.phrase") })}</p>`;
  }
  const miss = result?.heard.length ? "misheard" : "unheard";
  return html`
    ${!result && html`<p>${t("welcome.microphone.speak")}</p>`}
    ${result?.understood && html`<p class="success" role="status">${t("welcome.microphone.understood")}</p>`}
    ${
      result?.understood === false &&
      html`<${Problem}>${t(`welcome.microphone.${miss}`, { heard: result.heard.join(", ") })}<//>`
    }
    <${Button} icon="microphone" disabled=${!ready} onClick=${check}>${t("welcome.microphone.check")}<//>
  `;
}

export function OpenMicrophone() {
  const holder = useHolder();
  const microphone = useStore("microphone");
  useMicrophone(holder);
  if (holder === false) return html`<${Problem}>${t("table.elsewhere.title")}<//>`;
  if (microphoneFailed(microphone)) {
    return html`<${Problem}>${t(`messages.microphone_${microphone}`)}<//>
      <${Button} icon="again" onClick=${openMicrophone}>${t("shell.retry")}<//>`;
  }
  return html`<${LevelMeter} />${microphone === "on" && html`<${PhraseCheck} />`}`;
}

function MicrophoneStep() {
  const { microphone } = useStore("settings");
  const [asked, setAsked] = useState(false);
  const ways = [
    [true, t("welcome.microphone.voice")],
    [false, t("welcome.microphone.touch")],
  ];
  return html`<${Step} title=${t("welcome.microphone.title")} picture=${html`<${Sign} name="microphone" />`}>
    <${Choice}
      legend=${t("welcome.microphone.legend")}
      options=${ways}
      value=${microphone}
      onChange=${(wanted) => saveSettings({ microphone: wanted })}
    />
    ${!microphone && html`<p>${t("welcome.microphone.touch_text")}</p>`}
    ${microphone && asked && html`<${OpenMicrophone} />`}
    ${
      microphone &&
      !asked &&
      html`<p>${t(`welcome.microphone.open_text${IS_SAFARI ? "_safari" : ""}`)}</p>
      <${Button} icon="microphone" onClick=${() => setAsked(true)}>${t("welcome.microphone.open")}<//>`
    }
  <//>`;
}

export function saySample() {
  const { voice, pace } = state.settings;
  return request("POST", "speech", { text: t("welcome.voice.sample"), voice, pace })
    .then(async (response) => playSound(await response.arrayBuffer()))
    .catch(report);
}

function VoiceStep() {
  const { voice, pace } = useStore("settings");
  const [voices, reload] = useApi("voices");
  useEffect(() => hush, []);
  const choose = (changes) => {
    saveSettings(changes);
    saySample();
  };
  return html`<${Step} title=${t("welcome.voice.title")} picture=${html`<${Art} name="narrator" />`}>
    <${Select}
      legend=${t("welcome.voice.voice")}
      options=${voices ?? []}
      value=${voice}
      onChange=${(name) => choose({ voice: name })}
    />
    <${Choice}
      legend=${t("welcome.voice.pace")}
      options=${t("welcome.voice.paces")}
      value=${pace}
      onChange=${(ratio) => choose({ pace: ratio })}
    />
    <${NaturalVoice} onArrived=${reload} />
    <${Button} icon="speaker" onClick=${saySample}>${t("welcome.voice.listen")}<//>
  <//>`;
}

export function Welcome() {
  const { welcomed } = useStore("settings");
  const { stage } = useStore("hearing");
  const finish = () => saveSettings({ welcomed: true }).then(() => go());
  const title = t(welcomed ? "welcome.settings_title" : "welcome.title");
  const tools = html`<${Button} icon="help" look="small" href=${href("checkup")}>${t("checkup.button")}<//>
    ${!welcomed && html`<${Quit} />`}`;
  return html`<${Screen} title=${title} back=${welcomed && href()} tools=${tools}>
    <div class="steps">
      <${Step} title=${t("welcome.hearing.title")} picture=${html`<${Sign} name="hearing" />`}>
        <p>${t("welcome.hearing.text")}</p>
        <${HearingProgress} />
        ${stage !== "ready" && html`<p class="aside">${t("welcome.hearing.meanwhile")}</p>`}
      <//>
      <${MicrophoneStep} />
      <${VoiceStep} />
    </div>
    <${Button} look="primary big" onClick=${finish}>${t(welcomed ? "welcome.done" : "welcome.start")}<//>
  <//>`;
}
