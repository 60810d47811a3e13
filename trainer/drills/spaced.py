"""`spaced`: a question, asked again at intervals that double."""

from collections.abc import Sequence
from dataclasses import replace

from trainer.core.cards import Card
from trainer.core.machine import Event, Facts
from trainer.drills.task import Context, Figures, Procedure, Task, Words
from trainer.drills.trial import Marking, Part, Trial

FIRST_INTERVAL_S = 15
LONGEST_INTERVAL_S = 960
_TEACHING_TRIES = 2
_CLOSING_TRIES = 2
_MOST_QUESTIONS = 30

History = Sequence[tuple[int, bool]]


def next_interval(history: History) -> int:
    """Doubles on a success; after an error, goes back to the last interval passed."""
    interval = FIRST_INTERVAL_S
    passed: list[int] = []
    for asked, right in history:
        passed = [shorter for shorter in passed if shorter < asked] + [asked] * right
        interval = min(2 * asked, LONGEST_INTERVAL_S) if right else max(passed, default=FIRST_INTERVAL_S)
    return interval


def history_of(trials: Sequence[Trial]) -> tuple[tuple[int, bool], ...]:
    """A day's opening probe counts only when it fails, as an error at the interval that was next."""
    return tuple(
        (trial.level, trial.passed)
        for trial in trials
        if trial.settled and (trial.part is Part.TEST or (trial.part is Part.PROBE and not trial.passed))
    )


def _next_task(context: Context) -> Task | None:
    question = context.question
    assert question is not None
    interval = next_interval((*question.history, *history_of(context.trials)))
    answer = Card(question.answer)
    ask = Task(Part.PROBE, Marking.GIST, interval, (answer,), (), "question", {"question": question.text})
    trials = context.trials
    if not trials and question.taught:
        return ask
    if not trials or _needs_teaching(trials):
        shown = (Event("reteach" if trials else "teach", {"question": question.text, "card": answer}),)
        return replace(ask, part=Part.TEACH, level=0, shown=shown, follows=bool(trials))
    last = trials[-1]
    asked = context.part(Part.TEST, Part.PROBE, Part.CLOSING)
    if context.others_busy is None:
        over = bool(asked) and context.time_up(max(context.clock_s, last.answered_s + interval))
    else:
        over = not context.others_busy
    part = Part.TEST
    closings = len(context.part(Part.CLOSING))
    if over or closings or len(asked) >= _MOST_QUESTIONS:
        if (asked and asked[-1].passed) or closings == _CLOSING_TRIES:
            return None
        part, interval = Part.CLOSING, FIRST_INTERVAL_S
    return replace(ask, part=part, level=interval, since_s=last.elapsed_s, due_s=last.elapsed_s + interval)


def _needs_teaching(trials: Sequence[Trial]) -> bool:
    latest = [trial.part for trial in trials[-_TEACHING_TRIES:]]
    return trials[-1].settled and not trials[-1].passed and latest != [Part.TEACH] * _TEACHING_TRIES


def _score(trials: Sequence[Trial], _: Facts, __: bool) -> Figures:
    asked = [trial for trial in trials if trial.part in (Part.TEST, Part.PROBE) and trial.settled]
    if not asked:
        return {}
    # An interval that someone cut short was not really held.
    held = [trial.level for trial in asked if trial.passed and trial.waited_s >= 0.9 * trial.level]
    figures: dict[str, float | None] = {}
    if held or not any(trial.passed for trial in asked):
        figures["interval_s"] = max(held, default=0)
    if asked[0].part is Part.PROBE:
        figures["kept"] = int(asked[0].passed)
    return figures | {"trials_right": sum(trial.passed for trial in asked), "trials": len(asked)}


SPACED_RETRIEVAL = Procedure(
    measures=False,
    choose_words=lambda *_: Words(),
    next_task=_next_task,
    score_trials=_score,
    headline="interval_s",
    protocol=lambda *_: {},
)
