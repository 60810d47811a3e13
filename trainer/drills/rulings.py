"""What a person's key or ticks mean for a trial."""

from collections.abc import Sequence

from trainer.core.errors import BaouloError
from trainer.core.verdict import Decision, Ruling
from trainer.drills.trial import NAMING_ERRORS, Marking, Trial


def by_items(trial: Trial, ticks: tuple[int, ...]) -> Ruling:
    return Ruling(Decision.RIGHT if len(ticks) == len(trial.target) else Decision.WRONG, ticks)


def ruling_on(
    trial: Trial, decision: Decision, ticks: Sequence[int] | None = None, error: str | None = None
) -> Ruling:
    """With `ticks`, the places (from 0) that are credited decide. To class an error is to rule it wrong."""
    if error is not None:
        if trial.marking is not Marking.NAME or error not in NAMING_ERRORS:
            raise BaouloError("drills.bad_error", known=", ".join(NAMING_ERRORS))
        # A name that a cue brought back stays so: the class is of the attempt before it.
        return Ruling(Decision.RIGHT if trial.cue and trial.found else Decision.WRONG, error=error)
    if ticks is None:
        return Ruling(decision, trial.ticks, error=trial.error)
    if not set(ticks) <= set(range(len(trial.target))):
        raise BaouloError("clinic.bad_ticks", most=len(trial.target))
    return by_items(trial, tuple(sorted(set(ticks))))
