// What the client is shown in the two drills with pictures.
import { Picture } from "../app/parts/art.js";
import { Button } from "../app/parts/controls.js";
import { useKeys } from "../app/shell/keys.js";
import { classes, html, useState } from "../app/shell/preact.js";
import { t } from "../app/shell/text.js";
import { press, sendDraft, sendTyped } from "../app/table/sitting.js";
import { stepFocus } from "./focus.js";

/** @import { Scene } from "../app/shell/messages" */

/** @param {Scene} scene */
export const isAwaited = (scene) => ["listening", "waiting"].includes(scene.status) && scene.view.turn !== null;

/**
 * It is loaded ahead and shown as the listening begins, since the answer is timed from then.
 * @param {{ scene: Scene }} props
 */
export function PictureToName({ scene }) {
  const [seen] = useState({ already: false });
  seen.already ||= isAwaited(scene) || Boolean(scene.event?.kind.startsWith("cue-"));
  return html`
    <figure class=${classes("to-name", { unseen: !seen.already })} role="img" aria-label=${t("drills.naming.picture")}>
      <${Picture} emoji=${scene.view.extra.picture} />
    </figure>
  `;
}

/**
 * No word comes twice in a series, so a second touch on a picture is a slip of the hand and does nothing.
 * @param {{ scene: Scene }} props
 */
export function PointingBoard({ scene }) {
  const [picks, setPicks] = useState(scene.draft?.picks ?? []);
  const pick = (next) => {
    setPicks(next);
    sendDraft({ picks: next, typed: "" });
  };
  const back = () => pick(picks.slice(0, -1));
  const move = (by) => () => stepFocus(".pointing li button", by);
  useKeys({ ArrowRight: move(1), ArrowLeft: move(-1), ArrowDown: move(3), ArrowUp: move(-3), Backspace: back });
  return html`
    <div class="pointing">
      <ul aria-label=${t("drills.pointing.board")}>
        ${scene.view.extra.board.map(({ text, picture }) => {
          const place = picks.indexOf(text) + 1;
          return html`
            <li key=${text}>
              <button
                type="button"
                aria-label=${place ? t("drills.pointing.picked", { text, place }) : text}
                aria-pressed=${place > 0}
                onClick=${() => place || pick([...picks, text])}
              >
                <${Picture} emoji=${picture} />
                ${place > 0 && html`<b>${place}</b>`}
              </button>
            </li>
          `;
        })}
      </ul>
      <div>
        <${Button} look="primary big" icon="check" disabled=${!picks.length} onClick=${() => sendTyped(picks.join(", "))}>
          ${t("drills.pointing.done")}
        <//>
        <${Button} icon="back" disabled=${!picks.length} onClick=${back}>${t("drills.pointing.back")}<//>
        ${scene.buttons.map(
          (button) => html`<${Button} disabled=${picks.length > 0} onClick=${() => press(button)}>${button.label}<//>`,
        )}
      </div>
    </div>
  `;
}
