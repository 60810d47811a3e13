// The frame round every screen of the workbench, and the small parts that they share.
import { Button, Dialog, Problem, Title } from "../app/parts/controls.js";
import { Icon } from "../app/parts/icon.js";
import { report } from "../app/shell/api.js";
import { html, useEffect, useId, useRef } from "../app/shell/preact.js";
import { href } from "../app/shell/router.js";
import { changeLock, lockState, submitting, to, useTask, w } from "./service.js";

const PLACES = [
  ["clients", "person"],
  ["lists", "cards"],
  ["records", "archive"],
  ["passcode", "lock"],
];
const CLIENT_PLACES = [
  ["appointment", "play"],
  ["history", "check"],
  ["progress", "chart"],
  ["report", "paper"],
  ["words", "cards"],
  ["settings", "settings"],
];

function Rail({ client, place }) {
  const address = (name) => (client ? to("client", client.id, name) : to(name));
  const waiting = client?.review.length;
  return html`
    <header class="rail">
      <p class="whose">
        <small>${w(client ? "frame.client" : "frame.brand")}</small>
        <b>${client?.code ?? w("frame.title")}</b>
      </p>
      <nav aria-label=${w("frame.title")}>
        ${(client ? CLIENT_PLACES : PLACES).map(
          ([name, icon]) => html`
            <a href=${address(name)} aria-current=${name === place && "page"}>
              <${Icon} name=${icon} />
              ${w(`places.${name}`)}
              ${
                name === "history" &&
                waiting > 0 &&
                html`
                  <b title=${w("history.waiting", { count: waiting })}>${waiting}</b>
                `
              }
            </a>
          `,
        )}
      </nav>
      ${
        lockState.known?.set &&
        html`
          <button type="button" class="locking" onClick=${() => changeLock("DELETE", "lock/key").catch(report)}>
            <${Icon} name="lock" />
            ${w("lock.now")}
          </button>
        `
      }
      <a class="leave" href=${client ? to() : href()}>
        <${Icon} name=${client ? "back" : "home"} />
        ${w(client ? "frame.close" : "frame.home")}
      </a>
    </header>
  `;
}

/** With a `client` it is theirs alone, and leads only to their own screens. */
export function Frame({ client, place, title = w(`places.${place}`), tools, children }) {
  useEffect(() => scrollTo(0, 0), [place, title]);
  return html`
    <div class="bench desk">
      <${Rail} client=${client} place=${place} />
      <main>
        <div class="heading">
          <${Title} key=${title}>${title}<//>
          ${tools}
        </div>
        ${children}
      </main>
    </div>
  `;
}

export function Sheet({ title, about, tools, look = "", children }) {
  const id = useId();
  return html`
    <section class=${`sheet ${look}`} aria-labelledby=${id}>
      <div class="heading">
        <h2 id=${id}>${title}</h2>
        ${tools}
      </div>
      ${
        about &&
        html`
          <p class="aside">${about}</p>
        `
      }
      ${children}
    </section>
  `;
}

export const Field = ({ label, ...input }) => html`
  <label class="field">
    <span>${label}</span>
    <input autocomplete="off" ...${input} />
  </label>
`;

export const Tick = ({ label, checked, onChange }) => html`
  <label class="tick">
    <input type="checkbox" checked=${checked} onChange=${({ target }) => onChange(target.checked)} />
    ${label}
  </label>
`;

export const Empty = ({ children }) => html`
  <p class="nothing">${children}</p>
`;

export function FileButton({ accept, multiple, onFile, ...button }) {
  const input = useRef();
  const chosen = ({ target }) => {
    if (target.files.length) onFile(...target.files);
    target.value = "";
  };
  return html`
    <${Button} icon="upload" ...${button} onClick=${() => input.current.click()} />
    <input ref=${input} type="file" accept=${accept} multiple=${multiple} hidden onChange=${chosen} />
  `;
}

/** A dialog with a form. It closes once `onAgree(fields)` has succeeded, and else says why not. */
export function Asking({ title, agree, danger, look, onAgree, onClose, children }) {
  const task = useTask();
  const submit = submitting(task, async (fields) => {
    await onAgree(fields);
    onClose();
  });
  return html`
    <${Dialog} title=${title} look=${look} onClose=${onClose}>
      <form onSubmit=${submit}>
        ${children}
        <${Problem}>${task.problem}<//>
        <div class="row ending-row">
          <${Button} onClick=${onClose}>${w("frame.cancel")}<//>
          <${Button} type="submit" look=${danger ? "danger" : "primary"} aria-disabled=${task.busy}>${agree}<//>
        </div>
      </form>
    <//>
  `;
}
