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

/** The larger model, which comes in the background. */
export function BetterEar() {
  const { better } = useStore("hearing");
  if (!better || better.stage === "unwanted") return null;
  const text = t(`shell.better.${better.stage}`, better);
  const choose = (wanted, label) =>
    html`<${Button} look="small quiet" onClick=${() => api("POST", "hearing/better", { wanted }).catch(report)}>
      ${t(label)}
    <//>`;
  return html`<div class="better-ear">
    <p class="aside">${text}</p>
    ${
      better.stage === "downloading" &&
      html`<progress aria-label=${text} value=${better.done_mb} max=${better.total_mb}></progress>`
    }
    ${better.stage === "declined" && choose(true, "shell.better.fetch")}
    ${better.stage === "failed" && choose(true, "shell.retry")}
    ${["downloading", "failed"].includes(better.stage) && choose(false, "shell.better.decline")}
  </div>`;
}

export function HearingProgress() {
  const hearing = useStore("hearing");
  if (hearing.stage === "failed") {
    return html`<${Problem}>${hearing.error}<//>
      <${Button} icon="again" onClick=${() => api("POST", "hearing").catch(report)}>${t("shell.retry")}<//>`;
  }
  const text = t(`shell.hearing.${hearing.stage}`, hearing);
  if (hearing.stage === "ready") return html`<p class="success" role="status">${text}</p><${BetterEar} />`;
  const share = hearing.total_mb ? { value: hearing.done_mb, max: hearing.total_mb } : {};
  return html`<progress key=${hearing.stage} aria-label=${text} ...${share}></progress>
    <p>${text}</p>`;
}
