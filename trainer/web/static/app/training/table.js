// A day's training on the games' table, with its own stage: what is being said, and nothing that gives an answer away.
import { Art, Sign, Trunk } from "../parts/art.js";
import { Card, CardBack, Spread } from "../parts/cards.js";
import { Button } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";
import { Stamp } from "../parts/verdict.js";
import { useApi } from "../shell/api.js";
import { classes, html } from "../shell/preact.js";
import { href } from "../shell/router.js";
import { t } from "../shell/text.js";
import { GameTable } from "../table/game.js";
import { Sitting } from "../table/sitting.js";
import { Mark } from "./figures.js";

/** @import { Scene } from "../shell/messages" */

const HOSTS = { thief: "thief", monkey: "monkey", trunk: "giannis", piles: "lena" };

/** The view is already at the next question while the last one is being told. */
const partOf = ({ event, view }) => event?.facts.part ?? view.extra.part;

/** @param {{ scene: Scene }} props */
function Steps({ scene }) {
  const { parts, right } = scene.view.extra;
  const now = scene.status === "over" ? parts.length : partOf(scene);
  return html`<div class="training-steps">
    <ol aria-label=${t("training.table.steps")}>
      ${parts.map(
        (part, index) =>
          html`<li class=${classes("", { past: index < now })} aria-current=${index === now && "step"}>
            <span>${t(`training.parts.${part}`)}</span>
          </li>`,
      )}
    </ol>
    <p role="img" aria-label=${t("training.table.right", { count: right })}><${Mark} name="level" /><b key=${right}>${right}</b></p>
  </div>`;
}

function Row({ cards, missing }) {
  const found = (face) => missing && !missing.some((card) => card.text === face.text);
  return html`<${Spread} count=${cards.length}>
    ${cards.map(
      (face) =>
        html`<li class="turned asked-card">
          <${Card} face=${face} />
          ${found(face) && html`<span class="found" role="img" aria-label=${t("training.table.found")}><${Icon} name="check" /></span>`}
        </li>`,
    )}
  <//>`;
}

function Piles({ count, pile, card, asking }) {
  const stack = (_, index) => html`<li>
    ${pile === index + 1 ? html`<${Card} face=${card} />` : asking || pile ? html`<${CardBack} />` : html`<div class="card slot"></div>`}
    <p class="pile-name">${t("training.table.piles")[index]}</p>
  </li>`;
  return html`<div class="training-piles"><${Spread} count=${count}>${Array.from({ length: count }, stack)}<//></div>`;
}

function Backs({ count, numbered, swapped = [] }) {
  const back = (_, index) =>
    html`<li class=${classes("", { swapped: swapped.includes(index + 1) })}><${CardBack} number=${numbered ? index + 1 : "?"} /></li>`;
  return html`<div class="face-down" aria-hidden="true"><${Spread} count=${count}>${Array.from({ length: count }, back)}<//></div>`;
}

const Spot = ({ children }) => html`<div class="spot">${children}</div>`;

/** @param {{ scene: Scene }} props */
function Stage({ scene }) {
  const { kind, facts = {} } = scene.event ?? {};
  const { parts, wanted, piles, any_order: anyOrder } = scene.view.extra;
  const part = parts[partOf(scene)];
  if (facts.piles) return html`<${Piles} count=${facts.piles} pile=${facts.pile} card=${facts.card} />`;
  if (facts.cards) return html`<${Row} cards=${facts.cards} missing=${facts.missing} />`;
  if (kind === "monkey") return html`<${Backs} count=${wanted} numbered swapped=${[facts.first, facts.second]} />`;
  const face = facts.card ?? (facts.character && { face: "special", character: facts.character });
  if (face) {
    return html`<${Spot}>
      <div class="shown with-place" key=${face.text}>${facts.place && html`<b>${facts.place}</b>`}<${Card} face=${face} /></div>
    <//>`;
  }
  if (kind === "record") return html`<${Spot}><p class="burst">${t("training.table.record")}</p><//>`;
  if (kind === "praise" || kind === "so_far") return html`<${Spot}><div class="verdict brief"><${Stamp} outcome="correct" /></div><//>`;
  if (scene.asking === "recite") {
    return piles ? html`<${Piles} count=${piles} asking />` : html`<${Backs} count=${wanted} numbered=${!anyOrder && wanted > 1} />`;
  }
  if (kind === "exercise" && HOSTS[part]) return html`<${Spot}><div class="portrait host"><${Art} name=${HOSTS[part]} /></div><//>`;
  return html`<${Spot}><${Trunk} open=${kind?.startsWith("trunk_") || kind === "closing"} /><//>`;
}

/** @param {import("../table/game.js").TableProps} props */
function Ending({ scene, players }) {
  const { right, days, records } = scene.view.extra;
  return html`<div class="ending">
    <${Trunk} open><${Sign} name="trophy" /><//>
    <div>
      <h2>${t("training.table.over")}</h2>
      <p>${right > 0 && `${t("training.table.right", { count: right })} · `}${days} ${t("training.progress.days", { count: days })}</p>
      <ul class="new-records">
        ${Object.entries(records).map(
          ([exercise, count]) =>
            html`<li><${Mark} name="best" />${t("training.table.over_record", { title: t(`training.parts.${exercise}`), count })}</li>`,
        )}
      </ul>
      <div class="row">
        <${Button} look="primary big" icon="chart" href=${href("train", "progress", players[0].name)}>${t("training.progress.title")}<//>
        <${Button} icon="home" href=${href()}>${t("table.over.home")}<//>
      </div>
    </div>
  </div>`;
}

const PARTS = { Seats: Steps, Stage, Ending };

function Table({ sitting, scene, pause }) {
  const [cards] = useApi(`training/sittings/${sitting.id}`);
  const { own, any_order: anyOrder, wanted } = scene.view.extra;
  const prompt = own ? t("training.table.own") : anyOrder || wanted === 1 ? t("training.table.any_order") : undefined;
  const box = { title: t("training.title"), deck: own ? [] : (cards?.deck ?? []), prompt };
  return html`<div class=${classes("", { "without-tiles": own })}>
    <${GameTable} sitting=${sitting} scene=${scene} pause=${pause} box=${box} parts=${PARTS} />
  </div>`;
}

export function Training({ route: [id] }) {
  const number = /^\d{1,9}$/.test(id) ? Number(id) : 0;
  return html`<${Sitting} key=${number} id=${number} table=${Table} back=${href("train")} />`;
}
