// The screen of one word list: naming, saving, sharing, copying and deleting it.
import { isPhotograph } from "../app/parts/art.js";
import { Button, Problem } from "../app/parts/controls.js";
import { api, toast, useApi } from "../app/shell/api.js";
import { html, useMemo, useRef, useState } from "../app/shell/preact.js";
import { state } from "../app/shell/store.js";
import { startDrills } from "./appointment.js";
import { Asking, Field, FileButton, Frame, Tick } from "./frame.js";
import { Importing } from "./importing.js";
import { Draft, useDraft } from "./list_draft.js";
import { listAddress, newListAddress } from "./lists.js";
import { nameInFile, PHOTOGRAPH_FILES, usePhotographs } from "./photographs.js";
import { Recorder } from "./recorder.js";
import { isBlank, Rows, toCard, toRow, useProblems } from "./rows.js";
import { asking, hear, to, useTask, w } from "./service.js";
import { changeClient } from "./settings.js";

function unchanged(client, list, family) {
  if (!list) return { name: family ? w("family.name") : "", rows: [], shared: !client, family };
  const { name, cards, revision } = list;
  return { name, rows: cards.map(toRow), shared: !list.private, family: name === w("family.name"), revision };
}

function draftStatus({ value, pending, problem }) {
  if (problem) return w("editor.draft_failed", { problem });
  return value && w(pending ? "editor.draft_pending" : "editor.draft_kept");
}

/** `list` is null for one not yet saved. */
function Editor({ client, reloadClient, list, reload, family }) {
  const task = useTask();
  const fixed = Boolean(list) && !list.saved;
  const kept = useDraft(client, list?.name, !fixed);
  const stored = useMemo(() => unchanged(client, list, family), [list?.revision, list?.private]);
  // Just after saving, until the list has been fetched again.
  const [justSaved, setJustSaved] = useState({});
  const base = useRef();
  base.current = justSaved.over === stored ? justSaved.draft : stored;
  const draft = kept.value ?? base.current;
  const [recording, setRecording] = useState(null);
  const [asked, setAsked] = useState(null);
  const photographs = usePhotographs(client);
  const { problems, refusal } = useProblems(draft.rows, !fixed);
  // Uploads and saving end later, and must build on whatever has been typed meanwhile.
  const latest = () => kept.value ?? base.current;
  const change = (changes) => kept.set({ ...latest(), ...changes });
  const newRow = (card) => toRow({ ...(draft.family && { category: w("family.category") }), ...card });
  const append = (rows) => [...latest().rows.filter((row) => !isBlank(row)), ...rows];
  const within = { client: client?.id };

  const save = async () => {
    const { name, count, revision } = await api("PUT", asking("lists/one", within), {
      name: draft.name,
      rows: draft.rows.map(toCard),
      new: !list,
      shared: draft.shared,
      revision: draft.revision,
    });
    if (client && !list && !draft.family) await changeClient(client, { word_list: name }).then(reloadClient);
    const dropped = draft.rows.filter((row) => !isBlank(row)).length - count;
    toast(w("editor.saved", { count }) + (dropped ? ` ${w("editor.dropped", { count: dropped })}` : ""));
    // Rows that were refused, and whatever was typed meanwhile, are still to be saved.
    const rest = dropped || latest() !== draft ? { ...latest(), name, revision } : null;
    if (list) {
      setJustSaved({ over: stored, draft: { ...draft, revision } });
      kept.set(rest);
      return reload();
    }
    const next = Draft.of(client, name);
    next.set(rest);
    await next.keep();
    kept.set(null);
    location.replace(listAddress(name, client));
  };
  const copy = () => {
    const { rows, family } = latest();
    Draft.of(client).set({ rows, family, shared: !client, name: w("editor.copy_name", list).slice(0, 40) });
    location.hash = newListAddress(client);
  };
  const copyOrAsk = async () => {
    const other = Draft.of(client);
    await other.fetch();
    if (other.value) setAsked("replace");
    else copy();
  };
  const remove = async () => {
    await kept.keep();
    await api("DELETE", asking("lists/one", { ...within, name: list.name }));
    kept.forget();
    location.replace(client ? to("client", client.id, "words") : to("lists"));
  };
  const rowProps = ({ text, key }) => ({
    fixed,
    recorded: list?.recorded.includes(text),
    onHear: () => hear("POST", asking("lists/sound", within), { name: list?.name, text }),
    onRecord: () => {
      const index = list?.cards.findIndex((card) => card.text === text) ?? -1;
      if (index < 0) toast(w("editor.save_first"));
      else setRecording(index);
    },
    onPhotograph: (file) =>
      photographs.send([file], (picture) =>
        change({ rows: latest().rows.map((row) => (row.key === key ? { ...row, picture } : row)) }),
      ),
  });
  const addCards = (cards, name) => change({ rows: append(cards.map(toRow)), name: draft.name || name.slice(0, 40) });
  const addPhotographs = (...files) =>
    photographs.send(files, (picture, file) => change({ rows: append([newRow({ text: nameInFile(file), picture })]) }));
  const name = () =>
    startDrills(client, { steps: [{ drill: "naming", word_list: list.name }], manual: !state.settings.microphone });

  const title = list?.title ?? w("lists.new");
  if (!fixed && kept.value === undefined) return html`<${Frame} client=${client} title=${w("frame.opening")} />`;
  const hasPhotographs = draft.rows.some((row) => isPhotograph(row.picture));
  const tools = html`
    ${kept.value && html`<${Button} look="quiet" onClick=${() => setAsked("discard")}>${w("editor.discard")}<//>`}
    ${client && list && !kept.value && hasPhotographs && html`<${Button} icon="play" onClick=${name}>${w("family.naming")}<//>`}
    ${
      list &&
      html`
        <${Button} icon="copy" look=${fixed ? "primary" : ""} onClick=${() => task.run(copyOrAsk)}>${w("editor.copy")}<//>
      `
    }
    ${list?.saved && html`<${Button} icon="bin" onClick=${() => setAsked("delete")}>${w("frame.delete")}<//>`}
    ${
      !fixed &&
      html`
        <${Button}
          icon="check"
          look="primary"
          aria-disabled=${!kept.value || task.busy}
          onClick=${() => kept.value && task.run(save)}
        >
          ${w("frame.save")}
        <//>
      `
    }
  `;
  const questions = {
    delete: [w("editor.delete", { title }), w("editor.deleting"), w("frame.delete"), remove],
    discard: [w("editor.discard"), w("editor.discarding"), w("editor.discard_now"), () => kept.set(null)],
    replace: [w("editor.copy"), w("editor.replacing"), w("editor.replace"), copy],
  };
  const [question, why, agree, onAgree] = questions[asked] ?? [];
  const scope = fixed ? "editor.fixed" : list?.private ? "editor.private" : "editor.shared";
  return html`
    <${Frame} client=${client} place=${client ? "words" : "lists"} title=${title} tools=${tools}>
      <${Problem}>${task.problem || refusal}<//>
      <div class="sheet">
        ${draft.family && html`<p>${w("family.about")}</p>`}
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
              <${FileButton} icon="photograph" accept=${PHOTOGRAPH_FILES} multiple onFile=${addPhotographs}>
                ${w("photographs.add")}
              <//>
              <${Importing} client=${client} onCards=${addCards} />
            `
          }
        </div>
        ${photographs.problems.map((problem) => html`<${Problem}>${problem}<//>`)}
        ${
          client &&
          !fixed &&
          html`
            <${Tick} label=${w("editor.share")} checked=${draft.shared} onChange=${(shared) => change({ shared })} />
            ${draft.shared && hasPhotographs && html`<p class="notice">${w("photographs.sharing")}</p>`}
          `
        }
        ${!fixed && html`<p class=${kept.problem ? "problem" : "aside draft-status"}>${photographs.progress || draftStatus(kept)}</p>`}
        <${Rows}
          rows=${draft.rows}
          problems=${problems}
          setRows=${!fixed && ((rows) => change({ rows }))}
          newRow=${newRow}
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
        asked &&
        html`
          <${Asking} title=${question} agree=${agree} danger onAgree=${onAgree} onClose=${() => setAsked(null)}>
            <p>${why}</p>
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
    <${Editor} client=${client} list=${list} reload=${reload} />
  `;
}

export function ListEditor({ client, reload, route: [kind, name = ""] }) {
  if (kind === "named")
    return html`
      <${StoredList} key=${name} client=${client} name=${name} />
    `;
  return html`
    <${Editor} key=${kind} client=${client} reloadClient=${reload} list=${null} family=${kind === "family"} />
  `;
}
