"""Sixty days of training for five kinds of simulated learner, on a virtual clock.

    python scripts/benchmarks/training.py [--learners N] [--transcript KIND DAYS]

The learners are a formula, not people. The planner, the machine and the narrator's lines are the real ones.
"""

import argparse
import math
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from statistics import median

from trainer.coach.asking import ENOUGH, FORGOT, NO, PERSON, Recall
from trainer.coach.log import Entry, Exercise, Method, Round, Standing, successes
from trainer.coach.planning import training_setup
from trainer.coach.record import Record
from trainer.coach.sitting import MACHINE, Training
from trainer.coach.things import Thing
from trainer.core.machine import RECITE, Ask, AskKind, Event, Move, Player, Setup
from trainer.core.verdict import Outcome, Verdict
from trainer.decks.pool import free_words
from trainer.dialogue.narration import Narration
from trainer.judge.marking import mark_cards
from trainer.store.codec import dumps, from_json

DAYS, FIRST_WEEK = 60, 7
FIRST_DATE = date(2027, 1, 4).toordinal()
THINGS = (
    Thing("Πού είναι τα κλειδιά;", ("Στο συρτάρι",), 1),
    Thing("Ψώνια", ("Γάλα", "Ψωμί", "Ντομάτες", "Ρύζι"), 2),
    Thing("Πώς λένε τη γειτόνισσα;", ("Ευγενία",), 3),
    Thing("Πότε έρχεται ο υδραυλικός;", ("Την Πέμπτη",), 4),
    Thing("Πού είναι τα γυαλιά;", ("Στο κομοδίνο",), 5),
)
_LETTERS_PER_S, _BETWEEN_LINES_S = 13.0, 0.4
_UNHEARD, _DISTRACTED = 0.04, 0.03


@dataclass(frozen=True)
class Kind:
    span: Callable[[float], float]
    """Cards held half of the time, by the share of the sixty days that has passed."""
    seconds_per_card: float
    attendance: float = 1.0


KINDS = {
    "weak": Kind(lambda _: 2.8, 4.5),
    "strong": Kind(lambda _: 8.5, 1.2),
    "improving": Kind(lambda passed: 3.5 + 4 * passed, 2.0),
    "declining": Kind(lambda passed: 6.5 - 3.5 * passed, 3.0),
    "often absent": Kind(lambda _: 5.0, 2.0, attendance=0.3),
}


@dataclass
class Learner:
    """It has its own gift for each exercise, good and bad days, and grows rusty when away."""

    kind: Kind
    chance: random.Random
    method_gain: float = 0.2
    gifts: dict[Exercise, float] = field(default_factory=dict)
    practice: dict[int, tuple[int, int]] = field(default_factory=dict)
    """For each own thing, on how many days it was met, and the last."""
    span: float = 0.0
    day: int = 0
    away: int = 0

    def wake(self, day: int) -> None:
        self.away, self.day = day - self.day, day
        form = self.chance.gauss(0, 0.06) - 0.2 * (self.chance.random() < 0.08)
        self.span = self.kind.span(day / DAYS) * (1 + form - min(0.15, 0.015 * self.away))

    def move(self, state: Training, ask: Ask) -> tuple[str, Verdict | None]:
        if ask.kind is AskKind.CHOOSE:
            return NO.action, None
        if self.chance.random() < _UNHEARD:
            return RECITE, Verdict(Outcome.UNSURE)
        key = MACHINE.answer_key(state, ask)
        likelihood = self._likelihood(state, len(key.cards), ask)
        said = [card.text for card in key.cards if self.chance.random() < likelihood]
        if said:
            return RECITE, mark_cards(said, key)
        return (FORGOT if FORGOT in ask.options else ENOUGH).action, None

    def _likelihood(self, state: Training, wanted: int, ask: Ask) -> float:
        """Of recalling each card."""
        task = state.open_task
        if not task.dealt:
            return self._lasting(task.thing, taught=ask.topic == "repeat", cued=state.before_cues)
        held = self.span * self.gifts.setdefault(task.exercise, self.chance.uniform(0.8, 1.15))
        held *= {Exercise.BACKWARD: 0.8, Exercise.MONKEY: 0.85}.get(task.exercise, 1.0)
        held *= 0.5 if self.chance.random() < _DISTRACTED else 1.0
        if task.exercise in (Exercise.LIST, Exercise.EXAMPLE):
            held *= 1 + self.method_gain * (task.method is not None)
            return 1 - math.exp(-1.4 * held / task.size)
        load = wanted if task.exercise is Exercise.TRUNK else task.size
        return float((1 / (1 + math.exp((load - held) / (0.13 * held)))) ** (1 / wanted))

    def _lasting(self, thing: int | None, *, taught: bool, cued: Recall | None) -> float:
        met, last = (0, self.day - self.away) if thing is None else self.practice.get(thing, (0, self.day))
        if thing is not None:
            self.practice[thing] = (met + (last < self.day), self.day)
        lasts_days = 0.8 * self.span * 2.0**met
        return 0.97 if taught else 0.6 if cued else 0.97 * math.exp(-(self.day - last) / lasts_days)


def sit(setup: Setup, learner: Learner, tell: Callable[[str], None] = lambda _: None) -> Standing:
    """Time passes as the narrator's lines would be spoken, and as slowly as the learner answers."""
    narration, clock_s, lines = Narration(setup, MACHINE.narration), 0.0, 0

    def spoken(events: Sequence[Event], *asks: Ask) -> float:
        nonlocal lines
        lines += 1
        told = [(narration.event(event, lines).text, event.seconds) for event in events]
        told += [(narration.prompt(ask, lines).text, 0.0) for ask in asks]
        tell(" ".join(text for text, _ in told))
        return sum(max(least_s, len(text) / _LETTERS_PER_S + _BETWEEN_LINES_S) for text, least_s in told)

    state, events = MACHINE.start(setup)
    while asks := MACHINE.asks(state):
        assert isinstance(state, Training)
        action, verdict = learner.move(state, asks[0])
        clock_s += spoken(events, asks[0]) + 2 + learner.kind.seconds_per_card * len(state.answer_key().cards)
        # The judge waits out the person's patience for an answer that is not whole.
        clock_s += 1 if verdict and verdict.outcome is Outcome.CORRECT else setup.players[PERSON].patience_s
        tell(f"    > {', '.join(verdict.heard) if verdict else action}")
        state, events = MACHINE.apply(state, Move(PERSON, action, verdict=verdict, at_s=clock_s))
    return from_json(Standing, dumps({**MACHINE.result(state), "seconds": clock_s + spoken(events)}))


def trained(
    kind: str,
    seed: int,
    days: int = DAYS,
    tell: Callable[[str], None] = lambda _: None,
    method_gain: float = 0.2,
) -> Record:
    learner = Learner(KINDS[kind], random.Random(f"{kind}/{seed}"), method_gain)
    words, entries = [word.card for word in free_words()], tuple[Entry, ...]()
    for day in range(days):
        if day == 0 or learner.chance.random() < learner.kind.attendance:
            learner.wake(day)
            record = Record(entries, FIRST_DATE + day, THINGS[: 2 + day // 7])
            setup = training_setup(Player("Μαρία"), record, words, seed=seed * 1000)
            tell(f"\n== Day {day + 1}")
            entries += (Entry(record.date, sit(setup, learner, tell)),)
    return Record(entries, FIRST_DATE + days, THINGS)


def rounds_between(record: Record, first_day: int, last_day: int = DAYS) -> Iterator[Round]:
    for entry in record.entries:
        if first_day <= entry.date - FIRST_DATE < last_day:
            yield from entry.rounds


def success(record: Record, first_day: int = FIRST_WEEK, last_day: int = DAYS) -> float:
    right, settled = successes(rounds_between(record, first_day, last_day))
    return right / settled


def _report(kind: str, records: Sequence[Record]) -> bool:
    shares = [success(record) for record in records]
    weeks = [
        success(record, day, day + 7)
        for record in records
        for day in range(FIRST_WEEK, DAYS - 6, 7)
        if any(rounds_between(record, day, day + 7))
    ]
    minutes = [entry.standing.seconds / 60 for record in records for entry in record.entries]
    within = sum(0.7 <= share <= 0.9 for share in weeks)
    print(
        f"{kind}: success {min(shares):.0%} to {max(shares):.0%}; {within} of {len(weeks)} weeks within"
        f" 70-90%; sittings of {median(minutes):.1f} min, longest {max(minutes):.1f};"
        f" last level {median(record.levels.shown for record in records):g}"
    )
    return all(0.7 <= share <= 0.9 for share in shares) and max(minutes) <= 15


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=6, help="of each kind")
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--transcript", nargs=2, metavar=("KIND", "DAYS"))
    given = parser.parse_args()
    if given.transcript:
        trained(given.transcript[0], given.first_seed, int(given.transcript[1]), print)
        return
    seeds = range(given.first_seed, given.first_seed + given.learners)
    met = [_report(kind, [trained(kind, seed) for seed in seeds]) for kind in KINDS]
    for gain in (0.0, 0.5):
        records = [trained("improving", seed, method_gain=gain) for seed in seeds]
        findings = [record.comparison(method).finding for record in records for method in Method]
        counts = ", ".join(f"{each} {findings.count(each)}" for each in sorted(set(findings)))
        print(f"methods that add {gain:.0%} to the span are found: {counts}")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
