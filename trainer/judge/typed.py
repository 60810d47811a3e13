"""Judging typed text. It is held to the exact sounds: a spelling slip passes, another word does not."""

import unicodedata
from dataclasses import replace

from trainer.core.errors import BaouloError
from trainer.core.hearing import Answer, Expectation
from trainer.core.verdict import AnswerKey, Outcome, Verdict
from trainer.greek.numbers import spell_digits
from trainer.greek.phrases import split_words
from trainer.greek.sounds import phonemes, stressed_vowel, without_stress
from trainer.judge.paraphrases import typed_command
from trainer.judge.pieces import forms
from trainer.judge.places import Place, find_places
from trainer.judge.reading import Reading, read
from trainer.judge.rulings import verdict_from, with_other_attempt
from trainer.judge.showing import no_answer
from trainer.judge.splitting import sounds_by_word
from trainer.judge.vocabulary import is_word

MAX_TEXT = 10_000


def judge_text(text: str, key: AnswerKey) -> Verdict:
    return _judge(read(_tidy(text), key, typed=True), key)


def understand(text: str, expectation: Expectation) -> Answer:
    """One typed line, as a phrase, a recital, or a recital that ends with a phrase."""
    shown = text.strip()
    if len(shown) > MAX_TEXT:
        return Answer()
    line, key = _tidy(shown), expectation.key
    reading = read(line, key, typed=True) if key else None
    found = typed_command(line, expectation, reading)
    if key is None or reading is None:
        return found.answer(shown) if found else Answer(shown)
    if found is None:
        return Answer(shown, verdict=_if_answered(reading, key))
    key = replace(key, partial=key.partial or found.phrase in expectation.cutting)
    reading = read(line[: found.recital_end], key, typed=True)
    return found.answer(shown, _if_answered(reading, key))


def _tidy(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise BaouloError("judge.too_much_text", count=len(text), limit=MAX_TEXT)
    return spell_digits(unicodedata.normalize("NFC", text))[: 4 * MAX_TEXT]


def _if_answered(reading: Reading, key: AnswerKey) -> Verdict | None:
    verdict = _judge(reading, key)
    return verdict if verdict.heard else None


def _judge(reading: Reading, key: AnswerKey) -> Verdict:
    places = find_places(reading, key)
    tried = any(place.card and place.things and not place.matched for place in places)
    # A lone word that is in no dictionary may be a slip for the card, but not in the middle of talk.
    tried &= not any(word.is_verb for word in reading.outside([(place.start, place.end) for place in places]))
    if reading.text.strip() and not (reading.is_attempt(key) or tried):
        return no_answer(reading, key, _nowhere)
    rulings = [(place, _rule(place, reading)) for place in places]
    verdict = verdict_from(reading, rulings, key, slack=0, locate=_nowhere)
    other = reading.as_other()
    return with_other_attempt(verdict, _judge(other, key), key) if other else verdict


def _nowhere(_start: int, _end: int) -> None:
    return None


def _rule(place: Place, reading: Reading) -> Outcome:
    if place.card is None and all(thing.doubtful for thing in place.things):
        return Outcome.UNSURE
    words = reading.text[place.start : place.end]
    # Two cards can sound alike, so the sounds decide and not the card that the split chose.
    right = place.card is not None and any(_says(words, form) for form in forms(place.card))
    return Outcome.CORRECT if right else Outcome.WRONG


def _says(words: str, form: str) -> bool:
    if sounds_by_word(words) not in (sounds_by_word(form), sounds_by_word(without_stress(form))):
        return False
    return not any(map(_is_stress_twin, split_words(words), split_words(form)))


def _is_stress_twin(typed: str, wanted: str) -> bool:
    """«Γερός» for «γέρος» is another word; «ξυστρά» for «ξύστρα» is only a slip."""
    stresses = {stressed_vowel(typed), stressed_vowel(wanted)}
    return (
        None not in stresses and len(stresses) == 2 and phonemes(typed) == phonemes(wanted) and is_word(typed)
    )
