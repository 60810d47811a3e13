// Buttons, choices, dialogs and the frame of an ordinary screen.
import { classes, html, useEffect, useId, useLayoutEffect, useRef } from "../shell/preact.js";
import { update, useStore } from "../shell/store.js";
import { t } from "../shell/text.js";
import { Icon } from "./icon.js";

const TOAST_MS = 9000;

/** `look` is any of primary, danger, quiet, big and small. With `href` it is a link; with only a `label`, an icon. */
export function Button({ icon, look = "", label, shortcut, children, ...rest }) {
  const tag = rest.href ? "a" : "button";
  return html`<${tag}
    type=${rest.href ? undefined : "button"}
    class=${classes(`button ${look}`, { round: !children })}
    aria-label=${label}
    title=${label}
    aria-keyshortcuts=${shortcut}
    ...${rest}
  >
    ${icon && html`<${Icon} name=${icon} />`}${children && html`<span>${children}</span>`}
    ${children && shortcut && html`<kbd aria-hidden="true">${shortcut}</kbd>`}
  <//>`;
}

/** One of a few: `options` is a list of [value, label], and `hint` explains the chosen one. */
export function Choice({ legend, options, value, hint, onChange }) {
  const name = useId();
  return html`<fieldset class="choice">
    <legend>${legend}</legend>
    <div>
      ${options.map(
        ([option, label]) =>
          html`<label>
            <input type="radio" name=${name} checked=${option === value} onChange=${() => onChange(option)} />
            <span>${label}</span>
          </label>`,
      )}
    </div>
    ${hint && html`<p class="aside" aria-live="polite">${hint}</p>`}
  </fieldset>`;
}

/** One of many: as Choice, in a drop-down list. */
export function Select({ legend, options, value, onChange }) {
  return html`<label class="field">
    <span>${legend}</span>
    <select onChange=${(event) => onChange(options[event.target.selectedIndex][0])}>
      ${options.map(([option, label]) => html`<option selected=${option === value}>${label}</option>`)}
    </select>
  </label>`;
}

/** Open for as long as it is drawn. Escape calls `onClose`, if there is one. */
export function Dialog({ title, onClose, look = "", children }) {
  const dialog = useRef();
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element.showModal();
    return () => element.close();
  }, []);
  const onKeyDown = (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    onClose?.();
  };
  return html`<dialog ref=${dialog} class=${`panel ${look}`} aria-labelledby=${id} onKeyDown=${onKeyDown}>
    <h2 id=${id}>${title}</h2>
    ${children}
  </dialog>`;
}

/** A heading that takes the focus, so that a screen reader follows a change of screen. */
export function Title({ children }) {
  const heading = useRef();
  useEffect(() => heading.current.focus({ preventScroll: true }), []);
  return html`<h1 ref=${heading} tabindex="-1">${children}</h1>`;
}

/** `back` is an address; `tools` go at the right of the title. */
export function Screen({ title, back, tools, look = "", children }) {
  return html`<main class=${`screen ${look}`}>
    <header>
      <div>${back && html`<${Button} href=${back} icon="back">${t("shell.back")}<//>`}</div>
      <${Title}>${title}<//>
      <div>${tools}</div>
    </header>
    ${children}
  </main>`;
}

export function Problem({ children }) {
  return children ? html`<p class="problem" role="alert">${children}</p>` : null;
}

export function Toast() {
  const text = useStore("toast");
  const dismiss = () => update({ toast: "" });
  useEffect(() => {
    const timer = setTimeout(dismiss, TOAST_MS);
    return () => clearTimeout(timer);
  }, [text]);
  if (!text) return null;
  return html`<div class="toast" role="alert">
    <span>${text}</span><${Button} icon="cross" look="small" label=${t("shell.close")} onClick=${dismiss} />
  </div>`;
}
