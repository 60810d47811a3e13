import pytest

from trainer.core.cards import Card
from trainer.dialogue.naming import object_named


@pytest.mark.parametrize(
    ("said", "words", "wording"),
    [
        ("Εεε, θα βάλω μία ΚΑΡΈΚΛΑ!", 1, "Καρέκλα"),
        ("3 μπάλες", 2, "Τρεις μπάλες"),
        ("ομπρ έλα", 1, "Ομπρέλα"),
        ("ένα", 1, ""),
        ("<b>hello</b>", 1, ""),
        ("α" * 41, 1, ""),
    ],
)
def test_the_wording_is_taken_out_of_what_was_said(said, words, wording):
    assert object_named(said, words, [Card("Ομπρέλα")]) == wording
