"""Laying a person's own takes over their speech, by dynamic time warping. It knows no language."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.float32]
"""The shape of the sound, every 20 ms."""

Stretch = tuple[int, int]
"""From one row up to another."""

# What it costs to stay on a row of the speech, or to go on by two or three, for one row of a take.
_STEPS = ((0, 0.1), (2, 0.03), (3, 0.1))
# A path is one integer, with its likeness above and its first row below, so that one maximum carries both.
_START_BITS, _UNITS = 12, 256
_FREE_PACE, _ODD_PACE = 0.3, 0.15
_OFF_THE_STRETCH = 0.4
_SECOND_TAKE = 0.3
_CHANCE_LIKENESS, _LESS_IF_CENTRED = 0.42, 0.15
_EXPECTED = 0.03
_SHARED_ROWS = 3
_SYLLABLE_ROWS, _NEARBY_SHARE = 7, 0.2
# What all of a person's words share is taken out. With few words, that would be the words themselves.
_TOO_FEW_WORDS = 2


class Templates:
    def __init__(self, takes: Sequence[tuple[str, Rows]]) -> None:
        takes = sorted(takes, key=lambda take: -len(take[1]))
        self.words = sorted({word for word, _ in takes})
        self.centred = max(len(self.words) - _TOO_FEW_WORDS, 0) / (len(self.words) + _TOO_FEW_WORDS)
        self.chance = _CHANCE_LIKENESS - _LESS_IF_CENTRED * self.centred
        """How like a word any speech may be."""
        self._centre = self.centred * np.concatenate([rows for _, rows in takes]).mean(axis=0)
        self.takes = [rows for _, rows in takes]
        self.owners = np.array([self.words.index(word) for word, _ in takes])
        self.lengths = np.array([len(rows) for _, rows in takes])
        units = [self._directions(rows) for _, rows in takes]
        # Row by row, the longest take first, so that each step works on the takes that last that long.
        self._columns = [
            np.array([rows[at] for rows in units if at < len(rows)]) for at in range(self.lengths[0])
        ]

    def _directions(self, rows: Rows) -> Rows:
        centred = rows - self._centre
        directions: Rows = centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-6)
        return directions

    def directions_of(self, take: int) -> Rows:
        return np.array([column[take] for column in self._columns[: self.lengths[take]]])

    def over(self, rows: Rows) -> "Fits":
        directions = self._directions(rows).T
        speech, ends = directions * _UNITS, np.arange(len(rows), dtype=np.int32)
        paths = ((self._columns[0] @ speech).astype(np.int32) << _START_BITS) + ends
        for column in self._columns[1:]:
            before = paths[: len(column)]
            reached = np.full_like(before, -(1 << 30))
            reached[:, 1:] = before[:, :-1]
            for step, price in _STEPS:
                moved = before[:, : max(len(rows) - step, 0)] - (round(price * _UNITS) << _START_BITS)
                np.maximum(reached[:, step:], moved, out=reached[:, step:])
            before[:] = reached + ((column @ speech).astype(np.int32) << _START_BITS)
        starts = paths & ((1 << _START_BITS) - 1)
        lengths = self.lengths[:, None].astype(np.float32)
        pace = np.abs(np.log((ends + 1 - starts).astype(np.float32) / lengths))
        likeness = (paths >> _START_BITS).astype(np.float32) / (_UNITS * lengths)
        return Fits(self, directions, likeness - _ODD_PACE * np.maximum(pace - _FREE_PACE, 0), starts)


class Fits:
    """For each take and each row of the speech, the best way for the take to end there."""

    def __init__(self, templates: Templates, speech: Rows, likeness: Rows, starts: NDArray[np.int32]) -> None:
        self.chance = templates.chance
        self._speech = speech
        self._templates = templates
        self._likeness = likeness
        self._starts = starts

    def stretches(self, expected: Collection[str]) -> list[Stretch]:
        """The speech cut into what may be the person's words. What is like none of them is left out."""
        favoured = np.array([word in expected for word in self._templates.words])[self._templates.owners]
        count = self._likeness.shape[1]
        over_chance = np.maximum(self._likeness + _EXPECTED * favoured[:, None] - self._templates.chance, 0)
        ends = np.arange(count)
        begins = np.minimum(self._starts + _SHARED_ROWS, ends)
        gains = over_chance**2 * (ends + 1 - begins)
        best, chosen = np.zeros(count + 1), np.zeros(count, np.intp)
        for end in ends:
            totals = best[begins[:, end]] + gains[:, end]
            chosen[end] = totals.argmax()
            best[end + 1] = max(best[end], totals[chosen[end]])
        found: list[Stretch] = []
        while count:
            count -= 1
            if best[count + 1] > best[count]:
                found.append((int(self._starts[chosen[count], count]), count + 1))
                count = int(begins[chosen[count], count])
        return found[::-1]

    def by_take(self, stretch: Stretch) -> Rows:
        first, last = stretch
        ends = np.arange(first + 1, min(2 * last - first, self._starts.shape[1]) + 1)
        starts = self._starts[:, ends - 1]
        shared = np.minimum(ends, last) - np.maximum(starts, first)
        apart = 1 - np.maximum(shared, 0) / (np.maximum(ends, last) - np.minimum(starts, first))
        takes: Rows = (self._likeness[:, ends - 1] - _OFF_THE_STRETCH * apart).max(axis=1)
        return takes

    def by_word(self, stretch: Stretch, but: Rows | None = None) -> Rows:
        """How like each of the words that stretch is, up to 1. `but` is a take that is not to count."""
        counted = np.array([rows is not but for rows in self._templates.takes])
        takes, owners = self.by_take(stretch)[counted], self._templates.owners[counted]
        order = np.lexsort((-takes, owners))
        firsts = np.flatnonzero(np.diff(owners[order], prepend=-1))
        seconds = firsts + (np.bincount(owners) > 1)
        words: Rows = (1 - _SECOND_TAKE) * takes[order[firsts]] + _SECOND_TAKE * takes[order[seconds]]
        return words

    def weakest(self, word: str, stretch: Stretch) -> float:
        """How like the stretch the word's least like syllable is, in the take that does best by this."""
        speech, templates = self._speech[:, slice(*stretch)], self._templates
        found = []
        for take in np.flatnonzero(templates.owners == templates.words.index(word)):
            rows = templates.directions_of(int(take))
            apart = np.abs(np.linspace(0, 1, len(rows))[:, None] - np.linspace(0, 1, speech.shape[1]))
            both = np.where(apart <= _NEARBY_SHARE, rows @ speech, -1)
            # Each way round, so that a syllable more counts as one less does.
            sides = both.max(axis=0), both.max(axis=1)
            found.append(min(_worst_syllable(side) for side in sides))
        return max(found)


def _worst_syllable(likeness: Rows) -> float:
    width = min(_SYLLABLE_ROWS, len(likeness))
    return float(np.convolve(likeness, np.ones(width) / width, "valid").min())
