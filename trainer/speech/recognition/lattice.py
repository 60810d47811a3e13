"""How likely Parakeet finds a text: the sum over its timings, its tokens and its spellings.

Word breaks, capitals, accents and punctuation are the recogniser's taste, so a text is only its letters.
Texts that begin alike share the work.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from trainer.greek.letters import bare
from trainer.speech.recognition.change_scorer import Scores
from trainer.speech.recognition.greek_model import END
from trainer.speech.recognition.transducer import DURATIONS, Floats, Step, Transducer

Chances = NDArray[np.float64]

# The next token is looked for in so many rows, of which some lie before the likeliest end of the last.
_BAND, _BEFORE = 18, 5
# It leaves out a final sigma about as often as it writes one.
_SIGMA_LEFT_OUT = 0.3
# Of the ways to spell the same letters, those this much less likely than another are not followed.
_NEGLIGIBLE = 1e-3
_ALIKE = str.maketrans("ηω", "ιο")
_LEAST = -40.0
_TINY = np.finfo(np.float64).tiny


def letters_of(text: str) -> str:
    return re.sub("[^α-ω0-9]", "", bare(text)).translate(_ALIKE)


@cache
def _spellings(transducer: Transducer) -> dict[str, list[int]]:
    found = defaultdict(list)
    for at, token in enumerate(transducer.tokens):
        found[letters_of(token).replace("ς", "σ")].append(at)
    return dict(found)


@dataclass(frozen=True, slots=True)
class _Outlook:
    """What may follow some letters, in the band of rows from `first`."""

    state: Floats
    first: int
    tokens: Floats
    """The chance of each token in each row, and last in the blur."""
    moves: Floats
    """From each row, the chance that a token ends in each row."""
    waits: Chances
    """From each row, the chance of coming to each row by blanks."""


@dataclass(slots=True)
class _Prefix:
    """The ways found so far for the speech to begin with some letters."""

    ends: Chances
    """The chance of their ending in each row."""
    deaf: float = 0.0
    chance: float = 0.0
    best: float = -1.0
    came_by: tuple[Floats, int | None] | None = None
    """The state before the last token of the best way, and that token."""
    silence: float = 0.0
    """The chance that nothing follows."""

    def add(self, first: int, ends: Chances, deaf: float, came_by: tuple[Floats, int | None]) -> None:
        self.ends[first : first + len(ends)] += ends
        chance = float(ends.sum())
        self.deaf, self.chance = self.deaf + deaf, self.chance + chance
        if chance > self.best:
            self.best, self.came_by = chance, came_by


class Lattice:
    """Of the texts that may follow `origin`. For one thread at a time."""

    def __init__(self, transducer: Transducer, audio: Floats, origin: Step) -> None:
        self._transducer, self._audio, self._origin = transducer, audio, origin
        self._spellings = _spellings(transducer)
        self._longest = max(map(len, self._spellings))
        self._blur = audio.mean(axis=0, keepdims=True)
        self._outlooks: dict[str, _Outlook] = {}

    def __call__(self, texts: Sequence[str]) -> list[Scores]:
        wanted = [letters_of(text.removesuffix(END)) for text in texts]
        prefixes: dict[str, _Prefix] = defaultdict(
            lambda: _Prefix(np.zeros(len(self._audio) + _BAND + DURATIONS))
        )
        prefixes[""].add(self._origin.row, np.ones(1), 1, (self._origin.state, None))
        for length in range(max(map(len, wanted)) + 1):
            followers: dict[str, set[str]] = defaultdict(set)
            for letters in {each for each in wanted if len(each) >= length}:
                longer = {letters[: length + more] for more in range(1, self._longest + 1)} - {
                    letters[:length]
                }
                rival = max((prefixes[each].chance for each in longer if each in prefixes), default=0)
                if prefixes[letters[:length]].chance > _NEGLIGIBLE * rival:
                    followers[letters[:length]] |= longer
            self._look_ahead(
                {each: prefixes[each] for each in sorted(followers.keys() - self._outlooks.keys())}
            )
            for letters, longer in followers.items():
                self._go_on(
                    prefixes[letters],
                    self._outlooks[letters],
                    [(each[length:], prefixes[each]) for each in longer],
                )
        return [
            Scores(_log(own.silence if text.endswith(END) else own.chance), _log(own.deaf))
            for text, own in zip(texts, (prefixes[each] for each in wanted), strict=True)
        ]

    def _go_on(self, prefix: _Prefix, outlook: _Outlook, followers: Sequence[tuple[str, _Prefix]]) -> None:
        reached = prefix.ends[outlook.first : outlook.first + _BAND] @ outlook.waits
        past_the_audio = outlook.first + np.arange(len(reached)) >= len(self._audio)
        prefix.silence = float(reached[past_the_audio | (np.arange(len(reached)) >= _BAND)].sum())
        for letters, follower in followers:
            if tokens := self._spellings.get(letters.replace("ς", "σ")):
                chances = outlook.tokens[:, tokens]
                likeliest = tokens[int((reached[:_BAND] @ chances[:-1]).argmax())]
                ends = (reached[:_BAND] * chances[:-1].sum(axis=1)) @ outlook.moves
                follower.add(
                    outlook.first, ends, prefix.deaf * float(chances[-1].sum()), (outlook.state, likeliest)
                )
            if letters == "ς":
                follower.add(
                    0, prefix.ends * _SIGMA_LEFT_OUT, prefix.deaf * _SIGMA_LEFT_OUT, (outlook.state, None)
                )

    def _look_ahead(self, prefixes: Mapping[str, _Prefix]) -> None:
        ways = [each.came_by for each in prefixes.values() if each.came_by]
        if not ways:
            return
        states = np.stack([state for state, _ in ways])
        if tokens := {at: token for at, (_, token) in enumerate(ways) if token is not None}:
            states[[*tokens]] = self._transducer.after(states[[*tokens]], [*tokens.values()])
        firsts = np.clip([each.ends.argmax() - _BEFORE for each in prefixes.values()], 0, len(self._audio))
        rows = firsts[:, None] + np.arange(_BAND)
        audio = np.concatenate((self._audio, self._blur))[np.minimum(rows, len(self._audio))]
        scores = self._transducer.scores(
            states, np.concatenate((audio, self._blur[None].repeat(len(rows), 0)), axis=1)
        )
        scores[..., self._spellings[""][:-1]] = -np.inf
        scores[:, -1, -DURATIONS - 1] = -np.inf
        chances, durations = _shares(scores[..., :-DURATIONS]), _shares(scores[:, :-1, -DURATIONS:])
        chances[:, :-1][rows >= len(self._audio)] = 0
        moves, waits = _moves(durations), _waits(durations, chances[:, :-1, -1])
        for letters, *parts in zip(prefixes, states, firsts.tolist(), chances, moves, waits, strict=True):
            self._outlooks[letters] = _Outlook(*parts)


def _moves(durations: Floats) -> Floats:
    moves, rows = np.zeros((len(durations), _BAND, _BAND + DURATIONS), np.float32), np.arange(_BAND)[:, None]
    moves[:, rows, rows + np.arange(DURATIONS)] = durations
    return moves


def _waits(durations: Floats, blanks: Floats) -> Chances:
    """A blank moves on by at least one row."""
    steps = durations * blanks[..., None]
    steps[..., 1] += steps[..., 0]
    steps[..., 0] = 0
    square = np.pad(_moves(steps), ((0, 0), (0, DURATIONS), (0, 0)))
    return np.asarray(np.linalg.inv(np.eye(_BAND + DURATIONS) - square)[:, :_BAND], np.float64)


def _shares(scores: Floats) -> Floats:
    odds = np.exp(np.maximum(scores - scores.max(axis=-1, keepdims=True), _LEAST))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True), np.float32)


def _log(chance: float) -> float:
    return float(np.log(chance + _TINY))
