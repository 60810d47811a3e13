"""A client's record, as reports read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property

from trainer.core.machine import Facts
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.task import Figures
from trainer.drills.trial import SCORED_PARTS, Trial

_VARYING = ("form", "reused", "repeated", "replaced")


@dataclass(frozen=True)
class Run:
    """One drill of one visit."""

    drill: str
    protocol: Facts
    complete: bool
    day: date
    trials: tuple[Trial, ...]

    @cached_property
    def figures(self) -> Figures:
        """Always worked out from the trials, so that a review corrects them."""
        return PROCEDURES[self.drill].score(self.trials, self.protocol, self.complete)

    @property
    def conditions(self) -> Facts:
        """What must be equal for two runs to be compared."""
        return {name: value for name, value in self.protocol.items() if name not in _VARYING}

    @cached_property
    def scored(self) -> tuple[Trial, ...]:
        """Without practice, teaching and the easy trial at the end."""
        return tuple(trial for trial in self.trials if trial.part in SCORED_PARTS)


@dataclass(frozen=True, slots=True)
class Visit:
    id: int
    started_at: datetime
    """In local time."""
    seconds: float
    attended: bool
    runs: tuple[Run, ...]
    ruled_at: Mapping[int, datetime] = field(default_factory=dict)
    """By trial number, when a person last ruled on it."""


@dataclass(frozen=True, slots=True)
class Note:
    id: int
    written_at: datetime
    text: str


@dataclass(frozen=True, slots=True)
class Record:
    code: str
    visits: tuple[Visit, ...]
    """The oldest first, as are the notes."""
    notes: tuple[Note, ...] = ()

    @property
    def runs(self) -> list[Run]:
        return [run for visit in self.visits for run in visit.runs]

    def between(self, since: date | None, until: date | None) -> "Record":
        first, last = since or date.min, until or date.max
        return Record(
            self.code,
            tuple(visit for visit in self.visits if first <= visit.started_at.date() <= last),
            tuple(note for note in self.notes if first <= note.written_at.date() <= last),
        )
