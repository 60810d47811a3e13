// A verdict, card by card: what was expected, and what was heard.
import { html } from "../shell/preact.js";
import { t } from "../shell/text.js";
import { Card, Spread } from "./cards.js";
import { Icon } from "./icon.js";

const ICONS = { correct: "check", wrong: "cross", unsure: "help" };

export function Stamp({ outcome }) {
  return html`<p class=${`stamp ${outcome}`}><${Icon} name=${ICONS[outcome]} />${t(`verdict.outcomes.${outcome}`)}</p>`;
}

function Mark({ mark, deck }) {
  const text = mark.expected ?? mark.heard;
  const face = deck.find((card) => card.text === text) ?? { face: "card", text };
  const showsHeard = mark.outcome !== "correct" && mark.expected && mark.heard && mark.heard !== mark.expected;
  return html`<li class=${`mark ${mark.outcome}`}>
    <${Card} face=${face} />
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

/** `deck` lends the pictures. The marks are absent while the trunk is still a secret. */
export function Verdict({ verdict, deck = [] }) {
  const { marks } = verdict;
  return html`<div class=${marks.length ? "verdict" : "verdict brief"}>
    <${Stamp} outcome=${verdict.outcome} />
    ${
      marks.length > 0 &&
      html`<${Spread} count=${marks.length}>${marks.map((mark) => html`<${Mark} mark=${mark} deck=${deck} />`)}<//>`
    }
  </div>`;
}
