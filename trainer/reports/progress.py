"""What a record shows over time. Only runs under the same protocol are ever compared or pooled."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from trainer.drills.catalogue import PROCEDURES
from trainer.drills.naming import UNTREATED
from trainer.drills.scores import serial_position
from trainer.drills.steps import CHECK
from trainer.drills.trial import ErrorClass, Marking, Part, Result, Trial
from trainer.reports import wording
from trainer.reports.records import Record, Run

_LEAST_LISTS_FOR_A_CURVE = 3


@dataclass(frozen=True, slots=True)
class Point:
    visit: int
    day: date
    value: float
    repeats_words: bool


@dataclass(frozen=True, slots=True, eq=False)
class Series:
    """The runs of one drill under one protocol, the oldest first."""

    runs: tuple[Run, ...]

    @property
    def drill(self) -> str:
        return self.runs[0].drill

    @property
    def title(self) -> str:
        return str(wording.words("drills")[self.drill])

    @property
    def kind(self) -> str:
        return str(wording.words("kinds")["measure" if PROCEDURES[self.drill].measures else "train"])

    @property
    def protocol(self) -> str:
        return wording.protocol_text(self.runs[0].conditions)

    @property
    def latest(self) -> Run:
        """A false start does not hide the result of the same day."""
        same_day = [run for run in self.runs if run.day == self.runs[-1].day]
        return max(reversed(same_day), key=lambda run: self._value(run) is not None)

    def _value(self, run: Run) -> float | None:
        return run.value(PROCEDURES[self.drill].headline)

    def points_of(self, figure: str) -> list[Point]:
        """An unfinished or unreviewed measure has no headline, so it is never drawn as a low score."""
        return [
            Point(run.visit, run.day, value, run.repeats_words)
            for run in self.runs
            if (value := run.value(figure)) is not None
        ]

    @property
    def points(self) -> list[tuple[date, float]]:
        return [(point.day, point.value) for point in self.points_of(PROCEDURES[self.drill].headline)]

    @property
    def change(self) -> str:
        """The latest result beside the first, in words."""
        headline, text = PROCEDURES[self.drill].headline, wording.words("change")
        value, points = self._value(self.latest), self.points_of(headline)
        if value is None:
            return ""
        if len(points) == 1:
            return str(text["single"])
        first = points[0]
        kind = "up" if value > first.value else "down" if value < first.value else "same"
        amount = wording.amount(headline, first.value)
        return str(text[kind]).format(visit=first.visit, day=wording.day(first.day), first=amount)

    @property
    def curves(self) -> dict[int, tuple[float, ...]]:
        """For each list length, the share recalled at each place in the order of presentation."""
        by_length = defaultdict(list)
        for run in self.runs:
            for trial in run.scored:
                listed = trial.part is Part.TEST and trial.marking in (Marking.POSITION, Marking.FREE)
                if listed and (recalled := trial.recalled) is not None:
                    by_length[len(trial.target)].append(recalled)
        direction = -1 if self.runs[0].protocol.get("backward") else 1
        return {
            length: serial_position(length, recalls)[::direction]
            for length, recalls in sorted(by_length.items())
            if length > 2 and len(recalls) >= _LEAST_LISTS_FOR_A_CURVE
        }

    def _trials(self, treated: bool) -> Iterator[tuple[Run, Trial]]:
        """Only naming has untreated words, and they are never pooled with the treated."""
        for run in self.runs:
            for trial in run.scored:
                if treated != (trial.marking is Marking.NAME and trial.level == UNTREATED):
                    yield run, trial

    def errors(self, *, treated: bool = True) -> Counter[ErrorClass]:
        return Counter(error for _, trial in self._trials(treated) for error in trial.errors)

    @property
    def independence(self) -> dict[int, Counter[Result]]:
        """By visit. Empty for a measure, which has no cues."""
        visits: dict[int, Counter[Result]] = defaultdict(Counter)
        for run, trial in () if PROCEDURES[self.drill].measures else self._trials(treated=True):
            if trial.settled:
                visits[run.visit][trial.result] += 1
        return dict(visits)


def series_of(record: Record) -> list[Series]:
    """The most recently used first."""
    groups: dict[tuple[object, ...], list[Run]] = {}
    for run in record.runs:
        if run.drill != CHECK and run.scored:
            like = (run.drill, *sorted(run.conditions.items()))
            groups[like] = [*groups.pop(like, ()), run]
    return [Series(tuple(runs)) for runs in reversed(groups.values())]


def tally(runs: Sequence[Run]) -> str:
    """Who decided the trials, in words."""
    trials = [trial for run in runs for trial in run.scored]
    results = Counter(trial.result for trial in trials)
    by_person = [trial for trial in trials if trial.person and trial.settled]
    overruled = sum(trial.overruled for trial in by_person)
    counts = {
        "trials": len(trials),
        "overruled": overruled,
        "manual": sum(not trial.overruled and not trial.judged for trial in by_person),
        "void": results[Result.VOID],
        "unsure": results[Result.UNSURE],
    }
    told = (name for name, count in counts.items() if count or name in ("trials", "overruled"))
    return " ".join(wording.words("tally")[name].format(count=counts[name]) for name in told)
