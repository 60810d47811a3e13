"""`naming`: saying what a picture shows. Treated words are cued and corrected; untreated ones never are."""

from collections.abc import Sequence

from trainer.core.cards import Card
from trainer.core.chance import shuffled
from trainer.core.machine import Facts, Setup
from trainer.drills.pools import pictured
from trainer.drills.steps import Step
from trainer.drills.task import Context, Figures, Procedure, Task, Words
from trainer.drills.trial import Marking, Part, Result, Trial

MOST_PICTURES = 60
TREATED, UNTREATED = 1, 0
"""A trial's level."""


def _choose_words(cards: Sequence[Card], _: Step, __: Setup) -> Words:
    return Words(tuple(pictured(cards, least=1)[:MOST_PICTURES]))


def _next_task(context: Context) -> Task | None:
    """Each picture once. A void one is not shown again: it has been seen, and perhaps named."""
    cards, done = shuffled(context.words.cards, context.seed, "naming"), len(context.trials)
    if done == len(cards) or context.out_of_time:
        return None
    card = cards[done]
    level = UNTREATED if card.text in context.words.untreated else TREATED
    return Task(
        Part.TEST,
        Marking.NAME,
        level,
        (card,),
        (),
        "naming",
        previous=tuple(text for trial in context.trials for text in _named_in(trial)),
        round=done + 1,
        picture=card.picture,
        others=context.words.cards,
        probe=level == UNTREATED or not context.step.cues,
    )


def _named_in(trial: Trial) -> tuple[str, ...]:
    return (*trial.target, *(trial.answer.heard if trial.answer else ()))


def _score(trials: Sequence[Trial], _: Facts, complete: bool) -> Figures:
    """Part of a set is not the set, so shares wait for its end."""
    tests = [trial for trial in trials if trial.settled]
    if not tests:
        return {}
    right = sum(trial.passed for trial in tests)
    figures: dict[str, float | None] = {
        "trials_right": right,
        "trials": len(tests),
        "cued": sum(trial.result is Result.CUED for trial in tests),
    }
    if not complete:
        return figures
    figures["named_all"] = round(100 * right / len(tests), 1)
    for name, level in (("treated", TREATED), ("untreated", UNTREATED)):
        if passes := [trial.passed for trial in tests if trial.level == level]:
            share = round(100 * sum(passes) / len(passes), 1)
            figures |= {f"named_{name}": share, f"{name}_right": sum(passes), name: len(passes)}
    return figures


PICTURE_NAMING = Procedure(
    measures=False,
    choose_words=_choose_words,
    next_task=_next_task,
    score_trials=_score,
    headline="named_treated",
    protocol=lambda step, *_: {"probe": not step.cues},
)
