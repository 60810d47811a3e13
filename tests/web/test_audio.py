import struct
import threading

import numpy as np
import pytest

from trainer.core.errors import MicrophoneError
from trainer.core.ports import HEARING_RATE, Sound
from trainer.web import audio
from trainer.web.audio import SocketMicrophone, SocketSpeaker
from trainer.web.messages import Hush

SOUND = Sound(np.array([0.0, 0.5, -1.0, 2.0], np.float32), 22050)


def tone(rate, hertz=440):
    return (16000 * np.sin(2 * np.pi * hertz * np.arange(rate) / rate)).astype("<i2").tobytes()


@pytest.mark.parametrize("rate", [16000, 44100, 48000, 96000])
def test_any_browsers_rate_is_heard_at_the_same_pitch_and_length(rate):
    microphone = SocketMicrophone()
    microphone.open(rate)
    second = tone(rate)
    for start in range(0, len(second), 4096):
        microphone.receive(second[start : start + 4096])
    samples = microphone.read(0)
    assert len(samples) == pytest.approx(HEARING_RATE, rel=0.1)
    assert np.argmax(abs(np.fft.rfft(samples))) * HEARING_RATE / len(samples) == pytest.approx(440, abs=2)
    assert microphone.read(0) is None


def test_a_microphone_that_stalls_is_lost_until_it_sends_again():
    microphone = SocketMicrophone(stall_s=0.01)
    microphone.open(16000)
    with pytest.raises(MicrophoneError):
        microphone.read(0.05)
    microphone.receive(tone(16000) + b"\0")
    assert len(microphone.read(0)) > 0


def test_what_a_lost_microphone_gave_is_never_read():
    microphone = SocketMicrophone()
    microphone.open(16000)
    microphone.receive(tone(16000))
    microphone.close("page.microphone_refused")
    with pytest.raises(MicrophoneError, match="επιτρέψτε"):
        microphone.read(0)
    microphone.open(16000)
    assert microphone.read(0) is None


def test_unread_sound_does_not_pile_up():
    microphone = SocketMicrophone()
    microphone.open(16000)
    for _ in range(200):
        microphone.receive(tone(16000))
    assert len(microphone.read(0)) <= 120 * HEARING_RATE


def test_the_speaker_waits_for_the_browser_to_finish_this_very_sound(monkeypatch):
    monkeypatch.setattr(audio, "PLAYED_GRACE_S", 60)
    sent = threading.Event()
    frames = []
    speaker = SocketSpeaker(lambda frame: (frames.append(frame), sent.set()))
    playing = threading.Thread(target=speaker.play, args=(SOUND, threading.Event()))
    playing.start()
    sent.wait()
    assert struct.unpack("<II4h", frames[0]) == (1, 22050, 0, 16384, -32768, 32767)
    speaker.played(0)
    playing.join(0.1)
    assert playing.is_alive()
    speaker.played(1)
    playing.join()
    assert len(frames) == 1


def test_a_sound_that_is_cancelled_or_never_played_is_hushed(monkeypatch):
    monkeypatch.setattr(audio, "PLAYED_GRACE_S", 0)
    frames = []
    cancelled = threading.Event()
    cancelled.set()
    SocketSpeaker(frames.append).play(Sound(np.zeros(600 * 8000, np.float32), 8000), cancelled)
    SocketSpeaker(frames.append).play(SOUND, threading.Event())
    assert frames[1::2] == [Hush()] * 2
