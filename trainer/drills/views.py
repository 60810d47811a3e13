"""What the client may see, what the therapist may see, and what is stored."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from trainer.core.machine import THERAPIST, Facts, Means, SeatView, View
from trainer.core.plain import plain
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.keys import credited
from trainer.drills.schedule import given_up
from trainer.drills.state import CLIENT, State
from trainer.drills.steps import CHECK, JUDGED_SINCE, Brief
from trainer.drills.trial import SCORED_PARTS, Part, Trial


def view_of(state: State, audience: int) -> View:
    task = state.posed.task if state.posed else None
    drills = [step.drill for step in state.schedule.steps]
    extra: dict[str, Any] = {
        "drill": state.step.drill,
        "steps": drills,
        "step": state.step_index,
        "attended": state.schedule.brief.attended,
        "measuring": PROCEDURES[state.step.drill].measures,
        "practice": task is not None and task.part is Part.PRACTICE,
        "fleeting": state.fleeting,
        "resting": state.due_s is not None,
    }
    if task and task.picture:
        extra["picture"] = task.picture
    if task and task.board:
        extra["board"] = [{"text": card.text, "picture": card.picture} for card in task.board]
    stacks: tuple[int, ...] = ()
    if task and task.topic == "trunk":
        stacks = (len(task.cards),)
    elif task and task.topic == "piles":
        stacks = (1,) * len(task.cards)
    if audience == THERAPIST:
        extra |= _for_therapist(state)
    return View(
        turn=CLIENT if task else None,
        seats=(SeatView(),),
        stacks=stacks,
        winners=() if state.over else None,
        extra=extra,
    )


def trial_row(trial: Trial) -> dict[str, Any]:
    """A trial as plain data, with all that follows from it."""
    row: dict[str, Any] = plain(trial)
    return row | {
        "result": str(trial.result),
        "credited": list(credited(trial)),
        "errors": plain(trial.errors),
        "overruled": trial.overruled,
    }


def _for_therapist(state: State) -> Facts:
    cueing = state.cueing
    return {
        "manual": state.manual,
        "locked": state.step.locked,
        "subject": state.subject,
        "open": trial_row(state.open_trial()) if state.posed else None,
        "question": state.posed.task.facts.get("question") if state.posed else None,
        "cue": {"position": cueing.missing[0], "rung": int(cueing.rung)} if cueing else None,
        "trials": [trial_row(trial) for trial in state.trials],
    }


def _typed(trials: Sequence[Trial], brief: Brief) -> bool:
    """By how most of its answers were really given."""
    means = Counter(trial.means for trial in trials if trial.part in SCORED_PARTS)
    typed, spoken = means[Means.TYPED], means[Means.SPOKEN]
    return brief.typed if typed == spoken else typed > spoken


def result_of(state: State) -> Facts:
    schedule = state.schedule
    pending = schedule.pending(state.trials, state.clock_s, state.draw)
    lenient = schedule.setup.players[CLIENT].lenient
    steps, levels = [], {}
    for index, (step, words) in enumerate(zip(schedule.steps, schedule.words, strict=True)):
        procedure = PROCEDURES[step.drill]
        context = schedule.context(index, state.trials, state.clock_s)
        source = context.words.facts or {"word_list": schedule.brief.list_name}
        if context.question:
            source = {"question": context.question.text, "answer": context.question.answer}
        conditions = {
            "typed": procedure.spoken and _typed(context.trials, schedule.brief),
            "lenient": lenient,
        }
        protocol = {**procedure.protocol(step, context.words, context.materials), **source, **conditions}
        protocol["rules"] = min(schedule.brief.edition, JUDGED_SINCE)
        if any(trial.own_voice for trial in context.trials if trial.part in SCORED_PARTS):
            protocol["own_voice"] = True
        if procedure.measures:
            protocol["attended"] = schedule.brief.attended
        complete = bool(words and context.trials) and index not in pending and not given_up(context.trials)
        steps.append({"drill": step.drill, "protocol": protocol, "complete": complete})
        if procedure.next_level and context.part(Part.TEST) and not step.locked:
            levels[step.drill] = procedure.next_level(context)
    return {
        "steps": steps,
        "trials": plain(state.trials),
        "levels": levels,
        CHECK: {word: plain(finding) for word, finding in schedule.found},
        "seconds": state.clock_s,
    }
