"""Telling a card that runs into the wrong words from one that only comes up in talk."""

from functools import lru_cache

from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey
from trainer.greek.phrases import split_words
from trainer.greek.word_classes import WordClass, classes_of, usual_class
from trainer.judge.reading import Reading
from trainer.judge.words import Role

_NOUNS = WordClass.THING | WordClass.NOUN | WordClass.NAME
_THINKING_ALOUD = (
    Role.ASKING | Role.NEGATING | Role.NO | Role.KNOWING | Role.STALLING | Role.WANTING | Role.HOLDING
    | Role.LISTING | Role.AFTER | Role.BEFORE | Role.ABOUT_THE_GAME | Role.COMPANY | Role.KINDS
    | Role.LIKENING | Role.EXCLAIMED | Role.MENDING
)  # fmt: skip


def is_said_in_one_breath(reading: Reading, key: AnswerKey) -> bool:
    """Whether half the cards are there, and the words that run into them may stand for the others.

    A card with other words in its clause reads as named in passing, but so does «κόκκινη κλωστή»
    where «κόκκινη» and «κορδέλα» are due.
    """
    said = [thing for thing in reading.plain_cards if thing.card in key.cards]
    if key.any_order or len(key.cards) < 2 or 2 * len(said) < len(key.cards):
        return False
    if any(word.has(_THINKING_ALOUD) or word.asks for word in reading.talk):
        return False
    # A verb shows talk only where the cards have none.
    return not any(word.is_verb for word in reading.talk) or not all(map(_names_a_thing, key.cards))


@lru_cache(maxsize=1024)
def _names_a_thing(card: Card) -> bool:
    for word in split_words(card.text.lower()):
        if classes_of(word) & _NOUNS or not classes_of(word):
            return True
        if usual_class(word) is WordClass.VERB:
            break
    return False
