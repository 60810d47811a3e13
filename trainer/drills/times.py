"""How long spoken answers took, from the audio spans of the judge's marks."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from trainer.core.machine import Means, Move
from trainer.drills.trial import SCORED_PARTS, Result, Trial


def answer_times(move: Move) -> tuple[float | None, tuple[float, ...]]:
    """The time to the first word, and the silences between words, of the first attempt. Talk is no word."""
    verdict = move.first_verdict or move.verdict
    if verdict is None or move.means is not Means.SPOKEN:
        return None, ()
    marks = (verdict.first_attempt or verdict).marks
    spans = sorted({mark.span for mark in marks if mark.span})
    if not spans:
        return None, ()
    gaps = tuple(round(max(0.0, later[0] - earlier[1]), 2) for earlier, later in pairwise(spans))
    return round(move.listened_s + max(0.0, spans[0][0]), 2), gaps


def median_times(trials: Sequence[Trial]) -> dict[str, float]:
    """Over the scored answers. One that followed a cue has no times."""
    timed = [trial for trial in trials if trial.part in SCORED_PARTS and trial.result is not Result.VOID]
    times = {
        "onset_s": [trial.onset_s for trial in timed if trial.onset_s is not None],
        "gap_s": [gap for trial in timed for gap in trial.gaps_s],
    }
    return {name: round(median(values), 2) for name, values in times.items() if values}
