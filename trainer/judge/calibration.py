"""The weights and thresholds that go with one set of models. A doubt is the log odds of a mistake."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from trainer.core.lexicon import MODELS

CALIBRATIONS = MODELS / "calibration"
CERTAIN = 8.0
"""No single hearing counts for more than this, either way."""
NOT_MADE_OUT = 1.0
"""The most doubt that speaks neither way."""


@dataclass(frozen=True, slots=True)
class Calibration:
    by_sound: Mapping[str, float]
    """The weight of each figure, when the recogniser has not weighed the wordings."""
    weighed: Mapping[str, float]
    correct_below: float
    wrong_above: float
    sounds: Mapping[str, float] = field(default_factory=dict)
    """The weights of the figures that a sound head gives."""
    sure_below: float = -CERTAIN
    """Under this doubt the sounds alone settle a card."""
    pool: Mapping[str, float] = field(default_factory=dict)
    leans_to_it: float = -1.5
    """Over this doubt of the sounds, a card does not pass if the decoder wrote the word that they favour."""
    more_in_noise: float = 2.0
    """The further doubt that it takes to speak against a card there. Noise misleads both ears alike."""
    by_rival: bool = False
    """Whether the pool weighs each rival by both ears. That pays only with a strong decoder."""
    patchy: bool = False
    """Whether the decoder leaves out final sigmas, and at times whole words. The sounds supply them."""
    own: Mapping[str, float] = field(default_factory=dict)
    """The weights of a likeness to the speaker's own takes."""

    @property
    def undecided(self) -> float:
        return min((self.correct_below + self.wrong_above) / 2, NOT_MADE_OUT)


@cache
def load_calibration(*names: str) -> Calibration:
    """Written by scripts/calibrate.py and calibrate_sounds.py. A later file adds to an earlier one."""
    parts = (json.loads((CALIBRATIONS / f"{name}.json").read_bytes())["calibration"] for name in names)
    return Calibration(**{name: value for part in parts for name, value in part.items()})
