// Choosing what to run: one drill at once, or several as a plan.
import { Button, Choice } from "../app/parts/controls.js";
import { HearingProgress } from "../app/parts/hearing.js";
import { Icon } from "../app/parts/icon.js";
import { api, report, saveSettings } from "../app/shell/api.js";
import { html, useState } from "../app/shell/preact.js";
import { go } from "../app/shell/router.js";
import { useStore } from "../app/shell/store.js";
import { t } from "../app/shell/text.js";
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

function Drills({ kind, drills, client, reload, planned, outlook, onAdd, onStart, children }) {
  return html`
    <${Sheet}
      title=${w(`appointment.${kind}.title`)}
      tools=${html`
        <p class="aside">${w(`appointment.${kind}.about`)}</p>
      `}
    >
      <ul class="lines">
        ${drills.map(
          ({ step, title, blurb }) => html`
            <li>
              <div>
                <b>${title}</b>
                ${
                  planned.some(({ drill, word_list }) => drill === step.drill && [word_list, ""].includes(step.word_list)) &&
                  html`
                    <span class="planned"><${Icon} name="check" />${w("appointment.planned")}</span>
                  `
                }
                <p class="aside">${blurb}</p>
                <${Outlook} ...${outlook.of(step)} />
              </div>
              ${
                step.drill === "naming" &&
                html`<${ChoosePictures} client=${client} reload=${reload} wordList=${step.word_list} brief />`
              }
              <${Button} icon="plus" label=${w("appointment.add", { title })} onClick=${() => onAdd(step)} />
              <${Button}
                icon="play"
                label=${w("appointment.start_one", { title })}
                disabled=${Boolean(outlook.of(step).problem)}
                onClick=${() => onStart(step)}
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
  const usual = menu.drills.map((entry) => ({ ...entry, step: { ...menu.step, drill: entry.drill } }));
  const outlook = useOutlook(client, [...usual.map(({ step }) => step), ...plan.steps]);
  const ofPhotographs = outlook.albums.map((name) => ({
    title: t("drills.naming.of_list", { name }),
    blurb: t("drills.naming.of_list_about"),
    step: { ...menu.step, drill: "naming", word_list: name },
  }));
  const choosing = {
    client,
    reload,
    outlook,
    planned: plan.steps,
    onAdd: (step) => setPlan((before) => ({ ...before, steps: [...before.steps, step] })),
    onStart: (step) => start({ steps: [step] }),
  };
  const checkFirst = usual.toSorted((a, b) => Number(b.drill === "check") - Number(a.drill === "check"));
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
          <${Drills} kind="training" drills=${[...usual.filter(({ measures }) => !measures), ...ofPhotographs]} ...${choosing} />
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
