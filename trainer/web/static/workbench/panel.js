// The therapist's panel, the only place where answers are shown: a drawer, or a window of its own.
import { Button, Choice, Problem, Title } from "../app/parts/controls.js";
import { useApi } from "../app/shell/api.js";
import { useKeys } from "../app/shell/keys.js";
import { html, useEffect, useRef, useState } from "../app/shell/preact.js";
import { t } from "../app/shell/text.js";
import { StatusLamp } from "../app/table/narration.js";
import { control, press as pressButton, sendTyped, usePanel } from "../app/table/sitting.js";
import { stepFocus } from "./focus.js";
import { Empty, Tick } from "./frame.js";
import { VisitTrials } from "./history.js";
import { KEYS, togglePause, useTherapistKeys } from "./keys.js";
import { drillNamed, hear, menu, w } from "./service.js";
import { answerPath, RULINGS, Target, Trial } from "./trials.js";

/** @import { Scene } from "../app/shell/messages" */

const KEY_ICONS = { ...Object.fromEntries(RULINGS), cue: "hand" };
const LATEST = 14;

/** Enter leads to the field. With `eager` it takes the focus by itself: no scoring keys are needed beside it. */
export function TypedAnswer({ label, eager }) {
  const input = useRef();
  useKeys({ Enter: () => input.current.focus() });
  useEffect(() => void (eager && input.current.focus()), []);
  // Left in the field, the next scoring key would be typed into it.
  const leave = () => eager || input.current.closest(".current").focus();
  const submit = (event) => {
    event.preventDefault();
    if (input.current.value.trim()) sendTyped(input.current.value);
    input.current.value = "";
    leave();
  };
  const onKeyDown = (event) => {
    if (event.key !== "Escape" || eager) return;
    event.stopPropagation();
    leave();
  };
  return html`
    <form class="inline typed" onSubmit=${submit}>
      <input
        ref=${input}
        aria-label=${label}
        placeholder=${label}
        maxlength="2000"
        autocomplete="off"
        spellcheck=${false}
        onKeyDown=${onKeyDown}
      />
      <${Button} type="submit" icon="check" label=${w("panel.send")} />
    </form>
  `;
}

/**
 * `find(action, args)` gives what presses that button, if the drill offers it now.
 * @param {Scene} panel
 */
const finder =
  ({ buttons }) =>
  (action, args = {}) => {
    const fits = (button) =>
      button.action === action && Object.entries(args).every(([name, value]) => button.args[name] === value);
    const button = buttons.find(fits);
    return button && (() => pressButton(button));
  };

const amending = (find, { number }) =>
  find("amend", { trial: number }) && ((ruling) => find("amend", { trial: number, ruling })());
const ticking = (find, { number }) =>
  find("tick", { trial: number }) && ((position) => find("tick", { trial: number, position })());
const classifying = (find, { number }) =>
  find("classify", { trial: number }) && ((error) => find("classify", { trial: number, error })());

/** A delay runs on through a pause. */
function Countdown({ seconds }) {
  const [dueAt] = useState(performance.now() + 1000 * seconds);
  const [, redraw] = useState();
  useEffect(() => {
    const timer = setInterval(() => redraw({}), 1000);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, Math.round((dueAt - performance.now()) / 1000));
  return html`
    <p role="timer">
      ${w("panel.resting", { time: `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` })}
    </p>
  `;
}

/** @param {{ panel: Scene, [more: string]: any }} props */
function Current({ panel, find, press }) {
  const { open, question, cue, manual, resting, board } = panel.view.extra;
  const move = (by) => () => stepFocus(".current button.word", by);
  useKeys(open && ticking(find, open) ? { ArrowRight: move(1), ArrowLeft: move(-1) } : {});
  if (resting) {
    return html`
      <div class="current" tabindex="-1">
        <${Countdown} key=${panel.serial} seconds=${panel.seconds} />
        <div class="row"><${Button} icon="skip" onClick=${() => control("go_on")}>${w("panel.ask_now")}<//></div>
      </div>
    `;
  }
  if (!open)
    return html`
      <div class="current" tabindex="-1"><p class="aside">${w("panel.between")}</p></div>
    `;
  const onTick = ticking(find, open);
  const counts = { count: open.credited.length, of: open.target.length };
  const whole = counts.count === counts.of;
  const facts = [
    open.part !== "test" && menu.parts[open.part],
    open.marking === "name" && t(open.level ? "drills.naming.treated" : "drills.naming.untreated"),
    cue?.rung && w("trials.cue", { name: menu.cues.names[cue.rung] }),
  ];
  return html`
    <div class="current" tabindex="-1">
      <p class="row">
        <b>${w("panel.expected", open)}</b>
        <span class="aside">${facts.filter(Boolean).join(" · ")}</span>
      </p>
      ${
        question &&
        html`
          <p>${question}</p>
        `
      }
      <${Target} key=${open.number} trial=${open} sought=${cue?.position} onTick=${onTick} />
      ${
        open.part === "check" &&
        html`
          <p class="aside">${w("panel.checking")}</p>
        `
      }
      ${
        onTick &&
        html`
          <div class="row entering">
            <p class="aside">${t("drills.panel.ticking")}</p>
            <${Button} shortcut=${whole ? 1 : 2} onClick=${() => press(whole ? "right" : "wrong")}>
              ${w("trials.enter", counts)}
            <//>
          </div>
        `
      }
      ${
        !manual &&
        !board &&
        panel.status === "waiting" &&
        html`
          <${TypedAnswer} label=${w("panel.type")} />
        `
      }
    </div>
  `;
}

/** @param {{ panel: Scene, [more: string]: any }} props */
function Controls({ panel, standing, press, echo, find }) {
  const { manual, locked, open } = panel.view.extra;
  const meaning = standing.subject === open?.number ? "scores" : "corrects";
  const { paused } = panel;
  const lock = find(locked ? "unlock" : "lock");
  return html`
    <p class="subject">
      <span>${w(`panel.${standing.subject ? meaning : "no_subject"}`, standing)}</span>
      <b role="status">${echo}</b>
    </p>
    <div class="scoring">
      ${KEYS.map(
        (key, index) => html`
          <${Button}
            icon=${KEY_ICONS[key]}
            look=${`key-${key}`}
            shortcut=${index + 1}
            disabled=${key === "cue" ? paused || !find(key) : !standing.subject}
            onClick=${() => press(key)}
          >
            ${w(`keys.${key}`)}
          <//>
        `,
      )}
    </div>
    <div class="row even">
      <${Button}
        icon="speaker"
        shortcut="R"
        disabled=${!panel.controls.includes("replay")}
        onClick=${() => control("replay")}
      >
        ${w("trials.replay")}
      <//>
      <${Button} icon=${paused ? "play" : "pause"} shortcut="P" onClick=${() => togglePause(panel)}>
        ${t(paused ? "table.controls.go_on" : "table.controls.pause")}
      <//>
    </div>
    <div class="row even">
      <${Choice}
        legend=${html`
          ${w("appointment.scoring")}
          <kbd>M</kbd>
        `}
        options=${[false, true].map((value) => [value, w(value ? "panel.manual" : "panel.automatic")])}
        value=${manual}
        onChange=${(wanted) => find(wanted ? "manual" : "automatic")?.()}
      />
      ${
        lock &&
        html`
          <${Tick} label=${w("plans.fields.locked")} checked=${locked} onChange=${lock} />
        `
      }
    </div>
  `;
}

/** @param {{ panel: Scene, [more: string]: any }} props */
function Answered({ panel, standing, find }) {
  const { trials, open } = panel.view.extra;
  const closed = trials.filter(({ number }) => number !== open?.number).slice(-LATEST);
  // While the drill listens, a replay from the speaker would be heard as an answer.
  const replaying = ({ number }) =>
    panel.paused &&
    standing.recorded.includes(number) &&
    (() => hear("GET", `${answerPath(standing.client, standing.visit, number)}/sound`));
  if (!closed.length)
    return html`
      <${Empty}>${w("panel.no_trials")}<//>
    `;
  return html`
    <ol class="trials">
      ${closed.toReversed().map(
        (trial) => html`
          <${Trial}
            key=${trial.number}
            trial=${trial}
            onTick=${ticking(find, trial)}
            onRule=${amending(find, trial)}
            onClassify=${classifying(find, trial)}
            onReplay=${replaying(trial)}
          />
        `,
      )}
    </ol>
  `;
}

/** @param {{ panel: Scene, [more: string]: any }} props */
export function Panel({ panel, press, echo }) {
  const [standing, reload] = useApi("drill");
  useEffect(reload, [panel]);
  const find = finder(panel);
  if (!standing) return null;
  if (panel.status === "over") {
    return html`
      <section class="answered" aria-label=${w("history.trials")} tabindex="0">
        <p class="aside">${w(standing.consent ? "panel.reviewing" : "panel.last_chance")}</p>
        <${VisitTrials} client=${standing.client} visit=${standing.visit} unsureFirst />
      </section>
    `;
  }
  if (!standing.attended)
    return html`
      <${Empty}>${w("panel.alone")}<//>
    `;
  return html`
    <div class="steering">
      <${Problem}>${panel.notice}<//>
      <${Current} panel=${panel} find=${find} press=${press} />
      <${Controls}
        panel=${panel}
        standing=${standing}
        press=${press}
        echo=${echo}
        find=${find}
      />
    </div>
    <section class="answered" aria-label=${w("history.trials")} tabindex="0">
      <${Answered} panel=${panel} standing=${standing} find=${find} />
    </section>
  `;
}

export function PanelWindow() {
  const panel = usePanel();
  const [press, echo] = useTherapistKeys(panel);
  return html`
    <main class="bench console apart">
      <header>
        <div>
          <${Title}>${w("panel.title")}<//>
          ${
            panel &&
            html`
              <p>${drillNamed(panel.view.extra.drill).title}</p>
            `
          }
        </div>
        ${
          panel &&
          html`
            <p class="told">${panel.caption}</p>
            <${StatusLamp} status=${panel.status} />
          `
        }
      </header>
      ${
        panel
          ? html`
              <${Panel} panel=${panel} press=${press} echo=${echo} />
            `
          : html`
              <${Empty}>${w("panel.idle")}<//>
            `
      }
    </main>
  `;
}
