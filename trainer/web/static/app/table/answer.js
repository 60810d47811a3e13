// An answer without a microphone: cards tapped from the whole deck, or words typed.
import { Pawn, Picture } from "../parts/art.js";
import { colourOf, longestWord, wordCount } from "../parts/cards.js";
import { Button } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";
import { classes, html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../shell/preact.js";
import { update } from "../shell/store.js";
import { t } from "../shell/text.js";
import { begunCard, lastCard, matching } from "./finding.js";
import { sendDraft, sendTyped } from "./sitting.js";

const TILES_AT_ONCE = 200;
const TILE_LETTERS = 11;
const MAX_PICKS = 100;
const EMPTY = { picks: [], typed: "" };
const ALPHABET = new Intl.Collator("el");

/**
 * An answer being made by hand, or null. The table keeps a copy, so it outlives a pause and a reload, but no move.
 * @param {import("../shell/messages").Scene} scene
 */
export function useDraft(scene) {
  const [, redraw] = useState();
  // What is tapped here is ahead of the table's copy, until a move is made.
  const own = useRef(null);
  const current = () => (own.current?.changes === scene.changes ? own.current.draft : scene.draft);
  const set = (draft) => {
    own.current = { changes: scene.changes, draft };
    sendDraft(draft);
    redraw({});
  };
  const begun = current() !== null;
  useEffect(() => {
    update({ byHand: begun });
    return () => update({ byHand: false });
  }, [begun]);
  const change = (changes) => set({ ...(current() ?? EMPTY), ...changes(current() ?? EMPTY) });
  return { draft: current(), begin: () => set(EMPTY), change, drop: () => set(null) };
}

const cardOf = (cards, text) => cards.find((card) => card.text === text) ?? { text };
const Wording = ({ card }) => html`${card.picture && html`<${Picture} emoji=${card.picture} />`}<span>${card.text}</span>`;

/** Every card tapped so far stays in sight, since the others must be able to check it. */
function Picks({ picks, onRemove }) {
  const list = useRef();
  useLayoutEffect(() => {
    list.current.scrollTop = list.current.scrollHeight;
  }, [picks.length]);
  return html`<ol class="picks" ref=${list}>
    ${picks.map(
      (pick, index) =>
        html`<li>
          <button type="button" aria-label=${t("table.answer.take_back", pick)} onClick=${() => onRemove(index)}>
            <${Wording} card=${pick} /><${Icon} name="cross" />
          </button>
        </li>`,
    )}
  </ol>`;
}

/** A recital given by hand, for as long as it can be challenged. */
export function Tapped({ scene, players, box }) {
  const seat = scene.view.turn;
  return html`<div class="panel tapped">
    <h2><${Pawn} seat=${seat} />${t("table.answer.tapped", players[seat])}</h2>
    <ol class="picks" tabindex="0" aria-label=${t("table.answer.tapped", players[seat])}>
      ${scene.tapped.map((text) => html`<li><p><${Wording} card=${cardOf(box.deck, text)} /></p></li>`)}
    </ol>
  </div>`;
}

function tileLook({ text }, next) {
  const words = wordCount(text);
  return classes(colourOf(words), { broad: words > 2 || longestWord(text) > TILE_LETTERS, next });
}

/** `next` is the card that Enter would take. A long list is drawn as it is scrolled to. */
function Tiles({ cards, next, onPick }) {
  const [drawn, setDrawn] = useState(TILES_AT_ONCE);
  const onScroll = ({ target }) => {
    if (target.scrollHeight - target.scrollTop < 3 * target.clientHeight) setDrawn(Math.min(drawn, cards.length) + TILES_AT_ONCE);
  };
  return html`<ul class="tiles" aria-label=${t("table.answer.deck")} onScroll=${onScroll}>
    ${cards.slice(0, drawn).map(
      (card) =>
        html`<li key=${card.text} class=${tileLook(card, card === next)} style=${{ "--letters": longestWord(card.text) }}>
          <button type="button" onClick=${() => onPick(card)}>
            <${Picture} emoji=${card.picture} word=${card.text} /><span>${card.text}</span>
          </button>
        </li>`,
    )}
  </ul>`;
}

/** The deck, with whatever a free choice has brought or may bring, in one alphabet. */
function useCards(scene, box) {
  return useMemo(
    () =>
      box.deck
        .filter((card) => scene.asking !== "name" || wordCount(card.text) === scene.words)
        .sort((a, b) => ALPHABET.compare(a.text, b.text)),
    [box.deck, scene.asking, scene.words],
  );
}

function TextBox({ prompt, placeholder, typed, change, onEnter }) {
  const input = useRef();
  // On a touch screen the focus would raise a keyboard over the cards.
  useEffect(() => {
    if (matchMedia("(hover: hover)").matches) input.current.focus();
  }, []);
  const onKeyDown = (event) => {
    if (event.key === "Escape") event.target.blur();
    // A key that is held down must not pick a card and then send the answer.
    if (event.key === "Enter" && (event.repeat || onEnter())) event.preventDefault();
  };
  return html`<input
    ref=${input}
    aria-label=${prompt}
    placeholder=${placeholder ?? prompt}
    maxlength="2000"
    autocomplete="off"
    spellcheck=${false}
    value=${typed}
    onKeyDown=${onKeyDown}
    onInput=${({ target: { value } }) => change(() => ({ typed: value }))}
  />`;
}

const Who = ({ seat, players }) => html`<b class="who"><${Pawn} seat=${seat} /><span>${players[seat].name}</span></b>`;

/** @param {import("./game.js").TableProps} props */
function Naming({ scene, players, cards, draft: { typed }, change, send }) {
  const next = begunCard(cards, typed);
  const found = matching(cards, typed);
  const submit = (event) => {
    event.preventDefault();
    if (typed.trim()) send(typed.trim());
  };
  const onEnter = () => {
    if (next) send(next.text);
    return Boolean(next);
  };
  return html`<form class="panel answer name" onSubmit=${submit}>
    <div class="line">
      <${Who} seat=${scene.asked_seat} players=${players} />
      <${TextBox} prompt=${t("table.answer.name")} typed=${typed} change=${change} onEnter=${onEnter} />
      <${Button} type="submit" look="primary" icon="check" disabled=${!typed.trim()}>${t("table.answer.send_name")}<//>
    </div>
    <${Tiles} cards=${found.length ? found : cards} next=${next} onPick=${(card) => send(card.text)} />
  </form>`;
}

/** @param {import("./game.js").TableProps} props */
function Reciting({ scene, players, box, cards, draft: { picks, typed }, change, send }) {
  const last = lastCard(cards, typed);
  const found = last ? matching(cards, typed.slice(last.before.length).replace(/^[\s,]+/, "")) : cards;
  // Letters typed to find a card give way to it. Other words keep their place.
  const kept = last ? last.before : typed.trim();
  const pick = (...texts) =>
    change((before) => ({ picks: [...before.picks, kept, ...texts].filter(Boolean).slice(0, MAX_PICKS), typed: "" }));
  const words = [...picks, ...(last?.half ? [last.before, last.card.text] : [typed.trim()])].filter(Boolean);
  const submit = (event) => {
    event.preventDefault();
    if (words.length) send(words.join(", "));
  };
  // Enter sends only an empty box, or a phrase typed out to its end. A lone word that is no card may be a slip of the finger.
  const onEnter = () => {
    const picking = last ? last.half || !last.before : cards.length > 0 && !box.prompt && /^[^\s,]+$/.test(kept);
    if (picking) pick(last?.card.text);
    return picking;
  };
  const { stacks } = scene.view;
  const piles = stacks.length > 1 ? t("table.piles").filter((_, pile) => stacks[pile]) : [];
  return html`<form class="panel answer recite" onSubmit=${submit}>
    <div class="line">
      <${Who} seat=${scene.asked_seat} players=${players} />
      <${TextBox}
        prompt=${box.prompt ?? t("table.answer.recite")}
        placeholder=${picks.length ? t("table.answer.next") : null}
        typed=${typed}
        change=${change}
        onEnter=${onEnter}
      />
      ${piles.map((text) => html`<${Button} look="small" onClick=${() => pick(text)}>${text}<//>`)}
      <${Button} type="submit" look="primary" icon="check" disabled=${!words.length}>${t("table.answer.send")}<//>
      <${Picks}
        picks=${picks.map((text) => cardOf(cards, text))}
        onRemove=${(index) => change((before) => ({ picks: before.picks.toSpliced(index, 1) }))}
      />
    </div>
    <${Tiles} cards=${found} next=${last?.card} onPick=${(card) => pick(card.text)} />
  </form>`;
}

/** @param {import("./game.js").TableProps} props */
export function Answer({ draft, ...props }) {
  const { scene, box, change } = props;
  const cards = useCards(scene, box);
  const send = (text) => {
    sendTyped(text);
    change(() => EMPTY);
  };
  const Form = scene.asking === "name" ? Naming : Reciting;
  return html`<${Form} ...${props} cards=${cards} draft=${draft ?? EMPTY} send=${send} />`;
}
