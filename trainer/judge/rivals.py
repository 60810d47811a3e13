"""The wrong wordings that could lie behind what was heard for a card."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from trainer.core.cards import Card
from trainer.greek.grammar import neighbours
from trainer.greek.sounds import VOWELS, edit_cost, phonemes, placed_sounds, word_spans
from trainer.greek.word_classes import WordClass, usual_class
from trainer.judge.pieces import forms, nearest_form
from trainer.judge.vocabulary import words_near

_SHORTLIST = 8
# How much worse than the right wording a rival may sound. Some word is always about as near.
_WORTH_WEIGHING = {"near": 0.5, "stem": 0.3, "word": -0.5}
_SHORTEST_STEM = 4
_MOST_SOUNDS_MORE = 2

NAMING = WordClass.THING | WordClass.NOUN | WordClass.ADJECTIVE

Kind = Literal["near", "stem", "word"]


@dataclass(frozen=True, slots=True)
class Rival:
    kind: Kind
    """Another card or a near wording by rule, a real word on the card's stem, or any real word."""
    wording: str
    cost: float
    """Of hearing it as what was heard."""


@lru_cache(maxsize=512)
def rivals_for(words: str, card: Card, cards: tuple[Card, ...]) -> tuple[Rival, ...]:
    """The few of each kind that sound about as much like `words` as `card` does."""
    cost, form = nearest_form(words, card)
    near = [*neighbours(card.text), *near_cards(words, card, cards)]
    rivals = [Rival("near", wording, own) for own, wording in _ranked(words, card, near)[:2]]
    for own, wording in _ranked(
        words, card, (*words_near(words, _SHORTLIST), *one_word_changed(words, form))
    )[:2]:
        rivals.append(Rival("stem" if _shares_stem(wording, form) else "word", wording, own))
    return tuple(rival for rival in rivals if rival.cost < cost + _WORTH_WEIGHING[rival.kind])


def near_cards(words: str, card: Card, cards: Iterable[Card]) -> list[str]:
    """The wordings of the few cards, `card` aside, that sound most like `words`."""
    others = list(dict.fromkeys(other for other in cards if other.text != card.text))
    likely = _closest(words, [other.text for other in others], 3)
    return [wording for at in likely for wording in forms(others[at])]


@lru_cache(maxsize=16_384)
def contrast(wording: str, form: str) -> dict[str, float]:
    """Figures of a rival beside the right `form`. Both ears lose sounds far more often than they add them."""
    theirs, own = phonemes(wording), phonemes(form)
    changed = {*wording.lower().split()} - {*form.lower().split()}
    return {
        "+longer": max(min(len(theirs) - len(own), _MOST_SOUNDS_MORE), -_MOST_SOUNDS_MORE) / 2,
        "+other_vowels": re.sub(f"[^{VOWELS}]", "", theirs) != re.sub(f"[^{VOWELS}]", "", own),
        "+names": all(usual_class(word) & NAMING for word in changed),
    }


def _shares_stem(wording: str, form: str) -> bool:
    stem = phonemes(form)[: max(_SHORTEST_STEM, len(phonemes(form)) - 2)]
    return len(stem) >= _SHORTEST_STEM and phonemes(wording).startswith(stem)


def respelled(words: str, wording: str) -> str:
    """`wording` in the spelling of `words` wherever the two sound alike.

    A recogniser's score for a text follows its own taste in spelling as much as the sounds.
    """
    heard, wanted = _spellings(words), _spellings(wording)
    letters = []
    for edit in Levenshtein.opcodes(phonemes(words), phonemes(wording)):
        same = edit.tag == "equal"
        letters += heard[edit.src_start : edit.src_end] if same else wanted[edit.dest_start : edit.dest_end]
    spelling = "".join(letters).replace("ς", "σ").strip()
    spelling = " ".join(word[:-1] + "ς" if word.endswith("σ") else word for word in spelling.split())
    return spelling if phonemes(spelling) == phonemes(wording) else wording


def _spellings(text: str) -> list[str]:
    """The letters of each sound, with any space after them."""
    starts = [index for _, index in placed_sounds(text)]
    return [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=False)]


def one_word_changed(words: str, form: str) -> Iterator[str]:
    spans = word_spans(form)
    if len(spans) < 2:
        return
    heard, wanted = _spellings(words), [index for _, index in placed_sounds(form)]
    said_for = [""] * len(spans)
    for edit in Levenshtein.opcodes(phonemes(words), phonemes(form)):
        for step, letters in enumerate(heard[edit.src_start : edit.src_end]):
            index = wanted[max(min(edit.dest_start + step, edit.dest_end - 1), 0)]
            said_for[sum(first <= index for first, _ in spans) - 1] += letters
    for (start, end), said in zip(spans, said_for, strict=True):
        if len(phonemes(said)) > 2 and phonemes(said) != phonemes(form[start:end]):
            yield from (form[:start] + other + form[end:] for other in words_near(said, _SHORTLIST))


def _closest(words: str, wordings: list[str], count: int) -> list[int]:
    sounds = [phonemes(wording) for wording in wordings]
    return [at for _, _, at in process.extract(phonemes(words), sounds, scorer=fuzz.ratio, limit=count)]


def _ranked(words: str, card: Card, wordings: Iterable[str]) -> list[tuple[float, str]]:
    right = {phonemes(form).removesuffix("n") for form in forms(card)}
    by_sound = {phonemes(wording): wording for wording in wordings}
    wrong = [wording for sounds, wording in by_sound.items() if sounds.removesuffix("n") not in right]
    likely = (wrong[at] for at in _closest(words, wrong, _SHORTLIST))
    return sorted((edit_cost(phonemes(words), phonemes(wording)), wording) for wording in likely)
