import numpy as np
import pytest
import soxr

from trainer.core.ports import HEARING_RATE
from trainer.drivers.echo import Echo
from trainer.speech.voices.espeak import speak

LINE = "Σωστά! Μαρία, σειρά σου. Τράβηξες έναν κόκκινο σκούφο."


def noise(seconds):
    return np.random.default_rng(1).normal(0, 0.003, int(seconds * HEARING_RATE)).astype(np.float32)


@pytest.mark.parametrize("late_s", [0.0, 0.3, 0.8])
def test_the_microphone_stays_deaf_until_a_late_speaker_has_finished(late_s):
    sound = speak(LINE)
    echoed = 0.1 * soxr.resample(sound.samples, sound.rate, HEARING_RATE)
    recorded = np.concatenate([np.zeros(int(late_s * HEARING_RATE), np.float32), echoed])[: len(echoed)]
    echo = Echo()

    echo.measure(sound, recorded + noise(10)[: len(recorded)])

    assert late_s + 0.2 < echo.tail_s < late_s + 0.5


@pytest.mark.parametrize("other", ["", "Εγώ λέω να παίξουμε κάτι άλλο μετά το φαγητό, αν θέλετε κι εσείς."])
def test_with_headphones_nobody_is_kept_waiting(other):
    talk = speak(other) if other else None
    recorded = soxr.resample(talk.samples, talk.rate, HEARING_RATE) if talk else noise(4)
    echo = Echo()

    echo.measure(speak(LINE), recorded)

    assert echo.tail_s <= 0.1
