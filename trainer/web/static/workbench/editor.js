// One word list as a table, checked row by row as it is typed.
import { Picture } from "../app/parts/art.js";
import { Button, Problem } from "../app/parts/controls.js";
import { api, toast, useApi } from "../app/shell/api.js";
import { classes, html, useEffect, useLayoutEffect, useRef, useState } from "../app/shell/preact.js";
import { Asking, Empty, Field, Frame, Tick } from "./frame.js";
import { Importing } from "./importing.js";
import { listAddress, splitForms, usePages } from "./lists.js";
import { Recorder } from "./recorder.js";
import { asking, hear, to, useKept, useTask, w } from "./service.js";
import { changeClient } from "./settings.js";

const COLUMNS = ["text", "article", "category", "cue", "accepted", "picture"];
const CHECK_AFTER_MS = 400;
let rowsMade = 0;

function toRow({ face, accepted = [], ...card } = {}) {
  return {
    ...Object.fromEntries(COLUMNS.map((name) => [name, ""])),
    ...card,
    accepted: accepted.join(", "),
    key: rowsMade++,
  };
}

const isBlank = (row) => COLUMNS.every((name) => !row[name].trim());
// Most cells are empty, and five thousand rows must fit in one request.
const toCard = ({ key, accepted, ...cells }) =>
  Object.fromEntries(Object.entries({ ...cells, accepted: splitForms(accepted) }).filter(([, value]) => value.length));

/** { problems by row key, refusal }, a moment after the typing stops. */
function useProblems(rows, wanted) {
  const [found, setFound] = useState({ problems: new Map() });
  const underWay = useRef();
  useEffect(() => {
    let current = true;
    const check = async () => {
      const problems = await api("POST", "lists/check", { rows: rows.map(toCard) });
      const real = problems.filter(({ row }) => !isBlank(rows[row - 1]));
      return { problems: Map.groupBy(real, ({ row }) => rows[row - 1].key) };
    };
    // A long list takes seconds, so checks wait their turn, and those overtaken are never sent.
    const show = async () => {
      await underWay.current;
      if (!current) return;
      underWay.current = check().catch((error) => ({ problems: new Map(), refusal: error.message }));
      const result = await underWay.current;
      if (current) setFound(result);
    };
    const timer = wanted && setTimeout(show, CHECK_AFTER_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [rows, wanted]);
  return found;
}

function Row({ row, number, problems = [], fixed, recorded, onChange, onEnter, onHear, onRecord, onRemove }) {
  const shown = (name) =>
    name === "picture" && row.picture
      ? html`
          <${Picture} emoji=${row.picture} />
        `
      : row[name];
  const cell = (name) =>
    fixed
      ? shown(name)
      : html`
          <input
            aria-label=${w("editor.cell", { column: w(`editor.columns.${name}`), number })}
            aria-invalid=${name === "text" && problems.some(({ kept }) => !kept)}
            maxlength="200"
            autocomplete="off"
            spellcheck=${false}
            value=${row[name]}
            onInput=${({ target }) => onChange({ [name]: target.value, ...(name === "text" && { accusative: "" }) })}
            onKeyDown=${({ key }) => key === "Enter" && onEnter()}
          />
        `;
  return html`
    <tbody data-key=${row.key} class=${classes("entry", { flagged: problems.length })}>
      <tr>
        <th scope="row">${number}</th>
        ${COLUMNS.map(
          (name) => html`
            <td>${cell(name)}</td>
          `,
        )}
        <td>
          <div class="row">
            <${Button}
              icon="speaker"
              look="quiet"
              label=${w("editor.hear", row)}
              disabled=${!row.text.trim()}
              onClick=${onHear}
            />
            ${
              !fixed &&
              html`
                <${Button}
                  icon="microphone"
                  look=${recorded ? "own-voice" : "quiet"}
                  label=${w(recorded ? "editor.record_again" : "editor.record", row)}
                  disabled=${!row.text.trim()}
                  onClick=${onRecord}
                />
                <${Button} icon="bin" look="quiet" label=${w("editor.remove", { number })} onClick=${onRemove} />
              `
            }
          </div>
        </td>
      </tr>
      ${problems.map(
        ({ message, kept }) => html`
          <tr>
            <td></td>
            <td colspan="7" class=${classes("flag", { dropped: !kept })}>
              ${kept ? message : `${message} ${w("editor.not_saved")}`}
            </td>
          </tr>
        `,
      )}
    </tbody>
  `;
}

function Rows({ rows, problems, setRows, rowProps }) {
  const table = useRef();
  const [focused, setFocused] = useState(null);
  const [flaggedOnly, setFlaggedOnly] = useState(null);
  const numbered = rows.map((row, index) => [row, index]);
  const [shown, pager, turnTo] = usePages(
    flaggedOnly ? numbered.filter(([row]) => flaggedOnly.has(row.key)) : numbered,
  );
  useLayoutEffect(() => table.current?.querySelector(`[data-key="${focused}"] input`)?.focus(), [focused]);
  const insert = (index) => {
    const row = toRow();
    setRows(rows.toSpliced(index, 0, row));
    setFlaggedOnly(null);
    turnTo(index);
    setFocused(row.key);
  };
  return html`
    ${
      (problems.size > 0 || flaggedOnly) &&
      html`
        <${Tick}
          label=${w("editor.flagged", { count: problems.size })}
          checked=${Boolean(flaggedOnly)}
          onChange=${(only) => setFlaggedOnly(only ? problems : null)}
        />
      `
    }
    ${
      rows.length === 0
        ? html`
            <${Empty}>${w("editor.empty")}<//>
          `
        : html`
            <table class="cells" ref=${table}>
              <thead>
                <tr>
                  <td></td>
                  ${COLUMNS.map(
                    (name) => html`
                      <th scope="col" class=${`for-${name}`}>${w(`editor.columns.${name}`)}</th>
                    `,
                  )}
                  <td></td>
                </tr>
              </thead>
              ${shown.map(
                ([row, index]) => html`
                  <${Row}
                    key=${row.key}
                    row=${row}
                    number=${index + 1}
                    problems=${problems.get(row.key)}
                    onChange=${(cells) => setRows(rows.with(index, { ...row, ...cells }))}
                    onEnter=${() => insert(index + 1)}
                    onRemove=${() => setRows(rows.toSpliced(index, 1))}
                    ...${rowProps(row)}
                  />
                `,
              )}
            </table>
          `
    }
    ${pager}
    ${
      setRows &&
      html`
        <div class="row"><${Button} icon="plus" onClick=${() => insert(rows.length)}>${w("editor.add")}<//></div>
      `
    }
  `;
}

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
