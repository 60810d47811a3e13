// The client's own screen: one button, and nothing about their record.
import { Trunk } from "../app/parts/art.js";
import { Button, Problem, Title } from "../app/parts/controls.js";
import { HearingProgress } from "../app/parts/hearing.js";
import { api } from "../app/shell/api.js";
import { html } from "../app/shell/preact.js";
import { go, href } from "../app/shell/router.js";
import { useStore } from "../app/shell/store.js";
import { t } from "../app/shell/text.js";
import { asking, drillNamed, to, useTask, w } from "./service.js";

export function Practice({ id, client }) {
  const task = useTask();
  const { microphone } = useStore("settings");
  const { stage } = useStore("hearing");
  const deaf = microphone && stage !== "ready";
  const unfit = Boolean(client.problem) && !client.begun;
  const start = (afresh) => async () => {
    const sitting = await api("POST", asking(`clients/${id}/practice`, { afresh }));
    go("therapist", "client", id, "drill", sitting.id, "alone");
  };
  return html`
    <main class="bench room welcoming">
      <header>
        <${Button} icon="home" href=${href()}>${w("frame.home")}<//>
        <${Button} look="quiet" href=${to("client", id)}>${w("practice.to_client", client)}<//>
      </header>
      <div>
        <${Trunk} open />
        <${Title}>${w("practice.title")}<//>
        <p>${client.daily_plan.steps.map(({ drill }) => drillNamed(drill).title).join(" · ")}</p>
        <${Button} look="primary huge" icon="play" disabled=${task.busy || unfit} onClick=${() => task.run(start(false))}>
          ${client.begun ? t("drills.practice.go_on") : w("practice.start")}
        <//>
        ${!unfit && html`<p>${client.begun ? t("drills.practice.begun") : w("practice.hint")}</p>`}
        ${client.begun && html`<${Button} onClick=${() => task.run(start(true))}>${t("drills.practice.afresh")}<//>`}
        <${Problem}>${unfit ? `${client.problem} ${t("drills.practice.tell")}` : task.problem}<//>
        ${
          deaf &&
          html`
            <div class="notice"><${HearingProgress} /></div>
          `
        }
      </div>
    </main>
  `;
}
