// How the referee treats one player. It is kept by name, for every game.
import { Button, Choice, Dialog } from "../parts/controls.js";
import { api, report, toast, useApi } from "../shell/api.js";
import { html, useState } from "../shell/preact.js";
import { t } from "../shell/text.js";

const PATIENCE_S = [5, 8, 12, 20];

function PlayerDialog({ name, onClose }) {
  const [player, reload] = useApi(`player?name=${encodeURIComponent(name)}`);
  if (!player) return null;
  const save = (changes) => api("PATCH", "player", { name, ...changes }).then(reload, report);
  const forget = () =>
    api("DELETE", `player/voice?name=${encodeURIComponent(name)}`).then(({ warnings }) => {
      toast(warnings.join(" "));
      reload();
    }, report);
  const pauses = [...new Set([...PATIENCE_S, player.patience_s])].sort((a, b) => a - b);
  return html`<${Dialog} title=${name} onClose=${onClose}>
    <${Choice}
      legend=${t("setup.player.patience")}
      options=${pauses.map((seconds) => [seconds, t("setup.player.seconds", { seconds })])}
      value=${player.patience_s}
      onChange=${(seconds) => save({ patience_s: seconds })}
    />
    <${Choice}
      legend=${t("setup.player.strictness")}
      options=${[false, true].map((lenient) => [lenient, t(lenient ? "setup.player.lenient" : "setup.player.exact")])}
      value=${player.lenient}
      onChange=${(lenient) => save({ lenient })}
    />
    ${
      player.remembered.length > 0 &&
      html`<p>${t("setup.player.remembered", { cards: player.remembered.join(", ") })}</p>
        <${Button} icon="bin" onClick=${forget}>${t("setup.player.forget")}<//>`
    }
    <${Button} look="primary" onClick=${onClose}>${t("setup.player.done")}<//>
  <//>`;
}

export function PlayerSettings({ name }) {
  const [open, setOpen] = useState(false);
  const label = t("setup.player.open", { name });
  return html`<${Button} icon="settings" look="small" label=${label} disabled=${!name} onClick=${() => setOpen(true)} />
    ${open && html`<${PlayerDialog} name=${name} onClose=${() => setOpen(false)} />`}`;
}
