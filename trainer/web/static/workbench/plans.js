// Stringing drills together, keeping the plan, and choosing the one for daily practice.
import { Button, Select } from "../app/parts/controls.js";
import { api, report } from "../app/shell/api.js";
import { html, useState } from "../app/shell/preact.js";
import { t } from "../app/shell/text.js";
import { listOptions, questionsOf } from "./drill-choices.js";
import { Asking, Empty, Field, Sheet, Tick } from "./frame.js";
import { asking, decimal, drillNamed, to, w } from "./service.js";

export const NO_PLAN = { name: "", steps: [], minutes: null };

// A step's choices, and the drills that each one bears on.
/** @type {[string, number[], (drill: any) => boolean][]} */
const CHOICES = [
  ["minutes", [1, 2, 3, 5, 8, 10, 15, 20], ({ drill, measures }) => !measures && drill !== "naming"],
  ["words", [10, 15], ({ drill }) => drill === "list"],
  ["delay_minutes", [15, 20], ({ drill }) => drill === "list"],
  ["pace_s", [1, 1.5, 2, 2.5, 3, 4, 5], ({ drill }) => !["sentences", "spaced", "check", "naming"].includes(drill)],
];
const SPANS = ["span", "span-back", "staircase", "pointing"];
const LIMITS = [10, 15, 20, 25, 30, 45, 60];

/** Options for a Select. A value set from elsewhere stays among them. */
export const among = (values, current, label) =>
  [...new Set([...values, current ?? values[0]])].sort((a, b) => a - b).map((value) => [value, label(value)]);

const valueText = (name, value) => w(`plans.values.${name}`, { count: value, value: decimal(value) });
const titles = (steps) => steps.map(({ drill }) => drillNamed(drill).title).join(" · ");

/** Where a drill's words would come from, or why it cannot be run. */
export const Outlook = ({ source, problem }) =>
  (problem || source) && html`<p class=${problem ? "unfit" : "source"}>${problem || source}</p>`;

function WordChoices({ step, change, client, outlook }) {
  const choice = (name, options) => html`
    <${Select}
      legend=${t(`drills.plans.${name}`)}
      options=${options}
      value=${step[name]}
      onChange=${(value) => change({ [name]: value })}
    />
  `;
  if (step.drill === "spaced")
    return choice("question", [["", t("drills.plans.any_question")], ...questionsOf(client).map((each) => [each, each])]);
  const lengths = [2, 3, 4].map((value) => [value, t("drills.plans.syllable_count", { value })]);
  return html`
    ${choice("word_list", listOptions(outlook.lists))}
    ${SPANS.includes(step.drill) && outlook.of(step).from_pool !== false && choice("syllables", lengths)}
    ${
      step.drill === "naming" &&
      html`<${Tick} label=${t("drills.plans.cues")} checked=${step.cues} onChange=${(cues) => change({ cues })} />`
    }
  `;
}

function StepChoices({ step, change, ...known }) {
  const drill = drillNamed(step.drill);
  return html`
    <div class="pairs">
      <${WordChoices} step=${step} change=${change} ...${known} />
      ${CHOICES.filter(([, , bears]) => bears(drill)).map(
        ([name, values]) => html`
          <${Select}
            legend=${w(`plans.fields.${name}`)}
            options=${among(values, step[name], (value) => valueText(name, value))}
            value=${step[name]}
            onChange=${(value) => change({ [name]: value })}
          />
        `,
      )}
      ${
        drill.levels.length > 0 &&
        html`
          <${Select}
            legend=${w("plans.fields.level")}
            options=${[[null, w("plans.own_level")], ...drill.levels.map((level) => [level, level])]}
            value=${step.level}
            onChange=${(level) => change({ level })}
          />
          ${["locked", "cues"].map(
            (name) => html`
              <${Tick}
                label=${w(`plans.fields.${name}`)}
                checked=${step[name]}
                onChange=${(value) => change({ [name]: value })}
              />
            `,
          )}
        `
      }
    </div>
  `;
}

function StepLine({ steps, index, open, onToggle, setSteps, ...known }) {
  const step = steps[index];
  const drill = drillNamed(step.drill);
  const chosen = CHOICES.filter(([, , bears]) => bears(drill)).map(([name]) => valueText(name, step[name]));
  if (step.drill === "naming" && !step.cues) chosen.push(t("drills.plans.no_cues"));
  const moveUp = () => setSteps(steps.toSpliced(index - 1, 2, step, steps[index - 1]));
  return html`
    <li>
      <div>
        <b>${index + 1}. ${drill.title}</b>
        <p class="aside">${chosen.join(" · ")}</p>
        <${Outlook} ...${known.outlook.of(step)} />
      </div>
      <${Button} icon="settings" label=${w("plans.choices", drill)} aria-expanded=${open} onClick=${onToggle} />
      <${Button} icon="up" label=${w("plans.earlier", drill)} disabled=${index === 0} onClick=${moveUp} />
      <${Button} icon="cross" label=${w("plans.remove", drill)} onClick=${() => setSteps(steps.toSpliced(index, 1))} />
      ${
        open &&
        html`
          <${StepChoices}
            step=${step}
            ...${known}
            change=${(changes) => setSteps(steps.with(index, { ...step, ...changes }), index)}
          />
        `
      }
    </li>
  `;
}

export function PlanBuilder({ client, reload, plan, outlook, setPlan, onStart }) {
  const [open, setOpen] = useState(null);
  const [saving, setSaving] = useState(false);
  const setSteps = (steps, stillOpen = null) => {
    setPlan(steps.length ? { ...plan, steps } : NO_PLAN);
    setOpen(stillOpen);
  };
  const save = async ({ name }) => {
    const replacesAnother = name.trim() !== plan.name && client.plans.some((other) => other.name === name.trim());
    if (replacesAnother) throw new Error(w("plans.exists", { name }));
    await api("PUT", `clients/${client.id}/plans`, { ...plan, name });
    setPlan({ ...plan, name: name.trim() });
    reload();
  };
  if (!plan.steps.length)
    return html`
      <${Sheet} title=${w("plans.today")}><${Empty}>${w("plans.empty")}<//><//>
    `;
  const clear = html`
    <${Button} look="quiet" onClick=${() => setSteps([])}>${w("plans.clear")}<//>
  `;
  return html`
    <${Sheet} title=${plan.name || w("plans.today")} tools=${clear}>
      <ol class="lines plan">
        ${plan.steps.map(
          (_, index) => html`
            <${StepLine}
              steps=${plan.steps}
              index=${index}
              open=${open === index}
              onToggle=${() => setOpen(open === index ? null : index)}
              setSteps=${setSteps}
              client=${client}
              outlook=${outlook}
            />
          `,
        )}
      </ol>
      <${Select}
        legend=${w("plans.limit")}
        options=${[[null, w("plans.no_limit")], ...among(LIMITS, plan.minutes, (value) => valueText("minutes", value))]}
        value=${plan.minutes}
        onChange=${(minutes) => setPlan({ ...plan, minutes })}
      />
      <div class="row">
        <${Button} look="primary" icon="play" onClick=${() => onStart(plan)}>${w("plans.start")}<//>
        <${Button} onClick=${() => setSaving(true)}>${w("frame.save")}<//>
      </div>
      ${
        saving &&
        html`
          <${Asking}
            title=${w("plans.save")}
            agree=${w("frame.save")}
            onAgree=${save}
            onClose=${() => setSaving(false)}
          >
            <${Field} label=${w("plans.name")} name="name" maxlength="40" required defaultValue=${plan.name} />
          <//>
        `
      }
    <//>
  `;
}

export function SavedPlans({ client, reload, onEdit, onStart }) {
  const [doomed, setDoomed] = useState(null);
  const remove = () => api("DELETE", asking(`clients/${client.id}/plans`, { name: doomed })).then(reload);
  const chooseDaily = (name) =>
    api("PATCH", `clients/${client.id}`, { changes: { daily_plan: name } }).then(reload, report);
  return html`
    ${
      client.plans.length > 0 &&
      html`
        <${Sheet} title=${w("plans.saved")}>
          <ul class="lines">
            ${client.plans.map(
              (plan) => html`
                <li>
                  <div>
                    <b>${plan.name}</b>
                    <p class="aside">${titles(plan.steps)}</p>
                  </div>
                  <${Button} icon="pencil" label=${w("plans.edit", plan)} onClick=${() => onEdit(plan)} />
                  <${Button} icon="bin" label=${w("plans.delete", plan)} onClick=${() => setDoomed(plan.name)} />
                  <${Button}
                    icon="play"
                    look="primary"
                    label=${w("plans.start_saved", plan)}
                    onClick=${() => onStart(plan)}
                  />
                </li>
              `,
            )}
          </ul>
        <//>
      `
    }
    <${Sheet} title=${w("practice.title")} about=${w("plans.daily_about")}>
      ${
        client.plans.length > 0 &&
        html`
          <${Select}
            legend=${w("plans.daily")}
            options=${[["", w("plans.usual")], ...client.plans.map(({ name }) => [name, name])]}
            value=${client.settings.daily_plan}
            onChange=${chooseDaily}
          />
        `
      }
      <p>${titles(client.daily_plan.steps)}</p>
      <div class="row">
        <${Button} icon="person" href=${to("client", client.id, "practice")}>${w("plans.open_daily")}<//>
      </div>
    <//>
    ${
      doomed &&
      html`
        <${Asking}
          title=${w("plans.delete", { name: doomed })}
          agree=${w("frame.delete")}
          danger
          onAgree=${remove}
          onClose=${() => setDoomed(null)}
        >
          <p>${w("plans.deleting")}</p>
        <//>
      `
    }
  `;
}
