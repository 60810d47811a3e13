"""What a recital is checked against, and what the check finds."""

from dataclasses import dataclass
from enum import StrEnum

from trainer.core.cards import Card


class Outcome(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    UNSURE = "unsure"


class Mistake(StrEnum):
    OMISSION = "omission"
    ORDER = "order"
    REPLACEMENT = "replacement"
    """Something else stood in the card's place."""
    INTRUSION = "intrusion"
    """Something was added."""
    REPETITION = "repetition"
    WORDING = "wording"
    """Nearly the card: a plural, a diminutive, another number, a word added or lost."""


@dataclass(frozen=True, slots=True)
class Mark:
    """The finding for one expected card, or for one extra thing said."""

    position: int | None
    """The expected card's place, from 0; None for an extra."""
    expected: str | None
    heard: str | None
    outcome: Outcome
    mistake: Mistake | None = None


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome
    marks: tuple[Mark, ...] = ()
    heard: tuple[str, ...] = ()
    """What was said, in order: a card's own text where one was recognised."""
    judge_outcome: Outcome | None = None
    """What the judge had found, when a person decided instead."""

    @property
    def by_person(self) -> bool:
        return self.judge_outcome is not None


@dataclass(frozen=True, slots=True)
class AnswerKey:
    """The right answer. Only the judge sees it; a recogniser is never prompted with it."""

    cards: tuple[Card, ...]
    deck: tuple[Card, ...] = ()
    """Other cards that a player might say instead. Need not hold `cards`."""
    any_order: bool = False
    labels: tuple[tuple[str, ...], ...] = ()
    """For each card, the spoken names of its pile. Naming piles frees the order."""
    lenient: bool = False
    """Whether a `Mistake.WORDING` passes."""
    partial: bool = False
    """Whether the recital was interrupted, so that cards not yet reached are no mistake."""
