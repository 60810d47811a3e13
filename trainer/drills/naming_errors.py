"""A first guess at the class of a naming error. The therapist has the last word."""

from collections.abc import Sequence
from functools import cache

from rapidfuzz.distance import Indel

from trainer.core.cards import Card
from trainer.core.verdict import Mistake, Verdict
from trainer.decks.pool import pool_words
from trainer.drills.trial import ErrorClass
from trainer.greek.sounds import phonemes
from trainer.greek.word_classes import classes_of

_SOUNDS_SHARED = 0.6
"""Of the two words' sounds, in order. Greek endings alone often give half."""


def naming_error(card: Card, verdict: Verdict, others: Sequence[Card], earlier: Sequence[str]) -> ErrorClass:
    """`others` are the set's pictures; `earlier`, what has been asked or said before in it."""
    if any(mark.mistake is Mistake.WORDING for mark in verdict.marks):
        return ErrorClass.WORDING
    target = phonemes(card.text)
    offered = [text for text in verdict.heard if phonemes(text) != target]
    if not offered:
        # The judge takes a lone word that it does not know for talk.
        offered = [talk.text for talk in verdict.talk if not classes_of(talk.text) and " " not in talk.text]
    if not offered:
        return ErrorClass.DESCRIPTION if verdict.talk else ErrorClass.NO_RESPONSE
    said = phonemes(offered[0])
    categories = _pool_categories() | {phonemes(other.text): other.category for other in others}
    related = bool(card.category) and categories.get(said) == card.category
    if Indel.normalized_similarity(said, target) >= _SOUNDS_SHARED:
        return ErrorClass.MIXED if related else ErrorClass.PHONOLOGICAL
    if related:
        return ErrorClass.SEMANTIC
    if said in map(phonemes, earlier):
        return ErrorClass.PERSEVERATION
    if " " in offered[0] and said not in categories:
        return ErrorClass.DESCRIPTION
    return ErrorClass.UNRELATED if said in categories or classes_of(offered[0]) else ErrorClass.NONWORD


@cache
def _pool_categories() -> dict[str, str]:
    return {phonemes(word.card.text): word.card.category for word in pool_words()}
