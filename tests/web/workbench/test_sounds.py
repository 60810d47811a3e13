import numpy as np
import pytest

from trainer.app.clinic_audio import as_flac, word_sound
from trainer.core.errors import BaouloError
from trainer.core.ports import HEARING_RATE
from trainer.web.workbench.sounds import from_flac, take_word


class Studio:
    """A microphone in a room with some noise, and sounds of (start, length) in seconds."""

    def __init__(self, *sounds, noise=0.001, loudness=0.3):
        self.samples = np.random.default_rng(0).normal(0, noise, 20 * HEARING_RATE).astype(np.float32)
        for start, length in sounds:
            span = np.arange(int(start * HEARING_RATE), int((start + length) * HEARING_RATE))
            self.samples[span] += loudness * np.sin(span / 5)
        self.at = 0

    def discard(self):
        pass

    def read(self, _timeout_s):
        self.at += 700
        return self.samples[self.at - 700 : self.at]


@pytest.mark.parametrize(("noise", "loudness"), [(0, 0.3), (0.001, 0.3), (0.01, 0.3), (0.0002, 0.02)])
def test_a_phrase_is_taken_whole_without_the_click_or_the_wait_after_it(noise, loudness):
    studio = Studio((0.05, 0.02), (2, 0.5), (3, 0.5), (8, 0.5), noise=noise, loudness=loudness)
    kept = word_sound(as_flac(take_word(studio)))
    assert len(kept.samples) / kept.rate == pytest.approx(1.7, abs=0.2)
    assert studio.at < 5 * HEARING_RATE


@pytest.mark.parametrize("sounds", [(), ((3, 0.02),)])
def test_silence_or_a_knock_is_no_word(sounds):
    with pytest.raises(BaouloError, match="Δεν ακούστηκε"):
        take_word(Studio(*sounds))


def test_an_unreadable_recording_is_explained():
    with pytest.raises(BaouloError):
        from_flac(b"fLaC and no more")
