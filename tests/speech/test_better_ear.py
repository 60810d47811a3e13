import shutil
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from benchmarks.synthetic_speech import Player, silence
from filelock import FileLock

from trainer.app import better_ear
from trainer.app.better_ear import BetterEar, set_declined
from trainer.app.hearing import judge_recording, open_ear, open_first_ear
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.verdict import AnswerKey, Outcome
from trainer.speech import models
from trainer.speech.models.model_catalogue import find_model
from trainer.speech.recognition.sound_ear import whole_windows

BOTH = "whisper-base+whisper-small"
CARDS = ("Καρπούζι", "Ομπρέλα", "Πεταλούδα", "Ποδήλατο", "Τηλέφωνο", "Καρέκλα")


def said(*words):
    return np.concatenate(
        [part for word in words for part in (silence(0.3), Player("el").say(word))] + [silence(0.4)]
    )


def verdict(ear, words, cards):
    return judge_recording(ear, said(*words), AnswerKey(tuple(map(Card, cards))))


@pytest.fixture
def small(tmp_path, monkeypatch):
    """A models folder with only the first model in it. Gives the real folder of the larger one."""
    base, larger = models.ensure_model("base"), models.ensure_model("small")
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / base.name).symlink_to(base)
    monkeypatch.setenv("BAOULO_MODELS", str(tmp_path / "models"))
    return larger


def brought(ear, monkeypatch, fetch):
    states = []
    monkeypatch.setattr(models, "_install", fetch)
    BetterEar(ear, states.append).bring()
    return states


def test_the_best_that_is_installed_hears_and_is_named():
    notices = []
    ear = open_ear(notify=notices.append)
    assert BOTH in notices[-1] and open_ear(model="base").referee.name == "whisper-base"
    right = verdict(ear, CARDS, CARDS)
    assert (right.outcome, right.judged_by) == (Outcome.CORRECT, BOTH)
    assert verdict(ear, ("μπανάνα", "κούπα"), ("Μπανάνα", "Σκούπα")).outcome is not Outcome.CORRECT


def test_what_is_heard_ahead_is_not_heard_again(monkeypatch):
    sound_ear, samples, lengths = open_first_ear().referee.sound_ear, said(*CARDS * 2), []
    features = sound_ear._encoder.features
    monkeypatch.setattr(
        sound_ear._encoder, "features", lambda each: lengths.append(len(each)) or features(each)
    )
    sound_ear.hear_ahead(samples[:-100])
    ahead = len(lengths)
    assert "petalUða" in sound_ear.hear(samples).heard
    assert ahead == whole_windows(len(samples)) >= 3 and len(lengths) == ahead + 1


def test_it_comes_with_progress_while_the_first_model_hears(small, monkeypatch):
    ear = open_first_ear()

    def fetch(model, _source, progress):
        progress("", 500_000_000, 970_000_000)
        assert verdict(ear, CARDS[:2], CARDS[:2]).judged_by == "whisper-base"
        model.folder.symlink_to(small)

    states = brought(ear, monkeypatch, fetch)
    assert [(each.stage, each.done_mb) for each in states[1:]] == [("downloading", 500), ("ready", 0)]
    assert verdict(ear, CARDS[:2], CARDS[:2]).judged_by == BOTH


def test_declining_stops_the_download_frees_its_room_and_is_remembered(small, monkeypatch):
    ear, workshops = open_first_ear(), []

    def fetch(model, _source, progress):
        workshops.append(model.workshop)
        model.workshop.mkdir(parents=True)
        set_declined(True)
        progress("", 5, 970_000_000)

    assert brought(ear, monkeypatch, fetch)[-1].stage == "declined"
    assert [each.stage for each in brought(ear, monkeypatch, fetch)] == ["declined"]
    assert [each.exists() for each in workshops] == [False]


def test_declining_spares_a_download_that_another_program_is_at(small, monkeypatch):
    workshop = find_model("small").workshop
    workshop.mkdir(parents=True)
    set_declined(True)
    with FileLock(f"{workshop}.lock"):
        assert brought(open_first_ear(), monkeypatch, None)[-1].stage == "declined"
    assert workshop.exists()


def test_a_damaged_larger_model_leaves_the_first_working(small, tmp_path, monkeypatch):
    copy = shutil.copytree(
        small, tmp_path / "models" / small.name, ignore=shutil.ignore_patterns("model.bin")
    )
    (copy / "model.bin").write_bytes(b"half")
    notices = []
    assert verdict(open_ear(notify=notices.append), CARDS[:2], CARDS[:2]).outcome is Outcome.CORRECT
    assert str(copy) in notices[0] and notices[1].endswith("whisper-base")

    def offline(model, *_):
        raise BaouloError("models.damaged", folder=model.folder)

    ear = open_first_ear()
    assert brought(ear, monkeypatch, offline)[-1].stage == "failed" and ear.referee.name == "whisper-base"


@pytest.mark.parametrize("cause", ["μνήμη", "αργός"])
def test_a_weak_laptop_stays_on_the_first_model_and_says_why(cause, monkeypatch):
    if cause == "μνήμη":
        monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=200_000_000))
    else:
        monkeypatch.setattr(better_ear, "_SLOWEST_TRIAL_S", 0)
    notices = []
    ear = open_ear(notify=notices.append)
    assert ear.referee.name == "whisper-base" and cause in notices[0]
    (state,) = brought(open_first_ear(), monkeypatch, None)
    assert state.stage == "unfit" and cause in state.cause
