"""The wrong wordings that could lie behind what was heard for a card."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey
from trainer.greek.grammar import neighbours
from trainer.greek.sounds import edit_cost, phonemes, placed_sounds, word_spans
from trainer.judge.pieces import forms
from trainer.judge.vocabulary import words_near

_SHORTLIST = 8
_WORTH_WEIGHING = 1.0
_SHORTEST_STEM = 4

Kind = Literal["deck", "grammar", "stem", "word"]


@dataclass(frozen=True, slots=True)
class Rival:
    kind: Kind
    """Another card, a near wording by rule, a real word on the card's stem, or any real word."""
    wording: str
    cost: float
    """Of hearing it as what was heard."""


def rivals_for(words: str, card: Card, form: str, cost: float, key: AnswerKey) -> tuple[Rival, ...]:
    """The few of each kind that sound about as much like `words` as the right `form` does."""
    others = list(dict.fromkeys(other for other in (*key.cards, *key.deck) if other.text != card.text))
    likely = _closest(words, [other.text for other in others], 3)
    sources: tuple[tuple[Kind, Iterable[str], int], ...] = (
        ("deck", (wording for at in likely for wording in forms(others[at])), 2),
        ("grammar", neighbours(card.text), 2),
        ("word", (*words_near(words, _SHORTLIST), *_one_word_changed(words, form)), 3),
    )
    return tuple(
        Rival("stem" if kind == "word" and _shares_stem(wording, form) else kind, wording, rival_cost)
        for kind, wordings, count in sources
        for rival_cost, wording in _ranked(words, card, wordings)[:count]
        if rival_cost < cost + _WORTH_WEIGHING
    )


def _shares_stem(wording: str, form: str) -> bool:
    stem = phonemes(form)[: max(_SHORTEST_STEM, len(phonemes(form)) - 2)]
    return len(stem) >= _SHORTEST_STEM and phonemes(wording).startswith(stem)


def respelled(words: str, wording: str) -> str:
    """`wording` in the spelling of `words` wherever the two sound alike.

    A recogniser's score for a text follows its own taste in spelling as much as the sounds.
    """
    heard, wanted = _spellings(words), _spellings(wording)
    letters = []
    for kind, start, end, wanted_start, wanted_end in Levenshtein.opcodes(phonemes(words), phonemes(wording)):
        letters += heard[start:end] if kind == "equal" else wanted[wanted_start:wanted_end]
    spelling = "".join(letters).replace("ς", "σ").strip()
    spelling = " ".join(word[:-1] + "ς" if word.endswith("σ") else word for word in spelling.split())
    return spelling if phonemes(spelling) == phonemes(wording) else wording


def _spellings(text: str) -> list[str]:
    """The letters of each sound, with any space after them."""
    starts = [index for _, index in placed_sounds(text)]
    return [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=False)]


def _one_word_changed(words: str, form: str) -> Iterator[str]:
    spans = word_spans(form)
    if len(spans) < 2:
        return
    heard, wanted = _spellings(words), [index for _, index in placed_sounds(form)]
    said_for = [""] * len(spans)
    for _, start, end, wanted_start, wanted_end in Levenshtein.opcodes(phonemes(words), phonemes(form)):
        for step, letters in enumerate(heard[start:end]):
            index = wanted[max(min(wanted_start + step, wanted_end - 1), 0)]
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
