"""The client's answers: recording them, cueing what is missing, and the feedback that training gives."""

from dataclasses import replace

from trainer.core.machine import RECITE, THERAPIST, Event, Means, Move
from trainer.core.verdict import Outcome, Review
from trainer.drills.attempts import attempt_at, self_correction_in, talk_in
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.naming import TREATED
from trainer.drills.state import CLIENT, Cueing, State, Turn, close_trial
from trainer.drills.times import answer_times
from trainer.drills.trial import Attempt, Cue, Enrolment, Marking, Part, Result, Trial

YES, NO = "yes", "no"
_MOST_CUED_UNASKED = 2
"""With more cards missing than this, hearing the list again is kinder than a cue for each."""
_CUED = (Marking.ALIGNED, Marking.NAME)


def gives_feedback(state: State, trial: Trial) -> bool:
    step = state.schedule.steps[trial.step]
    if trial.marking is Marking.NAME:
        return step.cues and trial.level == TREATED
    return trial.part is Part.PRACTICE or not PROCEDURES[step.drill].measures


def answered(state: State, move: Move) -> Trial:
    """The open trial with this move's answer in it."""
    assert state.posed is not None
    task, brief = state.posed.task, state.schedule.brief
    correction = None
    if task.marking is Marking.YES_NO:
        right = move.action == (YES if task.level else NO)
        heard = (move.action,) if move.action in (YES, NO) else ()
        answer = first = Attempt(Outcome.CORRECT if right else Outcome.WRONG, heard, (0,) if right else ())
    else:
        opening = move.first_verdict or move.verdict
        answer = attempt_at(task, move.verdict, brief)
        correction = self_correction_in(task, opening, brief)
        first = correction.before if correction else attempt_at(task, opening, brief)
        correction = correction or self_correction_in(task, move.verdict, brief)
    onset_s, gaps_s = answer_times(move)
    spoken = move.verdict if move.means is Means.SPOKEN else None
    return replace(
        state.open_trial(),
        own_voice=any(each and each.own_voice for each in (move.first_verdict, move.verdict)),
        take=Enrolment(spoken.take_fault, spoken.alike) if spoken and state.enrolling else None,
        means=Means.TOUCHED if task.board and move.means else move.means,
        judged_by=move.verdict.judged_by if move.verdict else "",
        onset_s=onset_s,
        gaps_s=gaps_s,
        first=first,
        answer=answer,
        self_correction=correction,
        talk=talk_in(move.first_verdict, move.verdict),
        person=move.ruling.decision if move.ruling else None,
        revision=move.revision,
    )


def take_answer(state: State, move: Move) -> Turn:
    if state.cueing:
        return _take_cued_answer(state, state.cueing, move)
    trial = answered(state, move)
    state = state.recording(trial)
    events = _revealing(state, move, trial)
    missing = _missing(trial)
    cueable = trial.result is Result.WRONG and trial.person is None and trial.marking in _CUED
    if state.may_cue and state.step.cues and cueable and 0 < len(missing) <= _MOST_CUED_UNASKED:
        return _cue_for(state, Cueing(missing), events, climb=True)
    return conclude(state, events)


def give_cue(state: State, move: Move) -> Turn:
    """The next rung, for the first card not yet found."""
    if state.cueing:
        return _climb(state, state.cueing, [])
    if not state.manual:
        state = state.recording(answered(state, move))
    trial = state.open_trial()
    missing = _missing(trial)
    return _cue_for(state, Cueing(missing), [], climb=True) if missing else conclude(state, [])


def conclude(state: State, events: list[Event]) -> Turn:
    trial = state.open_trial()
    return close_trial(state, events + (_feedback(state, trial) if gives_feedback(state, trial) else []))


def _feedback(state: State, trial: Trial) -> list[Event]:
    assert state.posed is not None
    task = state.posed.task
    if trial.result is Result.VOID:
        return []
    if trial.result is Result.UNSURE:
        # In case it was wrong: spaced retrieval must never leave an error standing.
        gist = task.marking is Marking.GIST
        return [Event("unheard-answer", {"card": task.cards[0]}) if gist else Event("unheard")]
    if trial.passed:
        full = len(trial.target) == trial.level and task.topic == "trunk" and trial.part is Part.TEST
        return [Event("trunk-full", {"count": trial.level}) if full else Event("praise")]
    if task.marking is Marking.GIST:
        return []  # The answer is taught again as the next trial.
    if task.marking is Marking.NAME:
        told = trial.found or trial.cue is Cue.WORD
        return [] if told else [Event("its-name", {"card": task.cards[0]})]
    if task.marking is Marking.WORDS:
        return [Event("correction-sentence", {"card": task.cards[0]})]
    return [Event("recap" if trial.cue else "correction", {"cards": task.cards, "count": len(task.cards)})]


def _revealing(state: State, move: Move, trial: Trial) -> list[Event]:
    """Silent, so that the verdict can be replayed and overruled. A measure's is for the therapist only."""
    if move.verdict is None or move.outcome is None:
        return []
    review = Review(move.revision, CLIENT, move.verdict, move.outcome, move.ruling is not None)
    return [Event("marked", audience=None if gives_feedback(state, trial) else (THERAPIST,), review=review)]


def _missing(trial: Trial) -> tuple[int, ...]:
    found = trial.ticks or ((*trial.answer.recalled, *trial.answer.doubtful) if trial.answer else ())
    return tuple(place for place in range(len(trial.target)) if place not in found)


def _cue_for(state: State, cueing: Cueing, events: list[Event], *, climb: bool) -> Turn:
    assert state.posed is not None
    task = state.posed.task
    if len(task.cards) > 1:
        kind = "focus-pile" if task.labels else "focus"
        events = [*events, Event(kind, {"position": cueing.missing[0] + 1})]
    return _climb(state, cueing, events) if climb else (replace(state, cueing=cueing), events)


def _climb(state: State, cueing: Cueing, events: list[Event]) -> Turn:
    rungs = state.cue_ladder(cueing.missing[0])
    rung = min(rung for rung in rungs if rung > cueing.rung)
    if state.manual:
        # Nobody is listening for the answer, so the cue counts from the moment it is given.
        trial = state.open_trial()
        state = state.recording(replace(trial, cue=max(trial.cue, rung)))
    cueing = replace(cueing, rung=rung, told=cueing.told or rung is Cue.WORD)
    return replace(state, cueing=cueing), [*events, rungs[rung]]


def _take_cued_answer(state: State, cueing: Cueing, move: Move) -> Turn:
    trial, verdict = state.open_trial(), move.verdict
    heard = (*trial.cued_heard, *(verdict.heard if verdict else ()))
    talk = (*trial.talk, *talk_in(move.first_verdict, verdict))
    trial = replace(trial, cue=max(trial.cue, cueing.rung), cued_heard=heard, talk=talk)
    if move.means and not (trial.answer and trial.answer.heard):
        # All that came before was a key, or silence.
        trial = replace(trial, means=move.means, judged_by=verdict.judged_by if verdict else "")
    state = state.recording(trial)
    events = _revealing(state, move, trial)
    if move.action == RECITE and move.outcome is Outcome.CORRECT:
        events.append(Event("found"))
    elif cueing.rung is not Cue.WORD:
        return _climb(state, cueing, events)
    if len(cueing.missing) > 1:
        return _cue_for(state, Cueing(cueing.missing[1:], told=cueing.told), events, climb=False)
    return conclude(state.recording(replace(trial, rescued=not cueing.told)), events)
