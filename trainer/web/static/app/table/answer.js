// An answer without a microphone: cards tapped from the whole deck, or words typed.
import { Pawn, Picture } from "../parts/art.js";
import { colourOf, longestWord, wordCount } from "../parts/cards.js";
import { Button } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";
import { classes, html, useEffect, useLayoutEffect, useRef, useState } from "../shell/preact.js";
import { update } from "../shell/store.js";
import { t } from "../shell/text.js";
import { sendDraft, sendTyped } from "./sitting.js";

const TILES_DRAWN = 200;
const TILE_LETTERS = 11;
const MAX_PICKS = 100;
const EMPTY = { picks: [], typed: "" };
const bare = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ς", "σ").trim();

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

function Picks({ picks, onRemove }) {
  const list = useRef();
  useLayoutEffect(() => {
    list.current.scrollLeft = list.current.scrollWidth;
  }, [picks.length]);
  return html`<ol class="picks" ref=${list}>
    ${picks.map(
      (pick, index) =>
        html`<li>
          <button type="button" aria-label=${t("table.answer.take_back", pick)} onClick=${() => onRemove(index)}>
            ${pick.picture && html`<${Picture} emoji=${pick.picture} />`}<span>${pick.text}</span><${Icon} name="cross" />
          </button>
        </li>`,
    )}
  </ol>`;
}

function tileLook({ text }) {
  const words = wordCount(text);
  return classes(colourOf(words), { broad: words > 2 || longestWord(text) > TILE_LETTERS });
}

function Tiles({ deck, typed, onPick }) {
  const matching = deck.filter((card) => bare(card.text).includes(bare(typed)));
  return html`<ul class="tiles" aria-label=${t("table.answer.deck")}>
    ${(matching.length ? matching : deck).slice(0, TILES_DRAWN).map(
      (card) =>
        html`<li key=${card.text} class=${tileLook(card)} style=${{ "--letters": longestWord(card.text) }}>
          <button type="button" onClick=${() => onPick(card, matching.length)}>
            <${Picture} emoji=${card.picture} word=${card.text} /><span>${card.text}</span>
          </button>
        </li>`,
    )}
  </ul>`;
}

/** @param {import("./game.js").TableProps} props */
export function Answer({ scene, players, box, draft, change }) {
  const { picks, typed } = draft ?? EMPTY;
  const naming = scene.asking === "name";
  const input = useRef();
  // On a touch screen the focus would raise a keyboard over the cards.
  useEffect(() => {
    if (naming || matchMedia("(hover: hover)").matches) input.current.focus();
  }, []);
  const words = [...picks, typed.trim()].filter(Boolean);
  const submit = (event) => {
    event.preventDefault();
    if (!words.length) return;
    sendTyped(words.join(", "));
    change(() => EMPTY);
  };
  // Letters typed to find a card give way to it. Other words, such as a free choice, keep their place.
  const pick = (card, matches) =>
    change((before) => ({
      picks: [...before.picks, ...(before.typed.trim() && !matches ? [before.typed] : []), card.text].slice(0, MAX_PICKS),
      typed: "",
    }));
  const { stacks } = scene.view;
  const piles = !naming && stacks.length > 1 ? t("table.piles").filter((_, pile) => stacks[pile]) : [];
  const prompt = naming ? t("table.answer.name") : (box.prompt ?? t("table.answer.recite"));
  return html`<form class=${`panel answer ${scene.asking}`} onSubmit=${submit}>
    ${naming && html`<h2>${prompt}</h2>`}
    <div class="line">
      ${
        !naming &&
        html`<b class="who"><${Pawn} seat=${scene.asked_seat} /><span>${players[scene.asked_seat].name}</span></b>`
      }
      <${Picks}
        picks=${picks.map((text) => box.deck.find((card) => card.text === text) ?? { text })}
        onRemove=${(index) => change((before) => ({ picks: before.picks.toSpliced(index, 1) }))}
      />
      <input
        ref=${input}
        aria-label=${prompt}
        placeholder=${naming ? "" : picks.length ? t("table.answer.next") : prompt}
        maxlength="2000"
        autocomplete="off"
        spellcheck=${false}
        value=${typed}
        onKeyDown=${(event) => event.key === "Escape" && event.target.blur()}
        onInput=${({ target: { value } }) => change(() => ({ typed: value }))}
      />
      ${piles.map((text) => html`<${Button} look="small" onClick=${() => pick({ text }, 0)}>${text}<//>`)}
      <${Button} type="submit" look="primary" icon="check" disabled=${!words.length}>
        ${t(naming ? "table.answer.send_name" : "table.answer.send")}
      <//>
    </div>
    ${!naming && html`<${Tiles} deck=${box.deck} typed=${typed} onPick=${pick} />`}
  </form>`;
}
