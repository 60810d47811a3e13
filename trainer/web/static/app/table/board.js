// The key game: the road round the kingdom, the star path, the pawns and the die.
import { Die, Pawn, Picture, Sign } from "../parts/art.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../shell/preact.js";
import { pictureFile, t } from "../shell/text.js";
import { prefersStillness } from "./flights.js";

const WIDE = 122;
const HIGH = 100;
const STEP_MS = 170;
const STAR = "M0-30 9-10 30-8 14 7 19 28 0 17-19 28-14 7-30-8-9-10z";
// Column, row and size.
const TREES = [
  [1.4, 1.5, 1],
  [2.2, 1.3, 0.8],
  [3.3, 1.6, 0.9],
  [1.3, 6.6, 0.9],
  [2.1, 6.8, 1.1],
  [4, 6.9, 0.8],
];

const centre = ({ x, y }) => [(x + 0.5) * WIDE, (y + 0.5) * HIGH];
const line = (places) => places.map((place) => centre(place).join(",")).join(" ");
const badge = ({ effect, amount }) => ({ forward: `+${amount}`, back: `−${amount}` })[effect];

/**
 * The view is ahead of the story, so pawns follow the events, step by step, and catch up at each question.
 * @param {import("../shell/messages").Scene} scene
 */
function useWalk({ view, event, asking }) {
  const [places, setPlaces] = useState(view.extra.places);
  const walk = useRef({ steps: [], bound: [...places], timer: 0 }).current;
  const head = (seat, path) => {
    walk.steps.push(...path.map((place) => [seat, place]));
    walk.bound[seat] = path.at(-1);
  };
  useLayoutEffect(() => {
    if (event?.kind === "moved" && walk.bound[event.facts.seat] !== event.facts.path.at(-1)) {
      head(event.facts.seat, event.facts.path);
    }
    if (!asking) return;
    for (const [seat, place] of view.extra.places.entries()) if (place !== walk.bound[seat]) head(seat, [place]);
  });
  // The timer runs only while a pawn has steps to take, so that a waiting table does nothing.
  useEffect(() => {
    if (!walk.steps.length || walk.timer) return;
    walk.timer = setTimeout(() => {
      const steps = walk.steps.splice(0, prefersStillness() ? walk.steps.length : 1);
      walk.timer = 0;
      setPlaces((before) => steps.reduce((moved, step) => moved.with(...step), before));
    }, STEP_MS);
  });
  useEffect(() => () => clearTimeout(walk.timer), []);
  return places;
}

function Square({ place }) {
  const { kind, effect, picture, label } = place;
  const file = effect === "card" ? "art/board-card.svg" : picture && pictureFile(picture);
  const [top, height] = kind === "start" ? [-46, 54] : [-32, 64];
  return html`<g class=${`square ${kind} does-${effect}`} transform=${`translate(${centre(place)})`}>
    <rect x="-55" y="-45" width="110" height="90" rx="20" />
    ${label && html`<title>${label}</title>`}
    ${file && html`<image href=${file} x="-32" y=${top} width="64" height=${height} />`}
    ${kind === "star" && !file && html`<path class="gold" d=${STAR} />`}
    ${kind === "arrow" && html`<path class="red" d="M-38 0-6-30v17h42v26H-6v17z" />`}
    ${kind === "start" && html`<text y="35">${label}</text>`}
    ${badge(place) && html`<circle cx="34" cy="26" r="24" /><text class="steps" x="34" y="35">${badge(place)}</text>`}
  </g>`;
}

function Scenery() {
  const tree = ([x, y, size]) =>
    html`<g transform=${`translate(${centre({ x, y })}) scale(${size})`}>
      <path fill="#8a4b2a" d="M-7 20h14v26H-7z" /><path fill="#3f9a5a" d="M0-52 30-8H18l22 36h-80l22-36h-12z" />
    </g>`;
  return html`<g stroke="#3a2417" stroke-width="4" stroke-linejoin="round">
    <rect class="night" x=${4.75 * WIDE} y=${1.7 * HIGH} width=${6.05 * WIDE} height=${6.1 * HIGH} rx="60" />
    ${TREES.map(tree)}
    <image href="art/castle.svg" x=${7.55 * WIDE} y=${4.15 * HIGH} width="350" height="350" />
    ${[
      [7, 3.3],
      [6.6, 4.1],
      [9.6, 2.1],
      [7.4, 4.6],
      [10, 4.4],
      [5.1, 6.6],
    ].map(
      ([x, y]) =>
        html`<path d=${STAR} fill="#ffe9a8" stroke="none" transform=${`translate(${centre({ x, y })}) scale(.45)`} />`,
    )}
  </g>`;
}

function Pawns({ board, places, players, turn }) {
  return places.map((number, seat) => {
    const place = board.places[number];
    const company = places.filter((other) => other === number).length;
    const rank = places.slice(0, seat).filter((other) => other === number).length;
    const [x, y] = centre(place);
    const style = {
      left: `${(100 * (x + (company > 2 ? 44 : 58) * (rank - (company - 1) / 2))) / (board.columns * WIDE)}%`,
      top: `${(100 * y) / (board.rows * HIGH)}%`,
      zIndex: seat === turn ? 2 : 1,
    };
    const label = t("table.stands", { name: players[seat].name, number, label: place.label });
    return html`<div class="piece" style=${style} role="img" aria-label=${label}><${Pawn} seat=${seat} /></div>`;
  });
}

/** Who is called out by whom, and later who has won. */
function Duel({ event: { kind, facts }, board, players }) {
  const won = kind === "duel_won";
  const duellist = (seat) => html`<div><${Pawn} seat=${seat} /><b>${players[seat].name}</b></div>`;
  return html`<div class="spot">
    <div class="panel tale duel" key=${kind}>
      ${won ? html`<${Sign} name="trophy" />` : html`<${Picture} emoji=${board.cards.duel.picture} />`}
      <div class="duellists">${duellist(facts.seat)}${!won && duellist(facts.target)}</div>
    </div>
  </div>`;
}

/** The meadow shows the dice. When a card or a place needs the room, the last throw lies beside it. */
function Happening({ scene: { event, view }, board, players, shown }) {
  const { item, place, dice, die } = event?.facts ?? {};
  const subject = board.cards[item] ?? board.places[place];
  if (shown) return html`<div class="spot">${shown}</div>`;
  if (["duel", "duel_won"].includes(event?.kind)) return html`<${Duel} event=${event} board=${board} players=${players} />`;
  if (subject) {
    return html`<div class="spot">
        <div class="panel tale" key=${subject.label}><${Picture} emoji=${subject.picture} /><b>${subject.label}</b></div>
      </div>
      ${!view.extra.by_memory && html`<${Die} value=${view.extra.die || 6} />`}`;
  }
  if (event?.kind === "earned" && event.facts.steps) {
    return html`<div class="spot"><p class="burst">+${event.facts.steps}</p></div>`;
  }
  if (view.extra.by_memory && !die) return null;
  const faces = dice ?? [die ?? view.extra.die];
  return html`<div class="spot">
    <div class=${dice || die ? "dice thrown" : "dice"} key=${dice || die ? JSON.stringify(event) : "still"}>
      ${faces.map((value) => html`<${Die} value=${value || 6} />`)}
    </div>
  </div>`;
}

/** @param {import("./game.js").TableProps} props */
export function Board({ scene, players, board, shown }) {
  const places = useWalk(scene);
  const road = board.places.slice(0, board.arrow);
  const starPath = [road[board.gate], ...board.places.slice(board.arrow), road[board.exit]];
  const size = [board.columns * WIDE, board.rows * HIGH];
  return html`<div class="board" style=${{ "--shape": size[0] / size[1] }}>
    <svg viewBox=${`0 0 ${size.join(" ")}`} aria-hidden="true">
      <${Scenery} />
      <polygon class="way" points=${line(road)} />
      <polyline class="way starry" points=${line(starPath)} />
      ${board.places.map((place) => html`<${Square} place=${place} />`)}
      <path class="onward" d="M-14-20 16 0-14 20z" transform=${`translate(${centre(road[1])})`} />
    </svg>
    <${Pawns} board=${board} places=${places} players=${players} turn=${scene.view.turn} />
    <${Happening} scene=${scene} board=${board} players=${players} shown=${shown} />
  </div>`;
}
