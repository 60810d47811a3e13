"""Which answers teach the client's voice. The judge's own verdicts never do."""

from trainer.core.machine import Means
from trainer.core.verdict import Decision
from trainer.drills.trial import Marking, Part, Trial

_WORD_BY_WORD = (Marking.POSITION, Marking.ALIGNED, Marking.FREE, Marking.NAME)


def is_take(trial: Trial) -> bool:
    """In the word check the client says the word just given, whatever the judge makes of it."""
    return bool(trial.take and not trial.take.fault and trial.person in (None, Decision.RIGHT))


def words_taught(trial: Trial) -> tuple[str, ...]:
    if trial.part is Part.CHECK:
        return trial.target if is_take(trial) else ()
    # Only the answer before any cue is recorded.
    if trial.means is not Means.SPOKEN or trial.cue or trial.marking not in _WORD_BY_WORD:
        return ()
    if trial.person is Decision.RIGHT:
        return trial.target
    ticked = trial.marking is Marking.FREE and trial.ticks is not None
    return tuple(trial.target[place] for place in trial.recalled or ()) if ticked else ()
