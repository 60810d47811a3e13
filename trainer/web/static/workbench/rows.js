// A word list's rows as a table, checked as they are typed.
import { isPhotograph, Picture } from "../app/parts/art.js";
import { Button } from "../app/parts/controls.js";
import { api } from "../app/shell/api.js";
import { classes, html, useEffect, useLayoutEffect, useRef, useState } from "../app/shell/preact.js";
import { Empty, FileButton, Tick } from "./frame.js";
import { splitForms, usePages } from "./lists.js";
import { PHOTOGRAPH_FILES } from "./photographs.js";
import { w } from "./service.js";

const COLUMNS = ["text", "article", "category", "cue", "accepted", "picture"];
const CHECK_AFTER_MS = 400;
let rowsMade = 0;

/** @param {Record<string, any>} card */
export function toRow({ face, accepted = [], ...card } = {}) {
  return {
    ...Object.fromEntries(COLUMNS.map((name) => [name, ""])),
    ...card,
    accepted: accepted.join(", "),
    key: rowsMade++,
  };
}

export const isBlank = (row) => COLUMNS.every((name) => name === "category" || !row[name].trim());
// Most cells are empty, and five thousand rows must fit in one request.
export const toCard = ({ key, accepted, ...cells }) =>
  Object.fromEntries(Object.entries({ ...cells, accepted: splitForms(accepted) }).filter(([, value]) => value.length));

/** { problems by row key, refusal }, a moment after the typing stops. */
export function useProblems(rows, wanted) {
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

function Row({ row, number, problems = [], fixed, recorded, ...handlers }) {
  const { onChange, onEnter, onHear, onRecord, onRemove, onPhotograph } = handlers;
  const photograph = html`
    <span class="own-photograph">
      <${Picture} emoji=${row.picture} />
      <${Button}
        icon="cross"
        look="quiet"
        label=${w("photographs.remove", { number })}
        onClick=${({ currentTarget }) => {
          currentTarget.closest("tr").querySelector("input").focus();
          onChange({ picture: "" });
        }}
      />
    </span>
  `;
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
            <td>${name === "picture" && !fixed && isPhotograph(row.picture) ? photograph : cell(name)}</td>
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
                <${FileButton}
                  icon="photograph"
                  look="quiet"
                  accept=${PHOTOGRAPH_FILES}
                  label=${w("photographs.choose", { number })}
                  onFile=${onPhotograph}
                />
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

export function Rows({ rows, problems, setRows, newRow, rowProps }) {
  const table = useRef();
  const [focused, setFocused] = useState(null);
  const [flaggedOnly, setFlaggedOnly] = useState(null);
  const numbered = rows.map((row, index) => [row, index]);
  const [shown, pager, turnTo] = usePages(
    flaggedOnly ? numbered.filter(([row]) => flaggedOnly.has(row.key)) : numbered,
  );
  useLayoutEffect(() => table.current?.querySelector(`[data-key="${focused?.key}"] input`)?.focus(), [focused]);
  const adder = useRef();
  // The button that had the focus goes with its row.
  const remove = (index) => {
    const neighbour = rows[index + 1] ?? rows[index - 1];
    setRows(rows.toSpliced(index, 1));
    if (neighbour) setFocused({ key: neighbour.key });
    else adder.current.querySelector("button").focus();
  };
  const insert = (index) => {
    const row = newRow();
    setRows(rows.toSpliced(index, 0, row));
    setFlaggedOnly(null);
    turnTo(index);
    setFocused({ key: row.key });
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
                    onRemove=${() => remove(index)}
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
        <div class="row" ref=${adder}><${Button} icon="plus" onClick=${() => insert(rows.length)}>${w("editor.add")}<//></div>
      `
    }
  `;
}
