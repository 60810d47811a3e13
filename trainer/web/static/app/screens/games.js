// The shelf of games for a table.
import { Art, Die, Sign, Trunk } from "../parts/art.js";
import { CardBack } from "../parts/cards.js";
import { Screen } from "../parts/controls.js";
import { useApi } from "../shell/api.js";
import { html } from "../shell/preact.js";
import { href } from "../shell/router.js";
import { t } from "../shell/text.js";

const backs = (count) => Array.from({ length: count }, () => html`<${CardBack} deep />`);
const COVERS = {
  trunk: () => html`<${Art} name="thief" /><${Trunk} />`,
  "trunk-kids": () => html`<${Art} name="lefterakis" /><${Trunk} open />`,
  piles: () => backs(3),
  "piles-kids": () => html`${backs(2)}<${Art} name="monkey" />`,
  "key-memory": () => html`<${Sign} name="key" /><${Art} name="castle" /><${CardBack} deep />`,
  key: () => html`<${Sign} name="key" /><${Art} name="castle" /><${Die} value=${5} />`,
};

export function Cover({ game }) {
  return html`<div class=${`cover cover-${game}`}>${(COVERS[game] ?? COVERS.trunk)()}</div>`;
}

export function Games() {
  const [menu] = useApi("games");
  const games = Object.entries(menu?.games ?? {}).filter(([, game]) => game.max_seats > 1);
  return html`<${Screen} title=${t("setup.choose")} back=${href()}>
    <nav class="shelf">
      ${games.map(
        ([name, game]) =>
          html`<a class="panel box" href=${href("setup", name)}>
            <${Cover} game=${name} />
            <h2>${game.title}</h2>
            <p>${game.blurb}</p>
            <b>${t("setup.seats", game)}</b>
          </a>`,
      )}
    </nav>
  <//>`;
}
