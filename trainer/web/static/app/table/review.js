// The last verdict again, with the game paused: hear it, overrule it or take the move back.
import { Button, Dialog } from "../parts/controls.js";
import { isExplained, Verdict } from "../parts/verdict.js";
import { html } from "../shell/preact.js";
import { t } from "../shell/text.js";
import { control, overrule } from "./sitting.js";

/** @param {import("./game.js").TableProps} props */
export function Review({ scene, players, box }) {
  const { review } = scene;
  const goOn = () => control("go_on");
  const ruling = (decision, outcome, icon) =>
    review.outcome !== outcome &&
    html`<${Button} icon=${icon} onClick=${() => overrule(review.recital, decision)}>${t(`table.controls.said_${decision}`)}<//>`;
  const explained = isExplained(review.verdict);
  const look = explained ? "review wide" : "review";
  return html`<${Dialog} title=${t("verdict.title", players[review.seat])} look=${look} onClose=${goOn}>
    <div class="cloth"><${Verdict} review=${review} deck=${box.deck} /></div>
    ${!explained && html`<p>${t("verdict.secret")}</p>`}
    <div class="row">
      <${Button} look="primary" icon="play" onClick=${goOn}>${t("table.controls.go_on")}<//>
      ${
        scene.controls.includes("replay") &&
        html`<${Button} icon="speaker" onClick=${() => control("replay")}>${t("table.controls.replay")}<//>`
      }
      ${ruling("right", "correct", "check")} ${ruling("wrong", "wrong", "cross")}
      <${Button} icon="undo" onClick=${() => control("undo")}>${t("table.controls.undo")}<//>
    </div>
  <//>`;
}
