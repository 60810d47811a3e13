// Stops the program, which has no window of its own to close.
import { api, report } from "../shell/api.js";
import { html, useEffect, useState } from "../shell/preact.js";
import { useStore } from "../shell/store.js";
import { t } from "../shell/text.js";
import { Button, Dialog } from "./controls.js";

export function Quit() {
  const [stage, setStage] = useState(null);
  const connected = useStore("connected");
  // Opened again, it finds this page still waiting.
  useEffect(() => void (connected && stage === "gone" && setStage(null)), [connected]);
  const stay = () => setStage(null);
  const quit = () => api("POST", "quit").then(() => setStage("gone"), report);
  return html`<${Button} icon="cross" look="small" onClick=${() => setStage("asking")}>${t("checkup.quit.button")}<//>
    ${
      stage === "asking" &&
      html`<${Dialog} title=${t("checkup.quit.ask")} look="pause" onClose=${stay}>
        <p>${t("checkup.quit.saved")}</p>
        <div class="row">
          <${Button} look="primary" onClick=${quit}>${t("checkup.quit.yes")}<//>
          <${Button} onClick=${stay}>${t("checkup.quit.no")}<//>
        </div>
      <//>`
    }
    ${
      stage === "gone" &&
      html`<${Dialog} title=${t("checkup.quit.gone")} look="pause">
        <p>${t("checkup.quit.again")}</p>
      <//>`
    }`;
}
