"""Cutting a text into the words of commands, whatever a recogniser made of their spelling and breaks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import accumulate, groupby

from trainer.core.lexicon import load
from trainer.greek.letters import bare
from trainer.greek.numbers import spell_digits
from trainer.greek.sounds import word_spans
from trainer.greek.word_classes import WordClass, usual_class
from trainer.judge.concepts import Entry, Glossary, as_spelled, common_glossary, group, implied, sounds_of

_LONGEST_SOUNDS = 24
_SHORTEST_GUESS = 4
# A garbled noun is soon lost among small words, and with it the sign that this is talk.
_SHORTEST_SMALL_GUESS = 6
_MOST_SMALL_PIECES = 2
# What each way of reading a stretch costs. The cheapest reading of the whole text is taken.
_WORD, _REJOINED, _CUT, _GUESS, _OTHER_WORD, _NOISE_A_SOUND = 0.1, 0.45, 0.3, 0.4, 1.0, 0.25
_NOMINAL = WordClass.NOUN | WordClass.THING | WordClass.ADJECTIVE | WordClass.ADVERB
_BREAKS = frozenset(",.;;?!…:·—–\n")


class Leeway(Enum):
    """The share of a word's sounds that may be amiss."""

    TYPED = 0.17
    HEARD = 0.25


class CommandRole(Enum):
    SUBJECT_MATTER = auto()
    """A thing, a name or anything unknown: the surest sign that the talk is about something else."""
    NOTION = auto()
    """Any other noun."""
    REPORT = auto()
    """A verb of the past, or of what the listener is up to."""
    STATE = auto()
    """A verb of what something does now."""
    ACT = auto()
    """A verb of the speaker's own doing, or an order."""
    MANNER = auto()


_VERBS = (CommandRole.REPORT, CommandRole.STATE, CommandRole.ACT)


@dataclass(frozen=True, slots=True)
class CommandWord:
    start: int
    end: int
    concepts: frozenset[str] = frozenset()
    """Empty for a word that no command has."""
    values: tuple[int | str, ...] = ()
    doubt: float = 0.0
    """How far it was from what was written."""
    mended: str = ""
    """What it is taken to be, if it has a concept."""
    negated: bool = False
    role: CommandRole = CommandRole.SUBJECT_MATTER
    """For a word with no concept."""
    nominal: bool = False
    """Whether it is no verb, though its concept be a verb's: «βοήθεια», «τέλος», «ανάποδα»."""

    def has(self, *concepts: str) -> bool:
        return not self.concepts.isdisjoint(concepts)

    @property
    def is_small(self) -> bool:
        return self.has(*group("small"))

    @property
    def is_verb(self) -> bool:
        return (self.has(*group("verbs")) and not self.nominal) or self.role in _VERBS


def is_break(between: str) -> bool:
    return not _BREAKS.isdisjoint(between)


def is_real(word: str) -> bool:
    """Whether it sounds like a Greek word, however it is spelled."""
    return bool(usual_class(word))


@lru_cache(maxsize=256)
def words_of(text: str, own: Glossary, leeway: Leeway) -> tuple[CommandWord, ...]:
    return _Cutter(text, own, leeway).cheapest()


class _Cutter:
    def __init__(self, text: str, own: Glossary, leeway: Leeway) -> None:
        self._text = text
        self._glossaries = (own, common_glossary())
        self._share: float = leeway.value
        self._spans = word_spans(text)
        self._written = [spell_digits(text[start:end]).lower() for start, end in self._spans]
        sounds = [sounds_of(word) or "?" for word in self._written]
        self._sounds = "".join(sounds)
        self._edges = [0, *accumulate(map(len, sounds))]
        self._owner = [at for at, word in enumerate(sounds) for _ in word]
        # Only what is no word at all may be cut up or guessed at.
        self._garbled = [
            not self._entries(heard) and (not is_real(word) or self._has_a_pronoun_stuck_on(heard, word))
            for heard, word in zip(sounds, self._written, strict=True)
        ]

    def cheapest(self) -> tuple[CommandWord, ...]:
        best: dict[int, tuple[float, tuple[CommandWord, ...]]] = {0: (0.0, ())}
        for start in range(len(self._sounds)):
            if start in best:
                so_far, words = best[start]
                for end, cost, word in self._readings(start):
                    if end not in best or so_far + cost < best[end][0]:
                        best[end] = (so_far + cost, (*words, word))
        return tuple(_without_crumbs(best[len(self._sounds)][1]))

    def _entries(self, sounds: str) -> list[Entry]:
        return [entry for glossary in self._glossaries for entry in glossary.get(sounds)]

    def _has_a_pronoun_stuck_on(self, sounds: str, word: str) -> bool:
        """«Ξαναπέστο», «ρίξτο»."""
        return usual_class(word) is not WordClass.THING and any(
            any(entry.concept in group("verbs") for entry in self._entries(sounds[:-length]))
            and any(entry.concept == "IT" for entry in self._entries(sounds[-length:]))
            for length in (2, 3)
        )

    def _readings(self, start: int) -> Iterator[tuple[int, float, CommandWord]]:
        first = self._owner[start]
        if start == self._edges[first]:
            end = self._edges[first + 1]
            noise = _NOISE_A_SOUND * (end - start) * self._garbled[first]
            yield end, _OTHER_WORD + noise, CommandWord(*self._spans[first], role=_role(self._written[first]))
        for end in range(start + 1, min(start + _LONGEST_SOUNDS, len(self._sounds)) + 1):
            if found := self._known(start, end):
                yield end, *found

    def _known(self, start: int, end: int) -> tuple[float, CommandWord] | None:
        first, last = self._owner[start], self._owner[end - 1]
        cut_start, cut_end = start != self._edges[first], end != self._edges[last + 1]
        garbled = any(self._garbled[first : last + 1])
        if (cut_start or cut_end) and not (garbled or (cut_start and self._garbled[first - 1])):
            return None
        word = CommandWord(self._spans[first][0], self._spans[last][1])
        spelling = " ".join(self._written[first : last + 1])
        sounds = sounds_of(spelling) if not (cut_start or cut_end) else self._sounds[start:end]
        entries = self._entries(sounds)
        if last > first and not (cut_start or cut_end):
            written = self._text[word.start : word.end]
            phrases = [entry for entry in entries if entry.spelling.count(" ") == last - first]
            # «Ό,τι» is one word, and «γιατί, όχι» is two.
            if phrases and not (is_break(written) and " " in written):
                return _WORD / 2, _meaning(word, phrases)
        if last > first and is_break(self._text[word.start : word.end]) and not garbled:
            return None
        cost = _WORD + _REJOINED * (last - first) + _CUT * (cut_start + cut_end)
        if entries and end - start > (cut_start or cut_end):
            if first == last and not (cut_start or cut_end):
                entries = as_spelled(entries, spelling)
                word = replace(word, nominal=bool(usual_class(spelling) & _NOMINAL))
            return cost, replace(_meaning(word, entries), doubt=_CUT * (cut_start or cut_end))
        if garbled and len(sounds) >= _SHORTEST_GUESS and not (cut_start and cut_end) and last - first < 3:
            doubt, near = min(glossary.nearest(sounds) for glossary in self._glossaries)
            if near and doubt <= self._share * len(near):
                guess = replace(_meaning(word, self._entries(near)), doubt=doubt)
                if len(near) >= (_SHORTEST_SMALL_GUESS if guess.is_small else _SHORTEST_GUESS):
                    return cost + _GUESS + doubt, guess
        return None


def _without_crumbs(words: Sequence[CommandWord]) -> Iterator[CommandWord]:
    for span, same_span in groupby(words, lambda word: (word.start, word.end)):
        pieces = list(same_span)
        crumbled = len(pieces) > _MOST_SMALL_PIECES and all(piece.is_small for piece in pieces)
        yield from [CommandWord(*span)] if crumbled else pieces


def _role(word: str) -> CommandRole:
    usual, forms = usual_class(word), load("intents/words")["verb_forms"]
    if usual is WordClass.VERB:
        if re.search(forms["own"], bare(word)) or not re.search(forms["no_order"], word):
            return CommandRole.ACT
        return CommandRole.STATE if re.search(forms["state"], bare(word)) else CommandRole.REPORT
    if usual in (WordClass.ADVERB, WordClass.ADJECTIVE, WordClass.SMALL):
        return CommandRole.MANNER
    return CommandRole.NOTION if usual is WordClass.NOUN else CommandRole.SUBJECT_MATTER


def _meaning(word: CommandWord, entries: Sequence[Entry]) -> CommandWord:
    valued = [entry for entry in entries if entry.value is not None]
    # «Νίκη» is that player, though it is also a form of the stem of «Νίκος».
    valued = [entry for entry in valued if entry.spelling] or valued
    values = tuple(dict.fromkeys(entry.value for entry in valued if entry.value is not None))
    mended = next((entry.spelling for entry in entries if entry.spelling), entries[0].form)
    return replace(word, concepts=implied(entry.concept for entry in entries), values=values, mended=mended)
