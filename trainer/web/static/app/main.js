import { Toast } from "./parts/controls.js";
import { Games } from "./screens/games.js";
import { Home } from "./screens/home.js";
import { Setup } from "./screens/setup.js";
import { Solo } from "./screens/solo.js";
import { Welcome } from "./screens/welcome.js";
import { api } from "./shell/api.js";
import { html, render } from "./shell/preact.js";
import { useRoute } from "./shell/router.js";
import { connect } from "./shell/socket.js";
import { update, useStore } from "./shell/store.js";
import { loadText } from "./shell/text.js";
import { Game } from "./table/game.js";
import { Workbench } from "../workbench/main.js";

// By the first part of the address; each screen gets the rest as `route`.
const SCREENS = new Map([
  ["games", Games],
  ["setup", Setup],
  ["solo", Solo],
  ["game", Game],
  ["therapist", Workbench],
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
