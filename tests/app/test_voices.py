import os

import pytest

from tests.support.model_server import local_hub
from trainer.app import voices
from trainer.core.paths import models_home
from trainer.core.ports import Speech
from trainer.speech.models.model_catalogue import catalogue
from trainer.speech.voices.system_voice import SystemVoice

LINE = Speech("Νίκο, σειρά σου.")


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    monkeypatch.setattr(voices, "_natural_system_voices", tuple)
    with local_hub(monkeypatch, tmp_path / "models") as server:
        yield server


def publish_a_useless_piper(server):
    piper = catalogue()[voices.PIPER]
    server.publish(piper.source, {piper.file: b"not a network", f"{piper.file}.json": b"{}"})


def names():
    return [choice.name for choice in voices.available_voices()]


def test_a_refusal_to_give_piper_is_told_once_and_not_tried_again_that_day(server):
    assert "piper-el" in voices.set_up_voice()
    server.requests.clear()
    assert voices.set_up_voice() is None
    assert voices.open_voice().render(LINE).samples.any()
    assert not server.requests
    publish_a_useless_piper(server)
    os.utime(models_home() / "piper-el.tried", (0, 0))
    assert voices.set_up_voice() is None
    assert names()[0] == "piper"


def test_a_dropped_download_goes_on_at_the_next_start(server):
    piper = catalogue()[voices.PIPER]
    server.publish(piper.source, {piper.file: bytes(50_000), f"{piper.file}.json": b"{}"})
    server.drop_after(20_000)
    assert "σύνδεση" in voices.set_up_voice()
    server.mend()
    assert voices.set_up_voice() is None
    assert (names()[0], server.large_bytes_sent) == ("piper", 50_000)


def test_piper_comes_between_the_system_voice_and_espeak(server, monkeypatch):
    publish_a_useless_piper(server)
    assert voices.set_up_voice() is None
    monkeypatch.setattr(voices, "_natural_system_voices", lambda: (SystemVoice("melina", "Melina"),))
    assert names() == ["system:melina", "piper", "espeak", "espeak-female"]


def test_piper_is_not_fetched_beside_a_natural_system_voice(server, monkeypatch):
    monkeypatch.setattr(voices, "_natural_system_voices", lambda: (SystemVoice("melina", "Melina"),))
    assert voices.set_up_voice() is None
    assert not server.requests


def test_a_broken_or_vanished_voice_gives_way_to_the_next(server):
    publish_a_useless_piper(server)
    voices.set_up_voice()
    assert names()[0] == "piper"
    for name in ("piper", "system:gone"):
        assert voices.open_voice(name).render(LINE).samples.any()


def test_the_named_voice_speaks(monkeypatch):
    used, real = [], voices.espeak.synthesise
    monkeypatch.setattr(
        voices.espeak, "synthesise", lambda *job, voice="el": used.append(voice) or real(*job)
    )
    voices.open_voice("espeak-female").render(LINE)
    voices.open_voice().render(LINE)
    assert used == ["el+f3", "el"]
