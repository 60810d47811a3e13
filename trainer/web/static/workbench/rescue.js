// Served in place of the page while the database will not open.
import { Problem, Title } from "../app/parts/controls.js";
import { api } from "../app/shell/api.js";
import { html, render, useState } from "../app/shell/preact.js";
import { loadText } from "../app/shell/text.js";
import { PasscodeForm } from "./lock.js";
import { Restore } from "./records.js";
import { w } from "./service.js";

const RETRY_MS = 1000;

/** Only the real server knows the settings. */
async function reloadWhenServed() {
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  await api("GET", "settings").then(() => location.reload(), reloadWhenServed);
}

function Rescue({ locked }) {
  const [asking, setAsking] = useState(locked);
  const open = (fields) => api("POST", "lock/key", fields).then(() => setAsking(false));
  return asking ? html`<${PasscodeForm} onSubmit=${open} />` : html`<${Restore} onRestored=${reloadWhenServed} />`;
}

const [fault, lock] = await Promise.all([api("GET", "fault"), api("GET", "lock"), loadText()]);
render(
  html`
    <main class="bench rescue">
      <div class="sheet">
        <${Title}>${w("rescue.title")}<//>
        <${Problem}>${fault}<//>
        <p>${w("rescue.about")}</p>
        <${Rescue} locked=${!lock.open} />
      </div>
    </main>
  `,
  document.body,
);
