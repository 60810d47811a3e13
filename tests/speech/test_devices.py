import threading
import time

import numpy as np
import pytest
import soundfile

from tests.support.virtual_audio import virtual_audio
from trainer.core.errors import MicrophoneError, SpeakerError
from trainer.core.ports import HEARING_RATE, Sound
from trainer.speech.devices import DeviceMicrophone, DeviceSpeaker

PATIENCE_S = 30


def tone(hertz, seconds, rate=22050):
    return Sound((0.5 * np.sin(2 * np.pi * hertz * np.arange(seconds * rate) / rate)).astype("float32"), rate)


def strongest_hertz(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * HEARING_RATE / len(samples)


def loud_seconds(samples):
    # A sine of height 0.5 is above 0.25 for two thirds of the time.
    return np.count_nonzero(np.abs(samples) > 0.25) * 1.5 / HEARING_RATE


def hear(microphone, seconds):
    heard = np.zeros(0, "float32")
    while len(heard) < seconds * HEARING_RATE:
        if (samples := microphone.read(0.1)) is not None:
            heard = np.append(heard, samples)
    return heard


def hear_the_rest(microphone):
    return np.append(hear(microphone, 0.01), hear(microphone, 0.4))


def await_loss(microphone):
    with pytest.raises(MicrophoneError) as caught:
        hear(microphone, PATIENCE_S)
    assert caught.value.key == "audio.microphone_lost"


def await_return(microphone):
    deadline = time.monotonic() + PATIENCE_S
    while True:
        try:
            return hear(microphone, 0.1)
        except MicrophoneError:
            assert time.monotonic() < deadline


def test_microphone_gives_the_hearing_rate_whatever_the_devices_own_and_can_discard():
    with virtual_audio(rate=48000) as audio, DeviceMicrophone() as microphone:
        audio.say(tone(440, 0.5))
        heard = hear_the_rest(microphone)
        assert strongest_hertz(heard) == pytest.approx(440, abs=5)
        assert loud_seconds(heard) == pytest.approx(0.5, abs=0.1)

        audio.say(tone(440, 0.2))
        time.sleep(0.5)
        microphone.discard()
        assert loud_seconds(hear(microphone, 0.2)) == 0


def test_devices_report_being_unplugged_and_work_again_when_plugged_back():
    with virtual_audio(echo=True) as audio, DeviceMicrophone() as microphone, DeviceSpeaker() as speaker:
        hear(microphone, 0.1)
        audio.unplug()
        await_loss(microphone)
        await_loss(microphone)
        with pytest.raises(SpeakerError):
            speaker.play(tone(660, 0.2), threading.Event())
        audio.replug()
        await_return(microphone)
        speaker.play(tone(660, 0.3), threading.Event())
        assert strongest_hertz(hear_the_rest(microphone)) == pytest.approx(660, abs=5)


def test_a_frozen_microphone_is_reported_and_recovers():
    with virtual_audio() as audio, DeviceMicrophone() as microphone:
        hear(microphone, 0.1)
        with audio.frozen():
            await_loss(microphone)
        assert len(await_return(microphone))


def test_a_sound_is_heard_to_its_end_and_a_cancelled_one_is_not(tmp_path):
    recording = tmp_path / "speaker.wav"
    with virtual_audio() as audio, audio.recording(recording):
        with DeviceSpeaker() as speaker:
            cancel = threading.Event()
            threading.Timer(0.2, cancel.set).start()
            speaker.play(Sound(tone(300, 20).samples / 4, 22050), cancel)
            speaker.play(tone(880, 0.5), threading.Event())
        time.sleep(0.3)
    played, _ = soundfile.read(recording)
    assert len(played) < 15 * HEARING_RATE
    assert loud_seconds(played) == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize(("device", "key"), [(DeviceMicrophone, "microphone"), (DeviceSpeaker, "speaker")])
def test_a_missing_device_is_named(device, key):
    with virtual_audio() as audio:
        audio.unplug()
        with pytest.raises((MicrophoneError, SpeakerError)) as caught, device():
            pass
    assert caught.value.key == f"audio.{key}_missing"


def test_missing_portaudio_is_named(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(MicrophoneError, match="PortAudio"), DeviceMicrophone():
        pass
