import pytest

from trainer.drivers import audio


@pytest.fixture
def brisk(monkeypatch):
    """Words follow one another without waiting out the protocol's pace. Windows keep their length."""
    carry_out = audio.AudioDriver.carry_out

    def briskly(driver, effect):
        hurried = isinstance(effect, audio.StartTimer)
        carry_out(driver, audio.StartTimer(effect.serial, min(effect.seconds, 0.03)) if hurried else effect)

    monkeypatch.setattr(audio.AudioDriver, "carry_out", briskly)
