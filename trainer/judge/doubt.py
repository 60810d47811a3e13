"""How likely each place is to hold a mistake, as log odds, on one hearing."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from trainer.core.lexicon import MODELS
from trainer.core.verdict import AnswerKey, Outcome
from trainer.judge.evidence import Evidence, Figures, gather
from trainer.judge.places import Place
from trainer.judge.reading import Reading
from trainer.judge.spare import UNCLEAR, SpareEvidence, examine_spare
from trainer.judge.transcript import Transcript
from trainer.judge.unwritten import skipped_by_the_decoder

CALIBRATIONS = MODELS / "calibration"
CERTAIN = 8.0
"""No single hearing counts for more than this, either way."""

_NOT_WORTH_WEIGHING = -3.5
# Enough to be wrong, but not without another hearing.
_PLAINLY_OFFERED = 4.0
_FOR_A_SIGN_OF_TALK, _FOR_NO_SIGN_OF_TALK = 1.6, 0.4
# «Σκόρδο» and «σκόρδα» are one sound apart. The recogniser writes the wrong one of such a pair
# too often for that to cost a card, unless the audio leaves no room for the right one.
_ONE_SOUND = 1.0
_NO_ROOM = 5.5
_JUST_OVER = 0.1


@dataclass(frozen=True, slots=True)
class Calibration:
    by_sound: Mapping[str, float]
    """The weight of each figure, when the recogniser has not weighed the wordings."""
    weighed: Mapping[str, float]
    correct_below: float
    wrong_above: float

    @property
    def undecided(self) -> float:
        return (self.correct_below + self.wrong_above) / 2


@cache
def load_calibration(name: str) -> Calibration:
    """Written by scripts/calibrate.py."""
    return Calibration(**json.loads((CALIBRATIONS / f"{name}.json").read_bytes())["calibration"])


def evidence_for(
    reading: Reading, places: Sequence[Place], key: AnswerKey
) -> list[Evidence | SpareEvidence | None]:
    """None where nothing was heard."""
    for_cards = gather(reading, places, key)
    return [for_cards.get(place) if place.card else examine_spare(reading, place, key) for place in places]


def doubts(
    transcript: Transcript,
    reading: Reading,
    places: Sequence[Place],
    key: AnswerKey,
    calibration: Calibration,
) -> list[float]:
    evidence = evidence_for(reading, places, key)
    by_sound = [_by_sound(each, calibration) for each in evidence]
    if not key.any_order and any(
        each and doubt >= CERTAIN for each, doubt in zip(evidence, by_sound, strict=True)
    ):
        # The verdict no longer hangs on fine points, so only the marks in real doubt are worth the time.
        lowest = calibration.correct_below
    else:
        lowest = _NOT_WORTH_WEIGHING
    open_ones = {
        at: each
        for at, each in enumerate(evidence)
        if each and each.changes() and lowest < by_sound[at] < CERTAIN
    }
    fits = transcript.weigh([change for each in open_ones.values() for change in each.changes()])
    weighed = (
        _doubt(open_ones[at].explanations(fits), calibration.weighed, calibration)
        if at in open_ones and open_ones[at].changes()[0] in fits
        else doubt
        for at, doubt in enumerate(by_sound)
    )
    skipped = None if key.any_order else skipped_by_the_decoder(transcript, places)
    return [
        calibration.undecided if place is skipped else _as_read(doubt, each, calibration)
        for place, doubt, each in zip(places, weighed, evidence, strict=True)
    ]


def _as_read(doubt: float, evidence: Evidence | SpareEvidence | None, calibration: Calibration) -> float:
    """The fit knows one speaker's talk and nothing of grammar, so the reading has its say too."""
    if not isinstance(evidence, SpareEvidence):
        # A right card is often written as another word, but then the audio speaks for the card.
        plain = evidence and doubt >= calibration.correct_below and evidence.names_something_else
        return max(doubt, _PLAINLY_OFFERED) if plain else doubt
    if evidence.as_typed is not Outcome.CORRECT:
        return max(doubt, _PLAINLY_OFFERED if evidence.as_typed is Outcome.WRONG else calibration.undecided)
    if evidence.shows_talk:
        return doubt - _FOR_A_SIGN_OF_TALK
    return max(doubt, min(doubt + _FOR_NO_SIGN_OF_TALK, calibration.undecided))


def _by_sound(evidence: Evidence | SpareEvidence | None, calibration: Calibration) -> float:
    if evidence is None:
        return CERTAIN
    return _doubt(evidence.explanations(), calibration.by_sound, calibration)


def _doubt(explanations: Sequence[Figures], weights: Mapping[str, float], calibration: Calibration) -> float:
    """The odds of a mistake are the sum of the odds of its explanations."""
    if not explanations:
        return -CERTAIN
    odds = [sum(weights.get(name, 0) * value for name, value in figures.items()) for figures in explanations]
    firm = [odd for odd, figures in zip(odds, explanations, strict=True) if _can_convict(figures)]
    at_most = max(np.logaddexp.reduce([-CERTAIN, *firm]), calibration.undecided)
    # A near wording that every hearing spells out is never passed, however well the card fits the audio.
    spelled_out = any("near" in figures and figures["+kin_as_written"] for figures in explanations)
    at_least = calibration.correct_below + _JUST_OVER if spelled_out else -CERTAIN
    return float(np.clip(min(np.logaddexp.reduce(odds), at_most), at_least, CERTAIN))


def _can_convict(figures: Figures) -> bool:
    fit = figures.get("+kin_fit", 0) + figures.get("+word_fit", 0)
    return UNCLEAR not in figures and (figures.get("+apart", _ONE_SOUND) >= _ONE_SOUND or fit >= _NO_ROOM)
