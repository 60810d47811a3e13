"""What a sitting leaves behind. Level, bests and schedule are worked out from this alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from trainer.core.cards import Card


class Exercise(StrEnum):
    TRUNK = "trunk"
    FORWARD = "forward"
    BACKWARD = "backward"
    PILES = "piles"
    THIEF = "thief"
    MONKEY = "monkey"
    LIST = "list"
    """In any order, with or without a method."""
    EXAMPLE = "example"
    """The cards on which a method was shown."""
    KEPT = "kept"
    """The cards that closed the sitting before."""
    OWN = "own"
    CLOSING = "closing"


class Method(StrEnum):
    """The ways to remember, in the order in which they are taught."""

    STORY = "story"
    GROUPS = "groups"
    PICTURES = "pictures"
    WALK = "walk"


class Result(StrEnum):
    RIGHT = "right"
    HELPED = "helped"
    """Right after a cue or a second hearing."""
    MISSED = "missed"
    UNSURE = "unsure"
    """The judge could not tell, so it counts nowhere."""


@dataclass(frozen=True, slots=True)
class Round:
    exercise: Exercise
    size: int
    """How many cards were shown."""
    result: Result
    found: int = 0
    """How many of the cards asked for were recalled at the first answer."""
    doubtful: int = 0
    reheard: bool = False
    method: Method | None = None
    """Of a list that was learnt with one."""
    thing: int | None = None

    @property
    def reach(self) -> int:
        """What it may count as a best."""
        if self.exercise is Exercise.LIST:
            return 0 if self.reheard else self.found
        return self.size if self.result is Result.RIGHT else 0


@dataclass(frozen=True, slots=True)
class Standing:
    """A sitting's result so far."""

    rounds: tuple[Round, ...] = ()
    kept: tuple[Card, ...] = ()
    """To be asked for next time."""
    seconds: float = 0.0
    complete: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    date: int
    """As the laptop's clock had it: the date's ordinal."""
    standing: Standing

    @property
    def rounds(self) -> tuple[Round, ...]:
        return self.standing.rounds


def successes(rounds: Iterable[Round]) -> tuple[int, int]:
    """How many were right with no help, and of how many that the judge could tell."""
    settled = [each.result for each in rounds if each.result is not Result.UNSURE]
    return settled.count(Result.RIGHT), len(settled)
