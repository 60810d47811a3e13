"""What the sounds supply for a decoder that leaves out final sigmas and whole words."""

import pytest

from tests.support.made_up_sounds import chances, judged
from trainer.core.verdict import Outcome
from trainer.judge.merging import with_sigmas
from trainer.judge.soundtrack import Soundtrack


@pytest.mark.parametrize(
    ("said", "written", "mended"),
    [
        ("δύο γάτες της γειτονιάς", "δύο γάτε τη γειτονιά.", "δύο γάτες της γειτονιάς."),
        ("τη γειτονιά", "τη γειτονιά", "τη γειτονιά"),
        ("τη σκάλα", "τη σκάλα", "τη σκάλα"),
        ("ναύτης, μαθητή", "ναύτη, μαθητή", "ναύτης, μαθητή"),
    ],
)
def test_a_final_sigma_is_written_where_it_was_said_and_nowhere_else(said, written, mended):
    assert with_sigmas(Soundtrack(chances(said)), written) == mended


@pytest.mark.parametrize("said", ["μπανάνα, δεν θυμάμαι, ψαλίδι", "μπανάνα, ψαλίδι"])
def test_the_sounds_do_not_supply_a_card_that_was_left_out(said):
    assert judged(said, "Μπανάνα, Χάρακας, Ψαλίδι", model="parakeet", ways=3)[0].outcome is Outcome.WRONG


def test_a_card_that_the_decoder_skips_beside_talk_is_not_failed():
    said, written = "μπανάνα, δεν θυμάμαι καλά, χάραγας, ψαλίδι", "Μπανάνα, δεν θυμάμαι καλά, ψαλίδι."
    verdict, _ = judged(said, "Μπανάνα, Χάρακας, Ψαλίδι", written, model="parakeet", ways=3)
    assert verdict.outcome is not Outcome.WRONG
