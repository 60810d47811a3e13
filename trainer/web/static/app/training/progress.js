// Days, level, bests and methods in large type, for the screen and for paper.
import { Button, Dialog, Problem, Screen } from "../parts/controls.js";
import { api, toast, useApi } from "../shell/api.js";
import { html, useState } from "../shell/preact.js";
import { href } from "../shell/router.js";
import { t } from "../shell/text.js";
import { Calendar, dateText, Figures } from "./figures.js";

const DAYS_DRAWN = 10;
const LOWEST_TOP = 8;

function Levels({ days }) {
  const drawn = days.slice(-DAYS_DRAWN);
  return html`<ol class="level-bars" style=${{ "--top": Math.max(LOWEST_TOP, ...drawn.map((day) => day.level)) }}>
    ${drawn.map(
      (day) =>
        html`<li style=${{ "--level": day.level }}>
          <b>${day.level}</b>
          <div></div>
          <time datetime=${day.date}>${dateText(day.date, { day: "numeric", month: "numeric" })}</time>
        </li>`,
    )}
  </ol>`;
}

function Bests({ record }) {
  const [menu] = useApi("games");
  const judging = menu?.games.solo.options.find((option) => option.name === "rules").choices;
  const rows = [
    ...Object.entries(record.bests).map(([exercise, best]) => [t(`training.parts.${exercise}`), best]),
    ...Object.entries(judging ? record.solo_bests : {}).map(([rules, best]) => [
      t("training.progress.solo", { rules: judging[rules] }),
      best,
    ]),
  ];
  return html`<dl class="best-list">${rows.map(([title, best]) => html`<div><dt>${title}</dt><dd>${best}</dd></div>`)}</dl>`;
}

function Method({ name, lessons, finding, comparison }) {
  return html`<li>
    <h3>${t(`training.parts.${name}`)}</h3>
    <p>${t(lessons ? `training.progress.how.${name}` : "training.progress.coming")}</p>
    ${
      lessons > 0 &&
      html`<p>${comparison.pairs > 0 && t("training.progress.figures", comparison)} <b>${t(`training.progress.findings.${finding}`)}</b></p>`
    }
  </li>`;
}

function Renaming({ name, letters, onClose }) {
  const [typed, setTyped] = useState(name);
  const [problem, setProblem] = useState("");
  const submit = (event) => {
    event.preventDefault();
    api("PATCH", "training/record", { name, new_name: typed }).then(
      (renamed) => {
        onClose();
        location.replace(href("train", "progress", renamed.name));
      },
      (error) => setProblem(error.message),
    );
  };
  return html`<${Dialog} title=${t("training.record.rename")} onClose=${onClose}>
    <form class="stacked" onSubmit=${submit}>
      <label class="field">
        <span>${t("training.record.new_name")}</span>
        <input maxlength=${letters} autocomplete="off" value=${typed} onInput=${(event) => setTyped(event.target.value)} />
      </label>
      <${Problem}>${problem}<//>
      <div class="row">
        <${Button} type="submit" look="primary">${t("training.record.save")}<//>
        <${Button} onClick=${onClose}>${t("training.record.cancel")}<//>
      </div>
    </form>
  <//>`;
}

function Deleting({ name, onClose }) {
  const [problem, setProblem] = useState("");
  const erase = () =>
    api("DELETE", `training/record?name=${encodeURIComponent(name)}`).then(
      ({ traces }) => {
        toast(t(traces.length ? "training.record.traces" : "training.record.deleted", { paths: traces.join(", ") }));
        location.replace(href("train"));
      },
      (error) => setProblem(error.message),
    );
  return html`<${Dialog} title=${t("training.record.delete_title", { name })} onClose=${onClose}>
    <p>${t("training.record.delete_text")}</p>
    <${Problem}>${problem}<//>
    <div class="row">
      <${Button} look="primary" onClick=${onClose}>${t("training.record.cancel")}<//>
      <${Button} look="danger" icon="bin" onClick=${erase}>${t("training.record.delete_yes")}<//>
    </div>
  <//>`;
}

function Sheet({ record }) {
  const panel = (name, content) => html`<section class=${`panel ${name}-panel`}><h2>${t(`training.progress.${name}`)}</h2>${content}</section>`;
  const methods = Object.entries(record.methods).map(([name, method]) => html`<${Method} name=${name} ...${method} />`);
  const trained = record.days.length > 0;
  return html`
    <p class="sheet-owner">${t("training.progress.printed", { name: record.name, date: dateText(record.today, { dateStyle: "long" }) })}</p>
    <${Problem}>${record.clock_notice}<//>
    <${Figures} record=${record} />
    ${!trained && html`<p class="note">${t("training.progress.none")}</p>`}
    <div class="progress-panels">
      ${trained && panel("calendar", html`<${Calendar} record=${record} weeks=${5} />`)}
      ${Object.keys({ ...record.bests, ...record.solo_bests }).length > 0 && panel("bests", html`<${Bests} record=${record} />`)}
      ${trained && panel("levels", html`<${Levels} days=${record.days} />`)}
      ${trained && panel("methods", html`<ul>${methods}</ul>`)}
    </div>
    <p class="aside">${t("training.progress.caveat")}</p>
  `;
}

export function Progress({ name, record, people }) {
  const [open, setOpen] = useState(null);
  const printing = html`<${Button} icon="paper" look="printing" onClick=${() => print()}>${t("training.progress.print")}<//>`;
  return html`<${Screen} title=${t("training.progress.title")} back=${href("train", "start", name)} tools=${printing} look="training own-progress">
    ${record && html`<${Sheet} record=${record} />`}
    <div class="row record-tools">
      <${Button} icon="pencil" onClick=${() => setOpen("renaming")}>${t("training.record.rename")}<//>
      <${Button} icon="download" href=${`api/training/export?name=${encodeURIComponent(name)}`} download="">${t("training.record.export")}<//>
      <${Button} icon="bin" onClick=${() => setOpen("deleting")}>${t("training.record.delete")}<//>
    </div>
    ${open && html`<${open === "renaming" ? Renaming : Deleting} name=${name} letters=${people.name_letters} onClose=${() => setOpen(null)} />`}
  <//>`;
}
