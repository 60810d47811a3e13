"""What a person is shown of their record."""

from dataclasses import dataclass

from trainer.coach.log import Exercise, Method, successes
from trainer.coach.methods import Comparison, Finding
from trainer.coach.record import Record


@dataclass(frozen=True, slots=True)
class Day:
    date: int
    level: int
    right: int
    rounds: int
    minutes: int


@dataclass(frozen=True, slots=True)
class MethodProgress:
    lessons: int
    finding: Finding
    comparison: Comparison


@dataclass(frozen=True, slots=True)
class Progress:
    level: int | None
    """None before the first round."""
    days: tuple[Day, ...]
    """Those on which they trained. A missed day leaves no trace."""
    bests: dict[Exercise, int]
    methods: dict[Method, MethodProgress]


def progress_of(record: Record) -> Progress:
    levels = {
        entry.date: after for entry, after in zip(record.entries, record.levels_by_entry[1:], strict=True)
    }
    days = []
    for date, after in levels.items():
        own = [entry for entry in record.entries if entry.date == date]
        right, rounds = successes(each for entry in own for each in entry.rounds)
        days.append(
            Day(date, after.shown, right, rounds, round(sum(entry.standing.seconds for entry in own) / 60))
        )
    comparisons = {method: record.comparison(method) for method in Method}
    return Progress(
        record.levels.shown if record.entries else None,
        tuple(days),
        dict(record.bests),
        {
            method: MethodProgress(record.lessons[method], each.finding, each)
            for method, each in comparisons.items()
        },
    )
