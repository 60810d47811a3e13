"""`trunk` and `updating`: adaptive training that ends on time and on a success."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from trainer.core.cards import Card
from trainer.core.chance import below
from trainer.core.machine import Event, Facts, Setup
from trainer.drills.pools import for_training
from trainer.drills.steps import Step
from trainer.drills.task import Context, Figures, Procedure, Task, Words
from trainer.drills.trial import Marking, Part, Result, Trial

TRUNK_LEVELS = range(2, 16)
PILE_LEVELS = range(2, 5)
_FIRST_TRUNK_LEVEL = 3
_CLOSING_TRIES = 3
_ROUNDS_PER_MINUTE = 10
"""More than anyone can speak. It ends a drill whose answers take no time, as from a file."""


def adapted_level(start: int, rounds: Sequence[tuple[int, bool]], levels: range) -> int:
    """Two successes up, one error down: about 71% success."""
    level, successes = start, 0
    for played, passed in rounds:
        successes = 1 + (successes if played == level else 0) if passed else 0
        level = played if passed else played - 1
        if successes == 2:
            level, successes = played + 1, 0
        level = max(levels[0], min(level, levels[-1]))
    return max(levels[0], min(level, levels[-1]))


def _rounds(trials: Sequence[Trial]) -> list[tuple[int, bool]]:
    """A round fails on its first error and is passed at its goal. Others count neither way."""
    rounds = []
    tests = [trial for trial in trials if trial.part is Part.TEST]
    for _, group in groupby(tests, key=lambda trial: trial.round):
        *earlier, last = group
        if any(trial.settled and not trial.passed for trial in (*earlier, last)):
            rounds.append((last.level, False))
        elif last.passed and len(last.target) == last.level:
            rounds.append((last.level, True))
    return rounds


def _level(context: Context, start: int, levels: range) -> int:
    tests = context.part(Part.TEST)
    start = context.step.level or start
    if context.step.locked:
        return adapted_level(tests[-1].level if tests else start, (), levels)
    return adapted_level(start, _rounds(tests), levels)


def _trunk_level(context: Context) -> int:
    return min(_level(context, _FIRST_TRUNK_LEVEL, TRUNK_LEVELS), len(context.words.cards))


def _pile_level(context: Context) -> int:
    return _level(context, PILE_LEVELS[0], PILE_LEVELS)


def _next_round(context: Context) -> int:
    return context.trials[-1].round + 1 if context.trials else 1


def _is_over(context: Context) -> bool:
    too_many = _next_round(context) > context.step.minutes * _ROUNDS_PER_MINUTE
    return bool(context.part(Part.TEST)) and (too_many or context.time_up(context.clock_s))


def _closing(context: Context) -> Task | None:
    tries = len(context.part(Part.CLOSING))
    if context.trials[-1].passed or tries == _CLOSING_TRIES:
        return None
    cards = context.fresh(1 if tries else 2, avoid=context.previous)
    shown = (Event("last-one", {"count": len(cards)}), *context.present(cards))
    return Task(
        Part.CLOSING, Marking.ALIGNED, len(cards), cards, shown, "closing", round=_next_round(context)
    )


def _new_trunk(context: Context, level: int = 2, part: Part = Part.PRACTICE) -> Task:
    cards = context.fresh(1 if level == 2 and part is Part.TEST else 2, avoid=context.previous)
    shown = (Event("trunk-opens"), *context.present(cards))
    return Task(
        part,
        Marking.ALIGNED,
        level,
        cards,
        shown,
        "trunk",
        previous=context.previous,
        round=_next_round(context),
    )


def _next_trunk(context: Context) -> Task | None:
    if _is_over(context):
        return _closing(context)
    last = context.trials[-1] if context.trials else None
    # An unsure answer costs nothing, so the trunk keeps growing.
    if not last or last.result not in (Result.RIGHT, Result.UNSURE) or len(last.target) == last.level:
        return _new_trunk(context, _trunk_level(context), Part.TEST)
    by_text = {card.text: card for card in context.words.cards}
    before = next((trial.target for trial in reversed(context.trials) if trial.round != last.round), ())
    (added,) = replace(
        context, words=Words(tuple(card for text, card in by_text.items() if text not in last.target))
    ).fresh(1, avoid=before)
    cards = (*(by_text[text] for text in last.target), added)
    return Task(
        Part.TEST,
        Marking.ALIGNED,
        last.level,
        cards,
        (Event("trunk-grows"), *context.present([added])),
        "trunk",
        previous=before,
        recap=(Event("trunk-holds"), *context.present(cards)),
        round=last.round,
        follows=True,
    )


def _piles(context: Context, piles: int = 2, part: Part = Part.PRACTICE) -> Task:
    covered = 1 if part is Part.PRACTICE else below(piles + 3, context.seed, "covered", context.draw)
    dealt = context.fresh(piles + covered, avoid=context.previous)
    tops = {index % piles: card for index, card in enumerate(dealt)}
    shown = [Event("piles-open", {"piles": piles})]
    for index, word in enumerate(context.present(dealt)):
        shown += [
            Event("pile", {"pile": index % piles + 1}),
            replace(word, facts={**word.facts, "pile": index % piles + 1}),
        ]
    return Task(
        part,
        Marking.ALIGNED,
        piles,
        tuple(tops.values()),
        tuple(shown),
        "piles",
        {"piles": piles},
        labels=context.materials.pile_names[:piles],
        previous=(*context.previous, *(card.text for card in dealt[:-piles])),
        round=_next_round(context),
    )


def _next_piles(context: Context) -> Task | None:
    return _closing(context) if _is_over(context) else _piles(context, _pile_level(context), Part.TEST)


def _choose_words(cards: Sequence[Card], _: Step, setup: Setup) -> Words:
    return Words(for_training(cards, setup.seed, least=5))


def _score(trials: Sequence[Trial], _: Facts, __: bool) -> Figures:
    tests = [trial for trial in trials if trial.part is Part.TEST and trial.settled]
    if not tests:
        return {}
    return {
        "most_held": max((len(trial.target) for trial in tests if trial.passed), default=0),
        "last_level": tests[-1].level,
        "trials_right": sum(trial.passed for trial in tests),
        "trials": len(tests),
        "cued": sum(trial.result is Result.CUED for trial in tests),
    }


def _protocol(step: Step, *_: object) -> Facts:
    return {"pace_s": step.pace_s, "locked": step.locked}


TRUNK = Procedure(
    measures=False,
    choose_words=_choose_words,
    next_task=_next_trunk,
    score_trials=_score,
    headline="most_held",
    protocol=_protocol,
    practice=_new_trunk,
    levels=TRUNK_LEVELS,
    next_level=_trunk_level,
)
UPDATING = replace(TRUNK, next_task=_next_piles, practice=_piles, levels=PILE_LEVELS, next_level=_pile_level)
