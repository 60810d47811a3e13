// The screen that asks for the passcode. It only follows the server, which does the locking.
import { Button, Dialog, Problem, Title } from "../app/parts/controls.js";
import { api, report } from "../app/shell/api.js";
import { html, useEffect, useRef, useState } from "../app/shell/preact.js";
import { href } from "../app/shell/router.js";
import { reconnect } from "../app/shell/socket.js";
import { useStore } from "../app/shell/store.js";
import { Asking, Field } from "./frame.js";
import { changeLock, lockState, submitting, to, useTask, w } from "./service.js";

const ASK_EVERY_MS = 20_000;
let socketMark = "";

/** { set, open, practice }, or null until it is known. */
export function useLock() {
  const [lock, setLock] = useState(null);
  const connected = useStore("connected");
  useEffect(() => {
    let asked = 0;
    lockState.refresh = async () => {
      const own = ++asked;
      const known = await api("GET", "lock");
      if (own !== asked || lockState.paused) return;
      if (known.mark !== socketMark) reconnect();
      socketMark = known.mark;
      lockState.known = known;
      setLock((before) => (JSON.stringify(before) === JSON.stringify(known) ? before : known));
    };
    const look = () => lockState.refresh().catch(() => null);
    if (connected) look();
    const timer = setInterval(() => connected && look(), ASK_EVERY_MS);
    for (const event of ["focus", "locked"]) addEventListener(event, look);
    return () => {
      clearInterval(timer);
      for (const event of ["focus", "locked"]) removeEventListener(event, look);
    };
  }, [connected]);
  return lock;
}

export const Secret = ({ name, label }) => html`
  <${Field} label=${label} name=${name} type="password" maxlength="100" required />
`;

export function PasscodeForm({ onSubmit }) {
  const task = useTask();
  const form = useRef();
  useEffect(() => {
    if (task.busy) return;
    form.current.reset();
    form.current.elements.passcode.focus();
  }, [task.busy]);
  return html`
    <form ref=${form} class="inline" onSubmit=${submitting(task, onSubmit)}>
      <${Secret} name="passcode" label=${w("lock.passcode")} />
      <${Button} type="submit" look="primary">${w("lock.open")}<//>
      <${Problem}>${task.problem}<//>
    </form>
  `;
}

/** Asks for a new passcode after `children`, and then shows its recovery code once. */
export function NewPasscode({ title, onClose, children }) {
  const [recovery, setRecovery] = useState("");
  const saved = useRef(false);
  const save = async ({ again, ...fields }) => {
    if (again !== fields.new) throw new Error(w("lock.differ"));
    setRecovery((await api("PUT", "lock", fields)).recovery);
    saved.current = true;
    lockState.paused = true;
  };
  useEffect(() => () => (lockState.paused = false), []);
  const done = () => {
    lockState.paused = false;
    lockState.refresh().then(onClose, report);
  };
  if (recovery)
    return html`
      <${Dialog} title=${w("lock.recovery")}>
        <p class="recovery">${recovery}</p>
        <p>${w("lock.keep_recovery")}</p>
        <div class="row ending-row"><${Button} look="primary" onClick=${done}>${w("lock.kept")}<//></div>
      <//>
    `;
  return html`
    <${Asking} title=${title} agree=${w("frame.save")} onAgree=${save} onClose=${() => saved.current || onClose()}>
      ${children}
      <${Secret} name="new" label=${w("lock.new")} />
      <${Secret} name="again" label=${w("lock.again")} />
    <//>
  `;
}

export function Unlock({ lock }) {
  const [recovering, setRecovering] = useState(false);
  return html`
    <main class="bench rescue">
      <div class="sheet">
        <${Title}>${w("lock.title")}<//>
        <${PasscodeForm} onSubmit=${(fields) => changeLock("POST", "lock/key", fields)} />
        <div class="row">
          <${Button} icon="home" href=${href()}>${w("frame.home")}<//>
          ${
            lock.practice !== null &&
            html`
              <${Button} icon="person" href=${to("client", lock.practice, "practice")}>${w("practice.title")}<//>
            `
          }
          <${Button} look="quiet" onClick=${() => setRecovering(true)}>${w("lock.forgot")}<//>
        </div>
      </div>
      ${
        recovering &&
        html`
          <${NewPasscode} title=${w("lock.forgot")} onClose=${() => setRecovering(false)}>
            <p>${w("lock.recovering")}</p>
            <p class="aside">${w("lock.recovery_lost")}</p>
            <${Field} label=${w("lock.recovery")} name="recovery" inputmode="numeric" required />
          <//>
        `
      }
    </main>
  `;
}

/** Opening a client's own screen locks everything else. */
export function HandOver({ client }) {
  useEffect(() => {
    changeLock("POST", `clients/${client}/hand-over`).catch((error) => {
      report(error);
      location.replace(to());
    });
  }, [client]);
  return null;
}
