// Keys are matched by their place on the keyboard, so a Greek layout works as a Latin one does.
import { useLayoutEffect, useRef } from "./preact.js";

function isMeantForFocus({ target, code }) {
  if (code === "Escape") return false;
  if (target.closest("textarea, select, input:not([type=radio], [type=checkbox])")) return true;
  return (code === "Space" || code === "Enter") && Boolean(target.closest("button, a, input"));
}

/** `actions` maps a KeyboardEvent.code, or "Shift+" and a code, to what it does. */
export function useKeys(actions) {
  const latest = useRef();
  latest.current = actions;
  useLayoutEffect(() => {
    const onKey = (event) => {
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || isMeantForFocus(event)) return;
      const action = latest.current[(event.shiftKey ? "Shift+" : "") + event.code];
      if (!action || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

const ROW = [..."1234567890QWERT"];

/** The key of a seat, or of a numbered choice: { cap, code }, for as many as a table can seat. */
export function nthKey(index) {
  const cap = ROW[index];
  return cap && { cap, code: /\d/.test(cap) ? `Digit${cap}` : `Key${cap}` };
}
