// From the letters typed so far to the cards that they may mean.
const lower = (text) => text.normalize("NFC").toLowerCase().replaceAll("ς", "σ").trim();
const bare = (text) => lower(text).normalize("NFD").replace(/\p{M}/gu, "");

/** The whole wording first, then its start, then the start of a later word, then anywhere. */
function rank(wording, letters) {
  return [wording === letters, wording.startsWith(letters), wording.includes(` ${letters}`), wording.includes(letters)].indexOf(true);
}

export function matching(cards, typed) {
  const letters = bare(typed);
  if (!letters) return cards;
  return cards
    .map((card) => [rank(bare(card.text), letters), card])
    .filter(([place]) => place >= 0)
    .sort(([a], [b]) => a - b)
    .map(([, card]) => card);
}

/**
 * The card that a typed recital ends with, or is about to, and what was typed before it.
 * `half` says whether letters are still missing.
 */
export function lastCard(cards, typed) {
  const starts = [0, ...[...typed.matchAll(/[\s,]+(?=[^\s,])/g)].map((gap) => gap.index + gap[0].length)];
  for (const start of starts) {
    const [before, rest] = [typed.slice(0, start).replace(/[\s,]+$/, ""), typed.slice(start)];
    const [card] = bare(rest) ? matching(cards, rest) : [];
    // After other words, only the start of a card counts: «δεν θυμάμαι άλλα» asks for no «Μπάλα».
    if (card && (!before || bare(card.text).startsWith(bare(rest)))) {
      return { card, before, half: bare(card.text) !== bare(rest) };
    }
  }
  return null;
}

/** For a free choice, where any word may be meant. An accent tells «μπάλα» from the start of «Μπαλάκι». */
export function begunCard(cards, typed) {
  const fold = lower(typed) === bare(typed) ? bare : lower;
  return (typed.trim() && matching(cards, typed).find((card) => fold(card.text).startsWith(fold(typed)))) || null;
}
