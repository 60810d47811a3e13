"""From the judge's verdict to credit by item and error classes."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.distance import LCSseq

from trainer.core.verdict import Mark, Mistake, Outcome, Verdict
from trainer.drills.naming_errors import naming_error
from trainer.drills.scores import in_position
from trainer.drills.steps import Brief
from trainer.drills.task import Task
from trainer.drills.trial import Attempt, ErrorClass, Marking, SelfCorrection
from trainer.greek.sounds import phonemes

_SAME_NAME = {
    Mistake.OMISSION: ErrorClass.OMISSION,
    Mistake.ORDER: ErrorClass.ORDER,
    Mistake.REPETITION: ErrorClass.REPETITION,
    Mistake.WORDING: ErrorClass.WORDING,
}


def attempt_at(task: Task, verdict: Verdict | None, brief: Brief) -> Attempt:
    """No verdict means that nothing was said."""
    verdict = verdict or Verdict(Outcome.WRONG)
    outcome = verdict.outcome
    everything = tuple(range(len(task.items)))
    # An answer broken off midway may be faultless so far and still lack cards.
    placed = {mark.position for mark in verdict.marks}
    cards = task.judged_cards(typed=brief.typed)
    unreached = [place for place in range(len(cards)) if place not in placed]
    if outcome is Outcome.CORRECT and not unreached:
        return Attempt(outcome, verdict.heard if task.marking is Marking.FREE else task.items, everything)
    if outcome is Outcome.CORRECT:
        outcome = Outcome.WRONG
    if outcome is Outcome.UNSURE and not verdict.marks:
        return Attempt(outcome, verdict.heard, doubtful=everything)
    if task.marking is Marking.WORDS:
        attempt = _by_words(task.items, " ".join(verdict.heard).split(), outcome)
        unsure = _places(verdict.marks, Outcome.UNSURE)
        phrase_of_word = [place for place, card in enumerate(cards) for _ in card.text.split()]
        doubtful = (word for word, place in enumerate(phrase_of_word) if place in unsure)
        return replace(attempt, doubtful=tuple(word for word in doubtful if word not in attempt.recalled))
    right = _places(verdict.marks, Outcome.CORRECT)
    if task.marking is Marking.GIST and right and brief.edition == 1:
        # Its stored verdicts call the rest of a sentence an intrusion.
        return Attempt(Outcome.CORRECT, verdict.heard, everything)
    accepted = {mark.heard: mark.expected for mark in verdict.marks if mark.outcome is Outcome.CORRECT}
    heard = tuple(accepted.get(text) or text for text in verdict.heard)
    if task.marking is Marking.NAME:
        if outcome is Outcome.UNSURE:
            return Attempt(outcome, heard, doubtful=everything)
        return Attempt(
            outcome, heard, errors=(naming_error(task.cards[0], verdict, task.others, task.previous),)
        )
    errors = [_error_class(mark, task) for mark in verdict.marks if mark.outcome is Outcome.WRONG]
    return Attempt(
        outcome,
        heard,
        in_position(task.items, heard) if task.marking is Marking.POSITION else right,
        _places(verdict.marks, Outcome.UNSURE),
        (*errors, *[ErrorClass.OMISSION] * len(unreached)),
    )


def self_correction_in(task: Task, verdict: Verdict | None, brief: Brief) -> SelfCorrection | None:
    if verdict is None or not (verdict.first_attempt or verdict.corrected):
        return None
    return SelfCorrection(
        attempt_at(task, verdict.first_attempt or verdict, brief),
        attempt_at(task, verdict.corrected or verdict, brief),
        counted=verdict.first_attempt is not None,
    )


def talk_in(*verdicts: Verdict | None) -> tuple[str, ...]:
    """A verdict that follows a second ask may carry the first one's talk, which is kept once."""
    texts: list[str] = []
    for verdict in filter(None, verdicts):
        texts += [talk.text for talk in verdict.talk if talk.text not in texts]
    return tuple(texts)


def _places(marks: Sequence[Mark], outcome: Outcome) -> tuple[int, ...]:
    return tuple(sorted(m.position for m in marks if m.outcome is outcome and m.position is not None))


def _error_class(mark: Mark, task: Task) -> ErrorClass:
    if mark.mistake in _SAME_NAME:
        return _SAME_NAME[mark.mistake]
    if mark.heard in task.items:
        return ErrorClass.REPETITION
    return ErrorClass.PREVIOUS_LIST if mark.heard in task.previous else ErrorClass.INTRUSION


def _by_words(words: Sequence[str], said: Sequence[str], outcome: Outcome) -> Attempt:
    wanted, given = [phonemes(word) for word in words], [phonemes(word) for word in said]
    recalled: list[int] = []
    errors: list[ErrorClass] = []
    at_wanted = at_given = 0
    for block in LCSseq.editops(wanted, given).as_matching_blocks():
        missed, added = block.a - at_wanted, block.b - at_given
        errors += [ErrorClass.WORDING] * min(missed, added)
        errors += [ErrorClass.OMISSION] * (missed - added) + [ErrorClass.INTRUSION] * (added - missed)
        recalled += range(block.a, block.a + block.size)
        at_wanted, at_given = block.a + block.size, block.b + block.size
    return Attempt(outcome, tuple(said), tuple(recalled), errors=tuple(errors))
