// What the set-up of any game asks, alone or together.
import { Choice, Select } from "../parts/controls.js";
import { api } from "../shell/api.js";
import { html, useState } from "../shell/preact.js";
import { go } from "../shell/router.js";
import { t } from "../shell/text.js";

const MINUTES = [5, 10, 15, 30];
const CARDS = [12, 30, 60];

/** The choices for a new game, starting from `last` time's: { wanted, change, start, problem }. */
export function useNewGame(menu, game, last = {}) {
  const listing = menu.games[game];
  const kept = last.game === game ? last : { minutes: listing.minutes, cards: null, options: {} };
  const [problem, setProblem] = useState("");
  const [wanted, setWanted] = useState({
    game,
    names: last.names ?? [],
    bots: last.bots ?? 0,
    level: last.level ?? 2,
    deck: menu.decks.some(([name]) => name === last.deck) ? last.deck : menu.decks[0][0],
    minutes: kept.minutes,
    cards: kept.cards,
    options: kept.options,
  });
  const change = (changes) => {
    setProblem("");
    setWanted((before) => ({ ...before, ...changes }));
  };
  const start = (final) =>
    api("POST", "games", { ...wanted, ...final }).then(
      ({ id }) => go("game", id),
      (error) => setProblem(error.message),
    );
  return { wanted, change, start, problem };
}

export function GameOptions({ listing, wanted, change }) {
  return listing.options.map((option) => {
    const value = wanted.options[option.name] ?? option.default;
    return html`<${Choice}
      legend=${option.label}
      options=${Object.entries(option.choices)}
      value=${value}
      hint=${option.hints[value]}
      onChange=${(chosen) => change({ options: { ...wanted.options, [option.name]: chosen } })}
    />`;
  });
}

export function DeckChoice({ menu, wanted, change }) {
  return html`<${Select}
    legend=${t("setup.deck")}
    options=${menu.decks}
    value=${wanted.deck}
    onChange=${(deck) => change({ deck })}
  />`;
}

export function LengthChoice({ listing, wanted, change, byCards = true }) {
  const lengths = [
    ...(listing.minutes ? [] : [[{ minutes: null, cards: null }, t("setup.whole")]]),
    ...MINUTES.map((minutes) => [{ minutes, cards: null }, t("setup.minutes", { minutes })]),
    ...(byCards ? CARDS : []).map((cards) => [{ minutes: null, cards }, t("setup.cards", { cards })]),
  ];
  const chosen = lengths.find(([{ minutes, cards }]) => minutes === wanted.minutes && cards === wanted.cards);
  return html`<${Select} legend=${t("setup.length")} options=${lengths} value=${chosen?.[0]} onChange=${change} />`;
}
