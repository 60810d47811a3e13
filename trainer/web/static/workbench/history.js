// The trials that wait for review, and every visit with its trials.
import { Button } from "../app/parts/controls.js";
import { useApi } from "../app/shell/api.js";
import { html, useEffect, useState } from "../app/shell/preact.js";
import { Figures } from "./figures.js";
import { Empty, Frame, Sheet } from "./frame.js";
import { to, w } from "./service.js";
import { StoredTrial } from "./trials.js";

const AT_A_TIME = 20;

/**
 * It is fetched again whenever `stamp` changes. With `unsureFirst`, those that were unsure when it
 * opened stay on top, so that nothing jumps.
 */
export function VisitTrials({ client, visit, stamp, unsureFirst, onSettled }) {
  const [trials, reload] = useApi(`clients/${client}/visits/${visit}`);
  useEffect(reload, [stamp]);
  const [unsure] = useState(new Set());
  for (const { number, result } of trials ?? []) if (unsureFirst && result === "unsure") unsure.add(number);
  return html`
    <ol class="trials">
      ${trials
        ?.toSorted((a, b) => unsure.has(b.number) - unsure.has(a.number))
        .map(
          (trial) => html`
            <${StoredTrial}
              key=${trial.number}
              client=${client}
              trial=${trial}
              about=${trial.title}
              onSettled=${onSettled ?? reload}
            />
          `,
        )}
    </ol>
  `;
}

function Visit({ client, visit, reload }) {
  const [open, setOpen] = useState(false);
  const length = visit.minutes ? w("history.minutes", { count: visit.minutes }) : w("history.brief");
  const tools = html`
    <p class="aside">${length}${!visit.attended && ` · ${w("history.alone")}`}</p>
    <${Button} icon=${open ? "up" : "down"} aria-expanded=${open} onClick=${() => setOpen(!open)}>
      ${w("history.trials")}
    <//>
  `;
  return html`
    <${Sheet} title=${w("history.visit", visit)} tools=${tools} look="visit">
      <dl>
        ${visit.runs.map(
          (run) => html`
            <dt>${run.title}</dt>
            <dd><${Figures} run=${run} /></dd>
          `,
        )}
      </dl>
      ${
        open &&
        html`
          <p class="aside">${w("history.how")}</p>
          <${VisitTrials} client=${client.id} visit=${visit.id} stamp=${client} onSettled=${reload} />
        `
      }
    <//>
  `;
}

export function History({ client, reload }) {
  const [shown, setShown] = useState(AT_A_TIME);
  const { review, visits } = client;
  const tools =
    visits.length > 0 &&
    html`
      <${Button} look="primary" icon="paper" href=${to("client", client.id, "report")}>${w("history.to_report")}<//>
    `;
  return html`
    <${Frame} client=${client} place="history" tools=${tools}>
      ${
        review.length > 0 &&
        html`
          <${Sheet}
            title=${w("history.waiting", { count: review.length })}
            about=${w("history.waiting_about")}
            look="attention"
          >
            <ol class="trials">
              ${review.slice(-AT_A_TIME).map(
                (trial) => html`
                  <${StoredTrial}
                    key=${`${trial.visit} ${trial.number}`}
                    client=${client.id}
                    trial=${trial}
                    about=${`${trial.day} · ${trial.title}`}
                    onSettled=${reload}
                  />
                `,
              )}
            </ol>
          <//>
        `
      }
      ${
        visits.length === 0 &&
        html`
          <${Empty}>${w("history.none")}<//>
        `
      }
      ${visits.slice(0, shown).map(
        (visit) => html`
          <${Visit} key=${visit.id} client=${client} visit=${visit} reload=${reload} />
        `,
      )}
      ${
        visits.length > shown &&
        html`
          <${Button} icon="down" onClick=${() => setShown(shown + AT_A_TIME)}>${w("history.older")}<//>
        `
      }
    <//>
  `;
}
