// How the microphone and the recogniser are doing.
import { api, report } from "../shell/api.js";
import { html } from "../shell/preact.js";
import { useStore } from "../shell/store.js";
import { t } from "../shell/text.js";
import { Button, Problem } from "./controls.js";

export function LevelMeter() {
  const level = useStore("level");
  return html`<div
    class="meter"
    role="meter"
    aria-label=${t("shell.level")}
    aria-valuenow=${Math.round(100 * level)}
    style=${{ "--level": level }}
  ></div>`;
}

export function HearingProgress() {
  const hearing = useStore("hearing");
  if (hearing.stage === "failed") {
    return html`<${Problem}>${hearing.error}<//>
      <${Button} icon="again" onClick=${() => api("POST", "hearing").catch(report)}>${t("shell.retry")}<//>`;
  }
  const text = t(`shell.hearing.${hearing.stage}`, hearing);
  if (hearing.stage === "ready") return html`<p class="success" role="status">${text}</p>`;
  const share = hearing.total_mb ? { value: hearing.done_mb, max: hearing.total_mb } : {};
  return html`<progress key=${hearing.stage} aria-label=${text} ...${share}></progress>
    <p>${text}</p>`;
}
