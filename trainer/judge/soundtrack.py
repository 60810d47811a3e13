"""A passage as the chance of each sound at each moment, against which any wording can be scored.

This is connectionist temporal classification: a sound shows as a brief peak, with blanks between.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from trainer.greek.sounds import CONSONANTS, VOWELS, with_stress

SYMBOLS = f"_{VOWELS}{VOWELS.upper()}{CONSONANTS}"
"""The blank, then the sounds as `with_stress` writes them."""

ROW_S = 0.02

_INDEX = {symbol: at for at, symbol in enumerate(SYMBOLS)}
_PLAIN, _STRESSED = slice(1, 1 + len(VOWELS)), slice(1 + len(VOWELS), 1 + 2 * len(VOWELS))
# No rule asks for the right stress, and a short word or one in capitals shows none.
_OTHER_STRESS = 0.15
_LEAST_CHANCE = 1e-6
_HEARD_TWICE = 0.2
_VOICED_S = 0.3
_SURELY_BLANK = 0.999
_PAUSE_ROWS = 15
_RUN_IN_ROWS = 8


@lru_cache(maxsize=65_536)
def sounds_of(wording: str) -> str:
    # At the end of a word «ζ» and «ς» are both voiced or not by what follows.
    return "".join(sound for sound in with_stress(re.sub(r"ζ\b", "ς", wording)) if sound in _INDEX)


def _run_together(sounds: str) -> str:
    """Two like sounds in a row are said as one."""
    return re.sub(r"(?i)(.)\1+", lambda run: min(run[0]), sounds)


class Soundtrack:
    def __init__(self, chances: NDArray[np.float32]) -> None:
        """A row for every ROW_S of the passage, and a column for each of SYMBOLS."""
        best = chances.argmax(axis=1)
        plain = np.array([_INDEX[symbol.lower()] for symbol in SYMBOLS])[best]
        firsts = np.flatnonzero((plain > 0) & (np.diff(plain, prepend=0) != 0))
        self._firsts = firsts
        self._lasts = np.flatnonzero((plain > 0) & (np.diff(plain, append=0) != 0))
        self.heard = "".join(SYMBOLS[at] for at in best[firsts])
        """The likeliest sounds, with no thought of words."""
        gaps = firsts[1:] - self._lasts[:-1]
        self.pauses = frozenset((np.flatnonzero(gaps > _PAUSE_ROWS) + 1).tolist())
        """The sounds of `heard` that follow a pause."""
        self.run_in = frozenset((np.flatnonzero(gaps <= _RUN_IN_ROWS) + 1).tolist())
        """Those that follow the one before as closely as within a word."""
        eased = np.maximum(chances, _LEAST_CHANCE).astype(np.float64)
        eased[:, _PLAIN] += _OTHER_STRESS * chances[:, _STRESSED]
        eased[:, _STRESSED] += _OTHER_STRESS * chances[:, _PLAIN]
        self._chances = eased
        self._blur = 1 - eased[firsts].max(axis=1)

    def gap(self, sound: int) -> int:
        """The rows between a sound of `heard` and the one before it."""
        return int(self._firsts[sound] - self._lasts[sound - 1])

    def sounds_in(self, first_row: int, last_row: int) -> tuple[int, int]:
        """The part of `heard` that lies in those rows."""
        first, last = np.searchsorted(self._firsts, (first_row, last_row)).tolist()
        return first, last

    def blur(self, first: int = 0, last: int | None = None) -> float:
        """How unsure of itself the hearing of `heard[first:last]` is, from 0 to 1."""
        own = self._blur[first:last]
        return float(own.mean()) if len(own) else 1.0

    def scores(self, first: int, last: int, wordings: Sequence[str]) -> NDArray[np.float64]:
        """The log of the chance that each string of sounds is what was said for `heard[first:last]`."""
        # In flowing speech a word may share its first or last sound with its neighbour.
        wide_first, wide_last = first - (first in self.run_in), last + (last in self.run_in)
        before, after = self.heard[wide_first:first], self.heard[last:wide_last]
        rows = self._rows(wide_first, wide_last)
        return _forward(rows, [_run_together(before + wording + after) for wording in wordings])

    def plain_chances(self, first: int, last: int) -> list[dict[str, float]]:
        """The rows of `heard[first:last]`, with no thought of stress."""
        rows = self._rows(first, last)
        rows[:, _PLAIN] = (rows[:, _PLAIN] + rows[:, _STRESSED]) / (1 + _OTHER_STRESS)
        # The «ς» that ends a word is voiced by the next.
        rows[:, _INDEX["s"]] += _VOICED_S * rows[:, _INDEX["z"]]
        return [{symbol: row[_INDEX[symbol]] for symbol in SYMBOLS.lower()} for row in rows.tolist()]

    def _rows(self, first: int, last: int) -> NDArray[np.float64]:
        rows = self._chances[self._row_before(first) : self._row_before(last)]
        blank = rows[:, 0] > _SURELY_BLANK
        return rows[~(blank & np.concatenate(([False], blank[:-1])))]

    def _row_before(self, sound: int) -> int:
        """Halfway from the sound before."""
        if sound <= 0 or sound >= len(self.heard):
            return 0 if sound <= 0 else len(self._chances)
        return int(self._lasts[sound - 1] + 1 + self._firsts[sound]) // 2


def _forward(rows: NDArray[np.float64], wordings: Sequence[str]) -> NDArray[np.float64]:
    """Sums over every way to lay each wording on the rows."""
    lengths = np.array([*map(len, wordings)])
    symbols = np.zeros((lengths.max(initial=0) + 1, len(wordings)), np.intp)
    for at, wording in enumerate(wordings):
        symbols[1 : len(wording) + 1, at] = [_INDEX[sound] for sound in wording]
    # For each sound: the chance of being on it, and of being on the blank after it.
    on, after = np.zeros(symbols.shape), np.zeros(symbols.shape)
    after[0] = 1
    for row in rows:
        reached = on + after
        on[1:] = (on[1:] + _HEARD_TWICE * after[1:] + reached[:-1]) * row[symbols[1:]]
        after = reached * row[0]
    ends = (on + after)[lengths, np.arange(len(wordings))]
    scores: NDArray[np.float64] = np.log(ends + np.finfo(np.float64).tiny)
    return scores
