// A verdict, card by card: what was expected, and what was heard.
import { html } from "../shell/preact.js";
import { t } from "../shell/text.js";
import { Card, Spread } from "./cards.js";
import { Icon } from "./icon.js";
import { Bubble, bubblesOf, fitInLine, Pin, TalkList } from "./talk.js";

const ICONS = { correct: "check", wrong: "cross", unsure: "help" };

export function Stamp({ outcome }) {
  return html`<p class=${`stamp ${outcome}`}><${Icon} name=${ICONS[outcome]} />${t(`verdict.outcomes.${outcome}`)}</p>`;
}

function Mark({ mark, deck, children }) {
  const text = mark.expected ?? mark.heard;
  const face = deck.find((card) => card.text === text) ?? { face: "card", text };
  const showsHeard = mark.outcome !== "correct" && mark.expected && mark.heard && mark.heard !== mark.expected;
  return html`<li class=${`mark ${mark.outcome}`}>
    <${Card} face=${face} />${children}
    <span class="badge" role="img" aria-label=${t(`verdict.outcomes.${mark.outcome}`)}>
      <${Icon} name=${ICONS[mark.outcome]} />
    </span>
    ${
      mark.outcome !== "correct" &&
      html`<p>
      ${showsHeard ? t("verdict.heard", mark) : t(`verdict.mistakes.${mark.mistake ?? "unclear"}`)}
    </p>`
    }
  </li>`;
}

function Marks({ marks, bubbles, inLine, deck }) {
  const at = (place) => bubbles.find((bubble) => bubble.place === place);
  const bubble = (place) => inLine && at(place) && html`<${Bubble} ...${at(place)} />`;
  const pin = (place) => !inLine && at(place) && html`<${Pin} ...${at(place)} after=${place === marks.length} />`;
  const card = (mark, place) =>
    html`${bubble(place)}
      <${Mark} mark=${mark} deck=${deck}>${pin(place)}${place === marks.length - 1 && pin(marks.length)}<//>`;
  return html`<${Spread} count=${marks.length + (inLine ? bubbles.length : 0)}>
    ${marks.map(card)}${bubble(marks.length)}
  <//>`;
}

function Correction({ verdict, correction }) {
  const heard = (verdict.first_attempt ?? verdict.corrected)?.heard ?? [];
  // Only what changed: the rest is on the cards below.
  const words = heard.filter((text) => !verdict.heard.includes(text)).join(", ");
  return html`<p class="correction">
    ${t(`verdict.corrections.${correction}`)} ${words && t(`verdict.other_attempt.${correction}`, { words })}
  </p>`;
}

/** Marks and talk are absent while the trunk is still a secret. */
export const isExplained = (verdict) => verdict.marks.length > 0 || verdict.talk.length > 0;

/** `deck` lends the pictures. `correction` says what became of a self-correction. */
export function Verdict({ verdict, correction, deck = [] }) {
  const { marks } = verdict;
  const bubbles = bubblesOf(verdict);
  const inLine = fitInLine(bubbles, marks.length);
  return html`<div class=${marks.length ? "verdict" : "verdict brief"}>
    <div class="finding">
      <${Stamp} outcome=${verdict.outcome} />
      ${correction && html`<${Correction} verdict=${verdict} correction=${correction} />`}
    </div>
    ${marks.length > 0 && html`<${Marks} marks=${marks} bubbles=${bubbles} inLine=${inLine} deck=${deck} />`}
    ${!inLine && bubbles.length > 0 && html`<${TalkList} bubbles=${bubbles} numbered=${marks.length > 0} />`}
  </div>`;
}
