// Choosing what to run: one drill at once, or several as a plan.
import { Button, Choice } from "../app/parts/controls.js";
import { HearingProgress } from "../app/parts/hearing.js";
import { Icon } from "../app/parts/icon.js";
import { api, report, saveSettings } from "../app/shell/api.js";
import { html, useState } from "../app/shell/preact.js";
import { go } from "../app/shell/router.js";
import { useStore } from "../app/shell/store.js";
import { ChoosePictures, QuestionDialog, questionsOf, useOutlook } from "./drill-choices.js";
import { Frame, Sheet, Tick } from "./frame.js";
import { NO_PLAN, Outlook, PlanBuilder, SavedPlans } from "./plans.js";
import { menu, to, useKept, w } from "./service.js";

export const startDrills = (client, wanted) =>
  api("POST", `clients/${client.id}/drills`, wanted).then(
    ({ id }) => go("therapist", "client", client.id, "drill", id),
    report,
  );

function Notices({ client }) {
  const { microphone } = useStore("settings");
  const { stage } = useStore("hearing");
  return html`
    ${
      client.unfinished &&
      html`
        <p class="notice">
          ${w("appointment.unfinished")}
          <${Button} icon="play" href=${to("client", client.id, "drill", client.unfinished)}>
            ${w("appointment.resume")}
          <//>
        </p>
      `
    }
    ${
      !microphone &&
      html`
        <p class="notice">
          ${w("appointment.no_microphone")}
          <${Button} icon="microphone" onClick=${() => saveSettings({ microphone: true })}>
            ${w("appointment.use_microphone")}
          <//>
        </p>
      `
    }
    ${
      microphone &&
      stage !== "ready" &&
      html`
        <div class="notice"><${HearingProgress} /></div>
      `
    }
  `;
}

function Drills({ kind, drills, planned, outlookOf, more, onAdd, onStart, children }) {
  return html`
    <${Sheet}
      title=${w(`appointment.${kind}.title`)}
      tools=${html`
        <p class="aside">${w(`appointment.${kind}.about`)}</p>
      `}
    >
      <ul class="lines">
        ${drills.map(
          ({ drill, title, blurb }) => html`
            <li>
              <div>
                <b>${title}</b>
                ${
                  planned.includes(drill) &&
                  html`
                    <span class="planned"><${Icon} name="check" />${w("appointment.planned")}</span>
                  `
                }
                <p class="aside">${blurb}</p>
                <${Outlook} ...${outlookOf(drill)} />
              </div>
              ${more[drill]}
              <${Button} icon="plus" label=${w("appointment.add", { title })} onClick=${() => onAdd(drill)} />
              <${Button}
                icon="play"
                label=${w("appointment.start_one", { title })}
                disabled=${Boolean(outlookOf(drill).problem)}
                onClick=${() => onStart(drill)}
              >
                ${w("appointment.start")}
              <//>
            </li>
          `,
        )}
      </ul>
      ${children}
    <//>
  `;
}

export function Appointment({ client, reload }) {
  const { microphone } = useStore("settings");
  const [plan, setPlan] = useKept(`plan ${client.id}`, NO_PLAN);
  const [manual, setManual] = useKept(`manual ${client.id} ${microphone}`, !microphone);
  const [checking, setChecking] = useState(true);
  const [lacksQuestion, setLacksQuestion] = useState(null);
  // A second click must not start a second visit.
  const [starting] = useState({ already: false });
  const begin = async ({ steps, minutes }) => {
    if (starting.already) return;
    starting.already = true;
    await startDrills(client, { steps, minutes, manual, check_words: checking });
    starting.already = false;
  };
  const start = (wanted) =>
    wanted.steps.filter(({ drill }) => drill === "spaced").length > questionsOf(client).length
      ? setLacksQuestion(wanted)
      : begin(wanted);
  const step = (drill) => ({ ...menu.step, drill });
  const outlook = useOutlook(client, [...menu.drills.map(({ drill }) => step(drill)), ...plan.steps]);
  const choosing = {
    outlookOf: (drill) => outlook.of(step(drill)),
    more: { naming: html`<${ChoosePictures} client=${client} reload=${reload} brief />` },
    planned: plan.steps.map(({ drill }) => drill),
    onAdd: (drill) => setPlan((before) => ({ ...before, steps: [...before.steps, step(drill)] })),
    onStart: (drill) => start({ steps: [step(drill)] }),
  };
  const checkFirst = menu.drills.toSorted((a, b) => Number(b.drill === "check") - Number(a.drill === "check"));
  const scoring = html`
    <${Choice}
      legend=${w("appointment.scoring")}
      options=${[false, true].map((value) => [value, w(value ? "panel.manual" : "panel.automatic")])}
      value=${manual}
      onChange=${setManual}
    />
  `;
  return html`
    <${Frame} client=${client} place="appointment" tools=${scoring}>
      <${Notices} client=${client} />
      <div class="columns">
        <div>
          <${Drills} kind="measures" drills=${checkFirst.filter(({ measures }) => measures)} ...${choosing}>
            <${Tick} label=${w("appointment.check_first")} checked=${checking} onChange=${setChecking} />
          <//>
          <${Drills} kind="training" drills=${menu.drills.filter(({ measures }) => !measures)} ...${choosing} />
        </div>
        <div>
          <${PlanBuilder} client=${client} reload=${reload} plan=${plan} outlook=${outlook} setPlan=${setPlan} onStart=${start} />
          <${SavedPlans} client=${client} reload=${reload} onEdit=${setPlan} onStart=${start} />
        </div>
      </div>
      ${
        plan.steps.length > 0 &&
        html`
          <p class="notice narrow-only">
            ${w("plans.count", { count: plan.steps.length })}
            <${Button} look="primary" icon="play" onClick=${() => start(plan)}>${w("plans.start")}<//>
          </p>
        `
      }
      ${
        lacksQuestion &&
        html`
          <${QuestionDialog}
            client=${client}
            onSaved=${() => begin(lacksQuestion).then(reload)}
            onClose=${() => setLacksQuestion(null)}
          />
        `
      }
    <//>
  `;
}
