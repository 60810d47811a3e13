"""`list`: the same words several times over, then delayed recall and recognition."""

from collections.abc import Sequence

from trainer.core.cards import Card
from trainer.core.chance import shuffled
from trainer.core.machine import Event, Facts, Setup
from trainer.drills import scores
from trainer.drills.pools import like_length
from trainer.drills.steps import DELAY_MINUTES, LIST_TRIALS, Step
from trainer.drills.task import Context, Figures, Procedure, Task, Words
from trainer.drills.trial import Marking, Part, Result, Trial
from trainer.greek.sounds import phonemes

_DELAY_SLACK_MINUTES = 1.0


def _choose_words(cards: Sequence[Card], step: Step, setup: Setup) -> Words:
    chosen = like_length(cards, setup, least=step.words, wanted=2 * step.words)
    taken = {phonemes(card.text) for card in chosen}
    spare = [card for card in setup.materials.spare_cards if phonemes(card.text) not in taken]
    foils = chosen[step.words :] + like_length(spare, setup, least=0, wanted=2 * step.words - len(chosen))
    return Words(tuple(chosen[: step.words]), tuple(foils))


def _next_task(context: Context) -> Task | None:
    cards = context.words.cards
    # An unsure trial is not given again: the words have been heard once more all the same.
    learnt = [trial for trial in context.part(Part.TEST) if trial.result is not Result.VOID]
    if len(learnt) < LIST_TRIALS[len(cards)] and not context.part(Part.DELAYED):
        shown = (Event("list-again" if learnt else "listen"), *context.present(cards))
        return Task(
            Part.TEST,
            Marking.FREE,
            len(cards),
            cards,
            shown,
            "free",
            round=len(learnt) + 1,
            follows=bool(learnt),
        )
    if not context.part(Part.DELAYED):
        since_s = learnt[-1].elapsed_s
        due_s = since_s + context.step.delay_minutes * 60
        return Task(
            Part.DELAYED, Marking.FREE, len(cards), cards, (), "delayed", since_s=since_s, due_s=due_s
        )
    offered = shuffled((*cards, *context.words.foils), context.seed, "recognition")
    done = len(context.part(Part.RECOGNITION))
    if done == len(offered):
        return None
    card = offered[done]
    shown = (*([] if done else [Event("recognition")]), Event("single-word", {"card": card}))
    return Task(Part.RECOGNITION, Marking.YES_NO, int(card in cards), (card,), shown, "yes-no", follows=True)


def _count(trial: Trial) -> int | None:
    return None if trial.recalled is None else len(trial.recalled)


def _score(trials: Sequence[Trial], protocol: Facts, complete: bool) -> Figures:
    words = protocol["words"]
    tests = [trial for trial in trials if trial.part is Part.TEST]
    by_trial = tuple(_count(trial) for trial in tests if trial.result is not Result.VOID)
    if not by_trial:
        return {}
    figures: dict[str, float | tuple[int | None, ...] | None] = {"by_trial": by_trial}
    delayed = next((trial for trial in trials if trial.part is Part.DELAYED and trial.settled), None)
    least, most = DELAY_MINUTES
    timely = delayed and least - _DELAY_SLACK_MINUTES <= delayed.waited_s / 60 <= most + _DELAY_SLACK_MINUTES
    counts = [count for count in by_trial if count is not None]
    learning = None
    if len(counts) == LIST_TRIALS[words]:
        learning = scores.learning(counts, words, _count(delayed) if delayed else None)
        # An extra hearing helps, so such a total is not like the others.
        extra = any(trial.restarted or trial.result is Result.VOID for trial in tests)
        figures |= {
            "total_extra_hearing" if extra else "total": learning.total,
            "slope": learning.slope,
            "learning_ratio": learning.ratio,
        }
    if delayed:
        figures |= {"delayed": _count(delayed), "delay_minutes": delayed.waited_s / 60}
        if learning:
            figures["retention" if timely else "retention_untimely"] = learning.retention
    offered = [trial for trial in trials if trial.part is Part.RECOGNITION and trial.settled]
    if complete and offered:
        foils = [trial for trial in offered if not trial.level]
        figures |= {
            "hits": sum(trial.passed for trial in offered if trial.level),
            "targets": len(offered) - len(foils),
            # Silence at a new word is not a "yes".
            "false_alarms": sum(not trial.passed and trial.response != () for trial in foils),
            "foils": len(foils),
        }
    return figures


LIST_LEARNING = Procedure(
    measures=True,
    choose_words=_choose_words,
    next_task=_next_task,
    score_trials=_score,
    headline="total",
    protocol=lambda step, *_: {"pace_s": step.pace_s, "words": step.words},
)
