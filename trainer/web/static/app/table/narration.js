// The narrator's caption, and whether the table is speaking, listening or thinking.
import { Art } from "../parts/art.js";
import { LevelMeter } from "../parts/hearing.js";
import { Icon } from "../parts/icon.js";
import { classes, html } from "../shell/preact.js";
import { t } from "../shell/text.js";

const ICONS = {
  speaking: "speaker",
  listening: "microphone",
  thinking: "hourglass",
  waiting: "hand",
  paused: "pause",
  over: "check",
};
const LONG_CAPTION = 110;

export function StatusLamp({ status }) {
  return html`<div class=${`lamp ${status}`}>
    <${Icon} name=${ICONS[status]} />
    <div>
      <b>${t(`table.status.${status}`)}</b>
      ${status === "listening" && html`<${LevelMeter} />`}
    </div>
  </div>`;
}

/** @param {{ scene: import("../shell/messages").Scene, children: any }} props */
export function Narration({ scene, children }) {
  const speaker = (scene.event?.kind === "call" && scene.event.facts.card?.character) || "narrator";
  return html`<section class="narration" aria-label=${t("table.narrator")}>
    <div class="portrait"><${Art} name=${speaker} /></div>
    <div class=${classes("caption", { empty: !scene.caption, long: scene.caption.length > LONG_CAPTION })}>
      <p aria-live="polite">${scene.caption}</p>
      ${children}
    </div>
    <${StatusLamp} status=${scene.status} />
  </section>`;
}
