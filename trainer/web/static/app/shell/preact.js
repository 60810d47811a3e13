// The one import that components need.
import htm from "../../vendor/htm.js";
import { h } from "../../vendor/preact.js";

export { render } from "../../vendor/preact.js";
export * from "../../vendor/hooks.js";

export const html = htm.bind(h);

/** classes("seat", { turn: true }) is "seat turn". */
export function classes(always, flags = {}) {
  return [always, ...Object.keys(flags).filter((name) => flags[name])].join(" ");
}
