"""The therapist's keys. They are moves like any other, so a correction drops no later trial."""

from dataclasses import replace

from trainer.core.machine import THERAPIST, Ask, AskKind, Event, Move, Option
from trainer.core.verdict import Decision, Ruling
from trainer.drills.answering import answered, conclude, give_cue, gives_feedback
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.state import State, Turn, reconsider
from trainer.drills.trial import ITEMISED, Trial

CUE, MANUAL, AUTOMATIC, LOCK, UNLOCK, TICK, AMEND = (
    "cue",
    "manual",
    "automatic",
    "lock",
    "unlock",
    "tick",
    "amend",
)
_AMENDABLE = 14


def therapist_ask(state: State) -> Ask:
    options = [Option(ruling) for ruling in Decision if state.subject]
    if state.may_cue:
        options.append(Option(CUE))
    options.append(Option(AUTOMATIC if state.manual else MANUAL, lasting=True))
    if PROCEDURES[state.step.drill].levels:
        options.append(Option(UNLOCK if state.step.locked else LOCK, lasting=True))
    for trial in _tickable(state):
        options += [
            Option(TICK, {"trial": trial.number, "position": place}, lasting=True)
            for place in range(len(trial.target))
        ]
    options += [
        Option(AMEND, {"trial": trial.number, "ruling": str(ruling)}, lasting=True)
        for trial in _closed(state)
        for ruling in Decision
    ]
    return Ask(THERAPIST, AskKind.CHOOSE, "keys", tuple(options))


def press(state: State, move: Move) -> Turn:
    action = move.action
    if action == CUE:
        return give_cue(state, move)
    if action in (MANUAL, AUTOMATIC):
        return replace(state, manual=action == MANUAL), []
    if action in (LOCK, UNLOCK):
        return replace(state, schedule=state.schedule.locking(state.step_index, action == LOCK)), []
    if action == TICK:
        return _tick(state, move.args["trial"], move.args["position"])
    if action == AMEND:
        return _amend(state, state.trials[move.args["trial"] - 1], Decision(move.args["ruling"]))
    if state.posed is None:
        return _amend(state, state.trials[-1], Decision(action))
    trial = answered(state, move) if move.verdict and not state.cueing else state.open_trial()
    if state.cueing and (move.verdict or trial.cued_heard or not (trial.answer and trial.answer.heard)):
        # The ruling is on an answer that followed the cue, not on the attempt that brought it.
        trial = replace(trial, cue=max(trial.cue, state.cueing.rung))
    return conclude(state.recording(replace(trial, person=Decision(action))), [])


def _closed(state: State) -> list[Trial]:
    """The latest trials of the step last answered. Older ones are corrected in the review."""
    closed = state.trials[: state.posed.number - 1] if state.posed else state.trials
    return [trial for trial in closed[-_AMENDABLE:] if trial.step == state.trials[-1].step]


def _tickable(state: State) -> list[Trial]:
    trials = [trial for trial in _closed(state)[-1:] if trial.marking in ITEMISED]
    if state.manual and state.posed and len(state.posed.task.items) > 1:
        trials.append(state.open_trial())
    return trials


def credited(trial: Trial) -> tuple[int, ...]:
    """The items that stand ticked, by a person or else by the judge."""
    if trial.recalled is not None:
        return trial.recalled
    return trial.ticks if trial.ticks is not None else trial.answer.recalled if trial.answer else ()


def _tick(state: State, number: int, place: int) -> Turn:
    is_open = state.posed is not None and state.posed.number == number
    trial = state.open_trial() if is_open else state.trials[number - 1]
    trial = replace(trial, ticks=tuple(sorted(set(credited(trial)) ^ {place})))
    if is_open:
        return replace(state.recording(trial), cueing=None), []
    return reconsider(state.recording(trial.ruled(by_items(trial, trial.ticks or ()))), [])


def by_items(trial: Trial, ticks: tuple[int, ...]) -> Ruling:
    return Ruling(Decision.RIGHT if len(ticks) == len(trial.target) else Decision.WRONG, ticks)


def _amend(state: State, trial: Trial, ruling: Decision) -> Turn:
    amended = replace(trial, person=ruling)
    owed = state.posed is None and amended.passed and not trial.passed and gives_feedback(state, trial)
    return reconsider(state.recording(amended), [Event("amends")] if owed else [])
