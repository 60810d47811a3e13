"""The real words that best fit a stretch of sounds, for a small part of the time that a decoding takes."""

import heapq
import math
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from trainer.greek.sounds import CONSONANTS, VOWELS, phonemes
from trainer.judge.vocabulary import words_by_sound

_BEAM = 40
# The sounds are surer of themselves than they should be, but a word's frequency must not drown them.
_FREQUENCY_WEIGHT = 0.6
_LEAST_CHANCE = 2e-3
_A_CARD = math.log(1e-2)


class _Node(NamedTuple):
    best: float
    """The log of the chance of the likeliest word that begins so."""
    word: str | None
    own: float
    """The log of the chance of the word that ends here."""
    following: str


class _Tree:
    """Wordings by their sounds. A branch is worked out when it is first reached."""

    def __init__(self, entries: Mapping[str, tuple[str, float]]) -> None:
        self._sounds = sorted(entries)
        self._words = [entries[sounds][0] for sounds in self._sounds]
        self._logs = array("d", (entries[sounds][1] for sounds in self._sounds))
        self.node = lru_cache(maxsize=32_768)(self._node)

    def _range(self, start: str) -> range:
        return range(bisect_left(self._sounds, start), bisect_left(self._sounds, start + "\uffff"))

    def _node(self, start: str) -> _Node:
        own = self._range(start)
        whole = own and self._sounds[own.start] == start
        word, log = (self._words[own.start], self._logs[own.start]) if whole else (None, -math.inf)
        following = (sound for sound in VOWELS + CONSONANTS if self._range(start + sound))
        return _Node(max(self._logs[own.start : own.stop], default=-math.inf), word, log, "".join(following))


@cache
def everyday_words() -> _Tree:
    return _Tree({sounds: (word, math.log(share)) for sounds, (word, share) in words_by_sound().items()})


_State = tuple[_Tree, str]
_Path = tuple[float, tuple[str, ...]]


class WordSearch:
    def __init__(self, wordings: Iterable[str]) -> None:
        """They count as very common words."""
        entries = {phonemes(each): (each, _A_CARD) for each in wordings}
        self.wordings = frozenset(wording for wording, _ in entries.values())
        self._trees = everyday_words(), _Tree(entries)

    def likeliest(self, rows: Sequence[Mapping[str, float]]) -> tuple[str, ...]:
        """`rows` give the chance of each sound, and of the blank «_»."""
        return _beam_search(rows, self._trees)


def _beam_search(rows: Sequence[Mapping[str, float]], trees: Sequence[_Tree]) -> tuple[str, ...]:
    # The best path that has just ended a word, and the best for each word that is begun.
    between: _Path = (0.0, ())
    inside: dict[_State, _Path] = {}
    last = "_"
    for row in rows:
        logs = {sound: math.log(chance + _LEAST_CHANCE) for sound, chance in row.items()}
        held = {sound: math.log(row["_"] + chance + _LEAST_CHANCE) for sound, chance in row.items()}
        reached: dict[_State, _Path] = {}
        for (tree, start), (score, words) in (*inside.items(), *(((tree, ""), between) for tree in trees)):
            moves = [(start + sound, logs[sound]) for sound in tree.node(start).following]
            for longer, log in [*moves, (start, held[start[-1]])] if start else moves:
                if score + log > reached.get((tree, longer), (-math.inf,))[0]:
                    reached[tree, longer] = score + log, words
        waited = between[0] + held[last], between[1]
        between, last = max([(waited, last), *_ended(reached)])
        inside = dict(heapq.nlargest(_BEAM, reached.items(), key=_promise))
    return between[1]


def _promise(entry: tuple[_State, _Path]) -> float:
    (tree, start), (score, _) = entry
    return score + _FREQUENCY_WEIGHT * tree.node(start).best


def _ended(paths: Mapping[_State, _Path]) -> Iterator[tuple[_Path, str]]:
    for (tree, start), (score, words) in paths.items():
        if word := (node := tree.node(start)).word:
            yield (score + _FREQUENCY_WEIGHT * node.own, (*words, word)), start[-1]
