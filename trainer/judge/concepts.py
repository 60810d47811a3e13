"""The words of commands, looked up by sound: the lexicon's, and the names and cards of the moment."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from trainer.core.lexicon import load
from trainer.greek.letters import bare
from trainer.greek.names import accusative, genitive, vocative
from trainer.greek.numbers import cardinal, ordinal
from trainer.greek.sounds import edit_cost, phonemes, without_stress, word_spans

_HIGHEST_PLACE = 60
_SHORTLIST = 6
_SHORTEST_STEM = 3
_ENDING = re.compile("(ος|ας|ης|ες|οι|ια|ου|[αεηιοω])$")
_PLACES = ("NUMBER", "ORDINAL", "FIRST", "LAST", "PENULTIMATE", "MIDDLE", "ENDS", "TOP", "BOTTOM")
_RELATIONS = ("BEFORE", "AFTER", "BETWEEN", "NEXT", "PREVIOUS")


@dataclass(frozen=True, slots=True)
class Entry:
    concept: str
    spelling: str = ""
    """Empty for a form made from a stem."""
    value: int | str | None = None
    """A number, a player's name or a card."""
    form: str = ""
    """How it may be written, if it has no spelling."""


@cache
def group(name: str) -> frozenset[str]:
    """The concepts of `small`, `verbs` or `others`."""
    return frozenset(load("intents/words")[name])


def implied(concepts: Iterable[str]) -> frozenset[str]:
    found = frozenset(concepts)
    return found if found.isdisjoint((*_PLACES, *_RELATIONS)) else found | {"PLACE"}


def sounds_of(text: str) -> str:
    """A drawn-out «μπαααμ» sounds as «μπαμ» does."""
    return _squeezed(phonemes(text))


def spelled(text: str) -> str:
    return " ".join(text[start:end] for start, end in word_spans(text)).lower()


def _squeezed(sounds: str) -> str:
    return re.sub(r"(.)\1+", r"\1", sounds)


class Glossary:
    def __init__(self, entries: Iterable[tuple[str, Entry]]) -> None:
        self._by_sound: dict[str, list[Entry]] = {}
        for sounds, entry in entries:
            self._by_sound.setdefault(sounds, []).append(entry)
        self._sounds = list(self._by_sound)
        self.nearest = lru_cache(maxsize=4096)(self._nearest)

    def get(self, sounds: str) -> list[Entry]:
        return self._by_sound.get(sounds, [])

    def _nearest(self, sounds: str) -> tuple[float, str]:
        """What it costs to hear these sounds as the nearest entry's, and that entry's sounds."""
        near = process.extract(
            sounds, self._sounds, scorer=Levenshtein.distance, limit=_SHORTLIST, score_cutoff=len(sounds) // 3
        )
        return min(((edit_cost(sounds, other), other) for other, _, _ in near), default=(len(sounds), ""))


def as_spelled(entries: list[Entry], spelling: str) -> list[Entry]:
    """Of entries that sound alike, as «τι» and «τη» do, those that the spelling points to."""
    for fold in (str, bare):
        if any(fold(entry.spelling) == fold(spelling) for entry in entries):
            return [entry for entry in entries if fold(entry.spelling) in ("", fold(spelling))]
    return entries


@cache
def common_glossary() -> Glossary:
    words = load("intents/words")
    listed = (
        found
        for name in ("small", "verbs", "others")
        for concept, listing in words[name].items()
        for found in _listed(listing, concept)
    )
    return Glossary([*listed, *_numbers()])


@lru_cache(maxsize=64)
def glossary_of(players: tuple[str, ...], cards: tuple[str, ...]) -> Glossary:
    entries: list[tuple[str, Entry]] = []
    for name in players:
        for form in {name, vocative(name), accusative(name), genitive(name)}:
            entries += _whole(form, "NAME", name)
        entries += _inflected(name, "NAME", name)
    for card in cards:
        if listing := load("intents/words")["cards"].get(card):
            entries += _listed(listing, "CARD", card)
        else:
            entries += [*_whole(card, "CARD", card), *_inflected(card, "CARD", card)]
    return Glossary(entries)


def _listed(listing: str, concept: str, value: str | None = None) -> Iterator[tuple[str, Entry]]:
    for item in re.split(r",\s+", listing.strip()):
        if item[-1] in "-~":
            stem, entry = item[:-1], Entry(concept, "", value)
            yield from _stemmed(stem, "verb" if item[-1] == "-" else "noun", entry)
            if item[-1] == "-" and phonemes(stem)[-1] != "s":
                yield from _stemmed(stem, "present", entry)
        else:
            yield from _whole(item, concept, value)


def _whole(text: str, concept: str, value: int | str | None) -> Iterator[tuple[str, Entry]]:
    for sounds in {sounds_of(text), sounds_of(without_stress(text))}:
        yield sounds, Entry(concept, spelled(text), value)


def _stemmed(stem: str, endings: str, entry: Entry) -> Iterator[tuple[str, Entry]]:
    # The vowel decides how a last «ευ» sounds.
    sounds = phonemes(stem + "α")[:-1]
    for heard, ending in _endings(endings).items():
        yield _squeezed(sounds + heard), Entry(entry.concept, "", entry.value, stem + ending)


@cache
def _endings(kind: str) -> dict[str, str]:
    return {phonemes(ending): ending for ending in load("intents/words")["endings"][kind].split()}


def _inflected(text: str, concept: str, value: str) -> Iterator[tuple[str, Entry]]:
    """Each word of a name or a card, in any case and as a diminutive."""
    for word in spelled(text).split():
        stem = _ENDING.sub("", bare(word))
        if len(stem) >= _SHORTEST_STEM:
            yield sounds_of(word), Entry(concept, "", value, word)
            for endings in ("noun", "diminutive"):
                yield from _stemmed(word[: len(stem)], endings, Entry(concept, "", value))


def _numbers() -> Iterator[tuple[str, Entry]]:
    for n in (*range(1, 20), *range(20, _HIGHEST_PLACE + 1, 10)):
        for form in {cardinal(n, "n"), cardinal(n, "f")}:
            yield from _whole(form, "NUMBER", n)
        if " " not in (form := ordinal(n, "m")):
            yield from _stemmed(form[:-2], "noun", Entry("ORDINAL", "", n))
