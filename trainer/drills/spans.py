"""`span`, `span-back` and `staircase`: lists of one-word cards, repeated in order."""

from collections.abc import Sequence
from functools import partial

from trainer.core.cards import Card
from trainer.core.machine import Event, Facts, Setup
from trainer.core.materials import Materials
from trainer.drills import scores
from trainer.drills.pools import like_length, usual_syllables
from trainer.drills.steps import Step
from trainer.drills.task import Context, Figures, Procedure, Task, Words
from trainer.drills.trial import Marking, Part, Trial

WORDS_DRAWN_ON = 16
LONGEST = 12
STAIRCASE_TRIALS = 14

Passes = Sequence[tuple[int, bool]]


def next_span_length(trials: Passes, start: int = 2) -> int | None:
    """Two trials a length, until both fail."""
    length = start
    while len(passes := [passed for at, passed in trials if at == length]) >= 2:
        if not any(passes):
            return None
        length += 1
    return length


def next_staircase_length(trials: Passes) -> int | None:
    """From 3: one longer after a success, one shorter after two errors in a row at a length."""
    if len(trials) >= STAIRCASE_TRIALS:
        return None
    length, errors = 3, 0
    for presented, passed in trials:
        errors = 0 if passed else 1 + (errors if presented == length else 0)
        length = presented + passed
        if errors == 2:
            length, errors = max(1, presented - 1), 0
    return length


def passes_of(trials: Sequence[Trial]) -> Passes:
    return [(trial.level, trial.passed) for trial in trials if trial.part is Part.TEST and trial.settled]


def span_task(
    context: Context, length: int = 2, part: Part = Part.PRACTICE, *, backward: bool = False
) -> Task:
    cards = context.fresh(length, avoid=context.previous)
    return Task(
        part,
        Marking.POSITION,
        length,
        cards[::-1] if backward else cards,
        (Event("listen"), *context.present(cards)),
        "backward" if backward else "forward",
        previous=context.previous,
    )


def _longest(words: Words) -> int:
    return min(LONGEST, len(words.cards))


def _next_span(context: Context, *, backward: bool) -> Task | None:
    length = next_span_length(passes_of(context.trials))
    if length is None or length > _longest(context.words):
        return None
    return span_task(context, length, Part.TEST, backward=backward)


def _next_staircase(context: Context) -> Task | None:
    length = next_staircase_length(passes_of(context.trials))
    return None if length is None else span_task(context, min(length, _longest(context.words)), Part.TEST)


def _choose_words(cards: Sequence[Card], _: Step, setup: Setup) -> Words:
    return Words(tuple(like_length(cards, setup, least=5, wanted=WORDS_DRAWN_ON)))


def _score(trials: Sequence[Trial], _: Facts, complete: bool) -> Figures:
    tests = [trial for trial in trials if trial.part is Part.TEST and trial.settled]
    if not tests:
        return {}
    passes = passes_of(tests)
    figures: dict[str, float | None] = {}
    if complete:
        figures = {"longest": scores.longest_span(passes), "mean_span": scores.mean_span(passes)}
    figures |= {"trials_right": sum(trial.passed for trial in tests), "trials": len(tests)}
    counts = [(trial.level, len(recalled)) for trial in tests if (recalled := trial.recalled) is not None]
    # Leaving out the trials scored by a bare "wrong" would flatter these.
    if len(counts) == len(tests):
        credit = scores.partial_credit(counts)
        figures |= {
            "partial_credit": credit.mean_share,
            "cards_right": credit.cards_right,
            "cards": credit.cards,
        }
    pairs = [(trial.target, response) for trial in tests if (response := trial.response) is not None]
    if len(pairs) == len(tests):
        figures["any_order"] = sum(scores.in_any_order(*pair) for pair in pairs)
        figures["edit_score"] = sum(scores.edit_score(*pair) for pair in pairs)
    return figures


def _protocol(step: Step, words: Words, materials: Materials, *, backward: bool = False) -> Facts:
    return {
        "pace_s": step.pace_s,
        # The pool's words are all of that length; a list's are only near it.
        "word_length" if "pool" in words.facts else "syllables": usual_syllables(words.cards, materials),
        "ceiling": _longest(words),
        "backward": backward,
    }


def _span(*, backward: bool) -> Procedure:
    return Procedure(
        measures=True,
        choose_words=_choose_words,
        next_task=partial(_next_span, backward=backward),
        score_trials=_score,
        headline="longest",
        protocol=partial(_protocol, backward=backward),
        practice=partial(span_task, backward=backward),
    )


SPAN = _span(backward=False)
SPAN_BACK = _span(backward=True)
STAIRCASE = Procedure(
    measures=True,
    choose_words=_choose_words,
    next_task=_next_staircase,
    score_trials=_score,
    headline="mean_span",
    protocol=_protocol,
    practice=span_task,
)
