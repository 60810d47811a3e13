"""`check`: the client repeats each word, so that their voice is learnt and not scored as memory."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from trainer.core.cards import Card
from trainer.core.machine import Event, Facts
from trainer.core.verdict import Decision, Outcome
from trainer.drills.enrolment import is_take
from trainer.drills.task import Context, Figures, Procedure, Task, Words
from trainer.drills.trial import Marking, Part, Trial
from trainer.greek.sounds import phonemes

MOST_WORDS = 80
_TRIES = 2
_TAKES, _TRIES_FOR_TAKES = 2, 5


@dataclass(frozen=True, slots=True)
class Finding:
    usable: bool
    form: str = ""
    """How this client says it, where the therapist accepted what the judge did not."""
    by_voice: bool = False
    """Whether it passed against the client's own takes."""
    alike: tuple[str, ...] = ()
    """The words that they say just like it."""


def findings(trials: Sequence[Trial]) -> dict[str, Finding]:
    """By word. One that is still owed another try has none."""
    by_word = defaultdict(list)
    for trial in trials:
        if trial.part is Part.CHECK:
            by_word[trial.target[0]].append(trial)
    return {
        word: _finding(own)
        for word, own in by_word.items()
        if any(_ends_it(own[: count + 1]) for count in range(len(own)))
    }


def _ends_it(tries: Sequence[Trial]) -> bool:
    last, takes = tries[-1], sum(map(is_take, tries))
    if last.take is None:
        return last.passed or last.person is Decision.WRONG or last.round >= _TRIES
    if last.person is Decision.VOID:
        return False
    agreed = takes >= _TAKES and last.passed and is_take(last)
    return agreed or last.person is Decision.WRONG or takes > _TAKES or last.round >= _TRIES_FOR_TAKES


def _finding(tries: Sequence[Trial]) -> Finding:
    passed = [trial for trial in tries if trial.passed]
    if not passed:
        return Finding(False)
    answer = passed[-1].answer
    form = " ".join(answer.heard) if answer and answer.outcome is not Outcome.CORRECT else ""
    alike = {word for trial in tries if trial.take and is_take(trial) for word in trial.take.alike}
    by_voice = any(trial.own_voice for trial in passed)
    return Finding(True, form if phonemes(form) else "", by_voice, tuple(sorted(alike)))


def _next_task(context: Context) -> Task | None:
    found = findings(context.trials)
    card = next((card for card in context.words.cards if card.text not in found), None)
    if card is None:
        return None
    tries = sum(
        trial.target == (card.text,) and trial.person is not Decision.VOID for trial in context.trials
    )
    shown = (*_why_again(context.trials[-1] if tries else None), Event("single-word", {"card": card}))
    return Task(
        Part.CHECK, Marking.ALIGNED, 1, (card,), shown, "echo", round=tries + 1, follows=bool(context.trials)
    )


def _why_again(last: Trial | None) -> list[Event]:
    if last and last.take and last.take.fault:
        return [Event("unfit-take", {"fault": str(last.take.fault)})]
    return [Event("once-more")] if last else []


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
