// Opening a client by code. The others stay hidden until asked for: a client may be sitting here.
import { Button, Problem } from "../app/parts/controls.js";
import { api, useApi } from "../app/shell/api.js";
import { html, useEffect, useRef, useState } from "../app/shell/preact.js";
import { go } from "../app/shell/router.js";
import { Asking, Empty, Field, Frame, Sheet } from "./frame.js";
import { submitting, to, useTask, w } from "./service.js";

function Everyone() {
  const [clients] = useApi("clients");
  if (clients?.length === 0)
    return html`
      <${Empty}>${w("clients.none")}<//>
    `;
  return html`
    <ul class="folders">
      ${clients?.map(
        ({ id, code, last_visit }) => html`
          <li>
            <a href=${to("client", id)}>
              <b>${code}</b>
              <span class="aside">${last_visit ? w("clients.last", { day: last_visit }) : w("clients.never")}</span>
            </a>
          </li>
        `,
      )}
    </ul>
  `;
}

export function Clients() {
  const task = useTask();
  const [unknown, setUnknown] = useState(null);
  const [shown, setShown] = useState(false);
  const form = useRef();
  useEffect(() => form.current.elements.code.focus(), []);
  const open = submitting(task, async ({ code, screen }) => {
    const { id } = await api("POST", "clients/search", { code });
    if (id === null) setUnknown(code.trim());
    else go("therapist", "client", id, screen ?? "appointment");
  });
  const create = async () => go("therapist", "client", (await api("POST", "clients", { code: unknown })).id);
  const reveal = html`
    <${Button} icon="eye" aria-expanded=${shown} onClick=${() => setShown(!shown)}>
      ${w(shown ? "clients.hide" : "clients.show")}
    <//>
  `;
  return html`
    <${Frame} place="clients">
      <${Sheet} title=${w("clients.open_title")} about=${w("clients.about")}>
        <form ref=${form} class="inline lookup" onSubmit=${open}>
          <${Field}
            label=${w("clients.code")}
            name="code"
            maxlength="40"
            required
            placeholder=${w("clients.example")}
          />
          <${Button} type="submit" look="primary">${w("clients.open")}<//>
          <${Button} type="submit" name="screen" value="practice" icon="person">${w("practice.title")}<//>
        </form>
        <${Problem}>${task.problem}<//>
      <//>
      <${Sheet} title=${w("clients.all")} about=${!shown && w("clients.hidden")} tools=${reveal}>
        ${
          shown &&
          html`
            <${Everyone} />
          `
        }
      <//>
      ${
        unknown !== null &&
        html`
          <${Asking}
            title=${w("clients.new")}
            agree=${w("clients.create")}
            onAgree=${create}
            onClose=${() => setUnknown(null)}
          >
            <p>${w("clients.unknown", { code: unknown })}</p>
          <//>
        `
      }
    <//>
  `;
}
