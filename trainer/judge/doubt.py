"""How likely each place is to hold a mistake, as log odds, on one hearing."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from trainer.core.lexicon import MODELS
from trainer.core.verdict import AnswerKey
from trainer.judge.evidence import Evidence, Figures, gather
from trainer.judge.heard import Transcript
from trainer.judge.places import Place

CALIBRATION_FILE = MODELS / "referee.json"
CERTAIN = 8.0
"""No single hearing counts for more than this, either way."""

_NOT_WORTH_WEIGHING = -3.5
# «Σκόρδο» and «σκόρδα» are one sound apart. The recogniser writes the wrong one of such a pair
# too often for that to cost a card, unless the audio leaves no room for the right one.
_ONE_SOUND = 1.0
_NO_ROOM = 5.5


@dataclass(frozen=True, slots=True)
class Calibration:
    by_sound: Mapping[str, float]
    """The weight of each figure, when the recogniser has not weighed the wordings."""
    weighed: Mapping[str, float]
    correct_below: float
    wrong_above: float


@cache
def shipped_calibration() -> Calibration:
    """Written by scripts/calibrate.py."""
    return Calibration(**json.loads(CALIBRATION_FILE.read_bytes())["calibration"])


def doubts(
    transcript: Transcript, places: Sequence[Place], key: AnswerKey, calibration: Calibration
) -> list[float]:
    evidence = list(gather(transcript.text, places, key))
    by_sound = [_by_sound(each, calibration) for each in evidence]
    if not key.any_order and any(
        each and doubt >= CERTAIN for each, doubt in zip(evidence, by_sound, strict=True)
    ):
        # The verdict no longer hangs on fine points, so only the marks in real doubt are worth the time.
        lowest = calibration.correct_below
    else:
        lowest = _NOT_WORTH_WEIGHING
    open_ones = {
        at: each for at, each in enumerate(evidence) if each and each.cost and lowest < by_sound[at] < CERTAIN
    }
    fits = transcript.weigh([change for each in open_ones.values() for change in each.changes()])
    return [
        _doubt(open_ones[at].explanations(fits), calibration.weighed, calibration)
        if at in open_ones and open_ones[at].changes()[0] in fits
        else doubt
        for at, doubt in enumerate(by_sound)
    ]


def _by_sound(evidence: Evidence | None, calibration: Calibration) -> float:
    if evidence is None:
        return CERTAIN
    return _doubt(evidence.explanations(), calibration.by_sound, calibration) if evidence.cost else -CERTAIN


def _doubt(explanations: Sequence[Figures], weights: Mapping[str, float], calibration: Calibration) -> float:
    """The odds of a mistake are the sum of the odds of its explanations."""
    odds = [sum(weights[name] * value for name, value in figures.items()) for figures in explanations]
    firm = [odd for odd, figures in zip(odds, explanations, strict=True) if not _hangs_on_one_sound(figures)]
    at_most = max(np.logaddexp.reduce(firm), (calibration.correct_below + calibration.wrong_above) / 2)
    return float(np.clip(min(np.logaddexp.reduce(odds), at_most), -CERTAIN, CERTAIN))


def _hangs_on_one_sound(figures: Figures) -> bool:
    fit = figures.get("+kin_fit", 0) + figures.get("+word_fit", 0)
    return figures.get("+apart", _ONE_SOUND) < _ONE_SOUND and fit < _NO_ROOM
