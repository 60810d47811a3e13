"""`check`: the client repeats each word once, so that articulation is not scored as memory."""

from collections.abc import Sequence
from dataclasses import dataclass

from trainer.core.cards import Card
from trainer.core.machine import Event, Facts
from trainer.core.verdict import Decision, Outcome
from trainer.drills.task import Context, Figures, Procedure, Task, Words
from trainer.drills.trial import Marking, Part, Trial

MOST_WORDS = 80
_TRIES = 2


@dataclass(frozen=True, slots=True)
class Finding:
    usable: bool
    form: str = ""
    """How this client says it, where the therapist accepted what the judge did not."""


def findings(trials: Sequence[Trial]) -> dict[str, Finding]:
    """By word. One that is still owed its second try has none."""
    found = {}
    for trial in trials:
        if trial.part is not Part.CHECK:
            continue
        (word,) = trial.target
        if trial.passed:
            misheard = (
                trial.answer.heard if trial.answer and trial.answer.outcome is not Outcome.CORRECT else ()
            )
            found[word] = Finding(True, " ".join(misheard))
        elif trial.person is Decision.WRONG or trial.round >= _TRIES:
            found.setdefault(word, Finding(False))
    return found


def _next_task(context: Context) -> Task | None:
    found = findings(context.trials)
    card = next((card for card in context.words.cards if card.text not in found), None)
    if card is None:
        return None
    tries = sum(
        trial.target == (card.text,) and trial.person is not Decision.VOID for trial in context.trials
    )
    shown = (*([Event("once-more")] if tries else []), Event("single-word", {"card": card}))
    return Task(
        Part.CHECK, Marking.ALIGNED, 1, (card,), shown, "echo", round=tries + 1, follows=bool(context.trials)
    )


def _choose_words(cards: Sequence[Card], *_: object) -> Words:
    return Words(tuple(cards[:MOST_WORDS]))


def _score(trials: Sequence[Trial], _: Facts, __: bool) -> Figures:
    found = findings(trials).values()
    return {"checked": len(found), "set_aside": sum(not finding.usable for finding in found)} if found else {}


WORD_CHECK = Procedure(
    measures=True,
    choose_words=_choose_words,
    next_task=_next_task,
    score_trials=_score,
    headline="",
    protocol=lambda *_: {},
)
