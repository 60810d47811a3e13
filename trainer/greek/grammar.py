"""How a card is said after «Το Μπαούλο του κυρ Γιάννη έχει…», derived from its bare wording."""

from functools import lru_cache

from trainer.core.cards import Card
from trainer.core.lexicon import load
from trainer.greek.letters import bare
from trainer.greek.neighbours import neighbours
from trainer.greek.numbers import spell_digits
from trainer.greek.phrases import ARTICLES, Phrase, article_in_accusative, in_accusative, parse, split_words
from trainer.greek.syllables import first_sound, first_syllable

__all__ = [
    "ARTICLES",
    "accepted_forms",
    "accusative",
    "first_sound",
    "first_syllable",
    "narrated",
    "neighbours",
    "spoken",
]


def spoken(card: Card) -> str:
    """With its article, where it takes one: «έναν χάρακα», «τρία καλαμάκια»."""
    phrase = _phrase(card.text, card.article)
    if phrase is None:
        return card.text
    if phrase.sentence and not card.accusative:
        return _in_mid_sentence(spell_digits(card.text).rstrip("."))
    article = (
        article_in_accusative(phrase) if phrase.article else card.article or article_in_accusative(phrase)
    )
    return f"{article} {accusative(card)}".lstrip()


def narrated(card: Card) -> str:
    """As `spoken`, with the article of everyday speech: «μια ξύστρα»."""
    first, space, rest = spoken(card).partition(" ")
    everyday: dict[str, str] = load("greek/words")["narrated_articles"]
    return everyday.get(first, first) + space + rest if rest else first


def accusative(card: Card) -> str:
    """Without the article: «κόκκινο σκούφο»."""
    phrase = _phrase(card.text, card.article)
    if card.accusative or phrase is None:
        return card.accusative or card.text
    return _in_mid_sentence(" ".join(in_accusative(phrase)))


@lru_cache(maxsize=8192)
def accepted_forms(card: Card) -> tuple[str, ...]:
    """Every right way to say the card, without a leading article; the printed form comes first."""
    forms: list[str] = []
    for wording, article in ((card.text, card.article), *((other, "") for other in card.accepted)):
        phrase = _phrase(wording, article)
        if phrase is None:
            continue
        forms.append(" ".join(phrase.words))
        if wording is card.text:
            forms.append(accusative(card))
        for flip_doubts in (False, True):
            forms.append(_in_mid_sentence(" ".join(in_accusative(phrase, flip_doubts=flip_doubts))))
    distinct: dict[str, str] = {}
    for form in forms:
        distinct.setdefault(bare(form), form)
    return tuple(distinct.values()) or (card.text,)


@lru_cache(maxsize=8192)
def _phrase(text: str, article: str) -> Phrase | None:
    words = split_words(spell_digits(text))
    return parse(words, article) if words else None


def _in_mid_sentence(text: str) -> str:
    """Drops the capital that a card starts with."""
    if text.isupper():
        return text.lower()
    first, space, rest = text.partition(" ")
    return first.lower() + space + rest
