"""The real recogniser, and speech for Chromium's fake microphone."""

from functools import cache

import numpy as np
import soundfile

from trainer.app.hearing import open_ear
from trainer.speech.voices.espeak import speak

_ROOM_NOISE = 0.0005


@cache
def _ear():
    return open_ear()


def real_ear(_progress):
    return _ear()


def spoken_wav(path, text, after_s=1.5):
    """The `wav` for `open_page`: `text`, said once, `after_s` from when the page opens the microphone."""
    sound = speak(text)
    samples = np.concatenate([np.zeros(int(after_s * sound.rate)), sound.samples, np.zeros(30 * sound.rate)])
    noise = np.random.default_rng(0).normal(0, _ROOM_NOISE, len(samples))
    soundfile.write(path, 0.7 * samples + noise, sound.rate, subtype="PCM_16")
    return f"{path}%noloop"
