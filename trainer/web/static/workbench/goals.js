// A client's goals, and whether each is met.
import { Button, Select } from "../app/parts/controls.js";
import { Icon } from "../app/parts/icon.js";
import { api, useApi } from "../app/shell/api.js";
import { html, useState } from "../app/shell/preact.js";
import { Asking, Field, Sheet } from "./frame.js";
import { drillNamed, w } from "./service.js";

const VISITS = [1, 2, 3, 4, 5];

function GoalDialog({ client, menu: { drills, questions }, onSaved, onClose }) {
  const [chosen, setChosen] = useState({ drill: drills[0].drill, figure: "", visits: 2, question: "" });
  const choose = (name) => (value) => setChosen({ ...chosen, [name]: value });
  const { figures } = drills.find(({ drill }) => drill === chosen.drill);
  const { figure, unit } = figures.find((one) => one.figure === chosen.figure) ?? figures[0];
  const asksQuestion = chosen.drill === "spaced" && questions.length > 0;
  const save = ({ value }) => {
    const at_least = Number(value.replace(",", ".").replace("%", ""));
    if (!Number.isFinite(at_least)) throw new Error(w("goals.not_a_number"));
    const goal = { ...chosen, figure, at_least, question: asksQuestion ? chosen.question : "" };
    return api("POST", `clients/${client.id}/goals`, goal).then(onSaved);
  };
  return html`
    <${Asking} title=${w("goals.add")} agree=${w("frame.save")} onAgree=${save} onClose=${onClose}>
      <${Select}
        legend=${w("goals.drill")}
        options=${drills.map(({ drill }) => [drill, drillNamed(drill).title])}
        value=${chosen.drill}
        onChange=${choose("drill")}
      />
      ${
        asksQuestion &&
        html`
          <${Select}
            legend=${w("goals.question")}
            options=${[["", w("goals.any_question")], ...questions.map((text) => [text, text])]}
            value=${chosen.question}
            onChange=${choose("question")}
          />
        `
      }
      <${Select}
        legend=${w("goals.figure")}
        options=${figures.map((one) => [one.figure, one.name])}
        value=${figure}
        onChange=${choose("figure")}
      />
      <div class="pairs">
        <${Field}
          label=${w("goals.at_least") + (unit && ` (${unit.trim()})`)}
          name="value"
          inputmode="decimal"
          maxlength="8"
          required
        />
        <${Select}
          legend=${w("goals.visits")}
          options=${VISITS.map((count) => [count, w("goals.running", { count })])}
          value=${chosen.visits}
          onChange=${choose("visits")}
        />
      </div>
    <//>
  `;
}

export function Goals({ client, reload }) {
  const [menu] = useApi(`clients/${client.id}/goals/menu`);
  const [adding, setAdding] = useState(false);
  const [doomed, setDoomed] = useState(null);
  const remove = async () => {
    await api("DELETE", `clients/${client.id}/goals/${doomed.id}`);
    reload();
  };
  const add = html`<${Button} icon="plus" onClick=${() => setAdding(true)}>${w("goals.add")}<//>`;
  return html`
    <${Sheet} title=${w("goals.title")} tools=${add} about=${client.goals.length === 0 && w("goals.none")}>
      <ul class="lines goals">
        ${client.goals.map(
          (goal) => html`
            <li key=${goal.id} class=${goal.met ? "is-right" : "is-unsure"}>
              <div>
                <b>${goal.text}</b>
                <p class="aside">${goal.detail}</p>
              </div>
              <span class="result"><${Icon} name=${goal.met ? "check" : "hourglass"} />${goal.verdict}</span>
              <${Button} icon="bin" label=${w("goals.delete", goal)} onClick=${() => setDoomed(goal)} />
            </li>
          `,
        )}
      </ul>
      ${
        adding &&
        menu &&
        html`<${GoalDialog} client=${client} menu=${menu} onSaved=${reload} onClose=${() => setAdding(false)} />`
      }
      ${
        doomed &&
        html`
          <${Asking} title=${w("goals.deleting")} agree=${w("frame.delete")} danger onAgree=${remove} onClose=${() => setDoomed(null)}>
            <p>${doomed.text}</p>
          <//>
        `
      }
    <//>
  `;
}
