// Pictures and playing pieces.
import { classes, html, useState } from "../shell/preact.js";
import { pictureFile, t } from "../shell/text.js";

export const Art = ({ name }) => html`<img class=${`art ${name}`} src=${`art/${name}.svg`} alt="" />`;

export const isPhotograph = (picture) => /^photo:[0-9a-f]{32}$/.test(picture ?? "");

/** One that was deleted, or is behind the passcode, gives way to the medallion. */
function Photograph({ picture, word }) {
  const [failed, setFailed] = useState(null);
  if (failed === picture) return html`<${Picture} word=${word} />`;
  const file = `api/photographs/${picture.split(":")[1]}`;
  return html`<img class="picture photograph" src=${file} alt="" draggable=${false} onError=${() => setFailed(picture)} />`;
}

/** A photograph, or an emoji: our drawing of it, or else the system's. With none, the initial of `word` on a medallion. */
export function Picture({ emoji, word = "" }) {
  if (isPhotograph(emoji)) return html`<${Photograph} picture=${emoji} word=${word} />`;
  const file = emoji && pictureFile(emoji);
  if (file) return html`<img class="picture" src=${file} alt="" draggable=${false} />`;
  const isEmoji = /^\p{Extended_Pictographic}/u.test(emoji ?? "");
  const glyph = isEmoji ? [...new Intl.Segmenter().segment(emoji)][0].segment : [...word.normalize("NFD")][0];
  return html`<svg class=${classes("picture", { initial: !isEmoji })} viewBox="0 0 100 100" aria-hidden="true">
    ${!isEmoji && html`<circle cx="50" cy="50" r="47" /><circle class="ring" cx="50" cy="50" r="40" />`}
    <text x="50" y=${isEmoji ? 80 : 69}>${glyph?.toUpperCase()}</text>
  </svg>`;
}

/** A picture named in lexicon/page/pictures.toml. */
export const Sign = ({ name }) => html`<${Picture} emoji=${t(`pictures.${name}`)} />`;

export function Trunk({ open, children }) {
  return html`<div class=${classes("trunk", { open })}>
    <${Art} name="trunk-inside" />
    ${children}
    <${Art} name="trunk-body" /><${Art} name="trunk-lid" />
  </div>`;
}

const PAWN_COLOURS = ["#c2303d", "#1f62b0", "#1d7a45", "#7a3fb0", "#b04e0c", "#0c7180", "#b02c78", "#5b5f14"];

/** Each seat has a colour and, for those who do not see colours, its number. */
export function Pawn({ seat }) {
  return html`<svg class="pawn" viewBox="0 0 60 80" aria-hidden="true">
    <g fill=${PAWN_COLOURS[seat % PAWN_COLOURS.length]} stroke="#3a2417" stroke-width="3" stroke-linejoin="round">
      <path d="M21 28C19 42 8 52 5 70c0 10 50 10 50 0-3-18-14-28-16-42z" />
      <circle cx="30" cy="17" r="14" />
    </g>
    <path d="M22 14q2-5 7-6" fill="none" stroke="#fff" stroke-opacity=".7" stroke-width="3" stroke-linecap="round" />
    <text x="30" y="68">${seat + 1}</text>
  </svg>`;
}

// The pips of each face, on a grid of nine.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function Die({ value }) {
  return html`<svg class="die" viewBox="0 0 100 106" role="img" aria-label=${t("table.die", { value })}>
    <rect x="3" y="9" width="94" height="94" rx="20" fill="#d9c7a0" stroke="#3a2417" stroke-width="4" />
    <rect x="3" y="3" width="94" height="92" rx="20" fill="#fffaf0" stroke="#3a2417" stroke-width="4" />
    ${PIPS[value].map(
      (pip) => html`<circle cx=${27 + 23 * (pip % 3)} cy=${26 + 23 * Math.floor(pip / 3)} r="9" fill="#a8323e" />`,
    )}
  </svg>`;
}
