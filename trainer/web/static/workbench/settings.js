// A client's settings and consent, and taking their record away or erasing it.
import { Button, Choice, Problem, Select } from "../app/parts/controls.js";
import { api, report, toast, useApi } from "../app/shell/api.js";
import { html, useState } from "../app/shell/preact.js";
import { t } from "../app/shell/text.js";
import { ChoosePictures, Questions } from "./drill-choices.js";
import { Asking, Field, Frame, Sheet, Tick } from "./frame.js";
import { among } from "./plans.js";
import { asking, decimal, download, forgetDrafts, hear, menu, to, today, useTask, w } from "./service.js";

const PATIENCE_S = [5, 8, 12, 15, 20, 30, 45, 60, 90, 120];
const PACES = [0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2];

const paceText = (pace) => (pace === 1 ? w("settings.usual_pace") : `${Math.round(100 * pace)}%`);

export const changeClient = (client, changes) => api("PATCH", `clients/${client.id}`, { changes });

function Listening({ settings, change }) {
  const [voices] = useApi("voices");
  const sample = { text: w("settings.sample"), voice: settings.voice || null, pace: settings.pace };
  const listen = html`
    <${Button} icon="speaker" onClick=${() => hear("POST", "speech", sample)}>${w("settings.listen")}<//>
  `;
  return html`
    <${Sheet} title=${w("settings.answers")}>
      <div class="pairs">
        <${Select}
          legend=${w("settings.patience")}
          options=${among(PATIENCE_S, settings.patience_s, (value) => w("settings.seconds", { value: decimal(value) }))}
          value=${settings.patience_s}
          onChange=${(patience_s) => change({ patience_s })}
        />
        <${Choice}
          legend=${w("settings.strictness")}
          options=${[false, true].map((value) => [value, w(value ? "settings.lenient" : "settings.exact")])}
          value=${settings.lenient}
          onChange=${(lenient) => change({ lenient })}
        />
        <p class="aside">${w("settings.patience_about")}</p>
        <p class="aside">${w("settings.strictness_about")}</p>
      </div>
    <//>
    <${Sheet} title=${w("settings.narrator")} tools=${listen}>
      <div class="pairs">
        <${Select}
          legend=${w("settings.voice")}
          options=${[["", w("settings.usual_voice")], ...(voices ?? [])]}
          value=${settings.voice}
          onChange=${(voice) => change({ voice })}
        />
        <${Select}
          legend=${w("settings.pace")}
          options=${among(PACES, settings.pace, paceText)}
          value=${settings.pace}
          onChange=${(pace) => change({ pace })}
        />
      </div>
    <//>
  `;
}

function Levels({ settings, change }) {
  const unset = (drill) => (drill in settings.levels ? [] : [[undefined, w("settings.first_level")]]);
  return html`
    <${Sheet} title=${w("settings.levels")}>
      <div class="pairs">
        ${menu.drills
          .filter(({ levels }) => levels.length)
          .map(
            ({ drill, title, levels }) => html`
              <${Select}
                legend=${title}
                options=${[...unset(drill), ...levels.map((level) => [level, level])]}
                value=${settings.levels[drill]}
                onChange=${(level) => change({ levels: { [drill]: level } })}
              />
            `,
          )}
      </div>
      <${Tick} label=${w("settings.locked")} checked=${settings.locked} onChange=${(locked) => change({ locked })} />
    <//>
  `;
}

function Consent({ client, reload }) {
  const [open, setOpen] = useState(false);
  const path = `clients/${client.id}/consent`;
  const { consent } = client;
  const action = w(consent ? "consent.withdraw" : "consent.give");
  const agree = (fields) =>
    (consent ? api("DELETE", path).then(({ warnings }) => toast(warnings.join(" "))) : api("PUT", path, fields)).then(reload);
  return html`
    <${Sheet} title=${w("consent.title")}>
      <p class=${consent ? "success" : "aside"}>${consent ? w("consent.given", consent) : w("consent.none")}</p>
      <div class="row"><${Button} onClick=${() => setOpen(true)}>${action}<//></div>
      ${
        open &&
        html`
          <${Asking}
            title=${action}
            agree=${w(consent ? "consent.erase" : "frame.save")}
            danger=${Boolean(consent)}
            onAgree=${agree}
            onClose=${() => setOpen(false)}
          >
            <p>${w(consent ? "consent.withdrawing" : "consent.giving")}</p>
            ${
              !consent &&
              html`
                <${Field}
                  label=${w("consent.by")}
                  name="text"
                  maxlength="100"
                  required
                  placeholder=${w("consent.example")}
                />
              `
            }
          <//>
        `
      }
    <//>
  `;
}

function Record({ client }) {
  const task = useTask();
  const [audio, setAudio] = useState(true);
  const [erasing, setErasing] = useState(false);
  const exportFile = () => download(asking(`clients/${client.id}/export`, { audio }), client.code, `${today()}.json`);
  const erase = async ({ code }) => {
    const { warnings } = await api("DELETE", `clients/${client.id}`, { code });
    forgetDrafts();
    location.replace(to());
    toast([w("settings.erased"), ...warnings].join(" "));
  };
  return html`
    <${Sheet} title=${w("settings.record")} about=${w("settings.record_about")}>
      <${Tick} label=${w("settings.with_audio")} checked=${audio} onChange=${setAudio} />
      <div class="row">
        <${Button} icon="download" disabled=${task.busy} onClick=${() => task.run(exportFile)}>
          ${w("settings.export")}
        <//>
        <${Button} icon="bin" look="warning" onClick=${() => setErasing(true)}>${w("settings.erase")}<//>
      </div>
      <${Problem}>${task.problem}<//>
      ${
        erasing &&
        html`
          <${Asking}
            title=${w("settings.erase")}
            agree=${w("frame.delete")}
            danger
            onAgree=${erase}
            onClose=${() => setErasing(false)}
          >
            <p>${w("settings.erasing")}</p>
            <${Field} label=${w("settings.confirm", client)} name="code" required />
          <//>
        `
      }
    <//>
  `;
}

export function Settings({ client, reload }) {
  const [saved, setSaved] = useState(false);
  const change = (changes) => {
    setSaved(false);
    changeClient(client, changes)
      .then(() => setSaved(true), report)
      .finally(reload);
  };
  const status = html`
    <p class="aside" role="status">${w(saved ? "settings.saved" : "settings.saving")}</p>
  `;
  return html`
    <${Frame} client=${client} place="settings" tools=${status}>
      <div class="columns">
        <div>
          <${Listening} settings=${client.settings} change=${change} />
          <${Levels} settings=${client.settings} change=${change} />
        </div>
        <div>
          <${Questions} client=${client} reload=${reload} />
          <${Sheet} title=${t("drills.pictures.title")} about=${t("drills.pictures.about")}>
            <div class="row"><${ChoosePictures} client=${client} reload=${reload} /></div>
          <//>
          <${Consent} client=${client} reload=${reload} />
          <${Record} client=${client} />
        </div>
      </div>
    <//>
  `;
}
