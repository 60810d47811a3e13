// The client's list, and what the word check found about each word.
import { Picture } from "../app/parts/art.js";
import { Button, Select } from "../app/parts/controls.js";
import { Icon } from "../app/parts/icon.js";
import { api, report, useApi } from "../app/shell/api.js";
import { html, useState } from "../app/shell/preact.js";
import { state } from "../app/shell/store.js";
import { startDrills } from "./appointment.js";
import { Asking, Field, Frame, Sheet, Tick } from "./frame.js";
import { listAddress, NewDraftNotice, splitForms, usePages } from "./lists.js";
import { asking, hear, to, w } from "./service.js";
import { changeClient } from "./settings.js";
import { Takes } from "./takes.js";

const ICONS = { usable: "check", aside: "cross" };
const standing = (word) => (word ? (word.usable ? "usable" : "aside") : "unchecked");

const finding = (word) =>
  word?.usable && word.forms.length ? w("words.also", { forms: word.forms.join(", ") }) : w(`words.${standing(word)}`);

function WordDialog({ client, text, word, onSaved, onClose }) {
  const [usable, setUsable] = useState(word?.usable ?? true);
  const [before] = useState({ usable, forms: word?.forms.join(", ") ?? "" });
  // Only what was changed here, since another tab may have changed the rest.
  const save = ({ forms }) =>
    api("PUT", `clients/${client.id}/words`, {
      text,
      usable: usable === before.usable ? null : usable,
      forms: forms === before.forms ? null : splitForms(forms),
    }).then(onSaved);
  return html`
    <${Asking} title=${text} agree=${w("frame.save")} onAgree=${save} onClose=${onClose}>
      <${Tick} label=${w("words.use")} checked=${usable} onChange=${setUsable} />
      <${Field} label=${w("words.forms")} name="forms" maxlength="500" defaultValue=${before.forms} />
      <p class="aside">${w("words.forms_about")}</p>
    <//>
  `;
}

function Findings({ client, list, reload }) {
  const [editing, setEditing] = useState(null);
  const known = new Map(client.words.map((word) => [word.text, word]));
  const count = (kind) => list.cards.filter(({ text }) => standing(known.get(text)) === kind).length;
  const [cards, pager] = usePages(list.cards);
  const check = () => startDrills(client, { steps: [{ drill: "check" }], manual: !state.settings.microphone });
  const start = html`
    <${Button} look="primary" icon="play" onClick=${check}>${w("words.check")}<//>
  `;
  return html`
    <${Sheet} title=${w("words.findings")} tools=${start} about=${w("words.about")}>
      <p>
        <b>${w("words.tally", { usable: count("usable"), aside: count("aside"), unchecked: count("unchecked") })}</b>
      </p>
      <ul class="vocabulary">
        ${cards.map(({ text, picture }) => {
          const word = known.get(text);
          const kind = standing(word);
          return html`
            <li key=${text} class=${`is-${kind}`}>
              <button type="button" onClick=${() => setEditing(text)}>
                <${Picture} emoji=${picture} word=${text} />
                <span>
                  <b>${text}</b>
                  <small>
                    ${
                      kind in ICONS &&
                      html`
                        <${Icon} name=${ICONS[kind]} />
                      `
                    }
                    ${finding(word)}
                  </small>
                </span>
              </button>
              <${Button}
                icon="speaker"
                look="quiet"
                label=${w("editor.hear", { text })}
                onClick=${() => hear("POST", asking("lists/sound", { client: client.id }), { name: list.name, text })}
              />
            </li>
          `;
        })}
      </ul>
      ${pager}
      ${
        editing &&
        html`
          <${WordDialog}
            client=${client}
            text=${editing}
            word=${known.get(editing)}
            onSaved=${reload}
            onClose=${() => setEditing(null)}
          />
        `
      }
    <//>
  `;
}

export function Words({ client, reload }) {
  const name = client.settings.word_list;
  const [lists] = useApi(asking("lists", { client: client.id }));
  const [list] = useApi(asking("lists/one", { client: client.id, name }));
  const others = lists?.filter((one) => one.private && one.name !== name) ?? [];
  const hasFamily = lists?.some((one) => one.name === w("family.name"));
  const family = hasFamily ? listAddress(w("family.name"), client) : to("client", client.id, "list", "family");
  const drafted = lists?.find((one) => one.name === name)?.drafted;
  const label = (one) => w(one.private ? "words.own_option" : "words.option", one);
  return html`
    <${Frame} client=${client} place="words">
      <${NewDraftNotice} client=${client} />
      <div class="sheet inline">
        <${Select}
          legend=${w("words.list")}
          options=${(lists ?? []).map((one) => [one.name, label(one)])}
          value=${name}
          onChange=${(word_list) => changeClient(client, { word_list }).then(reload, report)}
        />
        <${Button} icon="pencil" href=${listAddress(name, client)}>${w("words.edit")}${drafted && ` (${w("lists.drafted")})`}<//>
        <${Button} icon="plus" href=${to("client", client.id, "list")}>${w("lists.new")}<//>
        <${Button} icon="photograph" href=${family}>${w("family.open")}<//>
        ${
          others.length > 0 &&
          html`
            <p class="row aside others">
              ${w("words.others")}
              ${others.map(
                (one) => html`
                  <a href=${listAddress(one.name, client)}>${one.title}</a>
                `,
              )}
            </p>
          `
        }
      </div>
      ${
        list &&
        html`
          <${Findings} key=${name} client=${client} list=${list} reload=${reload} />
        `
      }
      <${Takes} client=${client} reload=${reload} />
    <//>
  `;
}
