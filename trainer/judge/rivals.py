"""The wrong wordings that could lie behind what was heard for a card."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey
from trainer.greek.grammar import neighbours
from trainer.greek.sounds import edit_cost, phonemes, placed_sounds, word_spans
from trainer.judge.pieces import forms
from trainer.judge.vocabulary import words_near

_SHORTLIST = 8


@dataclass(frozen=True, slots=True, order=True)
class Rival:
    cost: float
    """Of hearing it as what was heard."""
    wording: str


def deck_rivals(words: str, card: Card | None, key: AnswerKey) -> list[Rival]:
    others = list(dict.fromkeys(other for other in (*key.cards, *key.deck) if other != card))
    likely = _closest(words, [other.text for other in others], 3)
    return _ranked(words, card, (form for at in likely for form in forms(others[at])))


def grammar_rivals(words: str, card: Card) -> list[Rival]:
    return _ranked(words, card, neighbours(card.text))


def vocabulary_rivals(words: str, card: Card | None, form: str) -> list[Rival]:
    """Real words in place of the whole wording, or of one of its words."""
    return _ranked(words, card, (*words_near(words, _SHORTLIST), *_one_word_changed(words, form)))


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


def _ranked(words: str, card: Card | None, wordings: Iterable[str]) -> list[Rival]:
    right = {phonemes(form).removesuffix("n") for form in forms(card)} if card else set()
    wrong = list(
        {phonemes(each): each for each in wordings if phonemes(each).removesuffix("n") not in right}.values()
    )
    likely = (wrong[at] for at in _closest(words, wrong, _SHORTLIST))
    return sorted(Rival(edit_cost(phonemes(words), phonemes(wording)), wording) for wording in likely)
