import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.hearing import Expectation
from trainer.core.verdict import AnswerKey, Outcome, Rules
from trainer.decks.builtin import builtin_deck
from trainer.greek.grammar import spoken
from trainer.judge.marking import mark_cards
from trainer.judge.typed import MAX_TEXT, judge_text, understand

TRUNK = ("Ξύστρα", "Τρία καλαμάκια", "Κόκκινος σκούφος")
DECK = tuple(map(Card, ("Χάρακας", "Γάτα", "Μήλο", "Πράσινο μήλο", *TRUNK)))
PHRASES = {
    "bam": ("μπαμ",),
    "bam:maria": ("μπαμ Μαρία",),
    "again": ("ξανά", "πες το ξανά"),
    "done": ("τέλος",),
}


def key(*cards, **options):
    return AnswerKey(tuple(Card(text) for text in cards or TRUNK), DECK, **options)


def mistakes(verdict):
    return [(mark.position, mark.mistake.value) for mark in verdict.marks if mark.mistake]


def hear(text, *cards):
    return understand(text, Expectation(PHRASES, frozenset({"bam", "bam:maria"}), key(*cards)))


@pytest.mark.parametrize(
    "text",
    [
        "Ξύστρα, Τρία καλαμάκια, Κόκκινος σκούφος",
        "Το Μπαούλο του κυρ Γιάννη έχει μία ξύστρα, τρία καλαμάκια και έναν κόκκινο σκούφο.",
        "το μπαούλο έχει μια ξύστρα 3 καλαμάκια κι έναν κόκκινο σκούφο, τέλος",
        "ΞΥΣΤΡΑ ΤΡΙΑ ΚΑΛΑΜΑΚΙΑ ΚΟΚΚΙΝΟΣ ΣΚΟΥΦΟΣ",
        "ξιστρα τρεια καλαμακηα κοκινο σκουφω",
        "εεεε ξυ… ξύστρα, μμμ, τρία καλαμάκια, περίμενε, κόκκινο... κόκκινο σκούφο",
        "ξυστρά, τρίακαλαμάκια, κόκκινος σκούφος",
        "ΞYΣTPA, τρία καλαμάκια, κόκκινoς σκούφoς",
        unicodedata.normalize("NFD", "ξύστρα τρία καλαμάκια κόκκινος σκούφος"),
    ],
)
def test_what_is_no_mistake(text):
    verdict = judge_text(text, key())
    assert (verdict.outcome, verdict.heard) == (Outcome.CORRECT, TRUNK)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("ξύστρα, κόκκινο σκούφο", [(1, "omission")]),
        ("ξύστρα, γάτα, κόκκινο σκούφο", [(1, "replacement")]),
        ("ξύστρα, ομπρέλα, κόκκινο σκούφο", [(1, "replacement")]),
        ("ξύστρα, χάρακα, τρία καλαμάκια, κόκκινο σκούφο", [(None, "intrusion")]),
        ("ξύστρα, ξύστρα, τρία καλαμάκια, κόκκινο σκούφο", [(None, "repetition")]),
        ("ξύστρες, τρία καλαμάκια, κόκκινο σκούφο", [(0, "wording")]),
        ("ξυστρούλα, τρία καλαμάκια, κόκκινο σκούφο", [(0, "wording")]),
        ("μεγάλη ξύστρα, τρία καλαμάκια, κόκκινο σκούφο", [(0, "wording")]),
        ("ξύστρα, 4 καλαμάκια, κόκκινο σκούφο", [(1, "wording")]),
        ("ξύστρα, τρία καλαμάκια, έναν σκούφο", [(2, "wording")]),
        ("ξύστρα, τρία καλαμάκια, πράσινο σκούφο", [(2, "wording")]),
        ("ξύστρες δύο καλαμάκια κόκκινο σκούφο", [(0, "wording"), (1, "wording")]),
    ],
)
def test_each_kind_of_mistake(text, found):
    verdict = judge_text(text, key())
    assert (verdict.outcome, mistakes(verdict)) == (Outcome.WRONG, found)
    lenient = judge_text(text, key(lenient=True)).outcome
    assert lenient is (Outcome.CORRECT if found[0][1] == "wording" else Outcome.WRONG)


def test_a_swap_is_one_mistake_of_order():
    verdict = judge_text("τρία καλαμάκια ξύστρα κόκκινο σκούφο", key())
    assert [kind for _, kind in mistakes(verdict)] == ["order"]


@pytest.mark.parametrize(
    ("card", "text", "right"),
    [
        ("Γάτα", "γάλα", False),
        ("Γέρος", "γερός", False),
        ("Γέρος", "γερος", True),
        ("Γάιδαρος", "γαιδαρο", True),
        ("Επτά νάνοι", "εφτά νάνους", True),
        ("Οχτώ αυγά", "οκτώ αβγά", True),
        ("3 μπάλες", "τρεις μπάλες", True),
        ("Αλάτι και πιπέρι", "αλάτι και πιπέρι", True),
        ("Το σπίτι του κυνηγού", "το σπίτι του κυνηγού", True),
        ("Μπαούλο", "το μπαούλο του κυρ Γιάννη έχει ένα μπαούλο", True),
        ("Μήλο", "πράσινο μήλο", False),
        ("Μήλο φαγωμένο", "μήλο, μήλο φαγωμένο", False),
        ("Ξύστρα", "", False),
    ],
)
def test_one_card(card, text, right):
    assert (judge_text(text, key(card)).outcome is Outcome.CORRECT) == right


def test_an_accepted_pronunciation_counts_as_the_card():
    own = AnswerKey((Card("Ξύστρα", accepted=("σύστλα",)),))
    assert judge_text("μία σύστλα", own).heard == ("Ξύστρα",)


def test_the_same_wording_twice_must_be_said_twice():
    twice = key("Γάτα", "Μήλο", "Γάτα")
    assert judge_text("γάτα μήλο γάτα", twice).outcome is Outcome.CORRECT
    assert mistakes(judge_text("γάτα μήλο", twice)) == [(2, "omission")]
    assert judge_text("γάτα", key("Γάτα", "Μήλο", "Γάτα", partial=True)).outcome is Outcome.CORRECT


def test_two_cards_in_a_row_are_not_taken_for_a_third():
    trunk = key("Φάλαινα", "Όρκα", "Φάλαινα όρκα")
    assert judge_text("φάλαινα όρκα φάλαινα όρκα", trunk).outcome is Outcome.CORRECT


def test_free_recall_takes_any_order_and_marks_each_card():
    assert judge_text("κόκκινο σκούφο ξύστρα 3 καλαμάκια", key(any_order=True)).outcome is Outcome.CORRECT
    verdict = judge_text("καλαμάκια, ομπρέλα, ξύστρα", key(any_order=True))
    assert mistakes(verdict) == [(1, "wording"), (2, "omission"), (None, "intrusion")]


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("γάτα, μήλο, ξύστρα", True),
        ("στην τρίτη στοίβα ξύστρα, στην πρώτη γάτα, στη δεύτερη μήλο", True),
        ("ξύστρα στην τρίτη, μήλο στη δεύτερη, γάτα στην πρώτη", True),
        ("τρίτη ξύστρα, γάτα, μήλο", True),
        ("ξύστρα, γάτα, μήλο", False),
        ("πρώτη μήλο, δεύτερη γάτα, τρίτη ξύστρα", False),
        ("πρώτη γάτα, πρώτη μήλο, τρίτη ξύστρα", False),
    ],
)
def test_naming_piles_frees_the_order(text, right):
    piles = key("Γάτα", "Μήλο", "Ξύστρα", labels=(("πρώτη",), ("δεύτερη",), ("τρίτη",)))
    assert (judge_text(text, piles).outcome is Outcome.CORRECT) == right


@pytest.mark.parametrize(
    ("text", "phrase", "outcome"),
    [
        ("Μπαμ!", "bam", None),
        ("μπαμ μπαμ", "bam", None),
        ("πες το ξανά, παρακαλώ", "again", None),
        ("ξύστρα, τρία καλα… Μπαμ!", "bam", Outcome.CORRECT),
        ("ξύστρα, γάτα, Μπαμ, Μαρία!", "bam:maria", Outcome.WRONG),
        ("ξύστρα τέλος", "done", Outcome.WRONG),
        ("ξύστρα, να το σκεφτώ ξανά", None, Outcome.WRONG),
        ("Το Μπαούλο του κυρ Γιάννη έχει", None, None),
    ],
)
def test_a_phrase_alone_or_at_the_tail(text, phrase, outcome):
    answer = hear(text)
    assert (answer.phrase, answer.verdict and answer.verdict.outcome) == (phrase, outcome)


@pytest.mark.parametrize("text", ["μπαμπά", "μπάλα", "μπαούλο", "θα έρθω ξανά", "στο τέλος"])
def test_table_talk_is_no_command(text):
    assert understand(text, Expectation(PHRASES)).phrase is None


def test_a_card_that_ends_like_a_command_stays_a_card():
    answer = hear("γάτα, ευτυχισμένο τέλος", "Γάτα", "Ευτυχισμένο τέλος")
    assert (answer.phrase, answer.verdict.outcome) == (None, Outcome.CORRECT)


def test_text_past_the_limit_is_refused():
    with pytest.raises(BaouloError, match=str(MAX_TEXT)):
        judge_text("α" * (MAX_TEXT + 1), key())


cards = st.lists(st.sampled_from(builtin_deck()), min_size=1, max_size=8)


@given(cards, cards)
def test_a_spoken_list_of_cards_is_marked_as_the_cards_themselves(expected, said):
    trunk = AnswerKey(tuple(expected), builtin_deck())
    for recital in (expected, said):
        verdict = judge_text(" ".join(map(spoken, recital)), trunk)
        assert verdict == mark_cards([card.text for card in recital], trunk)


@given(st.text(max_size=60) | st.text("αβμπξύστρ ,.3ε\u0301", max_size=60))
def test_no_text_breaks_the_judge_or_passes_by_chance(text):
    verdict = hear(text).verdict
    assert verdict is None or verdict.outcome is Outcome.WRONG or hear(text).phrase


@pytest.mark.parametrize(("card", "text"), [("Ψαλίδι", "κόκκινο ψαλίδι"), ("Γάλα", "σοκολατούχο γάλα")])
def test_a_lone_card_with_a_long_word_added_is_an_answer_and_a_wrong_one(card, text):
    assert judge_text(text, key(card)).outcome is Outcome.WRONG


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize(
    ("cards", "text"),
    [
        (("Ροζ τούρτα", "Τούρτα γενεθλίων"), "ροζ τούρτα, τούρτα γενεθλίων"),
        (("Μπλε καπέλο", "Καπέλο πάρτι"), "μπλε καπέλο καπέλο πάρτι"),
        (("Μήλο", "Μήλο φαγωμένο"), "μήλο, εεε, μήλο φαγωμένο"),
        (("Μήλο", "Μήλο φαγωμένο"), "μήλο, μήλο, εεε, φαγωμένο"),
        (("Πιγκουίνος", "Πιγκουίνος του χιονιά"), "πιγκουίνος, έναν πιγκουίνο του χιονιά"),
        (("Τίγρης Σουμάτρας", "Τίγρης"), "έναν τίγρη Σουμάτρας, έναν τίγρη"),
    ],
)
def test_cards_that_share_a_word_are_no_stumble(cards, text, rules):
    assert judge_text(text, key(*cards, rules=rules)).outcome is Outcome.CORRECT
