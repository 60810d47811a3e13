"""The figures that speak for a stretch of speech being one of the person's own words."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from trainer.judge.evidence import Figures
from trainer.judge.templates import Fits, Rows, Stretch, Templates

# With few words of their own to compare with, this stands in for a usual one.
_ANY_WORD = 0.3
_ENOUGH_TO_COMPARE = 4
_BESIDE_ROWS = 8
_LOUD_DB = 12.0
_CLEAREST = 3
_SCALE = 10
_ALIKE, _AS_NEAR = 0.7, 0.04
_AGREEING, _ASTRAY = 0.65, 0.5


@dataclass(frozen=True, slots=True)
class Likeness:
    stretch: Stretch
    words: dict[str, float]
    """How like each of them it is."""
    figures: Figures
    """Those that are the same whichever word it is."""
    fits: Fits

    @property
    def is_clear(self) -> bool:
        """Whether the room is too quiet to be blamed for a poor likeness."""
        return self.figures["clear"] >= _CLEAREST

    def without(self, words: Collection[str]) -> "Likeness":
        return replace(self, words={word: each for word, each in self.words.items() if word not in words})

    def figures_for(self, word: str) -> Figures:
        own = self.words[word]
        others = [each for other, each in self.words.items() if other != word]
        lead = _SCALE * (own - max([self.fits.chance, *others]))
        usual = float(np.median(others)) if len(others) >= _ENOUGH_TO_COMPARE else _ANY_WORD
        return {
            **self.figures,
            "likeness": _SCALE * own,
            "lead": min(max(lead, 0), 2),
            "behind": max(-lead, 0),
            "weakest": _SCALE * self.fits.weakest(word, self.stretch),
            "usual": _SCALE * usual,
        }


def likenesses(templates: Templates, rows: Rows, levels: Rows, expected: Collection[str]) -> list[Likeness]:
    """In the order said. `levels` has each row's loudness in dB."""
    fits = templates.over(rows)
    stretches = fits.stretches(expected)
    return [
        Likeness(
            stretch,
            dict(zip(templates.words, fits.by_word(stretch).tolist(), strict=True)),
            {"any": 1, "uncentred": 1 - templates.centred, **_surroundings(stretch, stretches, levels)},
            fits,
        )
        for stretch in stretches
    ]


def alike_words(words: Mapping[str, float], own: str) -> list[str]:
    """Those that a saying of `own` is as like as it is like the other takes of `own`."""
    least = max(words.get(own, 1 + _AS_NEAR) - _AS_NEAR, _ALIKE)
    return [word for word, each in words.items() if word != own and each >= least]


def twins_of(templates: Templates, word: str) -> set[str]:
    """The words that no take of this one can be told from."""
    own = [templates.takes[at] for at in np.flatnonzero(templates.owners == templates.words.index(word))]
    if len(own) < 2:
        return set()
    found = []
    for rows in own:
        fits = templates.over(rows)
        words = dict(zip(templates.words, fits.by_word((0, len(rows)), but=rows).tolist(), strict=True))
        found.append(set(alike_words(words, word)))
    return set.intersection(*found)


def without_strays(takes: Sequence[tuple[str, Rows]]) -> list[tuple[str, Rows]]:
    """Where two takes of a word agree, one that is like no other was a cough or a question."""
    kept = []
    for word in dict.fromkeys(word for word, _ in takes):
        own = [rows for each, rows in takes if each == word]
        nearest = [_nearest(rows, own) for rows in own] if len(own) > 2 else [1.0] * len(own)
        least = _ASTRAY if max(nearest) >= _AGREEING else -np.inf
        kept += [(word, rows) for rows, each in zip(own, nearest, strict=True) if each >= least]
    return kept


def _nearest(rows: Rows, takes: Sequence[Rows]) -> float:
    others = Templates([("", each) for each in takes if each is not rows])
    return float(others.over(rows).by_take((0, len(rows))).max())


def _surroundings(stretch: Stretch, stretches: Sequence[Stretch], levels: Rows) -> Figures:
    """A word that runs on into other speech may be part of a longer one, and a faint one may be noise."""
    first, last = stretch
    peak = float(levels[first:last].max())
    quiet, loud = (float(np.percentile(levels, share)) for share in (10, 95))
    unexplained = levels > max(peak - _LOUD_DB, (peak + quiet) / 2)
    for start, end in stretches:
        unexplained[start:end] = False
    beside = unexplained[max(first - _BESIDE_ROWS, 0) : last + _BESIDE_ROWS]
    return {
        "runs_on": float(beside.sum()) / _BESIDE_ROWS,
        "faint": min(max(loud - peak, 0) / _LOUD_DB, 2),
        "length": float(np.log((last - first) / 25)),
        "clear": min((peak - quiet) / _LOUD_DB, _CLEAREST),
    }
