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

/** @param {{ mark: import("../shell/messages").Mark, deck: any[], overruled: boolean, children: any }} props */
function Mark({ mark, deck, overruled, children }) {
  const text = mark.expected ?? mark.heard;
  const face = deck.find((card) => card.text === text) ?? { face: "card", text };
  // The judge's ticks would contradict the person who overruled it.
  if (overruled) return html`<li class="mark overruled"><${Card} face=${face} />${children}</li>`;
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

function Marks({ marks, bubbles, inLine, deck, overruled }) {
  const at = (place) => bubbles.find((bubble) => bubble.place === place);
  const bubble = (place) => inLine && at(place) && html`<${Bubble} ...${at(place)} />`;
  const pin = (place) => !inLine && at(place) && html`<${Pin} ...${at(place)} after=${place === marks.length} />`;
  const card = (mark, place) =>
    html`${bubble(place)}
      <${Mark} mark=${mark} deck=${deck} overruled=${overruled}>${pin(place)}${place === marks.length - 1 && pin(marks.length)}<//>`;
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

/**
 * `deck` lends the pictures.
 * @param {{ review: import("../shell/messages").Review, deck?: any[] }} props
 */
export function Verdict({ review: { verdict, outcome, ruled, correction }, deck = [] }) {
  const overruled = ruled && outcome !== verdict.outcome;
  const marks = overruled ? verdict.marks.filter((mark) => mark.expected) : verdict.marks;
  const bubbles = bubblesOf({ marks, talk: verdict.talk });
  const inLine = fitInLine(bubbles, marks.length);
  return html`<div class=${marks.length ? "verdict" : "verdict brief"}>
    <div class="finding">
      <${Stamp} outcome=${outcome} />
      ${correction && html`<${Correction} verdict=${verdict} correction=${correction} />`}
      ${overruled && html`<p class="correction">${t("verdict.overruled", { outcome: t(`verdict.judged.${verdict.outcome}`) })}</p>`}
    </div>
    ${
      marks.length > 0 &&
      html`<${Marks} marks=${marks} bubbles=${bubbles} inLine=${inLine} deck=${deck} overruled=${overruled} />`
    }
    ${!inLine && bubbles.length > 0 && html`<${TalkList} bubbles=${bubbles} numbered=${marks.length > 0} />`}
  </div>`;
}
