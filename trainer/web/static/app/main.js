import { Toast } from "./parts/controls.js";
import { Home } from "./screens/home.js";
import { Welcome } from "./screens/welcome.js";
import { api, toast } from "./shell/api.js";
import { html, render, useEffect, useState } from "./shell/preact.js";
import { useRoute } from "./shell/router.js";
import { connect } from "./shell/socket.js";
import { update, useStore } from "./shell/store.js";
import { loadText, t } from "./shell/text.js";

const FETCH_AHEAD_MS = 1000;

/** A screen that the first one does not wait for. */
function later(path, name) {
  let screen = null;
  const load = async () => (screen = (await import(path))[name]);
  function Later({ route }) {
    const [, redraw] = useState();
    const missing = !screen;
    useEffect(() => void (missing && load().then(() => redraw(true), () => toast(t("shell.offline")))), []);
    return screen && html`<${screen} route=${route} />`;
  }
  return Object.assign(Later, { load });
}

// By the first part of the address; each screen gets the rest as `route`.
const SCREENS = new Map([
  ["games", later("./screens/games.js", "Games")],
  ["setup", later("./screens/setup.js", "Setup")],
  ["solo", later("./screens/solo.js", "Solo")],
  ["game", later("./table/game.js", "Game")],
  ["therapist", later("../workbench/main.js", "Workbench")],
  ["settings", Welcome],
]);

function App() {
  const [name, ...route] = useRoute();
  const { welcomed } = useStore("settings");
  const screen = SCREENS.get(name) ?? (welcomed ? Home : Welcome);
  return html`<${screen} route=${route} /><${Toast} />`;
}

const [settings] = await Promise.all([api("GET", "settings"), loadText()]);
update({ settings });
render(html`<${App} />`, document.body);
// Not sooner: the first socket starts the loading of the model, which slows the serving of the page.
connect();
// The therapist's part is as big as all the rest, so it is fetched only when its door is opened.
const AHEAD = ["games", "setup", "solo", "game"];
setTimeout(() => Promise.allSettled(AHEAD.map((name) => SCREENS.get(name).load())), FETCH_AHEAD_MS);
