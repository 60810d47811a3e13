// Keeps the keyboard's place when the control that had the focus vanishes or is disabled.
import { useEffect, useRef } from "../app/shell/preact.js";

const PARTS = "li, section, aside, main, dialog, [tabindex]";

const isLost = () => document.activeElement === document.body || document.activeElement?.matches(":disabled");

/**
 * The focus goes to the nearest part of the screen that is still there, so that Tab goes on from it.
 * Never to another button: a second Enter would press that.
 */
export function useFocusKept() {
  useEffect(() => {
    let around = [];
    const remember = (event) => (around = event.composedPath().filter((each) => each instanceof HTMLElement));
    const catchIt = () => {
      if (!isLost() || (around[0]?.isConnected && !around[0].matches(":disabled"))) return;
      const part = around.slice(1).find((each) => each.isConnected && each.matches(PARTS));
      const home = part ?? document.querySelector("h1");
      if (home && !home.hasAttribute("tabindex")) home.tabIndex = -1;
      home?.focus({ preventScroll: true });
    };
    const observer = new MutationObserver(catchIt);
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
    addEventListener("focusin", remember);
    return () => {
      observer.disconnect();
      removeEventListener("focusin", remember);
    };
  }, []);
}

/** A ref for a part whose first `selector` takes the focus when it appears. */
export function useFirstFocus(selector) {
  const part = useRef();
  useEffect(() => part.current?.querySelector(selector)?.focus({ preventScroll: true }), [selector]);
  return part;
}

/** Moves the focus among the elements of `selector`, round the ends. */
export function stepFocus(selector, by) {
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  const at = all.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  all.at(at < 0 ? Math.min(by, 0) : (at + by) % all.length)?.focus();
}
