"""Choosing a drill's words from the client's list."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import multimode

from trainer.core.cards import Card
from trainer.core.chance import fraction
from trainer.core.errors import BaouloError
from trainer.core.lexicon import load
from trainer.core.machine import Setup
from trainer.core.materials import Materials, Stock
from trainer.decks.builtin import builtin_deck
from trainer.decks.pool import syllables_of
from trainer.greek.sounds import phonemes


@lru_cache(maxsize=8192)
def syllables(text: str) -> int:
    """An /i/ before another vowel is taken to glide into it, as in «μπουκάλια»."""
    return len(re.findall("i?[aeou]|i", phonemes(text)))


def word_sounds(text: str) -> set[str]:
    return set(map(phonemes, text.split()))


def drill_materials(deck: Sequence[Card], stocks: Sequence[Stock | None] = ()) -> Materials:
    """What a new sitting takes from the lexicon."""
    words = load("drills")
    stocked = [card for stock in stocks if stock for card in (*stock.cards, *stock.spares)]
    return Materials(
        spare_cards=tuple(Card(card.text, picture=card.picture) for card in builtin_deck()),
        pile_names=tuple(map(tuple, words["pile_names"])),
        sentences=tuple(words["sentences"]),
        practice_sentences=tuple(words["practice_sentences"]),
        syllables=syllable_counts(card.text for card in (*deck, *builtin_deck(), *stocked)),
        stocks=tuple(stocks),
    )


def syllable_counts(texts: Iterable[str]) -> dict[str, int]:
    return {text: syllables_of(text) or syllables(text) for text in texts if len(text.split()) == 1}


def like_length(cards: Sequence[Card], setup: Setup, least: int, wanted: int) -> list[Card]:
    """One-word cards by chance, those of the list's commonest length first and then the nearest to it.

    Setting a word aside lets the next one in and changes nothing else.
    """
    single = [card for card in by_chance(cards, setup.seed) if len(card.text.split()) == 1]
    if len(single) < least:
        raise BaouloError("drills.few_single_words", needed=least, found=len(single))
    usual, counts = usual_syllables(single, setup.materials), setup.materials.syllables
    return sorted(single, key=lambda card: abs(counts[card.text] - usual))[:wanted]


def pictured(cards: Sequence[Card], least: int) -> list[Card]:
    found = [card for card in cards if card.picture]
    if len(found) < least:
        raise BaouloError(
            "drills.few_pictures" if least > 1 else "drills.no_pictures", needed=least, found=len(found)
        )
    return found


def usual_syllables(cards: Sequence[Card], materials: Materials) -> int:
    return min(multimode(materials.syllables[card.text] for card in cards), default=0)


def by_chance(cards: Sequence[Card], seed: int) -> list[Card]:
    """An order that depends on each card's own text, not on which others are there."""
    return sorted(cards, key=lambda card: fraction(seed, card.text))


def for_training(cards: Sequence[Card], seed: int, least: int) -> tuple[Card, ...]:
    """Short wordings if there are enough of them: a sentence is a load of its own."""
    if len(cards) < least:
        raise BaouloError("drills.few_cards", needed=least, found=len(cards))
    short = [card for card in cards if len(card.text.split()) <= 2]
    return tuple(by_chance(short if len(short) >= 2 * least else cards, seed)[:60])
