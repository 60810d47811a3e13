// The client's own takes of their words.
import { Button, Dialog, Problem } from "../app/parts/controls.js";
import { LevelMeter } from "../app/parts/hearing.js";
import { api, toast, useApi } from "../app/shell/api.js";
import { microphoneFailed, useMicrophone } from "../app/shell/microphone.js";
import { html, useState } from "../app/shell/preact.js";
import { hush } from "../app/shell/speaker.js";
import { useStore } from "../app/shell/store.js";
import { t } from "../app/shell/text.js";
import { useHolder } from "../app/table/sitting.js";
import { Asking, Sheet } from "./frame.js";
import { usePages } from "./lists.js";
import { hear, to, useTask, w } from "./service.js";

function TakesDialog({ path, word, onChanged, onClose }) {
  const task = useTask();
  const holder = useHolder();
  const microphone = useStore("microphone");
  const [listening, setListening] = useState(false);
  useMicrophone(holder);
  const retake = async (id) => {
    if (holder === false) throw new Error(t("messages.microphone_busy"));
    if (microphoneFailed(microphone)) throw new Error(t(`messages.microphone_${microphone}`));
    hush();
    setListening(true);
    await api("POST", `${path}/${id}`).finally(() => setListening(false));
    onChanged();
  };
  return html`
    <${Dialog} title=${word.text} look="recorder" onClose=${onClose}>
      <ul class="takes">
        ${word.takes.map(({ id, day, enrolled }, index) => {
          const label = (action) => w(`takes.${action}`, { number: index + 1 });
          const drop = () => task.run(() => api("DELETE", `${path}/${id}`).then(onChanged));
          return html`
            <li key=${id}>
              <span>${day} <small>${w(enrolled ? "takes.enrolled" : "takes.confirmed")}</small></span>
              <${Button} icon="speaker" label=${label("hear")} onClick=${() => task.busy || hear("GET", `${path}/${id}`)} />
              <${Button}
                icon="microphone"
                label=${label("retake")}
                aria-disabled=${task.busy}
                onClick=${() => task.run(() => retake(id))}
              />
              <${Button} icon="bin" label=${label("drop")} aria-disabled=${task.busy} onClick=${drop} />
            </li>
          `;
        })}
      </ul>
      <${LevelMeter} />
      <p role="status">${w(listening ? "recorder.speak" : "takes.how")}</p>
      <${Problem}>${task.problem}<//>
      <${Button} onClick=${onClose}>${t("shell.close")}<//>
    <//>
  `;
}

export function Takes({ client, reload }) {
  const path = `clients/${client.id}/takes`;
  const [voice, reloadVoice] = useApi(path);
  const [opened, setOpened] = useState(null);
  const [erasing, setErasing] = useState(false);
  const [words, pager] = usePages(voice?.words ?? []);
  if (!voice?.words.length) return null;
  const changed = () => {
    reloadVoice();
    reload();
  };
  const erase = async () => {
    toast((await api("DELETE", path)).warnings.join(" ") || w("takes.erased"));
    changed();
  };
  const word = voice.words.find(({ text }) => text === opened);
  const tools = html`<${Button} icon="bin" onClick=${() => setErasing(true)}>${w("takes.erase")}<//>`;
  return html`
    <${Sheet} title=${w("takes.title")} tools=${tools} about=${w("takes.about")}>
      ${
        !client.consent &&
        html`<p><b>${w("takes.for_today")}</b> <a href=${to("client", client.id, "settings")}>${w("consent.give")}</a></p>`
      }
      ${voice.alike.map(([one, other]) => html`<p><b>${w("takes.alike", { one, other })}</b></p>`)}
      <ul class="vocabulary">
        ${words.map(
          ({ text, takes }) => html`
            <li key=${text}>
              <button type="button" onClick=${() => setOpened(text)}>
                <span><b>${text}</b> <small>${w("takes.count", { count: takes.length })}</small></span>
              </button>
            </li>
          `,
        )}
      </ul>
      ${pager}
      ${word && html`<${TakesDialog} path=${path} word=${word} onChanged=${changed} onClose=${() => setOpened(null)} />`}
      ${
        erasing &&
        html`
          <${Asking} title=${w("takes.erase")} agree=${w("frame.delete")} danger onAgree=${erase} onClose=${() => setErasing(false)}>
            <p>${w("takes.erasing")}</p>
          <//>
        `
      }
    <//>
  `;
}
