// Three doors, and before them any game left unfinished.
import { Art, Sign, Trunk } from "../parts/art.js";
import { Button, Dialog, Title } from "../parts/controls.js";
import { BetterEar, HearingProgress } from "../parts/hearing.js";
import { Quit } from "../parts/quit.js";
import { api, report, useApi } from "../shell/api.js";
import { html, useState } from "../shell/preact.js";
import { href } from "../shell/router.js";
import { useStore } from "../shell/store.js";
import { listed, shortDate, t } from "../shell/text.js";

function Unfinished({ game, title, onAbandoned }) {
  const abandon = () => api("POST", `games/${game.id}/abandon`).then(onAbandoned, report);
  return html`<section class="panel unfinished">
    <div>
      <h2>${t("home.unfinished")}: ${title}</h2>
      <p>${listed(game.players)} · ${shortDate(game.at)}</p>
    </div>
    <${Button} look="primary" icon="play" href=${href("game", game.id)}>${t("home.resume")}<//>
    <${Button} look="quiet" onClick=${abandon}>${t("home.abandon")}<//>
  </section>`;
}

function Door({ name, to, children }) {
  const { title, text } = t(`home.doors.${name}`);
  return html`<a class=${`door ${name}`} href=${href(to)}>
    <div class="doorway">${children}</div>
    <h2>${title}</h2>
    <p>${text}</p>
  </a>`;
}

export function Home() {
  const [menu, reload] = useApi("games");
  const { stage, better } = useStore("hearing");
  const { microphone } = useStore("settings");
  const [listing, setListing] = useState(false);
  const [latest, ...older] = menu?.unfinished ?? [];
  const offer = (game) =>
    html`<${Unfinished} key=${game.id} game=${game} title=${menu.games[game.game].title} onAbandoned=${reload} />`;
  return html`<main class="screen home">
    <div class="masthead">
      <${Trunk} open><${Art} name="monkey" /><//>
      <${Title}>${t("home.title")} <small>${t("home.subtitle")}</small><//>
      <div class="portrait"><${Art} name="giannis" /></div>
    </div>
    ${latest && offer(latest)}
    ${
      older.length > 0 &&
      html`<${Button} look="small quiet older" onClick=${() => setListing(true)}>${t("home.older", { count: older.length })}<//>`
    }
    ${
      listing &&
      older.length > 0 &&
      html`<${Dialog} title=${t("home.all_unfinished")} look="unfinished-list" onClose=${() => setListing(false)}>
        ${older.map(offer)}
        <${Button} onClick=${() => setListing(false)}>${t("shell.close")}<//>
      <//>`
    }
    <nav class="doors">
      <${Door} name="together" to="games">
        <${Art} name="lefterakis" /><${Art} name="lena" /><${Art} name="vasoula" />
      <//>
      <${Door} name="solo" to="train"><${Art} name="narrator" /><//>
      <${Door} name="therapist" to="therapist"><${Sign} name="therapist" /><//>
    </nav>
    <footer>
      <div>
        ${microphone && stage !== "ready" && html`<${HearingProgress} />`}
        ${["downloading", "preparing"].includes(better?.stage) && html`<${BetterEar} />`}
      </div>
      <${Button} icon="settings" look="small" href=${href("settings")}>${t("home.settings")}<//>
      <${Button} icon="help" look="small" href=${href("checkup")}>${t("checkup.button")}<//>
      <${Quit} />
    </footer>
  </main>`;
}
