"""The therapist's keys. They are moves like any other, so a correction drops no later trial."""

from dataclasses import replace

from trainer.core.machine import THERAPIST, Ask, AskKind, Event, Means, Move, Option
from trainer.core.verdict import Decision, Ruling
from trainer.drills.answering import answered, conclude, give_cue, gives_feedback
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.rulings import by_items, ruling_on
from trainer.drills.state import State, Turn, reconsider
from trainer.drills.trial import ITEMISED, NAMING_ERRORS, Marking, Part, Trial

CUE, MANUAL, AUTOMATIC, LOCK, UNLOCK, TICK, AMEND = (
    "cue",
    "manual",
    "automatic",
    "lock",
    "unlock",
    "tick",
    "amend",
)
CLASSIFY = "classify"
_AMENDABLE = 14
_TICKABLE = 3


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
    options += [
        Option(CLASSIFY, {"trial": trial.number, "error": str(error)}, lasting=True)
        for trial in _closed(state)[-_TICKABLE:]
        if trial.marking is Marking.NAME
        for error in NAMING_ERRORS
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
    if action == AMEND and move.ruling:
        return reconsider(state.recording(state.trials[move.args["trial"] - 1].ruled(move.ruling)), [])
    if action == AMEND:
        return _amend(state, state.trials[move.args["trial"] - 1], Decision(move.args["ruling"]))
    if action == CLASSIFY:
        trial = state.trials[move.args["trial"] - 1]
        ruling = ruling_on(trial, Decision.WRONG, error=move.args["error"])
        return reconsider(state.recording(trial.ruled(ruling)), [])
    if state.posed is None:
        return _amend(state, state.trials[-1], Decision(action))
    trial = answered(state, move) if move.verdict and not state.cueing else state.open_trial()
    if state.cueing and (move.verdict or trial.cued_heard or not (trial.answer and trial.answer.heard)):
        # The ruling is on an answer that followed the cue, not on the attempt that brought it.
        trial = replace(trial, cue=max(trial.cue, state.cueing.rung))
    if not (trial.answer and trial.answer.heard):
        trial = replace(trial, means=Means.HAND)
    return conclude(state.recording(replace(trial, person=Decision(action))), [])


def amendment(state: State, number: int, ruling: Ruling) -> Option | None:
    """The key that brings a ruling made elsewhere into the sitting, if it is news and in reach."""
    trial = next((trial for trial in _closed(state) if trial.number == number), None)
    if state.over or not state.schedule.brief.attended or not ruling.decision or not trial:
        return None
    return (
        None if trial.ruling == ruling else Option(AMEND, {"trial": number, "ruling": str(ruling.decision)})
    )


def _closed(state: State) -> list[Trial]:
    """The latest trials. Older ones are corrected in the review."""
    closed = state.trials[: state.posed.number - 1] if state.posed else state.trials
    # Once other drills have begun, a changed word check would change their words under them.
    any_step = state.schedule.brief.edition >= 3
    return [
        trial
        for trial in closed[-_AMENDABLE:]
        if trial.step == state.trials[-1].step or (any_step and trial.part is not Part.CHECK)
    ]


def _tickable(state: State) -> list[Trial]:
    trials = [trial for trial in _closed(state)[-1:] if trial.marking in ITEMISED]
    if state.schedule.brief.edition >= 3:
        trials = [trial for trial in _closed(state) if len(trial.target) > 1][-_TICKABLE:]
    if state.by_hand and state.posed and len(state.posed.task.items) > 1:
        trials.append(state.open_trial())
    return trials


def credited(trial: Trial) -> tuple[int, ...]:
    """The items that stand ticked, by a person or else by the judge."""
    if trial.recalled is not None or trial.person is not None:
        return trial.recalled or ()
    return trial.ticks if trial.ticks is not None else trial.answer.recalled if trial.answer else ()


def _tick(state: State, number: int, place: int) -> Turn:
    is_open = state.posed is not None and state.posed.number == number
    trial = state.open_trial() if is_open else state.trials[number - 1]
    ticked = credited(trial) if state.schedule.brief.edition >= 3 else _credited_before_edition_3(trial)
    trial = replace(trial, ticks=tuple(sorted(set(ticked) ^ {place})))
    if is_open:
        return replace(state.recording(trial), cueing=None), []
    return reconsider(state.recording(trial.ruled(by_items(trial, trial.ticks or ()))), [])


def _credited_before_edition_3(trial: Trial) -> tuple[int, ...]:
    """Ticks then stayed through a ruling of wrong or void, and a stored tick turns one of those."""
    return credited(trial if trial.passed else replace(trial, person=None))


def _amend(state: State, trial: Trial, ruling: Decision) -> Turn:
    amended = replace(trial, person=ruling)
    owed = state.posed is None and amended.passed and not trial.passed and gives_feedback(state, trial)
    return reconsider(state.recording(amended), [Event("amends")] if owed else [])
