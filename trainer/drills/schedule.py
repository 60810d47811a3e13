"""Which step gives the next trial, and on which words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.machine import Setup
from trainer.drills.allotting import allot
from trainer.drills.catalogue import PROCEDURES, check_steps
from trainer.drills.steps import CHECK, SPACED, Brief, Step, read_brief
from trainer.drills.task import Context, Task, Words
from trainer.drills.trial import Part, Trial
from trainer.drills.word_check import Finding, findings
from trainer.greek.sounds import phonemes

PRACTICE_TRIES = 3
MOST_UNSETTLED = 8
"""After this many unsure or void trials in a row, a step is given up rather than repeated for ever."""


@dataclass(frozen=True, slots=True)
class Schedule:
    setup: Setup
    brief: Brief
    words: tuple[Words | None, ...] = ()
    """For each step. None where the word check left too few."""
    found: tuple[tuple[str, Finding], ...] = ()

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.brief.steps

    def locking(self, step: int, locked: bool) -> "Schedule":
        steps = (*self.steps[:step], replace(self.steps[step], locked=locked), *self.steps[step + 1 :])
        return replace(self, brief=replace(self.brief, steps=steps))

    def after(self, trials: Sequence[Trial]) -> "Schedule":
        """With the words chosen again in the light of the word check."""
        stocked = (card for stock in self.setup.materials.stocks if stock for card in stock.cards)
        found = _safe(findings(trials), (*self.setup.deck, *stocked))
        return self if found == self.found else _allotted(replace(self, found=found), strict=False)

    def context(self, step: int, trials: Sequence[Trial], clock_s: float, draw: int = 0) -> Context:
        minutes = self.setup.minutes
        return Context(
            self.steps[step],
            self.words[step] or Words(),
            tuple(trial for trial in trials if trial.step == step),
            self.setup.materials,
            self.setup.seed,
            draw,
            clock_s,
            out_of_time=minutes is not None and clock_s >= minutes * 60,
            question=self.brief.question_of(step),
        )

    def pending(self, trials: Sequence[Trial], clock_s: float, draw: int) -> dict[int, Task]:
        """The next task of every step that has one, in the order in which they have the right of way."""
        contexts = {
            index: self.context(index, trials, clock_s, draw)
            for index, words in enumerate(self.words)
            if words
        }
        spaced = [index for index in contexts if self.steps[index].drill == SPACED]
        tasks = {index: _next_task(context) for index, context in contexts.items() if index not in spaced}
        others = [task for index, task in tasks.items() if self.steps[index].drill != CHECK]
        for index in spaced:
            tasks[index] = _next_task(replace(contexts[index], others_busy=any(others) if others else None))
        order = sorted(
            tasks, key=lambda index: (self.steps[index].drill != CHECK, index not in spaced, index)
        )
        return {index: task for index in order if (task := tasks[index])}

    def next_task(
        self, trials: Sequence[Trial], clock_s: float, elapsed_s: float, draw: int
    ) -> tuple[int, Task] | None:
        """A delayed question cuts in once it is due, and is waited for when nothing else is left."""
        pending = self.pending(trials, clock_s, draw)
        if trials and (task := pending.get(trials[-1].step)) and task.follows:
            return trials[-1].step, task
        due = (entry for entry in pending.items() if entry[1].due_s <= elapsed_s)
        return next(due, None) or min(pending.items(), key=lambda entry: entry[1].due_s, default=None)


def schedule_for(setup: Setup) -> Schedule:
    if len(setup.players) != 1:
        raise BaouloError("drills.one_client")
    brief = read_brief(setup)
    check_steps(brief.steps)
    names = [step.drill for step in brief.steps]
    if names.count(SPACED) > len(brief.questions):
        raise BaouloError("drills.no_question")
    if brief.checked is not None and CHECK not in names:
        checking = _allotted(Schedule(setup, replace(brief, steps=(Step(CHECK), *brief.steps))), strict=True)
        if checking.words[0] != Words():
            return checking
    return _allotted(Schedule(setup, brief), strict=True)


def given_up(trials: Sequence[Trial]) -> bool:
    latest = trials[-MOST_UNSETTLED:]
    return len(latest) == MOST_UNSETTLED and not any(trial.settled for trial in latest)


def _next_task(context: Context) -> Task | None:
    procedure = PROCEDURES[context.step.drill]
    if given_up(context.trials) or (context.out_of_time and not context.trials):
        return None
    practised = context.part(Part.PRACTICE)
    practising = len(practised) == len(context.trials) < PRACTICE_TRIES and not any(
        t.passed for t in practised
    )
    if procedure.practice and context.step.practice and practising:
        return procedure.practice(context)
    return procedure.next_task(context)


def _safe(found: dict[str, Finding], deck: Sequence[Card]) -> tuple[tuple[str, Finding], ...]:
    """A form that is another card cannot be accepted: the judge could never tell the two apart."""
    if not any(finding.form for finding in found.values()):
        return tuple(found.items())
    taken = {phonemes(card.text) for card in deck}
    return tuple(
        (word, Finding(True) if finding.form and phonemes(finding.form) in taken else finding)
        for word, finding in found.items()
    )


def _allotted(schedule: Schedule, *, strict: bool) -> Schedule:
    return replace(schedule, words=allot(schedule.setup, schedule.brief, dict(schedule.found), strict=strict))
