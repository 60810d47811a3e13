// The therapist's door: which screen each address opens.
import { useApi } from "../app/shell/api.js";
import { html } from "../app/shell/preact.js";
import { Appointment } from "./appointment.js";
import { Clients } from "./clients.js";
import { Drill } from "./drill.js";
import { ListEditor } from "./editor.js";
import { Frame } from "./frame.js";
import { History } from "./history.js";
import { Lists } from "./lists.js";
import { PanelWindow } from "./panel.js";
import { Paperwork } from "./paperwork.js";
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
  ["practice", Practice],
]);

const numbered = (part) => (/^\d{1,9}$/.test(part) ? Number(part) : 0);

function ClientPage({ id, route: [name, ...route] }) {
  const [client, reload] = useApi(`clients/${id}`);
  if (!client)
    return html`
      <${Frame} title=${w("frame.opening")} />
    `;
  return html`
    <${CLIENT_SCREENS.get(name) ?? Appointment} client=${client} reload=${reload} route=${route} />
  `;
}

function Client({ route: [part, ...route] }) {
  const id = numbered(part);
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
  ["panel", PanelWindow],
]);

export function Workbench({ route: [name, ...route] }) {
  const [loaded] = useApi("drills");
  Object.assign(menu, loaded);
  return menu.drills
    ? html`
        <${SCREENS.get(name) ?? Clients} route=${route} />
      `
    : null;
}
