// What the workbench's screens ask of the server, beyond plain JSON.
import { api, report, request } from "../app/shell/api.js";
import { useState } from "../app/shell/preact.js";
import { href } from "../app/shell/router.js";
import { playSound, wakeSound } from "../app/shell/speaker.js";
import { t } from "../app/shell/text.js";

const DOWNLOAD_KEPT_MS = 60_000;

/** The drills, and the words that reports use for a trial. Filled before any screen is drawn. */
export const menu = {};
export const drillNamed = (name) => menu.drills.find(({ drill }) => drill === name);

export const w = (key, facts) => t(`workbench.${key}`, facts);
export const to = (...parts) => href("therapist", ...parts);
export const decimal = (number) => number.toLocaleString("el-GR");
export const today = () => new Date().toLocaleDateString("sv-SE");

/** A path with its query, less whatever has no value. */
export function asking(path, values) {
  const query = new URLSearchParams(
    Object.entries(values).filter(([, value]) => value !== undefined && value !== null),
  );
  return `${path}?${query}`;
}

/** Fetched first, so that a refusal is explained on the page instead of being saved as the file. Resolves to any warning. */
export async function download(path, ...nameParts) {
  const response = await request("GET", path);
  const address = URL.createObjectURL(await response.blob());
  const name = ["baoulo", ...nameParts].join("-").replace(/[^\p{L}\p{N}.-]+/gu, "_");
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), DOWNLOAD_KEPT_MS);
  return decodeURIComponent(response.headers.get("Baoulo-Warning") ?? "");
}

export async function hear(method, path, body) {
  try {
    await wakeSound();
    await playSound(await (await request(method, path, body)).arrayBuffer());
  } catch (error) {
    report(error);
  }
}

/** { run, busy, problem }: `run(work)` does one thing at a time, and keeps its fault to show. */
export function useTask() {
  const [{ busy, problem }, set] = useState({ busy: false, problem: "" });
  const run = async (work) => {
    if (busy) return;
    set({ busy: true, problem: "" });
    try {
      await work();
      set({ busy: false, problem: "" });
    } catch (error) {
      set({ busy: false, problem: error.message });
    }
  };
  return { run, busy, problem };
}

/** A form's submit handler. `work` gets the fields by name. */
export const submitting = (task, work) => (event) => {
  event.preventDefault();
  task.run(() => work(Object.fromEntries(new FormData(event.target, event.submitter))));
};

/** `known` is what the server last said of the passcode. It is `paused` while a recovery code must stay on screen. */
export const lockState = { known: null, paused: false, refresh: async () => {} };

/** Resolves to the server's reply, once the screens have followed the change. */
export async function changeLock(method, path, body) {
  const reply = await api(method, path, body);
  await lockState.refresh();
  return reply;
}

const drafts = new Map();

/** As useState, but it outlives a look at another screen. Setting undefined forgets it. */
export function useKept(key, initial) {
  const [, redraw] = useState();
  const current = () => drafts.get(key) ?? initial;
  const set = (change) => {
    const value = typeof change === "function" ? change(current()) : change;
    if (value === undefined) drafts.delete(key);
    else drafts.set(key, value);
    redraw({});
  };
  return [current(), set];
}

export const forgetDrafts = () => drafts.clear();

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some((draft) => draft.unsaved)) event.preventDefault();
});
