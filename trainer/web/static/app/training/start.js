// One button, or one sentence, begins today's training.
import { Art } from "../parts/art.js";
import { Choice, Problem, Screen } from "../parts/controls.js";
import { LevelMeter } from "../parts/hearing.js";
import { Icon } from "../parts/icon.js";
import { PlayerSettings } from "../screens/player.js";
import { api } from "../shell/api.js";
import { useMicrophone } from "../shell/microphone.js";
import { html, useEffect, useRef, useState } from "../shell/preact.js";
import { go, href } from "../shell/router.js";
import { useStore } from "../shell/store.js";
import { t } from "../shell/text.js";
import { useHolder } from "../table/sitting.js";
import { Calendar, Figures, Mark } from "./figures.js";

const RETRY_MS = 1500;

function VoiceStart({ onHeard }) {
  const holder = useHolder();
  useMicrophone(holder);
  const listening = useStore("microphone") === "on" && holder;
  const heard = useRef();
  heard.current = onHeard;
  useEffect(() => {
    let wanted = listening;
    const listen = async () => {
      while (wanted) {
        const said = await api("POST", "training/listen").catch(() => new Promise((done) => setTimeout(done, RETRY_MS)));
        if (wanted && said?.start) return heard.current(said.name);
      }
    };
    listen();
    return () => (wanted = false);
  }, [listening]);
  return listening
    ? html`<div class="by-voice"><${Icon} name="microphone" /><span>${t("training.start.say")}</span><${LevelMeter} /></div>`
    : null;
}

function Shortcut({ to, picture, children }) {
  return html`<a class="button shortcut" href=${to}><${Mark} name=${picture} /><span>${children}</span></a>`;
}

function SoFar({ record }) {
  const waiting = record.things.filter((thing) => (thing.due_in_days ?? 0) <= 0).length;
  return html`
    ${record.days.length ? html`<${Figures} record=${record} /><${Calendar} record=${record} weeks=${2} />` : html`<${Promises} />`}
    <${Shortcut} to=${href("train", "progress", record.name)} picture="progress">${t("training.progress.title")}<//>
    <${Shortcut} to=${href("train", "things", record.name)} picture="things">
      ${t("training.things.title")} ${waiting > 0 && html`<small>${t("training.start.waiting", { count: waiting })}</small>`}
    <//>
  `;
}

const Promises = () => html`<ul class="promises">${t("training.start.promise").map((line) => html`<li>${line}</li>`)}</ul>`;

function wording(record) {
  if (record?.unfinished) return ["go_on", "left"];
  return record?.completed && record.days.at(-1)?.date === record.today ? ["once_more", "done"] : ["begin", "about"];
}

export function Start({ name, record, people, unknown }) {
  const [typed, setTyped] = useState("");
  const [problem, setProblem] = useState("");
  const hears = useStore("hearing").stage === "ready";
  const { microphone } = useStore("settings");
  const start = (who) =>
    api("POST", "training", { name: who || name || typed }).then(
      ({ id }) => go("training", id),
      (error) => setProblem(error.message),
    );
  const submit = (event) => {
    event.preventDefault();
    start();
  };
  const type = (event) => {
    setTyped(event.target.value);
    setProblem("");
  };
  const [label, note] = wording(record);
  return html`<${Screen} title=${t("training.title")} back=${href()} look="training">
    <${Problem}>${unknown ? t("training.start.unknown", { name: unknown }) : record?.clock_notice}<//>
    <div class="setup">
      <form class="panel launch" onSubmit=${submit}>
        ${
          people.names.length > 0 &&
          html`<div class="soloist">
            <${Choice}
              legend=${t("training.start.who")}
              options=${[...people.names.toSorted(new Intl.Collator("el").compare).map((each) => [each, each]), ["", `+ ${t("training.start.newcomer")}`]]}
              value=${name ?? ""}
              onChange=${(chosen) => location.replace(chosen ? href("train", "start", chosen) : href("train", "new"))}
            />
            ${name && html`<${PlayerSettings} name=${name} />`}
          </div>`
        }
        ${
          !name &&
          html`<label class="field newcomer">
            <span>${t("training.start.hello")}</span>
            <input maxlength=${people.name_letters} autocomplete="off" placeholder=${t("training.start.name")} value=${typed} onInput=${type} />
          </label>`
        }
        <button class="button primary giant"><${Art} name="narrator" /><span>${t(`training.start.${label}`)}</span></button>
        <${Problem}>${problem}<//>
        <p class="note">${t(`training.start.${note}`)}</p>
        ${name && microphone && hears && html`<${VoiceStart} onHeard=${start} />`}
      </form>
      <section class="panel so-far">
        ${name ? record && html`<${SoFar} record=${record} />` : html`<${Promises} />`}
        <${Shortcut} to=${href("solo")} picture="solo">${t("training.start.solo")}<//>
      </section>
    </div>
  <//>`;
}
