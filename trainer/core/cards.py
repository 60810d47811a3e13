"""The faces a card can have."""

import re
from dataclasses import dataclass
from enum import StrEnum

MAX_RECITAL_CARDS = 100
"""More than a whole pack, so that no trunk is too long to judge."""

PHOTOGRAPH = re.compile("photo:([0-9a-f]{32})")
"""A card's picture when it is a stored photograph, with that photograph's id."""


@dataclass(frozen=True, slots=True)
class Card:
    """An object card. Only `text` is required; grammar left empty is derived from it."""

    text: str
    article: str = ""
    """As said after «έχει»: «έναν», «μία», «ένα»."""
    accusative: str = ""
    """The wording as said after «έχει», without the article."""
    category: str = ""
    picture: str = ""
    """An emoji, or a `PHOTOGRAPH`."""
    cue: str = ""
    accepted: tuple[str, ...] = ()
    """Other wordings or pronunciations that count as this card."""


@dataclass(frozen=True, slots=True)
class Blank:
    """A free-choice card: the player names an object of this many words."""

    words: int


class Character(StrEnum):
    GIANNIS = "giannis"
    LENA = "lena"
    THIEF = "thief"
    MONKEY = "monkey"
    LEFTERAKIS = "lefterakis"
    VASOULA = "vasoula"


@dataclass(frozen=True, slots=True)
class Special:
    character: Character
    amount: int = 0
    """How many objects Λένα adds or the thief takes."""


Face = Card | Blank | Special
