// The screen of one word list: naming, saving, copying and deleting it.
import { Button, Problem } from "../app/parts/controls.js";
import { api, toast, useApi } from "../app/shell/api.js";
import { html, useState } from "../app/shell/preact.js";
import { Asking, Field, Frame, Tick } from "./frame.js";
import { Importing } from "./importing.js";
import { listAddress } from "./lists.js";
import { Recorder } from "./recorder.js";
import { isBlank, Rows, toCard, toRow, useProblems } from "./rows.js";
import { asking, hear, to, useKept, useTask, w } from "./service.js";
import { changeClient } from "./settings.js";

const draftKey = (client, name) => `list ${client?.id} ${JSON.stringify(name)}`;

/** `list` is null for one not yet saved. */
function Editor({ client, reloadClient, list, reload }) {
  const task = useTask();
  const [stored] = useState(() => ({ name: list?.name ?? "", rows: list?.cards.map(toRow) ?? [], shared: !client }));
  const [draft, setDraft] = useKept(draftKey(client, list?.name), stored);
  const [, setCopy] = useKept(draftKey(client));
  const [recording, setRecording] = useState(null);
  const [deleting, setDeleting] = useState(false);
  const fixed = Boolean(list) && !list.saved;
  const { problems, refusal } = useProblems(draft.rows, !fixed);
  const change = (changes) => setDraft((before) => ({ ...before, ...changes, unsaved: true }));
  const owner = { client: (list ? list.private : !draft.shared) ? client.id : null };
  const back = client ? to("client", client.id, "words") : to("lists");

  const save = async () => {
    const { name, count } = await api("PUT", asking("lists/one", owner), {
      name: draft.name,
      rows: draft.rows.map(toCard),
      new: !list,
    });
    if (client && !list) await changeClient(client, { word_list: name }).then(reloadClient);
    const dropped = draft.rows.filter((row) => !isBlank(row)).length - count;
    toast(w("editor.saved", { count }) + (dropped ? ` ${w("editor.dropped", { count: dropped })}` : ""));
    setDraft(undefined);
    if (list) reload();
    else location.replace(listAddress(name, client));
  };
  const copy = () => {
    setCopy({ ...draft, name: w("editor.copy_name", list).slice(0, 40), unsaved: true });
    location.hash = client ? to("client", client.id, "list") : to("list");
  };
  const remove = async () => {
    await api("DELETE", asking("lists/one", { ...owner, name: list.name }));
    setDraft(undefined);
    location.replace(back);
  };
  const rowProps = ({ text }) => ({
    fixed,
    recorded: list?.recorded.includes(text),
    onHear: () => hear("POST", asking("lists/sound", { client: client?.id }), { name: list?.name, text }),
    onRecord: () => {
      const index = list?.cards.findIndex((card) => card.text === text) ?? -1;
      if (index < 0) toast(w("editor.save_first"));
      else setRecording(index);
    },
  });
  const addCards = (cards, name) =>
    change({
      rows: [...draft.rows.filter((row) => !isBlank(row)), ...cards.map(toRow)],
      name: draft.name || name.slice(0, 40),
    });

  const tools = html`
    ${
      draft.unsaved &&
      html`
        <${Button} look="quiet" onClick=${() => setDraft(undefined)}>${w("editor.discard")}<//>
      `
    }
    ${
      list &&
      html`
        <${Button} icon="copy" look=${fixed ? "primary" : ""} onClick=${copy}>${w("editor.copy")}<//>
      `
    }
    ${
      list?.saved &&
      html`
        <${Button} icon="bin" onClick=${() => setDeleting(true)}>${w("frame.delete")}<//>
      `
    }
    ${
      !fixed &&
      html`
        <${Button} icon="check" look="primary" disabled=${!draft.unsaved || task.busy} onClick=${() => task.run(save)}>
          ${w("frame.save")}
        <//>
      `
    }
  `;
  const scope = fixed ? "editor.fixed" : owner.client ? "editor.private" : "editor.shared";
  return html`
    <${Frame}
      client=${client}
      place=${client ? "words" : "lists"}
      title=${list?.title ?? w("lists.new")}
      tools=${tools}
    >
      <${Problem}>${task.problem || refusal}<//>
      <div class="sheet">
        <div class="inline">
          ${
            list
              ? html`
                  <p class="aside">${`${w("lists.cards", { count: list.cards.length })}. ${w(scope)}`}</p>
                `
              : html`
                  <${Field}
                    label=${w("editor.name")}
                    maxlength="40"
                    value=${draft.name}
                    onInput=${({ target }) => change({ name: target.value })}
                  />
                `
          }
          ${
            !fixed &&
            html`
              <${Importing} onCards=${addCards} />
            `
          }
        </div>
        ${
          client &&
          !list &&
          html`
            <${Tick} label=${w("editor.share")} checked=${draft.shared} onChange=${(shared) => change({ shared })} />
          `
        }
        <${Rows}
          rows=${draft.rows}
          problems=${problems}
          setRows=${!fixed && ((rows) => change({ rows }))}
          rowProps=${rowProps}
        />
      </div>
      ${
        recording !== null &&
        html`
          <${Recorder}
            list=${list}
            client=${client}
            first=${recording}
            onChanged=${reload}
            onClose=${() => setRecording(null)}
          />
        `
      }
      ${
        deleting &&
        html`
          <${Asking}
            title=${w("editor.delete", list)}
            agree=${w("frame.delete")}
            danger
            onAgree=${remove}
            onClose=${() => setDeleting(false)}
          >
            <p>${w("editor.deleting")}</p>
          <//>
        `
      }
    <//>
  `;
}

function StoredList({ client, name }) {
  const [list, reload] = useApi(asking("lists/one", { client: client?.id, name }));
  if (!list)
    return html`
      <${Frame} client=${client} title=${w("frame.opening")} />
    `;
  return html`
    <${Editor} key=${JSON.stringify(list.cards)} client=${client} list=${list} reload=${reload} />
  `;
}

export function ListEditor({ client, reload, route: [named, name = ""] }) {
  if (named)
    return html`
      <${StoredList} key=${name} client=${client} name=${name} />
    `;
  return html`
    <${Editor} client=${client} reloadClient=${reload} list=${null} />
  `;
}
