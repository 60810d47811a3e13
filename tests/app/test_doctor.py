import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from tests.support.model_server import whisper_files, write_files
from tests.support.virtual_audio import virtual_audio
from trainer.app import doctor
from trainer.core.lexicon import load
from trainer.speech.models import copy_model
from trainer.speech.models.model_catalogue import catalogue
from trainer.speech.remedies import remedy
from trainer.speech.voices.espeak import speak
from trainer.store.database import database_path, open_database

COMMAND = [sys.executable, "-m", "trainer", "doctor"]


@pytest.fixture(autouse=True)
def model(tmp_path, monkeypatch):
    monkeypatch.setenv("BAOULO_MODELS", str(tmp_path / "models"))
    monkeypatch.setitem(catalogue(), "whisper-base", replace(catalogue()["whisper-base"], sha256=None))
    return copy_model("base", str(write_files(tmp_path / "mini", whisper_files())))


def faults(output):
    return [
        line.split(":")[0].removeprefix("Πρόβλημα").strip()
        for line in output.splitlines()
        if "Πρόβλημα" in line
    ]


def test_a_healthy_machine_passes():
    open_database().close()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with virtual_audio() as audio, subprocess.Popen(COMMAND, **pipes) as process:
        assert "Πείτε" in process.stderr.readline()
        audio.say("Το Μπαούλο του κυρ Γιάννη")
        output = process.stdout.read()
    assert (faults(output), process.returncode) == ([], 0)
    assert "Ακούγεστε καθαρά" in output


def test_every_fault_is_reported_with_its_cure_and_nothing_is_changed(model, home, tmp_path, monkeypatch):
    (model / "model.bin").write_bytes(b"damaged")
    write_files(home, {database_path().name: b"not a database" * 100})
    write_files(tmp_path, {"sounddevice.py": b"raise OSError('PortAudio library not found')"})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    result = subprocess.run(COMMAND, capture_output=True, encoding="utf-8")
    assert faults(result.stdout) == ["Βάση δεδομένων", "Μοντέλα", "Ηχείο", "Μικρόφωνο"]
    assert "models get whisper-base" in result.stdout
    assert remedy("portaudio") in result.stdout
    assert (result.returncode, result.stderr) == (1, "")
    assert database_path().read_bytes() == b"not a database" * 100


def test_a_home_that_cannot_be_made_is_a_fault_and_one_not_yet_made_is_not(home):
    assert doctor.check_records().status == "good"
    assert not home.exists()
    home.write_text("a file")
    assert doctor.check_records().status == "fault"


@pytest.mark.parametrize(
    ("gain", "words"), [(0, "απόλυτη σιωπή"), (0.01, "πολύ σιγά"), (0.5, "καθαρά"), (20, "παραμορφώνεται")]
)
def test_levels(gain, words):
    samples = np.pad(speak("Το Μπαούλο του κυρ Γιάννη").samples * gain, 16000).clip(-1, 1)
    assert words in doctor.check_level(samples).text


@pytest.mark.parametrize(
    ("platform", "system"), [("win32", "windows"), ("darwin", "macos"), ("linux", "linux")]
)
def test_every_remedy_exists_for_every_system(monkeypatch, platform, system):
    remedies = load("messages/remedies")
    monkeypatch.setattr(sys, "platform", platform)
    for topic in {key.rsplit("_", 1)[0] for key in remedies}:
        assert remedy(topic).endswith(remedies[f"{topic}_{system}"][-10:])
