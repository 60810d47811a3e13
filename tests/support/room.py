"""The virtual microphone as a browser needs it."""

import subprocess
from contextlib import contextmanager

import numpy as np
import soundfile

from tests.support.virtual_audio import virtual_audio


@contextmanager
def quiet_room(folder):
    """It is never wholly silent, as a muted microphone would be."""
    hum = folder / "hum.wav"
    soundfile.write(hum, np.random.default_rng(0).normal(0, 0.0005, 600 * 16_000), 16_000)
    with (
        virtual_audio() as audio,
        subprocess.Popen(["paplay", "--device=mic", hum], env=audio.env) as humming,
    ):
        try:
            # A browser does not take a sink's monitor for a microphone.
            remap = ["load-module", "module-remap-source", "master=mic.monitor", "source_name=voice"]
            for command in (remap, ["set-default-source", "voice"]):
                subprocess.run(["pactl", *command], env=audio.env, check=True, capture_output=True)
            yield audio
        finally:
            humming.terminate()
