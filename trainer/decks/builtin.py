"""The cards that come with the program."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from trainer.core.cards import Blank, Card, Character, Special
from trainer.core.lexicon import load


@dataclass(frozen=True, slots=True)
class ThemedList:
    title: str
    cards: tuple[Card, ...]


@cache
def builtin_deck() -> tuple[Card, ...]:
    """The worded object cards."""
    return tuple(Card(**card) for card in load("decks/builtin")["cards"])


def pack_extras() -> tuple[Blank | Special, ...]:
    """The free-choice cards and the specials, in the rulebook's counts."""
    pack = load("decks/builtin")
    blanks = [Blank(kind["words"]) for kind in pack["blanks"] for _ in range(kind["count"])]
    specials = [
        Special(Character(kind["character"]), kind["amount"])
        for kind in pack["specials"]
        for _ in range(kind["count"])
    ]
    return (*blanks, *specials)


@cache
def themed_lists() -> Mapping[str, ThemedList]:
    """By an id that never changes, such as `animals`."""
    return {
        name: ThemedList(theme["title"], tuple(Card(**card) for card in theme["cards"]))
        for name, theme in load("decks/themes").items()
    }
