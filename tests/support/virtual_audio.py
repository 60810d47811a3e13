"""A private microphone and speaker, from scripts/virtual-audio.sh."""

import ctypes.util
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest
import soundfile

from trainer.speech.voices.espeak import speak

SCRIPT = Path(__file__).parents[2] / "scripts" / "virtual-audio.sh"


class VirtualAudio:
    def __init__(self, env):
        self.env = env
        self._folder = Path(env["VA_DIR"])

    def run(self, *arguments):
        # The server that `replug` starts would hold a captured output open.
        subprocess.run(["bash", SCRIPT, *arguments], env=self.env, check=True, stdout=subprocess.DEVNULL)

    def say(self, what, **manner):
        """Plays a Sound, or a text voiced by espeak-ng, into the microphone, to its end."""
        sound = speak(what, **manner) if isinstance(what, str) else what
        file = self._folder / "said.wav"
        soundfile.write(file, sound.samples, sound.rate)
        self.run("say", file)

    def unplug(self):
        self.run("unplug")

    def replug(self):
        self.run("replug")

    @contextmanager
    def frozen(self):
        """The devices are still there, but no audio moves."""
        server = int((self._folder / "pid").read_text())
        os.kill(server, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(server, signal.SIGCONT)

    @contextmanager
    def recording(self, file):
        """Writes what the speaker plays to a 16 kHz WAV file."""
        with subprocess.Popen(["bash", SCRIPT, "record", file], env=self.env) as recorder:
            try:
                while recorder.poll() is None and not (file.exists() and file.stat().st_size > 1000):
                    time.sleep(0.02)
                yield
            finally:
                recorder.terminate()


def _missing_tools():
    missing = [tool for tool in ("bash", "pulseaudio", "pactl", "paplay", "parec") if not shutil.which(tool)]
    if not ctypes.util.find_library("portaudio"):
        missing.append("libportaudio2")
    plugin = "alsa-lib/libasound_module_pcm_pulse.so"
    if not any([*Path("/usr").glob(f"lib*/{plugin}"), *Path("/usr/lib").glob(f"*/{plugin}")]):
        missing.append("libasound2-plugins")
    return missing


@contextmanager
def virtual_audio(echo=False, rate=16000):
    """With `echo` the microphone hears the speaker. The devices are this process's defaults too."""
    if sys.platform != "linux":
        pytest.skip("virtual audio needs Linux")
    if missing := _missing_tools():
        pytest.skip(f"virtual audio needs {', '.join(missing)}; see the top of scripts/{SCRIPT.name}")
    options = {"VA_ECHO": str(int(echo)), "VA_RATE": str(rate)}
    exports = subprocess.check_output(["bash", SCRIPT, "start"], env=os.environ | options, text=True)
    variables = dict(word.split("=", 1) for word in shlex.split(exports) if word != "export")
    with mock.patch.dict(os.environ, variables):
        audio = VirtualAudio(dict(os.environ))
        try:
            yield audio
        finally:
            audio.run("stop")
