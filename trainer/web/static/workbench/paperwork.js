// Notes, the paragraph to paste, and the files.
import { Button, Choice, Problem } from "../app/parts/controls.js";
import { api, report, request } from "../app/shell/api.js";
import { html, useEffect, useState } from "../app/shell/preact.js";
import { Asking, Field, Frame, Sheet } from "./frame.js";
import { asking, download, submitting, to, today, useKept, useTask, w } from "./service.js";

const FILES = ["pdf", "xlsx", "csv"];

function Notes({ client, reload, draft, setDraft, onAdd }) {
  const task = useTask();
  const [doomed, setDoomed] = useState(null);
  const remove = () => api("DELETE", `clients/${client.id}/notes/${doomed.id}`).then(reload);
  return html`
    <${Sheet} title=${w("report.notes")} about=${w("report.notes_about")}>
      <form onSubmit=${submitting(task, onAdd)}>
        <textarea
          aria-label=${w("report.new_note")}
          rows="4"
          maxlength="5000"
          required
          spellcheck=${false}
          value=${draft.text}
          onInput=${({ target: { value } }) => setDraft({ text: value, unsaved: Boolean(value.trim()) })}
        ></textarea>
        <${Problem}>${task.problem}<//>
        <div class="row"><${Button} type="submit" icon="plus">${w("report.add_note")}<//></div>
      </form>
      <ul class="lines">
        ${client.notes.map(
          (note) => html`
            <li>
              <div>
                <p class="aside">${note.day}</p>
                <p class="written">${note.text}</p>
              </div>
              <${Button} icon="bin" label=${w("report.delete_note")} onClick=${() => setDoomed(note)} />
            </li>
          `,
        )}
      </ul>
      ${
        doomed &&
        html`
          <${Asking}
            title=${w("report.delete_note")}
            agree=${w("frame.delete")}
            danger
            onAgree=${remove}
            onClose=${() => setDoomed(null)}
          >
            <p class="written">${doomed.text}</p>
          <//>
        `
      }
    <//>
  `;
}

function Paragraph({ client, period }) {
  const path = asking(`clients/${client.id}/report.txt`, period);
  const [{ text, problem }, setFetched] = useState({ text: "" });
  const [copied, setCopied] = useState(null);
  useEffect(() => {
    let current = true;
    request("GET", path)
      .then(
        async (response) => ({ text: (await response.text()).trim() }),
        (error) => ({ text: "", problem: error.message }),
      )
      .then((fetched) => current && setFetched(fetched));
    return () => (current = false);
  }, [path, client]);
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => setCopied(text),
      () => report(new Error(w("report.not_copied"))),
    );
  const done = copied === text;
  const tools = html`
    <${Button} icon=${done ? "check" : "copy"} disabled=${!text} onClick=${copy}>
      ${w(done ? "report.copied" : "report.copy")}
    <//>
  `;
  return html`
    <${Sheet} title=${w("report.paragraph")} tools=${tools}>
      <${Problem}>${problem}<//>
      <p class="paragraph">${text}</p>
    <//>
  `;
}

export function Paperwork({ client, reload }) {
  const task = useTask();
  const [span, setSpan] = useState("all");
  const [warning, setWarning] = useState("");
  const [dates, setDates] = useState({ since: null, until: today() });
  const [note, setNote] = useKept(`note ${client.id}`, { text: "" });
  const period = { all: {}, today: { since: today() }, dates }[span];
  const addNote = async () => {
    await api("POST", `clients/${client.id}/notes`, { text: note.text });
    setNote(undefined);
    reload();
  };
  const fetchFile = async (kind) => {
    // Whoever has just typed a note expects to find it in the file.
    if (note.text.trim()) await addNote();
    const path = asking(`clients/${client.id}/report.${kind}`, period);
    setWarning(await download(path, client.code, `${today()}.${kind}`));
  };
  return html`
    <${Frame} client=${client} place="report">
      ${
        client.review.length > 0 &&
        html`
          <p class="notice">
            ${w("report.waiting", { count: client.review.length })}
            <${Button} href=${to("client", client.id, "history")}>${w("report.review")}<//>
          </p>
        `
      }
      <div class="columns">
        <div>
          <${Sheet} title=${w("report.files")}>
            <${Choice}
              legend=${w("report.period")}
              options=${Object.entries(w("report.periods"))}
              value=${span}
              onChange=${setSpan}
            />
            ${
              span === "dates" &&
              html`
                <div class="pairs">
                  ${["since", "until"].map(
                    (end) => html`
                      <${Field}
                        type="date"
                        label=${w(`report.${end}`)}
                        value=${dates[end] ?? ""}
                        onChange=${({ target }) => setDates({ ...dates, [end]: target.value || null })}
                      />
                    `,
                  )}
                </div>
              `
            }
            <div class="row">
              ${FILES.map(
                (kind) => html`
                  <${Button}
                    icon="download"
                    look=${kind === "pdf" ? "primary" : ""}
                    aria-disabled=${task.busy}
                    onClick=${() => task.run(() => fetchFile(kind))}
                  >
                    ${w(`report.${kind}`)}
                  <//>
                `,
              )}
            </div>
            <${Problem}>${task.problem || warning}<//>
          <//>
          <${Paragraph} client=${client} period=${period} />
        </div>
        <div><${Notes} client=${client} reload=${reload} draft=${note} setDraft=${setNote} onAdd=${addNote} /></div>
      </div>
    <//>
  `;
}
