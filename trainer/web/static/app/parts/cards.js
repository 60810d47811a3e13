// A card, face up or down. Its width is the CSS variable --card.
import { classes, html, useLayoutEffect, useRef, useState } from "../shell/preact.js";
import { t } from "../shell/text.js";
import { Art, Picture, Sign } from "./art.js";

/** As in the printed game: green for one word, yellow for two, red for a sentence. */
export function colourOf(words) {
  return ["one", "two"][words - 1] ?? "many";
}

export const wordCount = (text) => text.trim().split(/\s+/).length;
export const longestWord = (text) => Math.max(...text.split(/\s+/).map((word) => word.length));

function faceName(face) {
  if (face.face === "card") return face.text;
  if (face.face === "blank") return t("cards.blank", { count: face.words });
  return t(`cards.characters.${face.character}`);
}

// Shrinks the type until the longest word fits a line, and the whole wording fits the card.
function typeSize(text) {
  return Math.min(0.16, 1.36 / longestWord(text), 0.6 / Math.sqrt(text.length));
}

function FacePicture({ face }) {
  if (face.face === "special") return html`<${Art} name=${face.character} />`;
  return face.face === "blank"
    ? html`<${Sign} name="blank" />`
    : html`<${Picture} emoji=${face.picture} word=${face.text} />`;
}

/** A card too small for its wording. */
export function Thumbnail({ face }) {
  const name = faceName(face);
  return html`<span class="token" role="img" aria-label=${name} title=${name}><${FacePicture} face=${face} /></span>`;
}

export function Card({ face }) {
  const name = faceName(face);
  const special = face.face === "special";
  const look = special ? `special ${face.character}` : colourOf(face.words ?? wordCount(name));
  return html`<div class=${`card ${look}`} style=${{ "--type": typeSize(name) }}>
    <div class="window"><${FacePicture} face=${face} /></div>
    <div class="wording">${name}</div>
    ${face.amount > 0 && html`<b class="amount">${face.character === "thief" ? "−" : "+"}${face.amount}</b>`}
  </div>`;
}

export function CardBack({ number, deep }) {
  return html`<div class=${classes("card back", { deep })}>${number && html`<b class="number">${number}</b>`}</div>`;
}

const CARD_SHAPE = 1.34;
const MOST_ROWS = 6;

// A second row must make the cards clearly bigger: one line is easier to count along.
function bestRows(count, { width, height }) {
  const worth = (rows) => (rows > 1 ? 0.8 : 1) * 0.95 ** rows;
  const size = (rows) => Math.min(width / Math.ceil(count / rows), height / rows / CARD_SHAPE) * worth(rows);
  return Array.from({ length: MOST_ROWS }, (_, index) => index + 1).reduce((a, b) => (size(b) > size(a) ? b : a));
}

/** Many cards at once, as large as will fit. */
export function Spread({ count, children }) {
  const area = useRef();
  const [room, setRoom] = useState({ width: 1, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setRoom(contentRect));
    observer.observe(area.current);
    return () => observer.disconnect();
  }, []);
  const rows = bestRows(count, room);
  return html`<div class=${classes("spread", { "in-rows": rows > 1 })} ref=${area}>
    <ol style=${{ "--rows": rows, "--columns": Math.ceil(count / rows) || 1 }}>${children}</ol>
  </div>`;
}
