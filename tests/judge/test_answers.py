"""Which speech is an answer, when a card and other words come in one breath. Model-written."""

import pytest

from tests.judge.test_spoken import judge, key, turn
from trainer.core.verdict import Outcome


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Ποτίζω τις γλάστρες.", ("Ποτίζω", "τον κήπο")),
        ("Ζεσταίνω γάλα.", ("Αγοράζω", "γάλα")),
        ("Παγωμένη διαδρομή.", ("Παγωμένη", "λίμνη")),
        ("Φλιτζάνι του εμπορίου.", ("Φλιτζάνι", "Ομπρέλα")),
    ],
)
def test_a_card_that_runs_into_the_wrong_words_is_a_wrong_answer(text, cards):
    assert turn(text, key(*cards)).answer().verdict.outcome is Outcome.WRONG


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Χτες το βράδυ έσπασε το φλιτζάνι.", ("Φλιτζάνι", "Ομπρέλα")),
        ("Ποιος πήρε το φλιτζάνι από το τραπέζι;", ("Φλιτζάνι", "Ομπρέλα")),
        ("Φέρε λίγο γάλα.", ("Αγοράζω", "γάλα")),
        ("Περίμενε να ζεστάνω γάλα.", ("Αγοράζω", "γάλα")),
        ("Ζεσταίνω γάλα.", ("Αγοράζω", "φρέσκο ψωμί", "γάλα")),
    ],
)
def test_a_card_that_comes_up_in_talk_is_none(text, cards):
    assert not turn(text, key(*cards)).is_answer
    assert judge(text, answer=key(*cards)).outcome is Outcome.UNSURE
