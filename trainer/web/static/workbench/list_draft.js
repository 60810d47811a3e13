// A list's unsaved work. The server keeps it, so that it outlives a reload, a lock and the browser.
import { api } from "../app/shell/api.js";
import { useEffect, useLayoutEffect, useState } from "../app/shell/preact.js";
import { useStore } from "../app/shell/store.js";
import { toCard, toRow } from "./rows.js";
import { asking } from "./service.js";

const KEEP_AFTER_MS = 300;

/** Only those that the server lacks, and those on screen. */
const drafts = new Map();
let writing = Promise.resolve();

export class Draft {
  /** Undefined until it has been fetched, and null while nothing is unsaved. */
  value = undefined;
  pending = false;
  problem = "";
  redraw = null;
  #timer = 0;

  /** `name` is left out for a new list. */
  static of(client, name) {
    const path = asking("lists/draft", { client: client?.id, name });
    return drafts.get(path) ?? new Draft(path);
  }

  constructor(path) {
    this.path = path;
  }

  async fetch() {
    await writing;
    const kept = this.pending ? null : await api("GET", this.path);
    if (!this.pending && !this.value) this.value = kept && { ...kept, rows: kept.rows.map(toRow) };
    this.redraw?.();
  }

  set(value) {
    Object.assign(this, { value, pending: true });
    drafts.set(this.path, this);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.keep(), value ? KEEP_AFTER_MS : 0);
    this.redraw?.();
  }

  /** One request at a time, so that an older draft never lands on a newer one. */
  keep() {
    clearTimeout(this.#timer);
    writing = writing.then(async () => {
      const { value } = this;
      if (!this.pending) return;
      try {
        await (value ? api("PUT", this.path, { ...value, rows: value.rows.map(toCard) }) : api("DELETE", this.path));
        Object.assign(this, { pending: value !== this.value, problem: "" });
      } catch (error) {
        this.problem = error.message;
      }
      if (!this.pending && !this.redraw) drafts.delete(this.path);
      this.redraw?.();
    });
    return writing;
  }

  /** For a list that is gone. */
  forget() {
    Object.assign(this, { value: null, pending: false });
  }
}

export function useDraft(client, name, wanted) {
  const [draft] = useState(() => Draft.of(client, name));
  const [, redraw] = useState();
  const connected = useStore("connected");
  useLayoutEffect(() => {
    draft.redraw = () => redraw({});
    drafts.set(draft.path, draft);
    return () => {
      draft.redraw = null;
      draft.keep();
      if (!draft.pending) drafts.delete(draft.path);
    };
  }, []);
  useEffect(() => {
    if (!wanted || !connected) return;
    if (draft.pending) draft.keep();
    else draft.fetch().catch(() => null);
  }, [connected]);
  return draft;
}

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some((draft) => draft.pending)) event.preventDefault();
});
