"""The three real engines."""

import _thread
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import espeakng_loader
import numpy as np
import pytest

from trainer.core.errors import BaouloError
from trainer.core.ports import Speech
from trainer.speech.models import ensure_model
from trainer.speech.models.model_catalogue import catalogue
from trainer.speech.voices import espeak, system_voice
from trainer.speech.voices.narrator import Narrator
from trainer.speech.voices.piper_voice import Piper, breaths

GREEK = "Το Μπαούλο του κυρ Γιάννη έχει ένα μήλο και μία ομπρέλα."


@pytest.fixture
def bundled():
    return espeak.synthesise, GREEK


@pytest.fixture
def system():
    if not system_voice.greek_voices():
        pytest.skip("no Greek system voice (on Debian: libespeak-ng1)")
    return system_voice.greek_voices()[0].synthesise, GREEK


@pytest.fixture
def piper(request, monkeypatch):
    """An English voice, by the Greek one's road: CI cannot download that."""
    english = replace(catalogue()["piper-el"], file="en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx")
    monkeypatch.setitem(catalogue(), "piper-el", english)
    monkeypatch.setenv("BAOULO_MODELS", str(request.config.rootpath / ".pytest_cache" / "piper"))
    try:
        folder = ensure_model("piper-el")
    except BaouloError as error:
        pytest.skip(f"Piper's test voice cannot be fetched: {error.key}")
    voice = Piper(lambda: folder)
    # Each take would otherwise have a tune and a length of its own.
    voice._voice.config.noise_scale = voice._voice.config.noise_w_scale = 0
    return voice.synthesise, "The old man has an apple and a yellow umbrella."


def hertz(sound):
    """The median pitch of the louder frames, by autocorrelation."""
    frames = sound.samples[: len(sound.samples) // 1024 * 1024].reshape(-1, 1024)
    frames = frames[frames.std(axis=1) > np.median(frames.std(axis=1))]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(frames, 2048)) ** 2)
    shortest = sound.rate // 400
    return sound.rate / np.median(likeness[:, shortest : sound.rate // 60].argmax(axis=1) + shortest)


@pytest.mark.parametrize("engine", ["bundled", "system", "piper"])
def test_pitch_and_pace_change_apart(request, engine):
    synthesiser, text = request.getfixturevalue(engine)
    narrator = Narrator([synthesiser])
    plain, high, slow = (narrator.render(Speech(text, *manner)) for manner in [(1, 1), (1.3, 1), (1, 0.7)])
    assert hertz(high) / hertz(plain) == pytest.approx(1.3, abs=0.12)
    assert len(high.samples) / len(plain.samples) == pytest.approx(1, abs=0.15)
    assert hertz(slow) / hertz(plain) == pytest.approx(1, abs=0.12)
    assert len(plain.samples) / len(slow.samples) == pytest.approx(0.7, abs=0.1)


@pytest.mark.usefixtures("system")
def test_only_modern_greek_is_offered_and_an_unknown_voice_does_not_speak_english():
    assert not [voice for voice in system_voice.greek_voices() if "grc" in voice.id]
    with pytest.raises(RuntimeError):
        system_voice.SystemVoice("no such voice", "").synthesise(GREEK, 1)


def test_a_system_voice_that_hangs_is_given_up_and_leaves_no_file(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("import time; time.sleep(600)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(system_voice.tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(system_voice, "_TIMEOUT_S", 0.3)
    with pytest.raises(RuntimeError, match="did not answer"):
        system_voice.SystemVoice("el", "").synthesise(GREEK, 1)
    assert not list(tmp_path.glob("baoulo-*"))


def test_espeak_speaks_from_a_long_greek_path(tmp_path):
    deep = tmp_path / ("Ο φάκελός μου " * 6).strip()
    shutil.copytree(Path(espeakng_loader.__file__).parent, deep / "espeakng_loader")
    script = (
        "from trainer.speech.voices.espeak import speak; print(len(speak('\\u03bd\\u03b1\\u03b9').samples))"
    )
    environment = os.environ | {"PYTHONPATH": str(deep)}
    assert int(subprocess.check_output([sys.executable, "-c", script], env=environment)) > 3000


@pytest.mark.parametrize(("unit", "ending"), [("ένα μήλο, ", ", "), ("ένα μήλο ", " "), ("α", "α")])
def test_piper_takes_a_long_line_in_short_breaths_and_loses_nothing(unit, ending):
    text = unit * 150 + "τέλος."
    pieces = breaths(text)
    assert "".join(pieces) == text
    assert max(map(len, pieces)) <= 102
    assert all(piece.endswith(ending) for piece in pieces[:-1])


def test_ctrl_c_is_not_lost_while_espeak_is_speaking(monkeypatch):
    class Interrupting(list):
        def append(self, chunk):
            super().append(chunk)
            if len(self) == 1:
                _thread.interrupt_main()

    monkeypatch.setattr(espeak, "_chunks", Interrupting())
    with pytest.raises(KeyboardInterrupt):
        espeak.speak(GREEK)
