// The end of a game: who won, and another go.
import { Sign, Trunk } from "../parts/art.js";
import { Button } from "../parts/controls.js";
import { api, report } from "../shell/api.js";
import { html } from "../shell/preact.js";
import { go, href } from "../shell/router.js";
import { listed, t } from "../shell/text.js";

const CONFETTI = 28;

function outcome(view, players) {
  // Alone or against the narrator it is the chain that counts, not who is left standing.
  if (players.length === 1 || players.some((player) => player.narrator)) {
    const count = view.seats[0].scores.best;
    return count ? [t("table.over.score", { count }), t("table.over.well_done")] : [t("table.over.no_score"), ""];
  }
  const names = listed(view.winners.map((seat) => players[seat].name));
  return [t(view.winners.length > 1 ? "table.over.tie" : "table.over.winner"), names];
}

/** @param {import("./game.js").TableProps} props */
export function Ending({ scene, players, sitting }) {
  const [headline, detail] = outcome(scene.view, players);
  const again = () => api("POST", `games/${sitting.id}/again`).then(({ id }) => go("game", id), report);
  const flake = (_, index) =>
    html`<i style=${{ "--x": (index * 37) % 100, "--y": (index * 53) % 90, "--n": index }}></i>`;
  return html`<div class="ending">
    <div class="confetti">${Array.from({ length: CONFETTI }, flake)}</div>
    <${Trunk} open><${Sign} name="trophy" /><//>
    <div>
      <h2>${headline}</h2>
      <p>${detail}</p>
      <div class="row">
        <${Button} look="primary big" icon="again" onClick=${again}>${t("table.over.again")}<//>
        ${sitting.game === "solo" && html`<${Button} href=${href("solo")}>${t("setup.solo.bests")}<//>`}
        <${Button} icon="home" href=${href()}>${t("table.over.home")}<//>
      </div>
    </div>
  </div>`;
}
