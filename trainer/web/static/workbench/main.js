// The therapist's door: which screen each address opens.
import { useApi } from "../app/shell/api.js";
import { html, useRef } from "../app/shell/preact.js";
import { Appointment } from "./appointment.js";
import { Clients } from "./clients.js";
import { Drill } from "./drill.js";
import { ListEditor } from "./editor.js";
import { useFocusKept } from "./focus.js";
import { Frame } from "./frame.js";
import { History } from "./history.js";
import { Lists } from "./lists.js";
import { HandOver, Unlock, useLock } from "./lock.js";
import { PanelWindow } from "./panel.js";
import { Paperwork } from "./paperwork.js";
import { Passcode } from "./passcode.js";
import { Practice } from "./practice.js";
import { Progress } from "./progress.js";
import { Records } from "./records.js";
import { menu, w } from "./service.js";
import { Settings } from "./settings.js";
import { Words } from "./words.js";

const CLIENT_SCREENS = new Map([
  ["history", History],
  ["progress", Progress],
  ["report", Paperwork],
  ["words", Words],
  ["list", ListEditor],
  ["settings", Settings],
]);

// What they show is slow to work out, so the other screens do not ask for it.
const WITH_OWN_PART = ["history", "progress"];

const numbered = (part) => (/^\d{1,9}$/.test(part) ? Number(part) : 0);

function ClientPage({ id, route: [name, ...route] }) {
  const [client, reload] = useApi(`clients/${id}?part=${WITH_OWN_PART.includes(name) ? name : ""}`);
  const known = useRef();
  known.current = client ?? known.current;
  if (!client)
    return html`
      <${Frame} client=${known.current} title=${w("frame.opening")} />
    `;
  return html`
    <${CLIENT_SCREENS.get(name) ?? Appointment} client=${client} reload=${reload} route=${route} />
  `;
}

function OwnScreen({ id }) {
  const [client] = useApi(`clients/${id}/practice`);
  return client && html`<${Practice} id=${id} client=${client} />`;
}

function Client({ route: [part, ...route] }) {
  const id = numbered(part);
  if (route[0] === "practice") return html`<${OwnScreen} key=${id} id=${id} />`;
  if (route[0] === "drill")
    return html`
      <${Drill} key=${route[1]} client=${id} sitting=${numbered(route[1])} alone=${route[2] === "alone"} />
    `;
  return html`
    <${ClientPage} key=${id} id=${id} route=${route} />
  `;
}

const SCREENS = new Map([
  ["client", Client],
  ["lists", Lists],
  ["list", ListEditor],
  ["records", Records],
  ["passcode", Passcode],
  ["panel", PanelWindow],
]);

function Admitted({ route: [name, ...route] }) {
  const [loaded] = useApi("drills");
  Object.assign(menu, loaded);
  return menu.drills
    ? html`
        <${SCREENS.get(name) ?? Clients} route=${route} />
      `
    : null;
}

/** The client whose own screen, or own drill, the address names. */
function practiceOf([name, id, screen, , alone]) {
  const isOwn = name === "client" && (screen === "practice" || (screen === "drill" && alone === "alone"));
  return isOwn ? numbered(id) : undefined;
}

export function Workbench({ route }) {
  useFocusKept();
  const lock = useLock();
  const practice = practiceOf(route);
  if (!lock) return null;
  if (lock.set && lock.open && practice) return html`<${HandOver} client=${practice} />`;
  if (lock.open || lock.practice === practice) return html`<${Admitted} route=${route} />`;
  return html`<${Unlock} lock=${lock} />`;
}
