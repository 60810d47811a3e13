// The last verdict again, with the game paused: hear it, overrule it or take the move back.
import { Button, Dialog } from "../parts/controls.js";
import { Verdict } from "../parts/verdict.js";
import { html } from "../shell/preact.js";
import { t } from "../shell/text.js";
import { control, overrule } from "./sitting.js";

export function Review({ scene, players, box, event, onClose }) {
  const { seat, verdict, revision } = event.facts;
  const closing = (action) => () => {
    action();
    onClose();
  };
  const goOn = closing(() => control("go_on"));
  const ruling = (outcome, icon, name) =>
    verdict.outcome !== outcome &&
    html`<${Button} icon=${icon} onClick=${closing(() => overrule(revision, outcome))}>${t(`table.controls.${name}`)}<//>`;
  const explained = verdict.marks.length > 0;
  const look = explained ? "review wide" : "review";
  return html`<${Dialog} title=${t("verdict.title", players[seat])} look=${look} onClose=${goOn}>
    <div class="cloth"><${Verdict} verdict=${verdict} deck=${box.deck} /></div>
    ${!explained && html`<p>${t("verdict.secret")}</p>`}
    <div class="row">
      <${Button} look="primary" icon="play" onClick=${goOn}>${t("table.controls.go_on")}<//>
      ${
        scene.controls.includes("replay") &&
        html`<${Button} icon="speaker" onClick=${() => control("replay")}>${t("table.controls.replay")}<//>`
      }
      ${ruling("correct", "check", "said_right")} ${ruling("wrong", "cross", "said_wrong")}
      <${Button} icon="undo" onClick=${closing(() => control("undo"))}>${t("table.controls.undo")}<//>
    </div>
  <//>`;
}
