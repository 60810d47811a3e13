// A person's record at a glance. A missed day is only a day: nothing marks it.
import { Picture } from "../parts/art.js";
import { classes, html } from "../shell/preact.js";
import { t } from "../shell/text.js";

const WEEK = 7;
const DAY_MS = 86_400_000;

export const Mark = ({ name }) => html`<${Picture} emoji=${t(`training.pictures.${name}`)} />`;

/** Of a date with no time, which must not move with the time zone. */
export const dateText = (date, manner) => new Date(date).toLocaleDateString("el-GR", { ...manner, timeZone: "UTC" });

export function Figures({ record }) {
  const best = Math.max(0, ...Object.values(record.bests), ...Object.values(record.solo_bests));
  const figures = { days: record.days.length, level: record.level ?? "–", best };
  return html`<ul class="big-figures">
    ${Object.entries(figures).map(
      ([name, count]) => html`<li><${Mark} name=${name} /><b>${count}</b><span>${t(`training.progress.${name}`, { count })}</span></li>`,
    )}
  </ul>`;
}

export function Calendar({ record, weeks }) {
  const today = new Date(record.today);
  const sinceMonday = (today.getUTCDay() + WEEK - 1) % WEEK;
  const first = today.getTime() - (sinceMonday + (weeks - 1) * WEEK) * DAY_MS;
  const days = Array.from({ length: weeks * WEEK }, (_, index) => new Date(first + index * DAY_MS));
  const dates = new Set(record.days.map((day) => day.date));
  const cell = (day) => {
    const trained = dates.has(day.toISOString().slice(0, 10));
    const label = t("training.progress.trained", { date: dateText(day, { day: "numeric", month: "long" }) });
    return html`<span
      class=${classes("day", { trained, today: day.getTime() === today.getTime(), ahead: day > today })}
      ...${trained ? { role: "img", "aria-label": label } : { "aria-hidden": true }}
      >${day.getUTCDate()}</span
    >`;
  };
  return html`<div class="calendar" role="group" aria-label=${t("training.progress.calendar")}>
    ${days.slice(0, WEEK).map((day) => html`<b aria-hidden="true">${dateText(day, { weekday: "short" })}</b>`)}${days.map(cell)}
  </div>`;
}
