"""What the coach knows as a sitting begins. It travels in `Setup.options`, so that it replays alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from trainer.coach.days import ClockFault
from trainer.coach.levels import Levels
from trainer.coach.log import Exercise, Method, Round
from trainer.coach.methods import Comparison
from trainer.coach.things import Thing
from trainer.core.cards import Card


@dataclass(frozen=True, slots=True)
class Lesson:
    method: Method
    earlier: int = 0
    """How often it has been practised."""
    comparison: Comparison = field(default_factory=Comparison)
    places: tuple[str, ...] = ()
    """The stops of the walk through the home."""
    next_new: Method | None = None


@dataclass(frozen=True, slots=True)
class Briefing:
    exercises: tuple[Exercise, ...]
    levels: Levels
    ease: float
    """Cards taken off every size, for today only."""
    to_keep: tuple[Card, ...]
    lesson: Lesson | None = None
    days_since: int | None = None
    """None the first time."""
    days: int = 1
    """On how many the person will have trained."""
    highest_level: int = 0
    bests: Mapping[Exercise, int] = field(default_factory=dict)
    solo_best: int = 0
    highlight: Round | None = None
    """Of the last sitting."""
    kept: tuple[Card, ...] = ()
    kept_days_ago: int = 0
    due: tuple[Thing, ...] = ()
    new: tuple[Thing, ...] = ()
    clock: ClockFault | None = None
