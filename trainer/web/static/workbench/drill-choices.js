// What is chosen for one client's drills: the spaced questions, and the pictures to name.
import { Picture } from "../app/parts/art.js";
import { Button, Problem, Select } from "../app/parts/controls.js";
import { api, useApi } from "../app/shell/api.js";
import { html, useEffect, useState } from "../app/shell/preact.js";
import { t } from "../app/shell/text.js";
import { Asking, Field, Sheet } from "./frame.js";
import { asking, w } from "./service.js";

const d = (key, facts) => t(`drills.${key}`, facts);
const bare = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export const questionsOf = ({ settings }) =>
  [settings.question, ...settings.more_questions.map(([question]) => question)].filter(Boolean);

/**
 * { lists, albums, of }: `albums` are the other lists that have photographs, and `of(step)` gives where
 * one of these steps would take its words from, or its problem.
 */
export function useOutlook(client, steps) {
  const [found, setFound] = useState(null);
  const wanted = JSON.stringify(steps);
  useEffect(() => {
    let current = true;
    // If this fails, starting the drill says why.
    api("POST", `clients/${client.id}/outlook`, { steps }).then(
      (outlook) => current && setFound({ steps: steps.map((step) => JSON.stringify(step)), outlook }),
      () => {},
    );
    return () => (current = false);
  }, [client, wanted]);
  return {
    lists: found?.outlook.lists ?? [],
    albums: found?.outlook.albums ?? [],
    of: (step) => found?.outlook.steps[found.steps.indexOf(JSON.stringify(step))] ?? { source: "", problem: "" },
  };
}

export const listOptions = (lists) => [
  ["", d("plans.usual_list")],
  ["pool", d("plans.pool")],
  ...lists.map((title) => [title, title]),
];

/** With `row`, it changes that question. */
export function QuestionDialog({ client, row, onSaved, onClose }) {
  const save = (fields) =>
    api("PUT", `clients/${client.id}/questions`, { ...fields, instead_of: row?.question ?? "" }).then(onSaved);
  return html`
    <${Asking} title=${d("questions.one")} agree=${w("frame.save")} onAgree=${save} onClose=${onClose}>
      <p class="aside">${d(row ? "questions.changing" : "questions.about")}</p>
      ${["question", "answer"].map(
        (name) => html`
          <${Field}
            label=${w(`settings.${name}`)}
            name=${name}
            placeholder=${w(`settings.${name}_example`)}
            defaultValue=${row?.[name]}
          />
        `,
      )}
    <//>
  `;
}

export function Questions({ client, reload }) {
  const path = `clients/${client.id}/questions`;
  const [rows, reloadRows] = useApi(path);
  const [editing, setEditing] = useState(null);
  const [doomed, setDoomed] = useState(null);
  const changed = () => {
    reloadRows();
    reload();
  };
  const add = html`<${Button} icon="plus" onClick=${() => setEditing({})}>${d("questions.add")}<//>`;
  return html`
    <${Sheet} title=${d("questions.title")} tools=${add} about=${rows?.length === 0 && d("questions.none")}>
      ${
        rows?.length > 0 &&
        html`
          <ul class="lines">
            ${rows.map(
              (row) => html`
                <li key=${row.question}>
                  <div>
                    <p>${`${row.question} `}<b>${row.answer}</b></p>
                    <p class="aside">${row.history}</p>
                  </div>
                  <${Button} icon="pencil" label=${d("questions.edit", row)} onClick=${() => setEditing({ row })} />
                  <${Button} icon="bin" label=${d("questions.remove", row)} onClick=${() => setDoomed(row)} />
                </li>
              `,
            )}
          </ul>
        `
      }
      ${
        editing &&
        html`<${QuestionDialog} client=${client} row=${editing.row} onSaved=${changed} onClose=${() => setEditing(null)} />`
      }
      ${
        doomed &&
        html`
          <${Asking}
            title=${d("questions.remove", doomed)}
            agree=${d("questions.remove_agree")}
            danger
            onAgree=${() => api("DELETE", path, { question: doomed.question }).then(changed)}
            onClose=${() => setDoomed(null)}
          >
            <p>${d("questions.removing")}</p>
          <//>
        `
      }
    <//>
  `;
}

export function PicturesDialog({ client, wordList = "", onSaved, onClose }) {
  const path = `clients/${client.id}/pictures`;
  const { lists } = useOutlook(client, []);
  const [source, setSource] = useState(wordList);
  const [{ pictures, from_pool, problem }, setSet] = useState({ pictures: [] });
  const [sought, setSought] = useState("");
  useEffect(() => {
    let current = true;
    api("GET", asking(path, { word_list: source })).then(
      (set) => current && setSet(set),
      (error) => current && setSet({ pictures: [], problem: error.message }),
    );
    return () => (current = false);
  }, [source]);
  const give = (text, role) =>
    setSet({ from_pool, pictures: pictures.map((each) => (each.text === text ? { ...each, role } : each)) });
  const having = (wanted) => pictures.filter(({ role }) => role === wanted).map(({ text }) => text);
  const [treated, untreated] = [having("treated"), having("untreated")];
  const roles = ["treated", "untreated", ...(from_pool ? ["unused"] : [])];
  const save = async () => {
    if (pictures.length) await api("PUT", path, { word_list: source, treated, untreated });
    onSaved();
  };
  return html`
    <${Asking} title=${d("pictures.title")} agree=${w("frame.save")} look="picking" onAgree=${save} onClose=${onClose}>
      <p class="aside">${d("pictures.about")}</p>
      <div class="pairs">
        <${Select} legend=${d("pictures.source")} options=${listOptions(lists)} value=${source} onChange=${setSource} />
        <${Field}
          label=${d("pictures.find")}
          value=${sought}
          onInput=${({ target }) => setSought(target.value)}
          onKeyDown=${(event) => event.key === "Enter" && event.preventDefault()}
        />
      </div>
      <${Problem}>${problem}<//>
      <ul class="picture-roles">
        ${pictures
          .filter(({ text }) => bare(text).includes(bare(sought.trim())))
          .map(
            ({ text, picture, role }) => html`
              <li key=${text} class=${role}>
                <${Picture} emoji=${picture} />
                <${Select}
                  legend=${text}
                  options=${roles.map((each) => [each, d(`pictures.roles.${each}`)])}
                  value=${role}
                  onChange=${(wanted) => give(text, wanted)}
                />
              </li>
            `,
          )}
      </ul>
      <p role="status">${d("pictures.count", { treated: treated.length, untreated: untreated.length })}</p>
    <//>
  `;
}

/** The button that opens the dialog. With `brief` it is only an icon. */
export function ChoosePictures({ client, reload, wordList, brief }) {
  const [open, setOpen] = useState(false);
  const label = d("pictures.choose");
  return html`
    <${Button} icon="cards" label=${label} onClick=${() => setOpen(true)}>${brief ? undefined : label}<//>
    ${open && html`<${PicturesDialog} client=${client} wordList=${wordList} onSaved=${reload} onClose=${() => setOpen(false)} />`}
  `;
}
