// The screens around a person's daily training. The address holds their name, so a reload keeps it.
import { Screen } from "../parts/controls.js";
import { useApi } from "../shell/api.js";
import { html } from "../shell/preact.js";
import { href } from "../shell/router.js";
import { t } from "../shell/text.js";
import { Progress } from "./progress.js";
import { Start } from "./start.js";
import { Things } from "./things.js";

const PAGES = new Map([
  ["progress", Progress],
  ["things", Things],
]);

function Person({ name, page, people }) {
  const [record, reload] = useApi(`training/record?name=${encodeURIComponent(name)}`);
  return html`<${PAGES.get(page) ?? Start} name=${name} record=${record} people=${people} reload=${reload} />`;
}

function Chosen({ name, page }) {
  const [people] = useApi("training");
  if (!people) return html`<${Screen} title=${t("training.title")} back=${href()} />`;
  const wanted = page === "new" ? undefined : (name ?? people.names[0]);
  if (!people.names.includes(wanted)) return html`<${Start} people=${people} unknown=${wanted} />`;
  return html`<${Person} name=${wanted} page=${page} people=${people} />`;
}

export function Train({ route: [page, name] }) {
  return html`<${Chosen} key=${`${page}/${name}`} name=${name} page=${page} />`;
}
