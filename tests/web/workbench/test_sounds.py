import numpy as np
import pytest
import soxr

from trainer.app.clinic_audio import as_flac, word_sound
from trainer.core.errors import BaouloError
from trainer.core.ports import HEARING_RATE
from trainer.speech.voices.espeak import speak
from trainer.web.workbench.sounds import from_flac, take_word

_SPOKEN = speak("κουτάλι")
WORD = soxr.resample(np.trim_zeros(_SPOKEN.samples), _SPOKEN.rate, HEARING_RATE) / abs(_SPOKEN.samples).max()
KNOCK = np.sin(np.arange(HEARING_RATE // 50) / 5)


class Studio:
    """A microphone in a room with some noise, knocks, and a word said at each of `words_s`."""

    def __init__(self, knocks_s=(), words_s=(), noise=0.001, loudness=0.3):
        self.samples = np.random.default_rng(0).normal(0, noise, 20 * HEARING_RATE).astype(np.float32)
        for sound, starts in ((KNOCK, knocks_s), (WORD, words_s)):
            for start in starts:
                self.samples[int(start * HEARING_RATE) :][: len(sound)] += loudness * sound
        self.at = 0

    def discard(self):
        pass

    def read(self, _timeout_s):
        self.at += 700
        return self.samples[self.at - 700 : self.at]


@pytest.mark.parametrize(("noise", "loudness"), [(0, 0.3), (0.001, 0.3), (0.01, 0.3), (0.0002, 0.02)])
def test_a_phrase_is_taken_whole_without_the_click_or_the_wait_after_it(noise, loudness):
    studio = Studio((0.05,), (2, 3, 8), noise=noise, loudness=loudness)
    kept = word_sound(as_flac(take_word(studio)))
    assert len(kept.samples) / kept.rate == pytest.approx(1.2 + len(WORD) / HEARING_RATE, abs=0.25)
    assert studio.at < 5 * HEARING_RATE


@pytest.mark.parametrize("knocks_s", [(), (3,)])
def test_silence_or_a_knock_is_no_word(knocks_s):
    with pytest.raises(BaouloError, match="Δεν ακούστηκε"):
        take_word(Studio(knocks_s))


def test_an_unreadable_recording_is_explained():
    with pytest.raises(BaouloError):
        from_flac(b"fLaC and no more")
