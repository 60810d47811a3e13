// A trial as the therapist sees it, in the panel and in the history alike.
import { Button, Select } from "../app/parts/controls.js";
import { Icon } from "../app/parts/icon.js";
import { api, report } from "../app/shell/api.js";
import { classes, html, useState } from "../app/shell/preact.js";
import { t } from "../app/shell/text.js";
import { decimal, hear, menu, w } from "./service.js";

export const RULINGS = [
  ["right", "check"],
  ["wrong", "cross"],
  ["void", "minus"],
];
const RESULT_ICONS = { ...Object.fromEntries(RULINGS), cued: "hand", unsure: "help" };

export const answerPath = (client, visit, number) => `clients/${client}/visits/${visit}/trials/${number}`;

/** The right answer, word by word. With `onTick(place)` each word can be credited or not. */
export function Target({ trial, credited = trial.credited, sought, onTick }) {
  return html`
    <ol class="target">
      ${trial.target.map((word, place) => {
        const ticked = credited.includes(place);
        const doubtful = !ticked && trial.result === "unsure" && trial.answer?.doubtful.includes(place);
        // A button always has an icon, so that ticking one word does not move the others from under the hand.
        const icon = ticked ? "check" : doubtful ? "help" : onTick && "plus";
        const inside = html`
          ${
            icon &&
            html`
              <${Icon} name=${icon} />
            `
          }${word}
        `;
        const look = classes("word", { ticked, doubtful, sought: place === sought });
        return html`
          <li>
            ${
              onTick
                ? html`
                    <button type="button" class=${look} aria-pressed=${ticked} onClick=${() => onTick(place)}>
                      ${inside}
                    </button>
                  `
                : html`
                    <span class=${look}>${inside}</span>
                  `
            }
          </li>
        `;
      })}
      ${
        trial.marking === "yes-no" &&
        html`
          <li class="aside">${w(trial.level ? "trials.listed" : "trials.foil")}</li>
        `
      }
    </ol>
  `;
}

const joined = (words, marking) => words.join(marking === "words" ? " " : ", ");

function heardText({ answer, marking }) {
  if (!answer) return "";
  if (!answer.heard.length) return w("trials.nothing_heard");
  const words = marking === "yes-no" ? answer.heard.map((said) => w(`trials.${said}`)) : answer.heard;
  return w("trials.heard", { words: joined(words, marking) });
}

function remarks(trial) {
  return [
    trial.result !== "right" || trial.person ? heardText(trial) : "",
    ...new Set(trial.errors.map((error) => menu.errors[error])),
    trial.result === "wrong" && trial.person && trial.target.length > 1 && !trial.credited.length && trial.marking !== "free"
      ? t("drills.trials.unticked")
      : "",
    trial.marking === "name" && !trial.level ? t("drills.naming.untreated") : "",
    menu.means[trial.means],
    trial.onset_s === null ? "" : t("drills.trials.onset", { seconds: decimal(Math.round(10 * trial.onset_s) / 10) }),
    trial.cue ? w("trials.cue", { name: menu.cues.names[trial.cue] }) : "",
    trial.overruled ? w("trials.overruled") : "",
    trial.person && trial.ruled_at ? w("trials.ruled_at", trial) : "",
  ].filter(Boolean);
}

function SelfCorrection({ self_correction: correction, marking }) {
  const attempt = (name) => {
    const { heard, outcome } = correction[name];
    return w(`trials.${name}`, { words: joined(heard, marking) || "–", outcome: w(`trials.outcomes.${outcome}`) });
  };
  return html`
    <p class="aside self-correction">
      <b>${w(correction.counted ? "trials.correction_counted" : "trials.correction_late")}</b>
      <span>${attempt("before")}</span>
      <span>${attempt("after")}</span>
    </p>
  `;
}

function Talk({ talk }) {
  return html`
    <p class="aside spoken-aside">${w("trials.talk")} ${talk.map((text) => html`<q class="bubble">${text}</q>`)}</p>
  `;
}

/** A drop-down list that still has the focus would swallow them. */
function passOnScoringKeys(event) {
  const { target, code, shiftKey, repeat, currentTarget } = event;
  if (!target.matches("select") || !/^(Digit|Numpad)\d$/.test(code)) return;
  event.preventDefault();
  currentTarget.dispatchEvent(new KeyboardEvent("keydown", { code, shiftKey, repeat, bubbles: true }));
}

function ErrorClass({ trial, onClassify }) {
  const [current] = trial.errors;
  const options = menu.naming_errors.map((error) => [error, menu.errors[error]]);
  return html`
    <${Select}
      legend=${t("drills.naming.error")}
      options=${[...(current ? [] : [[undefined, t("drills.naming.no_error")]]), ...options]}
      value=${current}
      onChange=${(error) => error && onClassify(error)}
    />
  `;
}

/** `onRule(ruling)`, `onClassify(error)` and `onReplay()` each add their controls. */
export function Trial({ trial, about, credited, onTick, onRule, onClassify, onReplay, children }) {
  const misnamed = trial.marking === "name" && ["wrong", "cued"].includes(trial.result);
  const ruled = trial.result === "cued" ? trial.person : trial.result;
  return html`
    <li class=${`trial is-${trial.result}`} aria-label=${w("trials.number", trial)}>
      <p class="which">
        <b>${trial.number}</b>
        <span class="result">
          <${Icon} name=${RESULT_ICONS[trial.result]} />
          ${menu.results[trial.result]}
        </span>
        <span class="aside">
          ${[about, trial.part !== "test" && menu.parts[trial.part]].filter(Boolean).join(" · ")}
        </span>
      </p>
      <div class="said" onKeyDown=${passOnScoringKeys}>
        <${Target} trial=${trial} credited=${credited} onTick=${onTick} />
        <p class="aside">${remarks(trial).join(" · ")}</p>
        ${trial.self_correction && html`<${SelfCorrection} ...${trial} />`}
        ${trial.talk.length > 0 && html`<${Talk} ...${trial} />`}
        ${misnamed && onClassify && html`<${ErrorClass} trial=${trial} onClassify=${onClassify} />`}
        ${children}
      </div>
      <div class="rulings">
        ${
          onReplay &&
          html`
            <${Button} icon="speaker" label=${w("trials.replay")} onClick=${onReplay} />
          `
        }
        ${
          onRule &&
          RULINGS.map(
            ([ruling, icon]) => html`
              <${Button}
                icon=${icon}
                label=${w(`keys.${ruling}`)}
                aria-pressed=${ruled === ruling}
                onClick=${() => onRule(ruling)}
              >
                ${w(`keys.${ruling}`)}
              <//>
            `,
          )
        }
      </div>
    </li>
  `;
}

/** A stored trial. Words are ticked first and entered together, since the first would settle it. */
export function StoredTrial({ client, trial, about, onSettled }) {
  const [ticks, setTicks] = useState(null);
  const path = answerPath(client, trial.visit, trial.number);
  const settled = () => {
    setTicks(null);
    onSettled();
  };
  const settle = (review) => api("PUT", path, review).then(settled, report);
  const credited = ticks ?? trial.credited;
  const tick = (place) =>
    setTicks(credited.includes(place) ? credited.filter((other) => other !== place) : [...credited, place]);
  return html`
    <${Trial}
      trial=${trial}
      about=${about}
      credited=${credited}
      onTick=${trial.target.length > 1 && tick}
      onRule=${(ruling) => settle({ ruling })}
      onClassify=${(error) => settle({ error })}
      onReplay=${trial.recorded && (() => hear("GET", `${path}/sound`))}
    >
      ${
        ticks &&
        html`
          <div class="row">
            <${Button} look="primary" onClick=${() => settle({ ticks })}>
              ${w("trials.enter", { count: ticks.length, of: trial.target.length })}
            <//>
            <${Button} look="quiet" onClick=${() => setTicks(null)}>${w("frame.cancel")}<//>
          </div>
        `
      }
    <//>
  `;
}
