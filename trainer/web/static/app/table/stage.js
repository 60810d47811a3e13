// The middle of the table. It draws the event being narrated, so a card vanishes with its caption.
import { Trunk } from "../parts/art.js";
import { Card, CardBack, Spread } from "../parts/cards.js";
import { Icon } from "../parts/icon.js";
import { isExplained, Verdict } from "../parts/verdict.js";
import { classes, html } from "../shell/preact.js";
import { t } from "../shell/text.js";
import { Board } from "./board.js";
import { useFlights } from "./flights.js";
import { press } from "./sitting.js";

/** @import { Scene } from "../shell/messages" */

const OPENS_TRUNK = new Set(["object", "contents", "doubt", "peek", "peeking", "stolen", "swapped", "emptied"]);

function Stack({ label, count, uncounted, look, children }) {
  return html`<figure class=${`stack ${look}`}>
    ${children ?? (count ? html`<${CardBack} deep=${count > 1} />` : html`<div class="card slot"></div>`)}
    <figcaption>
      ${label} ${!uncounted && html`<b aria-label=${t("table.cards", { count })} role="img">${count}</b>`}
    </figcaption>
  </figure>`;
}

function Piles({ view, event }) {
  const { pile, card, first, second } = event?.facts ?? {};
  return html`<div class="piles">
    ${view.stacks.map((count, index) => {
      const number = index + 1;
      const placed = event?.kind === "placed" && pile === number;
      const look = classes(`pile-${number}`, {
        placed,
        next: !event && view.extra.next_pile === number,
        swapped: event?.kind === "piles_swapped" && [first, second].includes(number),
      });
      const face = placed ? html`<${Card} face=${card} />` : undefined;
      return html`<${Stack} label=${t("table.piles")[index]} count=${count} uncounted look=${look} children=${face} />`;
    })}
  </div>`;
}

/** The trunk's cards, face down and numbered, as they lie on a real table. */
function FaceDown({ count, event }) {
  const { first, second } = event?.kind === "swapped" ? event.facts : {};
  const place = (number) =>
    html`<li class=${classes("", { swapped: number === first || number === second })}><${CardBack} number=${number} /></li>`;
  return html`<div class="face-down" aria-hidden="true">
    <${Spread} count=${count || 1}>
      ${count ? Array.from({ length: count }, (_, index) => place(index + 1)) : html`<li><div class="card slot"></div></li>`}
    <//>
  </div>`;
}

/** @param {{ scene: Scene, seat: number }} props */
function Hand({ scene, seat }) {
  const { hand, scores } = scene.view.seats[seat];
  const slot = (_, index) => {
    const button = scene.buttons.find(({ action, args }) => action === "play" && args.slot === index + 1);
    const card = hand ? html`<${Card} face=${hand[index]} />` : html`<${CardBack} number=${index + 1} />`;
    return html`<li>
      <button
        type="button"
        data-action="play"
        aria-label=${button?.label ?? t("table.slot", { number: index + 1 })}
        disabled=${!button}
        onClick=${() => press(button)}
      >
        ${card}${hand && html`<b class="tab">${index + 1}</b>`}
      </button>
    </li>`;
  };
  const count = hand?.length ?? scores.cards;
  return html`<div class="hand"><${Spread} count=${count}>${Array.from({ length: count }, slot)}<//></div>`;
}

/**
 * What takes the whole stage: a verdict card by card, or many cards face up.
 * @param {Scene} scene
 */
function wideShow({ event }, deck) {
  if (event?.review && isExplained(event.review.verdict)) return html`<${Verdict} review=${event.review} deck=${deck} />`;
  const cards = event?.facts.cards;
  if (!cards?.length) return null;
  const turned = (face) => html`<li class="turned"><${Card} face=${face} /></li>`;
  return html`<${Spread} count=${cards.length}>${cards.map(turned)}<//>`;
}

/** @param {Scene} scene */
function closeUp(scene) {
  const { kind, review, facts = {} } = scene.event ?? {};
  if (review) return html`<${Verdict} review=${review} />`;
  if (kind === "shout" || kind === "claimed")
    return html`<p class="burst">${t(`table.shouts.${facts.call ?? "bam"}`)}</p>`;
  const face = facts.card ?? (facts.character && { face: "special", character: facts.character });
  if (face && kind !== "placed")
    return html`<div class="shown" key=${face.text ?? face.character}><${Card} face=${face} /></div>`;
  const choosing = scene.buttons.some((button) => button.action === "play");
  const holder = scene.private_to ?? (choosing ? scene.asked_seat : null);
  const hasHand = holder !== null && (choosing || scene.view.seats[holder].hand);
  return hasHand ? html`<${Hand} scene=${scene} seat=${holder} />` : null;
}

/** @param {import("./game.js").TableProps} props */
function Layout({ scene, players, box }) {
  const { view, event } = scene;
  const wide = wideShow(scene, box.deck);
  if (wide) return wide;
  const shown = closeUp(scene);
  if (view.extra.places)
    return box.board && html`<${Board} scene=${scene} players=${players} board=${box.board} shown=${shown} />`;
  const drawPile = html`<${Stack} label=${t("table.draw_pile")} count=${view.draw_pile} look="draw" />`;
  if (view.stacks.length > 1) {
    return html`<div class="stage with-piles">
      ${drawPile}<${Piles} view=${view} event=${event} />
      <div class="spot">${shown ?? html`<${Trunk} open=${event?.kind === "emptied"} />`}</div>
    </div>`;
  }
  return html`<div class="stage">
    ${drawPile}
    <div class="spot">${shown ?? html`<${FaceDown} count=${view.stacks[0]} event=${event} />`}</div>
    <${Stack} label=${t("table.trunk")} count=${view.stacks[0]} look="chest">
      <${Trunk} open=${OPENS_TRUNK.has(event?.kind) || (event?.kind === "demo" && Boolean(event.facts.card))} />
    <//>
  </div>`;
}

/** @param {import("./game.js").TableProps} props */
export function Stage(props) {
  const { scene, players } = props;
  useFlights(scene.event);
  const shared = players.filter((player) => !player.bot).length > 1;
  return html`
    ${
      shared &&
      scene.private_to !== null &&
      html`<p class="private"><${Icon} name="eye" />${t("table.private", players[scene.private_to])}</p>`
    }
    <${Layout} ...${props} />
  `;
}
