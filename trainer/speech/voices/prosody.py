"""Pitch and pace for any synthesiser that has a pace control."""

from collections.abc import Callable
from typing import TypeAlias

import soxr

from trainer.core.ports import Sound, Speech

Synthesiser: TypeAlias = Callable[[str, float], Sound]
"""Speaks a text at a pace, given as a ratio to its own."""


def perform(synthesiser: Synthesiser, speech: Speech) -> Sound:
    """Speaking slowly and playing fast raises the whole voice, timbre included, at the same pace."""
    sound = synthesiser(speech.text, speech.pace / speech.pitch)
    if speech.pitch == 1:
        return sound
    return Sound(soxr.resample(sound.samples, sound.rate * speech.pitch, sound.rate).clip(-1, 1), sound.rate)
