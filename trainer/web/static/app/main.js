import { Toast } from "./parts/controls.js";
import { FaultNotice } from "./parts/faults.js";
import { Home } from "./screens/home.js";
import { Welcome } from "./screens/welcome.js";
import { api, toast } from "./shell/api.js";
import { html, render, useEffect, useState } from "./shell/preact.js";
import { useRoute } from "./shell/router.js";
import { connect } from "./shell/socket.js";
import { update, useStore } from "./shell/store.js";
import { loadText, t } from "./shell/text.js";

/** A screen that is fetched when first shown, so that the page's start does not wait for it. */
function later(path, name) {
  let screen = null;
  return function Later({ route }) {
    const [, redraw] = useState();
    const connected = useStore("connected");
    const show = (module) => {
      screen = module[name];
      redraw(module);
    };
    const offline = () => toast(t("shell.offline"));
    // A browser never retries a module that failed, so none is asked for while the server is away.
    useEffect(() => {
      if (screen) return;
      if (connected) import(path).then(show, offline);
      else if (connected === false) offline();
    }, [connected]);
    return screen && html`<${screen} route=${route} />`;
  };
}

// By the first part of the address; each screen gets the rest as `route`.
const SCREENS = new Map([
  ["games", later("./screens/games.js", "Games")],
  ["setup", later("./screens/setup.js", "Setup")],
  ["solo", later("./screens/solo.js", "Solo")],
  ["train", later("./training/main.js", "Train")],
  ["training", later("./training/table.js", "Training")],
  ["game", later("./table/game.js", "Game")],
  ["therapist", later("../workbench/main.js", "Workbench")],
  ["checkup", later("./screens/checkup.js", "Checkup")],
  ["settings", Welcome],
]);

function App() {
  const [name, ...route] = useRoute();
  const { welcomed } = useStore("settings");
  const screen = SCREENS.get(name) ?? (welcomed ? Home : Welcome);
  return html`<${screen} route=${route} /><${Toast} /><${FaultNotice} />`;
}

// The second click of a double click would land on whatever the first had brought up.
function dropSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("button, a") || event.target.closest(".stepper")) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", dropSecondClick, true);
const [settings] = await Promise.all([api("GET", "settings"), loadText()]);
update({ settings });
render(html`<${App} />`, document.body);
// Not sooner: the first socket starts the loading of the model, which slows the serving of the page.
connect();
