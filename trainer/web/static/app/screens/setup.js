// Who plays, in what order, and by which rules.
import { Pawn, Sign } from "../parts/art.js";
import { Button, Choice, Problem, Screen } from "../parts/controls.js";
import { useApi } from "../shell/api.js";
import { html, useLayoutEffect, useRef } from "../shell/preact.js";
import { href } from "../shell/router.js";
import { t } from "../shell/text.js";
import { DeckChoice, GameOptions, LengthChoice, useNewGame } from "./choices.js";
import { Cover } from "./games.js";
import { PlayerSettings } from "./player.js";

function Names({ names, full, letters, onChange }) {
  const list = useRef();
  const count = useRef(names.length);
  useLayoutEffect(() => {
    if (names.length > count.current) list.current.lastElementChild.querySelector("input").focus();
    count.current = names.length;
  });
  const row = (name, seat) => {
    const number = seat + 1;
    return html`<li>
      <${Pawn} seat=${seat} />
      <input
        aria-label=${t("setup.name", { number })}
        placeholder=${t("setup.placeholder")}
        maxlength=${letters}
        autocomplete="off"
        value=${name}
        onInput=${(event) => onChange(names.with(seat, event.target.value))}
      />
      <${PlayerSettings} name=${name.trim()} />
      <${Button}
        icon="up"
        look="small"
        label=${t("setup.earlier", { number })}
        disabled=${seat === 0}
        onClick=${() => onChange(names.with(seat, names[seat - 1]).with(seat - 1, name))}
      />
      <${Button}
        icon="cross"
        look="small"
        label=${t("setup.remove", { number })}
        disabled=${names.length === 1}
        onClick=${() => onChange(names.toSpliced(seat, 1))}
      />
    </li>`;
  };
  return html`<ol class="names" ref=${list}>${names.map(row)}</ol>
    <${Button} icon="plus" disabled=${full} onClick=${() => onChange([...names, ""])}>${t("setup.add")}<//>`;
}

function Bots({ menu, wanted, full, change }) {
  const step = (by) => () => change({ bots: wanted.bots + by });
  return html`<div class="bots">
    <div class="stepper" role="group" aria-label=${t("setup.bots")}>
      <${Sign} name="bot" /><b>${t("setup.bots")}</b>
      <${Button} icon="minus" look="small" label=${t("setup.fewer_bots")} disabled=${!wanted.bots} onClick=${step(-1)} />
      <output>${wanted.bots}</output>
      <${Button} icon="plus" look="small" label=${t("setup.more_bots")} disabled=${full} onClick=${step(1)} />
    </div>
    ${
      wanted.bots > 0 &&
      html`<${Choice}
      legend=${t("setup.level")}
      options=${menu.levels}
      value=${wanted.level}
      onChange=${(level) => change({ level })}
    />`
    }
  </div>`;
}

function Form({ menu, game }) {
  const listing = menu.games[game];
  const { wanted, change, start, problem } = useNewGame(menu, game, menu.last.together ?? { names: ["", ""] });
  const named = wanted.names.filter((name) => name.trim());
  const full = wanted.names.length + wanted.bots >= listing.max_seats;
  const submit = (event) => {
    event.preventDefault();
    // Rows left empty are dropped; with no name at all, the server says what is missing.
    start({ names: named.length ? named : [""] });
  };
  return html`<form class="setup" onSubmit=${submit}>
    <section class="panel">
      <h2>${t("setup.players")}</h2>
      <p class="aside">${t("setup.order")}</p>
      <${Names} names=${wanted.names} full=${full} letters=${menu.name_letters} onChange=${(names) => change({ names })} />
      <${Bots} menu=${menu} wanted=${wanted} full=${named.length + wanted.bots >= listing.max_seats} change=${change} />
    </section>
    <section class="panel">
      <${Cover} game=${game} />
      <h2>${t("setup.rules")}</h2>
      <p class="aside">${listing.blurb}</p>
      <div class="pair">
        <${DeckChoice} menu=${menu} wanted=${wanted} change=${change} />
        <${LengthChoice} listing=${listing} wanted=${wanted} change=${change} byCards=${!game.startsWith("key")} />
      </div>
      <${GameOptions} listing=${listing} wanted=${wanted} change=${change} />
    </section>
    <footer>
      <${Problem}>${problem}<//>
      <${Button} type="submit" look="primary big" icon="play">${t("setup.start")}<//>
    </footer>
  </form>`;
}

export function Setup({ route: [game] }) {
  const [menu] = useApi("games");
  const known = menu && Object.hasOwn(menu.games, game);
  return html`<${Screen} title=${known ? menu.games[game].title : t("setup.choose")} back=${href("games")}>
    ${known && html`<${Form} key=${game} menu=${menu} game=${game} />`}
  <//>`;
}
