"""Where a sitting stands, and how it moves on to the next trial."""

from dataclasses import dataclass, replace

from trainer.core.machine import Event
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.cues import ladder
from trainer.drills.schedule import Schedule, given_up
from trainer.drills.steps import CHECK, SPACED, Step
from trainer.drills.task import Task, Words
from trainer.drills.trial import Cue, Part, Trial

CLIENT = 0
GAP_S = 2.0
"""A breath between trials, in which the therapist's keys still mean the trial just answered."""

Turn = tuple["State", list[Event]]


@dataclass(frozen=True, slots=True)
class Posed:
    step: int
    task: Task
    number: int
    """The number that its trial gets."""
    at_s: float
    elapsed_s: float
    restarted: bool = False


@dataclass(frozen=True, slots=True)
class Cueing:
    missing: tuple[int, ...]
    """The places still to be found. The first is being asked for."""
    rung: Cue = Cue.NONE
    told: bool = False
    """Whether any word had to be given."""


@dataclass(frozen=True, slots=True)
class State:
    schedule: Schedule
    manual: bool
    trials: tuple[Trial, ...] = ()
    posed: Posed | None = None
    cueing: Cueing | None = None
    gap: bool = False
    due_s: float | None = None
    """Set while there is nothing to do but wait for a delayed question."""
    clock_s: float = 0.0
    """Playing time, which time limits go by."""
    paused_s: float | None = None
    draw: int = 0

    @property
    def elapsed_s(self) -> float:
        """Delays go by this, since forgetting goes on through a pause."""
        return self.clock_s + (self.paused_s or 0.0)

    @property
    def over(self) -> bool:
        return self.posed is None and not self.gap and self.due_s is None

    @property
    def step_index(self) -> int:
        return self.posed.step if self.posed else self.trials[-1].step if self.trials else 0

    @property
    def step(self) -> Step:
        return self.schedule.steps[self.step_index]

    @property
    def subject(self) -> int | None:
        """The number of the trial that the therapist's keys mean: the open one, or else the last."""
        return self.posed.number if self.posed else len(self.trials) or None

    @property
    def fleeting(self) -> bool:
        """Whether the answer rests on words presented just now."""
        if self.posed is None or len(self.trials) == self.posed.number:
            return False
        return any(event.kind in ("word", "sentence") for event in self.posed.task.shown)

    @property
    def by_hand(self) -> bool:
        """Whether a person scores the posed task. Touched pictures need no one to hear them."""
        return self.manual and not (self.posed and self.posed.task.board)

    @property
    def enrolling(self) -> bool:
        """Only with a therapist there, who can tell a word from a question."""
        brief = self.schedule.brief
        checking = self.posed is not None and self.posed.task.part is Part.CHECK
        return checking and brief.attended and not brief.typed and brief.edition >= 3

    @property
    def may_cue(self) -> bool:
        if self.posed is None or PROCEDURES[self.step.drill].measures:
            return False
        if self.posed.task.part is Part.TEACH or self.posed.task.probe:
            return False
        return self.cueing is None or self.cueing.rung is not Cue.WORD

    def open_trial(self) -> Trial:
        """The posed task's trial, as far as it has got."""
        assert self.posed is not None
        posed, task = self.posed, self.posed.task
        if len(self.trials) == posed.number:
            return self.trials[-1]
        return Trial(
            posed.number,
            posed.step,
            task.part,
            task.marking,
            task.level,
            task.items,
            task.round,
            restarted=posed.restarted,
            posed_s=posed.at_s,
            answered_s=self.clock_s,
            waited_s=0.0 if task.since_s is None else round(posed.elapsed_s - task.since_s, 1),
            paused_s=self.paused_s,
        )

    def recording(self, trial: Trial) -> "State":
        trials = (*self.trials[: trial.number - 1], trial, *self.trials[trial.number :])
        schedule = self.schedule.after(trials) if trial.part is Part.CHECK else self.schedule
        return replace(self, trials=trials, schedule=schedule)

    def cue_ladder(self, place: int) -> dict[Cue, Event]:
        assert self.posed is not None
        cards = self.posed.task.cards
        words = self.schedule.words[self.posed.step] or Words()
        others = [card for card in words.cards if card not in cards and card.text not in words.untreated]
        return ladder(cards[place], others, self.schedule.setup.seed + self.draw)


def close_trial(state: State, events: list[Event]) -> Turn:
    state = state.recording(replace(state.open_trial(), answered_s=state.clock_s, paused_s=state.paused_s))
    state = replace(state, posed=None, cueing=None)
    brief = state.schedule.brief
    if brief.attended and not brief.typed and not state.manual:
        return replace(state, gap=True), events
    return move_on(state, events)


def move_on(state: State, events: list[Event], *, waited: bool = False) -> Turn:
    """Poses the next task. `waited` says that a delay is over, even if someone cut it short."""
    was_waiting = state.due_s is not None
    state = replace(state, posed=None, cueing=None, gap=False, due_s=None, draw=state.draw + 1)
    upcoming = state.schedule.next_task(state.trials, state.clock_s, state.elapsed_s, state.draw)
    if not was_waiting:
        events = events + _step_ended(state, upcoming)
    if upcoming is None:
        return state, [*events, Event("finished" if state.schedule.brief.attended else "finished-alone")]
    step, task = upcoming
    if task.due_s > state.elapsed_s and not waited:
        rest = [] if was_waiting else [_rest(task, task.due_s - state.elapsed_s)]
        return replace(state, due_s=task.due_s), events + rest
    posed = Posed(step, task, len(state.trials) + 1, state.clock_s, state.elapsed_s)
    # In manual scoring the client has no ask, and so would hear no prompt.
    prompt = [Event("prompt", {"topic": task.topic, **task.facts})] if state.manual and not task.board else []
    return replace(state, posed=posed), [*events, *_introduction(state, posed), *task.shown, *prompt]


def reconsider(state: State, events: list[Event]) -> Turn:
    """After a correction: the posed task stands unless the procedure now calls for another."""
    posed = state.posed
    if state.due_s is not None:
        return move_on(state, events)
    if posed is None or len(state.trials) == posed.number:
        return state, events
    called_for = state.schedule.next_task(state.trials, posed.at_s, posed.elapsed_s, state.draw)
    if called_for == (posed.step, posed.task):
        return state, events
    return move_on(state, [*events, Event("withdrawn")])


def restart(state: State, skip: int) -> Turn:
    """Words heard before a break cannot be asked for after it. `skip` passes draws that were undone."""
    posed, draw = state.posed, state.draw + 1 + skip
    assert posed is not None
    task = state.schedule.pending(state.trials, posed.at_s, draw).get(posed.step, posed.task)
    posed = replace(posed, task=task, restarted=True)
    return replace(state, posed=posed, draw=draw), [Event("afresh"), *(task.recap or task.shown)]


def _rest(task: Task, seconds: float) -> Event:
    if task.part is Part.DELAYED:
        return Event("rest-long", {"minutes": max(1, round(seconds / 60))})
    return Event("rest")


def _step_ended(state: State, upcoming: tuple[int, Task] | None) -> list[Event]:
    if not state.trials or (upcoming and upcoming[0] == state.trials[-1].step):
        return []
    step = state.trials[-1].step
    if given_up([trial for trial in state.trials if trial.step == step]):
        return [Event("given-up")]
    if state.schedule.steps[step].drill == CHECK and None in state.schedule.words:
        return [Event("few-words")]
    return []


def _introduction(state: State, posed: Posed) -> list[Event]:
    drill = state.schedule.steps[posed.step].drill
    own = [trial for trial in state.trials if trial.step == posed.step]
    practice = posed.task.part is Part.PRACTICE
    if not own and any(state.schedule.steps[trial.step].drill == drill == SPACED for trial in state.trials):
        return [Event("another-question")]
    if not own:
        return [Event("intro", {"drill": drill}), *([Event("practice")] if practice else [])]
    if own[-1].part is Part.PRACTICE:
        return [Event("practice-again" if practice else "begin")]
    if state.trials[-1].step == posed.step or posed.task.part is Part.DELAYED:
        return []
    return [Event("aside")] if drill == SPACED else [Event("return", {"drill": drill})]
