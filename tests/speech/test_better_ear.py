import shutil
import tempfile
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from benchmarks.synthetic_speech import Player, silence
from filelock import FileLock

from trainer.app import better_ear
from trainer.app.better_ear import BetterEar, set_declined
from trainer.app.hearing import judge_recording, open_ear, open_first_ear
from trainer.cli.models_command import get_model
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.verdict import AnswerKey, Outcome
from trainer.speech import models
from trainer.speech.models.model_catalogue import find_model
from trainer.speech.recognition.sound_ear import whole_windows

TWO, BEST = "whisper-base+whisper-small", "parakeet+whisper-small"
CARDS = ("Καρπούζι", "Ομπρέλα", "Πεταλούδα", "Ποδήλατο", "Τηλέφωνο", "Καρέκλα")


def said(*words):
    return np.concatenate(
        [part for word in words for part in (silence(0.3), Player("el").say(word))] + [silence(0.4)]
    )


def verdict(ear, words, cards):
    return judge_recording(ear, said(*words), AnswerKey(tuple(map(Card, cards))))


@pytest.fixture
def larger(tmp_path, monkeypatch):
    """A models folder with only the first model in it. Gives the real folders of the larger ones."""
    base = models.ensure_model("base")
    larger = {name: models.ensure_model(name) for name in ("whisper-small", "parakeet")}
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
    assert BEST in notices[-1] and open_ear(model="base").referee.name == "whisper-base"
    right = verdict(ear, CARDS, CARDS)
    assert (right.outcome, right.judged_by) == (Outcome.CORRECT, BEST)
    # espeak-ng never says it twice alike, and about one take in a hundred passes.
    takes = [verdict(ear, ("μπανάνα", "κοάλα"), ("Μπανάνα", "Γάλα")).outcome for _ in range(5)]
    assert takes.count(Outcome.CORRECT) <= 2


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


def test_they_come_with_progress_and_each_hears_while_the_next_comes(larger, monkeypatch):
    ear, heard_by = open_first_ear(), []

    def fetch(model, _source, progress):
        progress("", 500_000_000, 970_000_000)
        heard_by.append(verdict(ear, CARDS[:2], CARDS[:2]).judged_by)
        model.folder.symlink_to(larger[model.name])

    states = brought(ear, monkeypatch, fetch)
    assert [(each.done_mb, each.total_mb) for each in states[:-1]] == [
        (mb, 3480) for mb in (0, 500, 970, 1470)
    ]
    assert states[-1].stage == "ready"
    assert [*heard_by, verdict(ear, CARDS[:2], CARDS[:2]).judged_by] == ["whisper-base", TWO, BEST]


def test_declining_stops_the_download_frees_its_room_and_is_remembered(larger, monkeypatch):
    ear, workshops = open_first_ear(), []

    def fetch(model, _source, progress):
        workshops.append(model.workshop)
        model.workshop.mkdir(parents=True)
        set_declined(True)
        progress("", 5, 970_000_000)

    assert brought(ear, monkeypatch, fetch)[-1].stage == "declined"
    assert [each.stage for each in brought(ear, monkeypatch, fetch)] == ["declined"]
    assert [each.exists() for each in workshops] == [False]


def test_declining_spares_a_download_that_another_program_is_at(larger, monkeypatch):
    workshop = find_model("small").workshop
    workshop.mkdir(parents=True)
    set_declined(True)
    with FileLock(f"{workshop}.lock"):
        assert brought(open_first_ear(), monkeypatch, None)[-1].stage == "declined"
    assert workshop.exists()


def test_a_damaged_larger_model_leaves_the_first_working(larger, tmp_path, monkeypatch):
    small = larger["whisper-small"]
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


def test_a_damaged_decoder_leaves_the_other_two_working_until_it_is_mended(larger, tmp_path, monkeypatch):
    (tmp_path / "models" / "whisper-small").symlink_to(larger["whisper-small"])
    notices = []
    assert open_ear(notify=notices.append).referee.name == TWO and len(notices) == 1
    assert verdict(open_ear(), ("μπανάνα", "κούπα"), ("Μπανάνα", "Σκούπα")).outcome is not Outcome.CORRECT
    half = shutil.ignore_patterns("encoder.data")
    copy = shutil.copytree(larger["parakeet"], tmp_path / "models" / "parakeet", ignore=half)
    ear = open_ear(notify=notices.append)
    assert verdict(ear, CARDS[:2], CARDS[:2]).judged_by == TWO and str(copy) in notices[1]

    def offline(model, *_):
        raise BaouloError("models.no_connection", name=model.name)

    def mend(model, *_):
        shutil.rmtree(model.folder)
        model.folder.symlink_to(larger[model.name])

    ear = open_first_ear()
    assert (brought(ear, monkeypatch, offline)[-1].stage, ear.referee.name) == ("failed", TWO)
    assert (brought(ear, monkeypatch, mend)[-1].stage, ear.referee.name) == ("ready", BEST)


def test_a_stick_with_no_parakeet_still_gives_the_recommended_models(larger, tmp_path, monkeypatch, capsys):
    (tmp_path / "models" / "whisper-small").symlink_to(larger["whisper-small"])
    monkeypatch.setenv("BAOULO_MODELS", str(tmp_path / "laptop"))
    get_model("recommended", str(tmp_path / "models"))
    assert "parakeet δεν υπάρχει" in capsys.readouterr().out and open_ear().referee.name == TWO


@pytest.mark.parametrize("cause", ["μνήμη", "αργός"])
@pytest.mark.parametrize(
    ("model", "free_mb", "left"), [("whisper-small", 200, "whisper-base"), ("parakeet", 700, TWO)]
)
def test_a_weak_laptop_stays_on_what_it_can_run_and_says_why(cause, model, free_mb, left, monkeypatch):
    if cause == "μνήμη":
        monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=free_mb * 10**6))
    else:
        monkeypatch.setitem(better_ear._NEEDS, model, replace(better_ear._NEEDS[model], slowest_trial_s=0))
    notices = []
    ear = open_ear(notify=notices.append)
    assert ear.referee.name == left and cause in notices[0]
    (state,) = brought(open_first_ear(), monkeypatch, None)
    assert state.stage == "unfit" and cause in state.cause


def test_a_model_leaves_nothing_in_the_temporary_folder_and_names_one_that_it_cannot_use(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    open_first_ear()
    assert not list(tmp_path.rglob("model.bin"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(BaouloError, match="gone"):
        open_first_ear()
