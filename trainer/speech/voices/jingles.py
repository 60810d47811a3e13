"""The short sounds that announce a character or a moment. They are computed here, from sine waves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from trainer.core.ports import Samples, Sound

_PEAK = 0.4
_EDGE_S = 0.006
_BEFORE_THE_WORDS_S = 0.08

Timbre = Mapping[float, float]
"""The strength of each partial, by its ratio to the note."""
_WOOD: Timbre = {1: 1.0, 2.7: 0.7, 4.9: 0.4}
_BELL: Timbre = {1: 1.0, 2.76: 0.35, 5.4: 0.1}
_STRING: Timbre = {1: 1.0, 2: 0.7, 3: 0.5, 4: 0.3, 5: 0.2}
_WHISTLE: Timbre = {1: 1.0, 2: 0.12}
_BRASS: Timbre = {1: 1.0, 2: 0.8, 3: 0.6, 4: 0.35, 5: 0.2, 6: 0.1}


@dataclass(frozen=True, slots=True)
class _Note:
    at_s: float
    seconds: float
    hertz: float
    timbre: Timbre
    fading: float = 5.0
    """How many times it falls to about a third within its length."""
    slide: float = 1.0
    """The ratio of its last pitch to its first."""


def _run(pitches: Sequence[float], gap_s: float, note: Callable[[float, float], _Note]) -> list[_Note]:
    return [note(nth * gap_s, hertz) for nth, hertz in enumerate(pitches)]


JINGLES: Mapping[str, Sequence[_Note]] = {
    # Knuckles on the lid; a tea bell; tiptoes; whoops; a rising «hm?»; a sigh.
    "giannis": _run((196, 196, 165), 0.17, lambda at, hertz: _Note(at, 0.14, hertz, _WOOD, 7)),
    "lena": _run((1047, 1319, 1568), 0.11, lambda at, hertz: _Note(at, 0.42, hertz, _BELL)),
    "thief": _run((233, 277, 311, 294), 0.17, lambda at, hertz: _Note(at, 0.16, hertz, _STRING, 4)),
    "monkey": _run((420, 480, 620, 760), 0.13, lambda at, hertz: _Note(at, 0.1, hertz, _STRING, 1, 1.9)),
    "lefterakis": [_Note(0, 0.16, 700, _WHISTLE, 0.5, 0.85), _Note(0.2, 0.32, 600, _WHISTLE, 1, 2.2)],
    "vasoula": [_Note(0, 0.14, 900, _WHISTLE, 0, 1.5), _Note(0.14, 0.5, 1350, _WHISTLE, 2.5, 0.33)],
    "fanfare": [
        *_run((392, 523, 659), 0.11, lambda at, hertz: _Note(at, 0.1, hertz, _BRASS, 0.7)),
        _Note(0.33, 0.4, 784, _BRASS, 2.5),
    ],
    "gong": [_Note(0, 0.7, 220, _BELL, 4), _Note(0, 0.7, 224, _BELL, 4)],
    # Low, middle and high, so that a pile is known before it is named.
    **{f"pile-{nth}": [_Note(0, 0.18, hertz, _WOOD)] for nth, hertz in enumerate((330, 494, 740), 1)},
}


@cache
def jingle(name: str, rate: int) -> Samples:
    notes = JINGLES[name]
    length_s = max(note.at_s + note.seconds for note in notes) + _BEFORE_THE_WORDS_S
    mixed = np.zeros(round(length_s * rate), np.float32)
    for note in notes:
        played, start = _played(note, rate), round(note.at_s * rate)
        mixed[start : start + len(played)] += played
    scaled: Samples = mixed * (_PEAK / np.abs(mixed).max())
    return scaled


def with_jingle(name: str, words: Sound) -> Sound:
    return Sound(np.concatenate([jingle(name, words.rate), words.samples]), words.rate)


def _played(note: _Note, rate: int) -> Samples:
    through = np.linspace(0, 1, round(note.seconds * rate))
    phase = 2 * np.pi * np.cumsum(note.hertz * note.slide**through) / rate
    highest = note.hertz * max(1.0, note.slide)
    partials = [(ratio, strength) for ratio, strength in note.timbre.items() if ratio * highest < rate / 2]
    wave = sum(strength * np.sin(ratio * phase) for ratio, strength in partials)
    # A sudden start or stop would click.
    edges = np.minimum(1, np.minimum(through, 1 - through) * note.seconds / _EDGE_S)
    return np.asarray(wave * edges * np.exp(-note.fading * through), np.float32)
