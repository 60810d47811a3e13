"""The cheapest split of a text into known wordings and unknown stretches, by sound.

A recogniser's word breaks are unreliable («μικρόκουν ελάκι»), so the search runs over sounds and
treats a break as a hint. Typed text goes through the same search with every slip priced out.
"""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from trainer.greek.sounds import CONSONANTS, VOWELS, gap_cost, placed_sounds, swap_cost, word_spans

# A cell holds a cost in hundredths above the index of the sound where its path entered the wording,
# so that one minimum carries both.
_START_BITS = 16
_NEVER = 10_000.0
_WALL = 100 * _NEVER
_ALPHABET = VOWELS + CONSONANTS
_CODES = 256
_PUNCTUATION = re.compile(r"[,.;!?·…:\n\u037e\u0387]")

Cells = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Prices:
    slip: float
    """Multiplies the cost of a sound changed, lost or added."""
    mid_word: float
    """For a wording that starts or ends inside a word."""
    across_break: float
    """For a wording that runs on past a punctuation mark."""
    unknown_start: float
    unknown_sound: float


HEARD = Prices(slip=1, mid_word=0.3, across_break=1.1, unknown_start=0.7, unknown_sound=0.5)
TYPED = Prices(slip=_NEVER, mid_word=_NEVER, across_break=0, unknown_start=1, unknown_sound=1)


@dataclass(frozen=True, slots=True)
class Wording:
    sounds: str
    price: float = 0.0
    place: int | None = None
    """Its place among the expected cards. Coming in its turn settles ties."""


@dataclass(frozen=True, slots=True)
class Stretch:
    start: int
    end: int
    """Where it lies in the text."""
    wording: int | None
    """An index into the wordings, or None for something unknown."""


_OUT_OF_TURN = 0.2


@lru_cache(maxsize=16_384)
def sounds_by_word(text: str) -> str:
    """As `split` hears a text: unlike in `phonemes`, two words never share a sound."""
    return "".join(sound for sound, _ in _sounds(text))


def has_break(text: str) -> bool:
    return _PUNCTUATION.search(text) is not None


def split(text: str, wordings: Sequence[Wording], prices: Prices) -> list[Stretch]:
    placed = _sounds(text)
    word_ends = dict(word_spans(text))
    begins_word = [index in word_ends and placed[at - 1][1] != index for at, (_, index) in enumerate(placed)]
    edge_prices = [0.0, *(0.0 if begins else prices.mid_word for begins in begins_word[1:]), 0.0]
    heard = "".join(sound for sound, _ in placed)
    breaks = {at for at in range(1, len(placed)) if has_break(text[placed[at - 1][1] : placed[at][1]])}
    stretches = []
    for first, last, wording in _search(heard, edge_prices, breaks, wordings, prices):
        start, limit = placed[first][1], placed[last][1] if last < len(placed) else len(text)
        end = start + max((end for _, end in word_spans(text[start:limit])), default=0)
        if end > start:
            stretches.append(Stretch(start, end, wording))
    return stretches


def split_sounds(
    heard: str, pauses: Set[int], wordings: Sequence[Wording], prices: Prices
) -> list[tuple[int, int, int | None]]:
    """For sounds with no word breaks: the first and last of each stretch, and its wording if it has one."""
    edge_prices = [
        prices.mid_word * (0 < at < len(heard) and at not in pauses) for at in range(len(heard) + 1)
    ]
    return _search(heard, edge_prices, pauses, wordings, prices)


def _sounds(text: str) -> list[tuple[str, int]]:
    placed: list[tuple[str, int]] = []
    for start, end in word_spans(text):
        # A drawn-out vowel is one sound: «εεεε».
        word = re.sub(r"(\D)\1{2,}", lambda run: run[1].ljust(len(run[0])), text[start:end])
        placed += [(sound, start + index) for sound, index in placed_sounds(word)]
    return placed


def _code(sound: str) -> int:
    known = _ALPHABET.find(sound)
    return known if known >= 0 else len(_ALPHABET) + ord(sound) % (_CODES - len(_ALPHABET))


def _packed(cost: float) -> int:
    return round(cost * 100) << _START_BITS


@cache
def _swap_table(slip: float) -> Cells:
    table = np.full((_CODES, _CODES), _packed(slip), np.int64)
    size = len(_ALPHABET)
    table[:size, :size] = [[_packed(slip * swap_cost(a, b)) for a in _ALPHABET] for b in _ALPHABET]
    np.fill_diagonal(table, 0)
    return table


@lru_cache(maxsize=4096)
def _laid(sounds: str, slip: float) -> Cells:
    """The code of an entry cell and of each sound, over what it costs to lose each."""
    losses = [_packed(_WALL), *(_packed(slip * gap_cost(sound)) for sound in sounds)]
    return np.array([[*map(_code, f" {sounds}")], losses], np.int64)


def _search(
    heard: str, edge_prices: Sequence[float], breaks: Set[int], wordings: Sequence[Wording], prices: Prices
) -> list[tuple[int, int, int | None]]:
    """One pass of dynamic programming over all the wordings laid end to end, each after an entry cell."""
    laid, each_loss = np.hstack([_laid(wording.sounds, prices.slip) for wording in wordings])
    exits = np.cumsum([len(wording.sounds) + 1 for wording in wordings]) - 1
    entries = np.concatenate(([0], exits[:-1] + 1))
    wall = _packed(_WALL)
    swaps = _swap_table(prices.slip)[:, laid]
    swaps[:, entries] = wall
    losses = np.cumsum(each_loss)
    places = np.array([-1 if wording.place is None else wording.place for wording in wordings])
    entry_prices = np.array([_packed(wording.price + _OUT_OF_TURN) for wording in wordings])

    cells = np.full(len(laid), wall, np.int64)
    unknown = wall
    best, turn = 0, [0]
    back: list[tuple[int, int | None]] = []
    for at, sound in enumerate(heard):
        entering = best + _packed(edge_prices[at]) + at
        if at in breaks:
            cells += _packed(prices.across_break)
        in_turn = (places == turn[at]) * _packed(_OUT_OF_TURN)
        cells[entries] = np.minimum(cells[entries], entering + entry_prices - in_turn)
        cells = np.minimum.accumulate(cells - losses) + losses
        added = 0.2 if at and heard[at - 1] == sound else gap_cost(sound)
        moved = cells[:-1] + swaps[_code(sound), 1:]
        cells += _packed(prices.slip * added)
        np.minimum(cells[1:], moved, out=cells[1:])
        cells = np.minimum.accumulate(cells - losses) + losses
        unknown = min(unknown, entering + _packed(prices.unknown_start)) + _packed(prices.unknown_sound)

        winner = int(np.argmin(cells[exits]))
        leaving = min(int(cells[exits[winner]]), unknown)
        start = leaving % (1 << _START_BITS)
        best = leaving - start + _packed(edge_prices[at + 1])
        known = leaving != unknown
        back.append((start, winner if known else None))
        turn.append(int(places[winner]) + 1 if known and places[winner] >= 0 else turn[start])

    path = []
    end = len(heard)
    while end:
        start, wording = back[end - 1]
        path.append((start, end, wording))
        end = start
    return path[::-1]
