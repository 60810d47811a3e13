"""What reading a word list gives."""

from dataclasses import dataclass
from typing import NamedTuple

from trainer.core.cards import Card
from trainer.core.lexicon import message

_QUOTED_CHARACTERS = 60


class Row(NamedTuple):
    number: int
    """From 1, as an editor or a spreadsheet shows it."""
    cells: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Problem:
    row: int
    kind: str
    text: str
    message: str
    """In Greek, for the person who wrote the list."""
    kept: bool
    """Whether the row's card is in the deck all the same."""


@dataclass(frozen=True, slots=True)
class ListReading:
    cards: tuple[Card, ...]
    problems: tuple[Problem, ...]
    rows: tuple[int, ...]
    """The row of each card."""


def problem(
    row: int, kind: str, text: str, *, kept: bool = True, other: str = "", other_row: int = 0
) -> Problem:
    words = message(f"decks.{kind}", text=shortened(text), other=shortened(other), other_row=other_row)
    return Problem(row, kind, text, words, kept)


def shortened(text: str) -> str:
    return text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "…"
