// Setting, changing and removing the passcode.
import { Button } from "../app/parts/controls.js";
import { html, useState } from "../app/shell/preact.js";
import { Asking, Frame, Sheet } from "./frame.js";
import { NewPasscode, Secret } from "./lock.js";
import { changeLock, lockState, w } from "./service.js";

export function Passcode() {
  const lock = lockState.known;
  const [doing, setDoing] = useState(null);
  const close = () => setDoing(null);
  const present = html`<${Secret} name="passcode" label=${w("lock.present")} />`;
  const [main, ...others] = lock.set ? ["change", "remove"] : ["set"];
  return html`
    <${Frame} place="passcode">
      <${Sheet} title=${w("lock.sheet")}>
        <p class=${lock.set ? "success" : ""}>${w(lock.set ? "lock.is_set" : "lock.none")}</p>
        <p>${w("lock.about")}</p>
        <p class="notice">${w("lock.not_encryption")}</p>
        <div class="row">
          ${[main, ...others].map(
            (action) => html`
              <${Button} look=${action === main ? "primary" : ""} onClick=${() => setDoing(action)}>
                ${w(`lock.${action}`)}
              <//>
            `,
          )}
        </div>
      <//>
      ${
        doing === "remove"
          ? html`
              <${Asking}
                title=${w("lock.remove")}
                agree=${w("lock.remove")}
                danger
                onAgree=${(fields) => changeLock("DELETE", "lock", fields)}
                onClose=${close}
              >
                ${present}
              <//>
            `
          : doing &&
            html`
              <${NewPasscode} title=${w(`lock.${doing}`)} onClose=${close}>${doing === "change" && present}<//>
            `
      }
    <//>
  `;
}
