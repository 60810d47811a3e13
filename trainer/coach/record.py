"""One person's log, and all that follows from it on a given date."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from trainer.coach.days import ClockFault, clock_fault, timeline
from trainer.coach.levels import SCALES, Levels
from trainer.coach.log import Entry, Exercise, Method, Result, Round
from trainer.coach.methods import Comparison, compared
from trainer.coach.things import Thing


@dataclass(frozen=True)
class Record:
    entries: tuple[Entry, ...]
    """Those with an answer in them, in the order in which they were begun."""
    date: int
    things: tuple[Thing, ...] = ()

    @cached_property
    def _days(self) -> list[int]:
        return timeline([*(entry.date for entry in self.entries), self.date])

    @property
    def today(self) -> int:
        return self._days[-1]

    @property
    def days_since(self) -> int | None:
        """Since the last sitting."""
        return self.days_since_entry(len(self.entries) - 1) if self.entries else None

    def days_since_entry(self, index: int) -> int:
        return self.today - self._days[index]

    @property
    def clock_fault(self) -> ClockFault | None:
        return clock_fault([entry.date for entry in self.entries], self.date)

    @property
    def dates(self) -> set[int]:
        return {entry.date for entry in self.entries}

    @cached_property
    def rounds(self) -> list[Round]:
        return [each for entry in self.entries for each in entry.rounds]

    @cached_property
    def levels_by_entry(self) -> list[Levels]:
        """At the start, then after each."""
        levels = [Levels()]
        for entry in self.entries:
            levels.append(levels[-1].after(entry.rounds))
        return levels

    @property
    def levels(self) -> Levels:
        return self.levels_by_entry[-1]

    @cached_property
    def bests(self) -> Mapping[Exercise, int]:
        bests = dict.fromkeys(SCALES, 0)
        for each in self.rounds:
            if each.exercise in bests:
                bests[each.exercise] = max(bests[each.exercise], each.reach)
        return {exercise: best for exercise, best in bests.items() if best}

    @cached_property
    def lessons(self) -> Counter[Method]:
        return Counter(each.method for each in self.rounds if each.method)

    def comparison(self, method: Method) -> Comparison:
        return compared((entry.rounds for entry in self.entries), method)

    @cached_property
    def due_in(self) -> Mapping[int, int | None]:
        """By a thing's id, the days until it comes back: none or fewer if it is due, None if it is new."""
        if not self.things:
            return {}
        from trainer.coach.schedule import due_day

        reviews: dict[int | None, list[tuple[int, Result]]] = {thing.id: [] for thing in self.things}
        for day, entry in zip(self._days, self.entries, strict=False):
            for each in entry.rounds:
                if each.thing in reviews:
                    reviews[each.thing].append((day, each.result))
        due = {thing.id: due_day(reviews[thing.id]) for thing in self.things}
        return {thing: None if day is None else day - self.today for thing, day in due.items()}
