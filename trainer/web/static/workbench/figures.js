// A run's scores, each under its name.
import { html } from "../app/shell/preact.js";

export function Figures({ run: { figures, remarks } }) {
  return html`
    <ul class="figures">
      ${figures.map(
        ([name, value]) => html`
          <li>${name} <b>${value}</b></li>
        `,
      )}
      ${remarks.map(
        (remark) => html`
          <li>${remark}</li>
        `,
      )}
    </ul>
  `;
}
