import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.greek.sounds import phonemes, placed_sounds, sound_distance, stressed_vowel


@pytest.mark.parametrize(
    ("text", "sounds"),
    [
        ("Ξύστρα", "ksistra"),
        ("ειρήνη, υιοί", "iriniii"),
        ("αυτοκίνητο", "aftokinito"),
        ("αυγό", "avɣo"),
        ("γάιδαρος", "ɣaiðaros"),
        ("μαϊμού", "maimu"),
        ("μπάμπουρας", "baburas"),
        ("αγγούρι", "aguri"),
        ("τζάκι", "dzaki"),
        ("κόκκινος σκούφος", "kokinoskufos"),
    ],
)
def test_phonemes(text, sounds):
    assert phonemes(text) == sounds


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("μικρό κουνελάκι", "μικρόκουν ελάκοι"),
        ("ΜΗΛΟ", "MHΛO"),
        ("προϊόν", unicodedata.normalize("NFD", "προϊόν")),
        ("επτά", "εφτά"),
        ("κόσμος", "κόζμος"),
    ],
)
def test_spellings_of_the_same_sounds(first, second):
    assert sound_distance(first, second) == 0


def test_close_sounds_cost_less_than_unlike_ones():
    assert (
        0
        < sound_distance("μπάλα", "βάλα")
        < sound_distance("μπάλα", "σάλα")
        < sound_distance("μπάλα", "ψυγείο")
    )


def test_stress_is_counted_from_the_end():
    assert [stressed_vowel(word) for word in ("γερός", "γέρος", "ΓΕΡΟΣ", "κόκκινου")] == [0, 1, None, 2]


@given(st.text(max_size=20), st.text("αβγειουμπντ ά", max_size=12))
def test_distance_is_symmetric_and_bounded(first, second):
    assert 0 <= sound_distance(first, second) == pytest.approx(sound_distance(second, first))
    assert sound_distance(first, second) <= 1
    assert all(0 <= index < len(first) for _, index in placed_sounds(first))
