// An answer without a microphone: cards tapped from the whole deck, or words typed.
import { Pawn, Picture } from "../parts/art.js";
import { colourOf, longestWord, wordCount } from "../parts/cards.js";
import { Button } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";
import { classes, html, useEffect, useLayoutEffect, useRef, useState } from "../shell/preact.js";
import { update } from "../shell/store.js";
import { t } from "../shell/text.js";
import { sendTyped } from "./sitting.js";

const TILES_DRAWN = 200;
const TILE_LETTERS = 11;
const MAX_PICKS = 60;
const EMPTY = { picks: [], typed: "", begun: false };
const bare = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ς", "σ").trim();

/** An answer being made by hand. It outlives a pause or a request for help, but no move. */
export function useDraft(revision) {
  const [kept, setKept] = useState(EMPTY);
  const current = (draft) => (draft.revision === revision ? draft : EMPTY);
  const draft = current(kept);
  useEffect(() => {
    update({ byHand: draft.begun });
    return () => update({ byHand: false });
  }, [draft.begun]);
  const change = (changes) =>
    setKept((before) => ({ ...current(before), ...changes(current(before)), begun: true, revision }));
  return { draft, begin: () => change(() => EMPTY), change, drop: () => setKept(EMPTY) };
}

function Picks({ picks, onRemove }) {
  const list = useRef();
  useLayoutEffect(() => void (list.current.scrollLeft = list.current.scrollWidth), [picks.length]);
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

export function Answer({ scene, players, box, draft: { picks, typed }, change }) {
  const naming = scene.asking === "name";
  const input = useRef();
  // On a touch screen the focus would raise a keyboard over the cards.
  useEffect(() => {
    if (naming || matchMedia("(hover: hover)").matches) input.current.focus();
  }, []);
  const words = [...picks.map((pick) => pick.text), typed.trim()].filter(Boolean);
  const submit = (event) => {
    event.preventDefault();
    if (!words.length) return;
    sendTyped(words.join(", "), scene.revision);
    change(() => EMPTY);
  };
  // Letters typed to find a card give way to it. Other words, such as a free choice, keep their place.
  const pick = (card, matches) =>
    change((draft) => ({
      picks: [...draft.picks, ...(draft.typed.trim() && !matches ? [{ text: draft.typed }] : []), card].slice(
        0,
        MAX_PICKS,
      ),
      typed: "",
    }));
  const { stacks } = scene.view;
  const piles = !naming && stacks.length > 1 ? t("table.piles").filter((_, pile) => stacks[pile]) : [];
  const prompt = t(naming ? "table.answer.name" : "table.answer.recite");
  return html`<form class=${`panel answer ${scene.asking}`} onSubmit=${submit}>
    ${naming && html`<h2>${prompt}</h2>`}
    <div class="line">
      ${
        !naming &&
        html`<b class="who"><${Pawn} seat=${scene.asked_seat} /><span>${players[scene.asked_seat].name}</span></b>`
      }
      <${Picks} picks=${picks} onRemove=${(index) => change((draft) => ({ picks: draft.picks.toSpliced(index, 1) }))} />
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
