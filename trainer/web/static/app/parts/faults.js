// After an unexpected failure, on the page or behind it, offers to save the log.
import { api } from "../shell/api.js";
import { html, useEffect, useState } from "../shell/preact.js";
import { useStore } from "../shell/store.js";
import { t } from "../shell/text.js";
import { Button } from "./controls.js";

const MOST_REPORTS = 20;
const SCRIPT_LINE = /\/\/[^/]+\/([\w/-]+\.js):(\d+)/;
let reports = 0;

export function SaveLog() {
  return html`<${Button} icon="download" look="small" href="api/faults/log" download>${t("checkup.save_log")}<//>`;
}

export function FaultNotice() {
  const [count, setCount] = useState(0);
  const [seen, setSeen] = useState(0);
  const toast = useStore("toast");
  const deaf = useStore("hearing").stage === "failed";
  // Whatever fails behind the page shows as one of these two, expected or not.
  useEffect(() => {
    if (toast || deaf) api("GET", "faults").then(setCount, () => {});
  }, [toast, deaf]);
  useEffect(() => {
    // Only where it happened is sent: an error's text may quote a name.
    const enter = (error) => {
      const [, file, line] = SCRIPT_LINE.exec(error?.stack ?? "") ?? [];
      if (file && reports++ < MOST_REPORTS) api("POST", "faults", { file, line: Number(line) }).then(setCount, () => {});
    };
    addEventListener("error", (event) => enter(event.error));
    addEventListener("unhandledrejection", (event) => enter(event.reason));
  }, []);
  if (count <= seen) return null;
  return html`<aside class="panel fault-notice" role="status">
    <span>${t("checkup.logged")}</span><${SaveLog} />
    <${Button} icon="cross" look="small" label=${t("checkup.dismiss")} onClick=${() => setSeen(count)} />
  </aside>`;
}
