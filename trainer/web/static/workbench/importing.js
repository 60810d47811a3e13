// Words from a file or the clipboard, and the preview that comes before they join a list.
import { Picture } from "../app/parts/art.js";
import { Button, Problem } from "../app/parts/controls.js";
import { api } from "../app/shell/api.js";
import { html, useState } from "../app/shell/preact.js";
import { Asking, FileButton } from "./frame.js";
import { asking, useKept, useTask, w } from "./service.js";

const MOST_SHOWN = 200;

const read = (data, filename = "") => api("POST", asking("lists/read", { filename }), data);
const andMore = (items) =>
  items.length > MOST_SHOWN &&
  html`
    <p class="aside">${w("importing.more", { count: items.length - MOST_SHOWN })}</p>
  `;

function Preview({ reading: { cards, problems }, onAgree, onClose }) {
  const agree = w("importing.add", { count: cards.length });
  return html`
    <${Asking} title=${w("importing.preview")} look="broad" agree=${agree} onAgree=${onAgree} onClose=${onClose}>
      <div class="scrolling" tabindex="0" role="region" aria-label=${w("importing.found")}>
        ${
          problems.length === 0
            ? html`
                <p class="success">${w("importing.clean")}</p>
              `
            : html`
                <table>
                  <caption>${w("importing.problems", { count: problems.length })}</caption>
                  <thead>
                    <tr>
                      ${w("importing.columns").map(
                        (name) => html`
                          <th>${name}</th>
                        `,
                      )}
                    </tr>
                  </thead>
                  <tbody>
                    ${problems.slice(0, MOST_SHOWN).map(
                      ({ row, message, kept }) => html`
                        <tr class=${kept ? "" : "dropped"}>
                          <th scope="row">${row}</th>
                          <td>${message}</td>
                          <td>${w(kept ? "importing.kept" : "importing.dropped")}</td>
                        </tr>
                      `,
                    )}
                  </tbody>
                </table>
              `
        }
        ${andMore(problems)}
        <h3>${w("lists.cards", { count: cards.length })}</h3>
        <ul class="target">
          ${cards.slice(0, MOST_SHOWN).map(
            ({ text, picture }) => html`
              <li class="word">
                ${
                  picture &&
                  html`
                    <${Picture} emoji=${picture} />
                  `
                }${text}
              </li>
            `,
          )}
        </ul>
        ${andMore(cards)}
      </div>
    <//>
  `;
}

/** `onCards(cards, name)` gets the good rows, and a name for the list if they came from a file. */
export function Importing({ client, onCards }) {
  const task = useTask();
  const [pasting, setPasting] = useState(false);
  const [pasted, setPasted] = useKept(`pasted ${client?.id}`, { text: "" });
  const [reading, setReading] = useState(null);
  const open = (file) =>
    task.run(async () => setReading({ ...(await read(file, file.name)), name: file.name.replace(/\.\w+$/, "") }));
  const paste = async ({ text }) => setReading({ ...(await read(new Blob([text]))), name: "" });
  const agree = () => {
    onCards(reading.cards, reading.name);
    if (!reading.name) setPasted(undefined);
  };
  return html`
    <${FileButton} accept=".xlsx,.ods,.docx,.odt,.csv,.tsv,.txt" aria-disabled=${task.busy} onFile=${open}>${w("importing.file")}<//>
    <${Button} icon="copy" onClick=${() => setPasting(true)}>${w("importing.paste")}<//>
    <${Problem}>${task.problem}<//>
    ${
      pasting &&
      html`
        <${Asking}
          title=${w("importing.paste")}
          look="broad"
          agree=${w("importing.preview")}
          onAgree=${paste}
          onClose=${() => setPasting(false)}
        >
          <label class="field">
            <span>${w("importing.paste_about")}</span>
            <textarea name="text" rows="10" required spellcheck=${false}
              value=${pasted.text}
              onInput=${({ target: { value } }) => setPasted({ text: value, unsaved: Boolean(value.trim()) })}
            ></textarea>
          </label>
        <//>
      `
    }
    ${
      reading &&
      !pasting &&
      html`
        <${Preview}
          reading=${reading}
          onAgree=${agree}
          onClose=${() => setReading(null)}
        />
      `
    }
  `;
}
