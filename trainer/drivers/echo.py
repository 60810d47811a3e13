"""How long the microphone must stay deaf after the narrator has spoken.

The narrator says the very words being judged. Wireless speakers play them up to a second late, so the
delay is measured: the loudness of what was played is matched against what the microphone picked up.
"""

import numpy as np

from trainer.core.ports import HEARING_RATE, Samples, Sound

_FRAMES_PER_S = 100
_MAX_SHIFT = 100
_COMPARED_FRAMES = 400
_MIN_OVERLAP = 100
_MIN_LIKENESS = 0.7
_REVERBERATION_S = 0.35
_UNMEASURED_S = 0.1


class Echo:
    def __init__(self) -> None:
        self.tail_s = _UNMEASURED_S

    def measure(self, played: Sound, recorded: Samples) -> None:
        """`recorded` ends at the moment that playback returned. No clear echo leaves `tail_s` as it was."""
        said = _loudness(played.samples, played.rate)[-_COMPARED_FRAMES:]
        heard = _loudness(recorded, HEARING_RATE)
        likeness, shift = max(
            (_likeness(said, heard, shift), shift) for shift in range(-_MAX_SHIFT, _MAX_SHIFT)
        )
        if likeness >= _MIN_LIKENESS:
            self.tail_s = max(_UNMEASURED_S, shift / _FRAMES_PER_S + _REVERBERATION_S)


def _loudness(samples: Samples, rate: int) -> Samples:
    size = rate // _FRAMES_PER_S
    frames = samples[len(samples) % size :].reshape(-1, size)
    loudness: Samples = np.sqrt(np.abs(frames).sum(axis=1) / size)
    return loudness


def _likeness(said: Samples, heard: Samples, shift: int) -> float:
    """Their correlation, if the last `shift` frames said are still to be heard."""
    said, heard = said[: max(0, len(said) - max(shift, 0))], heard[: max(0, len(heard) + min(shift, 0))]
    overlap = min(len(said), len(heard))
    if overlap < _MIN_OVERLAP:
        return 0.0
    said, heard = said[-overlap:] - said[-overlap:].mean(), heard[-overlap:] - heard[-overlap:].mean()
    scale = float(np.linalg.norm(said) * np.linalg.norm(heard))
    return float(said @ heard) / scale if scale else 0.0
