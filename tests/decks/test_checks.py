import pytest

from trainer.core.cards import Card
from trainer.decks.checks import review
from trainer.decks.reader import read_list


def found(*texts):
    return [
        (problem.row, problem.kind, problem.kept)
        for problem in review(enumerate(map(Card, texts), 1)).problems
    ]


@pytest.mark.parametrize(
    ("second", "kind", "kept"),
    [
        ("γάτα", "duplicate", False),
        ("ΓΑΤΑ", "duplicate", False),
        ("Γάτα!", "duplicate", False),
        ("", "no_text", False),
        ("Total", "not_greek", False),
        ("42", "not_greek", False),
        ("Μπ\ufffdλα", "garbled", False),
        ("Γάλα", "sounds_alike", True),
        ("Γάτος", "sounds_alike", True),
        ("Η γάτα", "sounds_alike", True),
        ("Βέλος", "sounds_like_command", True),
        ("ΟΜΠΡΕΛΑ", "capitals", True),
        ("KAPOTO", "capitals", True),
        ("Κόκκινη ομπρελα", "no_stress", True),
        ("3 ομπρέλες", "digits", True),
        ("Τηλέφωνο Samsung", "foreign", True),
        ("<b>Ομπρέλα</b>", "foreign", True),
    ],
)
def test_each_problem_is_named_by_row(second, kind, kept):
    assert found("Γάτα", second, "Ποδήλατο") == [(2, kind, kept)]
    assert len(review(enumerate(map(Card, ("Γάτα", second, "Ποδήλατο")))).cards) == 2 + kept


@pytest.mark.parametrize("pair", [("Φύλλο", "Φίλο"), ("Γέρος", "Γερός"), ("Αρκούδα", "Αρκουδάκι")])
def test_different_words_that_sound_alike_are_both_kept(pair):
    assert found(*pair) == [(2, "sounds_alike", True)]


def test_everyday_words_raise_no_problem():
    assert (
        found("Μήλο", "Ψωμί", "Φως", "Γεια σου φίλε", "Κόκκινο μήλο", "Πράσινο μήλο", "Κεράσι", "Κεφάλι")
        == []
    )


def test_a_message_names_the_other_card_and_its_row():
    (problem,) = read_list("Κουτάλι\n\nΠόρτα\nΚουτάβι".encode()).problems
    assert problem.message == "Η κάρτα «Κουτάβι» ακούγεται σαν την κάρτα «Κουτάλι» της γραμμής 1."


def test_an_optional_field_that_makes_no_sense_is_dropped_and_the_card_kept():
    reading = review([(7, Card("Μήλο", article="κόκκινο", picture="milo.png", cue="α" * 300, category="-"))])
    assert reading.cards == (Card("Μήλο"),)
    assert [problem.kind for problem in reading.problems] == ["article", "picture", "long_note"]


def test_a_gender_or_a_whole_accusative_may_be_given():
    reading = review([(1, Card("Ψήφος", article="Θηλυκό", accusative="μία ψήφο"))])
    assert reading.cards == (Card("Ψήφος", "μία", "ψήφο"),)


def test_twins_are_found_far_apart_in_a_long_list():
    syllables = ("πα", "λι", "γο", "σου", "μπε", "ρα", "χι", "νο", "ζε", "θου", "φα")
    filler = [f"{a}{a}{b}{b}{c}{c}τός" for a in syllables for b in syllables for c in syllables]
    alike = [row for row, kind, _ in found("Κουτάλι", *filler, "Κουτάβι") if kind == "sounds_alike"]
    assert len(filler) + 2 in alike


def test_a_stored_photograph_is_a_picture():
    cards = (Card("Ελένη", picture="photo:" + "0a" * 16), Card("Μήλο", picture="photo:../milo"))
    assert [card.picture for card in review(enumerate(cards)).cards] == [cards[0].picture, ""]
