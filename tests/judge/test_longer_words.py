"""A card that is only a part of what was said, on made-up soundtracks."""

import pytest

from tests.support.made_up_sounds import DECK, chances
from trainer.core.cards import Card
from trainer.core.verdict import Outcome
from trainer.judge.examining import examine
from trainer.judge.soundtrack import Soundtrack


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("αρκουδάκι ψαλίδι", "Αρκούδα, Ψαλίδι"),
        ("ένα αρκουδάκι ένα ψαλίδι", "Αρκούδα, Ψαλίδι"),
        ("ελαφίνα ψαλίδι", "Ελάφι, Ψαλίδι"),
        ("ψαλίδια ομπρέλα", "Ψαλίδι, Ομπρέλα"),
        ("σκουπάκι ομπρέλα", "Σκούπα, Ομπρέλα"),
    ],
)
def test_the_end_of_a_longer_word_is_not_taken_for_the_start_of_the_next_card(judge, said, expected):
    assert judge(said, expected)[0].outcome is not Outcome.CORRECT


def test_a_card_that_a_conjunction_follows_is_no_diminutive(judge):
    verdict, decoded = judge("μια αρκούδα κι ένα ψαλίδι", "Αρκούδα, Ψαλίδι")
    assert (verdict.outcome, decoded) == (Outcome.CORRECT, 0)


def test_a_small_word_left_hanging_after_a_card_costs_no_turn(judge):
    assert judge("μπανάνα, ψαλίδι να, ομπρέλα", "Μπανάνα, Ψαλίδι, Ομπρέλα")[0].outcome is not Outcome.WRONG


@pytest.mark.parametrize(("said", "card", "slip"), [("σκόρδα", "Σκόρδο", False), ("μέλα", "Μέλι", True)])
def test_a_rare_form_is_a_real_word_and_no_slip_of_the_tongue(said, card, slip):
    track = Soundtrack(chances(said))
    assert examine(track, (0, len(track.heard)), Card(card), DECK).slip is slip


@pytest.mark.parametrize(("said", "card"), [("φθερό", "Φτερό"), ("χθένα", "Χτένα"), ("φτηνό", "Φθηνό")])
def test_the_learned_and_the_everyday_sound_of_a_word_are_one(judge, said, card):
    assert judge(f"μπανάνα, {said}, ψαλίδι", f"Μπανάνα, {card}, Ψαλίδι")[0].outcome is Outcome.CORRECT


def test_a_lone_card_with_a_word_added_is_an_answer_and_does_not_pass(judge):
    verdict, _ = judge("κόκκινο ψαλίδι", "Ψαλίδι")
    assert verdict.outcome is not Outcome.CORRECT
    assert [mark.heard for mark in verdict.marks] == ["κόκκινο ψαλίδι"]
