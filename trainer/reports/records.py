"""A client's record, as reports read it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property

from trainer.core.machine import Facts
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.task import Figures
from trainer.drills.trial import SCORED_PARTS, Result, Trial

_VARYING = ("form", "reused", "repeated", "replaced")


@dataclass(frozen=True)
class Run:
    """One drill of one visit."""

    drill: str
    protocol: Facts
    complete: bool
    day: date
    trials: tuple[Trial, ...]
    visit: int = 0
    """Its visit's number."""

    @cached_property
    def figures(self) -> Figures:
        """Always worked out from the trials, so that a review corrects them."""
        return PROCEDURES[self.drill].score(self.trials, self.protocol, self.complete)

    def value(self, figure: str) -> float | None:
        """`unaided` is the percentage of trials that were right with no cue."""
        if figure == "unaided":
            right, trials = self.value("trials_right"), self.value("trials")
            return 100 * right / trials if trials and right is not None else None
        value = self.figures.get(figure)
        return value if isinstance(value, int | float) else None

    @property
    def repeats_words(self) -> bool:
        return bool(self.protocol.get("reused") or self.protocol.get("repeated"))

    @cached_property
    def conditions(self) -> Facts:
        """What must be equal for two runs to be compared."""
        # Only the first release kept no pauses, and it judged a corrected answer otherwise.
        rules = 1 if any(trial.paused_s is None for trial in self.trials) else 2
        return {"rules": rules} | {
            name: value for name, value in self.protocol.items() if name not in _VARYING
        }

    @cached_property
    def results(self) -> Counter[Result]:
        return Counter(trial.result for trial in self.scored)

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
    number: int = 0
    """Its place among the client's visits, from 1."""


def numbered(visits: Iterable[Visit]) -> tuple[Visit, ...]:
    """From all of a client's visits, in order."""
    return tuple(
        replace(visit, number=number, runs=tuple(replace(run, visit=number) for run in visit.runs))
        for number, visit in enumerate(visits, 1)
    )


@dataclass(frozen=True, slots=True)
class Note:
    id: int
    written_at: datetime
    text: str


@dataclass(frozen=True, slots=True)
class Goal:
    """A figure of one drill, to be reached in so many visits running."""

    drill: str
    figure: str
    at_least: float
    visits: int = 1
    question: str = ""
    """For spaced retrieval, the one question meant; empty for any."""


@dataclass(frozen=True, slots=True)
class SetGoal:
    id: int
    set_at: datetime
    goal: Goal


@dataclass(frozen=True, slots=True)
class Record:
    code: str
    visits: tuple[Visit, ...]
    """The oldest first, as are the notes."""
    notes: tuple[Note, ...] = ()
    goals: tuple[SetGoal, ...] = ()
    earlier: tuple[Visit, ...] = ()
    """The visits before its period. Only goals look at them."""

    @property
    def runs(self) -> list[Run]:
        return [run for visit in self.visits for run in visit.runs]

    def between(self, since: date | None, until: date | None) -> "Record":
        first, last = since or date.min, until or date.max
        return Record(
            self.code,
            tuple(visit for visit in self.visits if first <= visit.started_at.date() <= last),
            tuple(note for note in self.notes if first <= note.written_at.date() <= last),
            self.goals,
            (*self.earlier, *(visit for visit in self.visits if visit.started_at.date() < first)),
        )

    def with_earlier(self) -> "Record":
        visits = sorted((*self.earlier, *self.visits), key=lambda visit: visit.number)
        return replace(self, visits=tuple(visits), earlier=())
