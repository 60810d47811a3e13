"""Draws the list forms, their foils and the span words from the pool, into lexicon/decks/pool_sets.toml.

    python scripts/list_forms.py

The same lexicon gives the same sets. Once they are released, a change to them needs a new NAME.
"""

import json
import math
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, groupby
from statistics import fmean

from trainer.core.lexicon import LEXICON
from trainer.decks.builtin import builtin_deck, themed_lists
from trainer.decks.likeness import sounds_alike, spoken_commands
from trainer.decks.pool import SPAN_SYLLABLES, PoolWord, pool_words
from trainer.greek.sounds import phonemes, sound_distance
from trainer.greek.words import noun_form

NAME = "pool-1"
FORM_NAMES = "ΑΒΓΔΕΖΗΘ"
# A form has one word of each category, in this order, so that no two of its words cue each other.
CATEGORIES = (
    "κουζίνα",
    "ζώα",
    "ρούχα",
    "φύση",
    "έπιπλα και στρωσίδια",
    "άνθρωποι",
    "φαγητά",
    "εργαλεία",
    "σώμα",
    "σπίτι",
    "φυτά",
    "προσωπικά είδη",
    "γραφική ύλη και έντυπα",
    "γλυκά και ποτά",
    "συσκευές",
)
# For a form's first ten words and for all fifteen: how many have each number of syllables.
SYLLABLES = {10: {2: 4, 3: 5, 4: 1}, 15: {2: 6, 3: 7, 4: 2}}
MEAN_ZIPF, ZIPF_SPREAD = 3.7, 0.4
FOIL_ZIPF_GAP = 0.3

_NEAR = 0.34
_STEPS = 60_000
# «Τσάι» and «ουίσκι» have more syllables or fewer, depending on who says them.
_DIPHTHONG = re.compile("[aeo]i|u[aei]|ou")

Pair = tuple[PoolWord, PoolWord]
"""A target and its foil."""


@cache
def near(first: str, second: str) -> bool:
    """Stricter than the warning on a user's list: two thirds of the sounds in common is too many."""
    return sounds_alike(phonemes(first), phonemes(second)) or sound_distance(first, second) < _NEAR


def measurable() -> list[PoolWord]:
    commands = [phonemes(command) for command in spoken_commands()]
    return [
        word
        for word in pool_words()
        if word.syllables in SPAN_SYLLABLES
        and not _DIPHTHONG.search(sounds := phonemes(word.card.text))
        and not any(sounds_alike(sounds, command) for command in commands)
    ]


def unpractised(words: Sequence[PoolWord]) -> list[PoolWord]:
    """Those that no game, themed list or picture brings up. No plurals: the singular would be wrong."""
    cards = [*builtin_deck(), *(card for theme in themed_lists().values() for card in theme.cards)]
    met = {part for card in cards for part in f"{card.text} {card.accusative}".lower().split()}
    met |= {name for word in pool_words() for name in word.names}
    return [
        word
        for word in words
        if not word.card.picture
        and met.isdisjoint({word.card.text.lower(), word.card.accusative})
        and (word.card.article or not noun_form(word.card.text.lower()).plural)
    ]


def pairs(words: Sequence[PoolWord]) -> Iterator[Pair]:
    """Words of one length, each with the next in frequency that does not sound like it."""
    ranked = sorted(words, key=lambda word: (word.syllables, word.zipf, word.card.text))
    for _, group in groupby(ranked, key=lambda word: word.syllables):
        left = list(group)
        while left:
            word = left.pop()
            foil = next((other for other in left[::-1] if not near(word.card.text, other.card.text)), None)
            if foil and word.zipf - foil.zipf <= FOIL_ZIPF_GAP:
                left.remove(foil)
                yield word, foil


def mismatch(form: Sequence[Pair]) -> float:
    texts = [word.card.text for pair in form for word in pair]
    cost = float(sum(near(*both) for both in combinations(texts, 2)))
    for length, wanted in SYLLABLES.items():
        found = Counter(target.syllables for target, _ in form[:length])
        cost += 0.1 * sum(abs(found[syllables] - count) for syllables, count in wanted.items())
        for side in zip(*form[:length], strict=True):
            mean = fmean(word.zipf for word in side)
            spread = math.sqrt(fmean((word.zipf - mean) ** 2 for word in side))
            cost += 20 * (mean - MEAN_ZIPF) ** 2 + 8 * (spread - ZIPF_SPREAD) ** 2
    return cost


def matched_forms(words: Sequence[PoolWord]) -> list[list[Pair]]:
    """By annealing. Each category's row has a pair for each form, and then the pairs left over."""
    rng, count = random.Random(1), len(FORM_NAMES)
    rows = [list(pairs([word for word in words if word.card.category == name])) for name in CATEGORIES]
    for name, row in zip(CATEGORIES, rows, strict=True):
        if len(row) < count:
            raise SystemExit(f"«{name}» gives {len(row)} matched pairs, and {count} are needed.")
        rng.shuffle(row)
    costs = [mismatch([row[at] for row in rows]) for at in range(count)]
    for step in range(_STEPS):
        row = rng.choice(rows)
        before, first, second = row[:], rng.randrange(count), rng.randrange(len(row))
        row[first], row[second] = row[second], row[first]
        if first == second or rng.random() < 0.3:
            row[first] = row[first][::-1]
        changed = {at: mismatch([row[at] for row in rows]) for at in (first, second) if at < count}
        worse = sum(cost - costs[at] for at, cost in changed.items())
        if worse > 0.1 * 0.02 ** (step / _STEPS) * rng.expovariate(1):
            row[:] = before
        else:
            costs = [changed.get(at, cost) for at, cost in enumerate(costs)]
    return [[row[at] for row in rows] for at in range(count)]


def span_words(words: Sequence[PoolWord]) -> list[str]:
    """Of two that could be confused, the one with a picture is kept, or else the commoner."""
    kept: list[PoolWord] = []
    for word in sorted(words, key=lambda word: (not word.card.picture, -word.zipf, word.card.text)):
        if not any(near(word.card.text, other.card.text) or _share_a_name(word, other) for other in kept):
            kept.append(word)
    return sorted(word.card.text for word in kept)


def _share_a_name(first: PoolWord, second: PoolWord) -> bool:
    return not {first.card.text.lower(), *first.names}.isdisjoint({second.card.text.lower(), *second.names})


def _listed(key: object, texts: Sequence[str]) -> str:
    rows = (json.dumps(texts[at : at + 5], ensure_ascii=False)[1:-1] for at in range(0, len(texts), 5))
    return f"{key} = [\n" + "".join(f"    {row},\n" for row in rows) + "]"


def main() -> None:
    words = measurable()
    forms = matched_forms(unpractised(words))
    lines = ["# Written by scripts/list_forms.py.", "", f'name = "{NAME}"']
    for name, form in zip(FORM_NAMES, forms, strict=True):
        lines += ["", "[[forms]]", f'name = "{name}"']
        for key, side in zip(("targets", "foils"), zip(*form, strict=True), strict=True):
            lines.append(_listed(key, [word.card.text for word in side]))
            means = (f"{fmean(word.zipf for word in side[:length]):.2f}" for length in SYLLABLES)
            print(name, key, "mean Zipf", *means, "syllables", *(word.syllables for word in side))
    taken = {word for form in forms for pair in form for word in pair}
    lines += ["", "[spans]"]
    for syllables in SPAN_SYLLABLES:
        texts = span_words([word for word in words if word.syllables == syllables and word not in taken])
        lines.append(_listed(syllables, texts))
        print(f"{len(texts)} span words of {syllables} syllables")
    (LEXICON / "decks" / "pool_sets.toml").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
