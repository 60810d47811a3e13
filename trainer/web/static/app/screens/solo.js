// Practice against the narrator: one big button, and how it has gone so far.
import { Art, Sign } from "../parts/art.js";
import { Choice, Problem, Screen } from "../parts/controls.js";
import { useApi } from "../shell/api.js";
import { classes, html } from "../shell/preact.js";
import { href } from "../shell/router.js";
import { shortDate, t } from "../shell/text.js";
import { DeckChoice, GameOptions, LengthChoice, useNewGame } from "./choices.js";
import { PlayerSettings } from "./player.js";

const GAMES_DRAWN = 8;

// Each game is a tower with one card for every card remembered.
function Progress({ games, best }) {
  return html`<figure class="towers" style=${{ "--tallest": Math.max(best, 6) }}>
    <ol>
      ${games.slice(-GAMES_DRAWN).map(
        (game) =>
          html`<li class=${classes("", { record: best > 0 && game.best === best })} style=${{ "--cards": game.best }}>
            <b>${game.best}</b>
            <div></div>
            <time datetime=${game.at}>${shortDate(game.at)}</time>
          </li>`,
      )}
    </ol>
    <figcaption>${t("setup.solo.progress")}</figcaption>
  </figure>`;
}

function Bests({ name, rules, label }) {
  const [records] = useApi(`solo?name=${encodeURIComponent(name)}`);
  const { best, catches, games } = records?.[rules] ?? { best: 0, catches: 0, games: [] };
  const figures = { best, catches, games: games.length };
  return html`<section class="panel bests">
    <h2>${t("setup.solo.bests")}</h2>
    <p class="aside">${t("home.solo_rules", { label })}</p>
    <ul>
      ${Object.entries(figures).map(
        ([name, figure]) =>
          html`<li><${Sign} name=${name} /><b>${figure}</b><span>${t(`setup.solo.${name}`)}</span></li>`,
      )}
    </ul>
    ${
      games.length
        ? html`<${Progress} games=${games} best=${figures.best} />`
        : records && html`<div class="first"><${Art} name="lefterakis" /><p>${t("setup.solo.first")}</p></div>`
    }
  </section>`;
}

function Form({ menu }) {
  const { wanted, change, start, problem } = useNewGame(menu, "solo", menu.last.solo);
  const name = wanted.names[0]?.trim() || t("setup.solo.default_name");
  const judging = menu.games.solo.options.find((option) => option.name === "rules");
  const rules = wanted.options.rules ?? judging.default;
  const submit = (event) => {
    event.preventDefault();
    start({ names: [name] });
  };
  return html`<div class="setup">
    <form class="panel launch" onSubmit=${submit}>
      <button class="button primary giant">
        <${Art} name="narrator" /><span>${t("setup.solo.start")}</span>
      </button>
      <${Problem}>${problem}<//>
      <div class="soloist">
        <label class="field">
          <span>${t("setup.solo.name")}</span>
          <input
            maxlength=${menu.name_letters}
            autocomplete="off"
            placeholder=${t("setup.solo.default_name")}
            value=${wanted.names[0] ?? ""}
            onInput=${(event) => change({ names: [event.target.value] })}
          />
        </label>
        <${PlayerSettings} name=${name} />
      </div>
      <${Choice}
        legend=${t("setup.solo.level")}
        options=${menu.levels}
        value=${wanted.level}
        onChange=${(level) => change({ level })}
      />
      <div class="pair">
        <${DeckChoice} menu=${menu} wanted=${wanted} change=${change} />
        <${LengthChoice} listing=${menu.games.solo} wanted=${wanted} change=${change} />
      </div>
      <${GameOptions} listing=${menu.games.solo} wanted=${wanted} change=${change} />
    </form>
    <${Bests} name=${name} rules=${rules} label=${judging.choices[rules]} />
  </div>`;
}

export function Solo() {
  const [menu] = useApi("games");
  return html`<${Screen} title=${t("setup.solo.title")} back=${href("train")}>
    ${menu && html`<${Form} menu=${menu} />`}
  <//>`;
}
