// The last verdict again, with the game paused: hear it, overrule it or take the move back.
import { Button, Dialog } from "../parts/controls.js";
import { isExplained, Verdict } from "../parts/verdict.js";
import { html, useEffect, useState } from "../shell/preact.js";
import { t } from "../shell/text.js";
import { control, overrule } from "./sitting.js";

/** Pauses for as long as a verdict is being looked at. */
export function useReview(scene) {
  const [event, setEvent] = useState(null);
  const [closing, setClosing] = useState(null);
  // A correction is announced within the pause, and «συνέχεια» sent any sooner would only skip that line.
  useEffect(() => {
    if (!closing || scene.status !== "paused" || scene === closing.stale) return;
    control("go_on");
    setClosing(null);
  }, [scene, closing]);
  const open = () => {
    setEvent(scene.review);
    setClosing(null);
    control("pause");
  };
  const close = ({ changed }) => {
    setEvent(null);
    setClosing({ stale: changed ? scene : null });
  };
  return { event, closing, open, close };
}

export function Review({ scene, players, box, event, onClose }) {
  const { seat, verdict, correction, revision } = event.facts;
  const closing = (action) => () => {
    action();
    onClose({ changed: true });
  };
  const goOn = () => onClose({ changed: false });
  const ruling = (outcome, icon, name) =>
    verdict.outcome !== outcome &&
    html`<${Button} icon=${icon} onClick=${closing(() => overrule(revision, outcome))}>${t(`table.controls.${name}`)}<//>`;
  const explained = isExplained(verdict);
  const look = explained ? "review wide" : "review";
  return html`<${Dialog} title=${t("verdict.title", players[seat])} look=${look} onClose=${goOn}>
    <div class="cloth"><${Verdict} verdict=${verdict} correction=${correction} deck=${box.deck} /></div>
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
