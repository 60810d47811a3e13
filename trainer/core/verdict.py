"""What a recital is checked against, and what the check finds."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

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


class Rules(StrEnum):
    """What going back costs. Talk costs nothing under any of them."""

    EXACT = "exact"
    """Each card once, at the first attempt."""
    GAME = "game"
    """The first attempt counts, and may be gone over again."""
    GENTLE = "gentle"
    """The last attempt counts."""


class TakeFault(StrEnum):
    """Why a recording of a word cannot be learnt from."""

    SILENT = "silent"
    CLIPPED = "clipped"
    OVERLONG = "overlong"


Span = tuple[float, float]
"""From and to, in seconds since the recording or the listening began."""


@dataclass(frozen=True, slots=True)
class Mark:
    """The finding for one expected card, or for one extra thing said."""

    position: int | None
    """The expected card's place, from 0; None for an extra."""
    expected: str | None
    heard: str | None
    outcome: Outcome
    mistake: Mistake | None = None
    span: Span | None = field(default=None, compare=False)
    """None if it was typed, or not said."""


@dataclass(frozen=True, slots=True)
class Talk:
    """Words that offered nothing as being in the trunk, and so did not count."""

    text: str
    before: int = 0
    """How many of the verdict's marks come before it."""
    span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome
    marks: tuple[Mark, ...] = ()
    heard: tuple[str, ...] = ()
    """What was said, in order: a card's own text where one was recognised."""
    talk: tuple[Talk, ...] = field(default=(), compare=False)
    first_attempt: "Verdict | None" = field(default=None, compare=False)
    """Set when the player corrected themselves and the correction counted."""
    corrected: "Verdict | None" = field(default=None, compare=False)
    """Set when the player corrected themselves and the first attempt counted."""
    judged_by: str = field(default="", compare=False)
    """The models that heard it. Empty if it was not spoken."""
    own_voice: bool = field(default=False, compare=False)
    """Whether it was judged against the speaker's own takes."""
    take_fault: TakeFault | None = field(default=None, compare=False)
    alike: tuple[str, ...] = field(default=(), compare=False)
    """With `take_fault`, only of a word that is being learnt: the others that the speaker says like it."""


class Decision(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    VOID = "void"
    """A drill's trial that is not to count."""


@dataclass(frozen=True, slots=True)
class Ruling:
    """A person's word on an answer. It stands beside the judge's verdict, which is never changed."""

    decision: Decision | None = None
    """None while items are still being ticked, and once a ruling has been taken back."""
    ticks: tuple[int, ...] | None = None
    """The items that were credited one by one."""
    at: str | None = field(default=None, compare=False)
    """When it was stored. The first release kept no such time."""
    error: str | None = None
    """In picture naming, the class that the person gave the error."""

    @property
    def outcome(self) -> Outcome:
        return Outcome.CORRECT if self.decision is Decision.RIGHT else Outcome.WRONG


@dataclass(frozen=True, slots=True)
class Review:
    """A verdict as it was made known. From then on it can be replayed and overruled."""

    recital: int
    """The revision of its move."""
    seat: int
    verdict: Verdict
    """The judge's. Marks, talk and the other attempt are left out while the cards are secret."""
    outcome: Outcome
    """The one that counts."""
    ruled: bool = False
    """Whether a person decided it."""
    correction: Literal["", "counted", "late"] = ""
    """What became of a self-correction. It names no card."""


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
    rules: Rules = Rules.EXACT
    one_sentence: bool = False
    """Whether its cards are the phrases of a sentence, so that a word run in between them is no talk."""
    in_a_sentence: bool = False
    """Whether its one card is the answer to a question: said and not denied, whatever is said around it."""
    enrolling: bool = False
    """Whether its one card was just said to the speaker, so that whatever they say is a take of it."""
