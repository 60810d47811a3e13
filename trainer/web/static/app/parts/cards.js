// A card, face up or down. Its width is the CSS variable --card.
import { classes, html } from "../shell/preact.js";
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
  return Math.min(0.16, 1.42 / longestWord(text), 0.6 / Math.sqrt(text.length));
}

export function Card({ face }) {
  const name = faceName(face);
  const special = face.face === "special";
  const look = special ? `special ${face.character}` : colourOf(face.words ?? wordCount(name));
  return html`<div class=${`card ${look}`} style=${{ "--type": typeSize(name) }}>
    <div class="window">
      ${special && html`<${Art} name=${face.character} />`}
      ${face.face === "blank" && html`<${Sign} name="blank" />`}
      ${face.face === "card" && html`<${Picture} emoji=${face.picture} word=${name} />`}
    </div>
    <div class="wording">${name}</div>
    ${face.amount > 0 && html`<b class="amount">${face.character === "thief" ? "−" : "+"}${face.amount}</b>`}
  </div>`;
}

export function CardBack({ number, deep }) {
  return html`<div class=${classes("card back", { deep })}>${number && html`<b class="number">${number}</b>`}</div>`;
}

/** Many cards at once, as large as will fit. */
export function Spread({ count, children }) {
  const rows = count > 36 ? 4 : count > 18 ? 3 : count > 7 ? 2 : 1;
  return html`<div class="spread">
    <ol style=${{ "--rows": rows, "--columns": Math.ceil(count / rows) }}>${children}</ol>
  </div>`;
}
