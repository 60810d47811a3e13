// The client's own screen: one button, and nothing about their record.
import { Trunk } from "../app/parts/art.js";
import { Button, Problem, Title } from "../app/parts/controls.js";
import { HearingProgress } from "../app/parts/hearing.js";
import { api } from "../app/shell/api.js";
import { html } from "../app/shell/preact.js";
import { go, href } from "../app/shell/router.js";
import { useStore } from "../app/shell/store.js";
import { drillNamed, to, useTask, w } from "./service.js";

export function Practice({ client }) {
  const task = useTask();
  const { microphone } = useStore("settings");
  const { stage } = useStore("hearing");
  const deaf = microphone && stage !== "ready";
  const start = async () => {
    const { id } = await api("POST", `clients/${client.id}/practice`);
    go("therapist", "client", client.id, "drill", id, "alone");
  };
  return html`
    <main class="bench room welcoming">
      <header>
        <${Button} icon="home" href=${href()}>${w("frame.home")}<//>
        <${Button} look="quiet" href=${to("client", client.id)}>${w("practice.to_client", client)}<//>
      </header>
      <div>
        <${Trunk} open />
        <${Title}>${w("practice.title")}<//>
        <p>${client.daily_plan.steps.map(({ drill }) => drillNamed(drill).title).join(" · ")}</p>
        <${Button} look="primary huge" icon="play" disabled=${task.busy} onClick=${() => task.run(start)}>
          ${w("practice.start")}
        <//>
        <p>${w("practice.hint")}</p>
        <${Problem}>${task.problem}<//>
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
