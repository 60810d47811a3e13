"""The pool of nouns that measures draw on, and the sets that `scripts/list_forms.py` made of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache

from trainer.core.cards import Card
from trainer.core.lexicon import load

SPAN_SYLLABLES = (2, 3, 4)


@dataclass(frozen=True, slots=True)
class PoolWord:
    card: Card
    syllables: int
    zipf: float
    """Frequency: 3 is once in a million words, and each step up is ten times as often."""
    names: tuple[str, ...] = ()
    """Other right names for its picture. They are no right answer when the word is to be remembered."""


@dataclass(frozen=True, slots=True)
class ListForm:
    """Fifteen words in the order given, each with its foil. The first ten are the shorter form."""

    name: str
    targets: tuple[Card, ...]
    foils: tuple[Card, ...]


def pool_name() -> str:
    """Results are comparable only under the same name."""
    name: str = load("decks/pool_sets")["name"]
    return name


@cache
def pool_words() -> tuple[PoolWord, ...]:
    return tuple(
        PoolWord(
            Card(
                row["text"],
                row["article"],
                row["accusative"],
                category,
                row.get("picture", ""),
                row.get("cue", ""),
            ),
            row["syllables"],
            row["zipf"],
            tuple(row.get("names", ())),
        )
        for category, rows in load("decks/pool").items()
        for row in rows
    )


@cache
def list_forms() -> tuple[ListForm, ...]:
    return tuple(
        ListForm(form["name"], _cards(form["targets"]), _cards(form["foils"]))
        for form in load("decks/pool_sets")["forms"]
    )


@cache
def free_words() -> tuple[PoolWord, ...]:
    """Those in no form, which can be practised without spoiling one."""
    taken = {card.text for form in list_forms() for card in (*form.targets, *form.foils)}
    return tuple(word for word in pool_words() if word.card.text not in taken)


@cache
def span_cards(syllables: int, *, pictured: bool = False) -> tuple[Card, ...]:
    """Free words of one of the `SPAN_SYLLABLES`, no two of which sound alike or could name one picture."""
    cards = _cards(load("decks/pool_sets")["spans"][str(syllables)])
    return tuple(card for card in cards if card.picture or not pictured)


@cache
def naming_cards() -> tuple[Card, ...]:
    """The free words that have a picture, each accepting the picture's other names."""
    return tuple(replace(word.card, accepted=word.names) for word in free_words() if word.card.picture)


def syllables_of(text: str) -> int | None:
    """None for a word that is not in the pool."""
    word = _by_text().get(text.capitalize())
    return word.syllables if word else None


@cache
def _by_text() -> Mapping[str, PoolWord]:
    return {word.card.text: word for word in pool_words()}


def _cards(texts: Iterable[str]) -> tuple[Card, ...]:
    return tuple(_by_text()[text].card for text in texts)
