// What a player said besides the cards, as speech bubbles.
import { html } from "../shell/preact.js";
import { t } from "../shell/text.js";
import { longestWord } from "./cards.js";

const MOST_IN_LINE = 10;
const LONGEST_IN_LINE = 48;
const LONGEST_WORD = 14;

/** One bubble for each place that has talk. An overrule drops marks, so a place may lie past the last. */
export function bubblesOf({ marks, talk }) {
  const places = new Map();
  for (const { text, before } of talk) {
    const place = Math.min(before, marks.length);
    places.set(place, [...(places.get(place) ?? []), text]);
  }
  return [...places].map(([place, texts], index) => ({ place, number: index + 1, text: texts.join(" … ") }));
}

/** Whether each bubble can take a card's place and still be read. If not, they are numbered and listed. */
export const fitInLine = (bubbles, cards) =>
  cards > 0 &&
  cards + bubbles.length <= MOST_IN_LINE &&
  bubbles.every(({ text }) => text.length <= LONGEST_IN_LINE && longestWord(text) <= LONGEST_WORD);

export function Bubble({ text }) {
  const type = Math.min(0.14, 1.3 / longestWord(text), 0.8 / Math.sqrt(text.length));
  return html`<li class="talk" style=${{ "--type": type }}>
    <q class="bubble">${text}</q>
    <small>${t("verdict.talk")}</small>
  </li>`;
}

export function Pin({ number, after }) {
  return html`<b class=${after ? "bubble pin after" : "bubble pin"} aria-hidden="true">${number}</b>`;
}

export function TalkList({ bubbles, numbered }) {
  return html`<div class="talk-list" role="group" aria-label=${t("verdict.all_talk")} tabindex="0">
    <small>${t("verdict.all_talk")}</small>
    ${bubbles.map(({ number, text }) => html`<p class="bubble">${numbered && html`<b>${number}</b>`}<q>${text}</q></p>`)}
  </div>`;
}
