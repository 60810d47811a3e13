// The whole of the records: backup and restore, and a client brought from another laptop.
import { Button, Problem } from "../app/parts/controls.js";
import { api } from "../app/shell/api.js";
import { html, useState } from "../app/shell/preact.js";
import { go } from "../app/shell/router.js";
import { update } from "../app/shell/store.js";
import { Asking, Field, FileButton, Frame, Sheet } from "./frame.js";
import { asking, download, forgetDrafts, today, useTask, w } from "./service.js";

export function Restore({ onRestored }) {
  const [file, setFile] = useState(null);
  const restore = () => api("PUT", asking("backup", { filename: file.name }), file).then(onRestored);
  return html`
    <div class="row"><${FileButton} onFile=${setFile}>${w("records.choose_backup")}<//></div>
    ${
      file &&
      html`
        <${Asking}
          title=${w("records.restore")}
          agree=${w("records.restore")}
          danger
          onAgree=${restore}
          onClose=${() => setFile(null)}
        >
          <p>${w("records.restoring", { name: file.name })}</p>
        <//>
      `
    }
  `;
}

function Import() {
  const [file, setFile] = useState(null);
  const bring = async ({ code }) =>
    go("therapist", "client", (await api("POST", asking("clients/import", { code: code.trim() }), file)).id);
  return html`
    <${Sheet} title=${w("records.import")} about=${w("records.import_about")}>
      <div class="row"><${FileButton} accept=".json" onFile=${setFile}>${w("records.choose_client")}<//></div>
      ${
        file &&
        html`
          <${Asking}
            title=${w("records.import")}
            agree=${w("records.bring")}
            onAgree=${bring}
            onClose=${() => setFile(null)}
          >
            <p>${file.name}</p>
            <${Field} label=${w("records.other_code")} name="code" maxlength="40" />
          <//>
        `
      }
    <//>
  `;
}

export function Records() {
  const task = useTask();
  const [restored, setRestored] = useState(null);
  const onRestored = async (result) => {
    forgetDrafts();
    setRestored(result);
    update({ settings: await api("GET", "settings") });
  };
  return html`
    <${Frame} place="records">
      <${Sheet} title=${w("records.backup")} about=${w("records.backup_about")}>
        <div class="row">
          <${Button}
            look="primary"
            icon="download"
            aria-disabled=${task.busy}
            onClick=${() => task.run(() => download("backup", `${today()}.sqlite3`))}
          >
            ${w("records.download")}
          <//>
        </div>
        <${Problem}>${task.problem}<//>
      <//>
      <${Sheet} title=${w("records.restore")} about=${w("records.restore_about")}>
        <${Restore} onRestored=${onRestored} />
        ${
          restored &&
          html`
            <p class="success" role="status">${w("records.restored", restored)}</p>
          `
        }
      <//>
      <${Import} />
    <//>
  `;
}
