import { Toast } from "./parts/controls.js";
import { Games } from "./screens/games.js";
import { Home } from "./screens/home.js";
import { Setup } from "./screens/setup.js";
import { Solo } from "./screens/solo.js";
import { Welcome } from "./screens/welcome.js";
import { api, toast } from "./shell/api.js";
import { html, render, useEffect, useState } from "./shell/preact.js";
import { useRoute } from "./shell/router.js";
import { connect } from "./shell/socket.js";
import { update, useStore } from "./shell/store.js";
import { loadText, t } from "./shell/text.js";
import { Game } from "./table/game.js";

// The therapist's part is as big as all the rest, so it is fetched only when its door is opened.
function Therapist({ route }) {
  const [loaded, setLoaded] = useState(null);
  useEffect(() => void import("../workbench/main.js").then(setLoaded, () => toast(t("shell.offline"))), []);
  return loaded && html`<${loaded.Workbench} route=${route} />`;
}

// By the first part of the address; each screen gets the rest as `route`.
const SCREENS = new Map([
  ["games", Games],
  ["setup", Setup],
  ["solo", Solo],
  ["game", Game],
  ["therapist", Therapist],
  ["settings", Welcome],
]);

function App() {
  const [name, ...route] = useRoute();
  const { welcomed } = useStore("settings");
  const screen = SCREENS.get(name) ?? (welcomed ? Home : Welcome);
  return html`<${screen} route=${route} /><${Toast} />`;
}

connect();
const [settings] = await Promise.all([api("GET", "settings"), loadText()]);
update({ settings });
render(html`<${App} />`, document.body);
