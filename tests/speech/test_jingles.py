from itertools import combinations

import numpy as np
import pytest

from trainer.core.cards import Character
from trainer.core.ports import Speech
from trainer.speech.voices.espeak import synthesise
from trainer.speech.voices.jingles import JINGLES, jingle
from trainer.speech.voices.narrator import Narrator


@pytest.mark.parametrize("rate", [16_000, 22_050])
def test_each_is_short_audible_and_free_of_clicks(rate):
    for name in JINGLES:
        samples = jingle(name, rate)
        assert 0.2 < len(samples) / rate < 0.9 and 0.3 < np.abs(samples).max() < 0.5, name
        assert samples[0] == samples[-1] == 0, name


def test_no_two_characters_sound_alike():
    spectra = [np.abs(np.fft.rfft(jingle(name, 16_000), 16_000)) for name in Character]
    assert max(np.corrcoef(pair)[0, 1] for pair in combinations(spectra, 2)) < 0.6


def test_it_comes_before_the_words():
    narrator = Narrator([synthesise])
    plain, announced = (narrator.render(Speech("Μπου χα χα!", jingle=name)) for name in ("", "thief"))
    sound = jingle("thief", plain.rate)
    assert np.array_equal(announced.samples[: len(sound)], sound)
    assert len(announced.samples) - len(sound) == pytest.approx(len(plain.samples), rel=0.1)
