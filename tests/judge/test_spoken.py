"""The spoken judge on texts of the kind that Whisper writes, with no audio."""

import math
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.core.cards import Card
from trainer.core.hearing import Expectation
from trainer.core.verdict import AnswerKey, Mistake, Outcome
from trainer.decks.builtin import builtin_deck
from trainer.greek.grammar import neighbours
from trainer.greek.numbers import ordinal
from trainer.judge.calibration import load_calibration
from trainer.judge.pieces import nearest_form
from trainer.judge.rivals import respelled
from trainer.judge.transcript import Hearing
from trainer.judge.turn import Turn
from trainer.speech.recognition.referee import Referee, first_transcript

TRUNK = ("Μικρό κουνελάκι", "Χάρακας", "Τρία καλαμάκια")
DECK = tuple(map(Card, (*TRUNK, "Ομπρέλα", "Πειρατική σημαία")))
RIGHT = "Μικρόκουν ελάκοι, χαρακά, τρία καλαμάκια."
PHRASES = {"bam": ("Μπαμ",), "bam:1": ("Μπαμ Μαρία",), "done": ("τέλος",), "again": ("ξανά",)}


class Scripted:
    """A recogniser whose passages are the texts of their own hearings."""

    def __init__(self, ways):
        self.ways = ways

    def hear(self, passage, way=0):
        return Hearing(passage[way])


def turn_of(passages, expectation):
    referee = Referee(Scripted(len(passages[0])), load_calibration("whisper-base"))
    taken = [*map(referee.take, passages)]
    return Turn(first_transcript(taken), expectation, partial(referee.judge, taken))


def judge_passages(passages, answer):
    referee = Referee(Scripted(len(passages[0])), load_calibration("whisper-base"))
    return referee.judge([*map(referee.take, passages)], answer)


def key(*cards, **options):
    return AnswerKey(tuple(map(Card, cards or TRUNK)), DECK, **options)


def judge(*hearings, answer=None):
    return judge_passages([hearings], answer or key())


def turn(text, answer=None, **options):
    expectation = Expectation(PHRASES, frozenset({"bam", "bam:1"}), answer or key(), **options)
    return turn_of([(text,)], expectation)


def findings(verdict):
    return [
        (mark.position, mark.mistake or mark.outcome)
        for mark in verdict.marks
        if mark.outcome is not Outcome.CORRECT
    ]


@pytest.mark.parametrize(
    "text",
    [
        RIGHT,
        "Το μάου λόγι, ενα μικρό κουνελάκι, εραν χάρακα και τρία καλαμάκια.",
        "Το μαούλο του κυριανιέχι μικρό κουνελάκι, εεε, χά, χάρακα, κεμετά τρία καλαμάκια.",
    ],
)
def test_misspelt_words_and_asides_pass(text):
    verdict = judge(text)
    assert (verdict.outcome, verdict.heard) == (Outcome.CORRECT, TRUNK)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Μικρόκουν ελάκοι, τρία καλαμάκια.", (1, Mistake.OMISSION)),
        ("Μικρόκουν ελάκοι, ομβρέλα, τρία καλαμάκια.", (1, Mistake.REPLACEMENT)),
        ("Μικρόκουν ελάκοι, ψυγείο, τρία καλαμάκια.", (1, Mistake.REPLACEMENT)),
        ("Μικρόκουν ελάκοι, χάρακα, ομπρέλα, τρία καλαμάκια.", (None, Mistake.INTRUSION)),
        ("Μικρόκουν ελάκοι, χάρακα, τέσσερα καλαμάκια.", (2, Mistake.WORDING)),
        ("Κουνελάκι, χάρακα, τρία καλαμάκια.", (0, Mistake.WORDING)),
    ],
)
def test_mistakes_are_found_and_named(text, found):
    assert findings(judge(text)) == [found]
    lenient = judge(text, answer=key(lenient=True)).outcome
    assert lenient is (Outcome.CORRECT if found[1] is Mistake.WORDING else Outcome.WRONG)


@pytest.mark.parametrize(
    ("card", "said"), [("Σαλάμι", "σαλάτα"), ("Καλάθι", "καλαμάρη"), ("Κουτάλι", "κουτί")]
)
def test_another_thing_that_begins_like_the_card_is_wrong_unless_other_hearings_have_the_card(card, said):
    answer, slip, right = key("Χάρακας", card), f"Χάρακας, {said}.", f"Χάρακας, {card}."
    assert judge(slip, slip, slip, answer=answer).outcome is Outcome.WRONG
    assert judge(slip, right, right, answer=answer).outcome is Outcome.CORRECT


@pytest.mark.parametrize(
    ("extra", "outcome"), [("πυλατική σιμένω", Outcome.WRONG), ("όχι πυλατική σιμένω", Outcome.CORRECT)]
)
def test_a_garbled_card_of_the_deck_is_one_too_many_unless_it_is_denied(extra, outcome):
    assert judge(f"Μικρό κουνελάκι, χάρακα, {extra}, τρία καλαμάκια.").outcome is outcome


def test_one_doubtful_sound_points_at_its_card_and_costs_nothing():
    verdict = judge("Χάρακας, μήλα, ομπρέλα.", answer=key("Χάρακας", "Μήλο", "Ομπρέλα"))
    assert (verdict.outcome, findings(verdict)) == (Outcome.UNSURE, [(1, Outcome.UNSURE)])


@pytest.mark.parametrize("slip", ["Χάρακα, τρία καλαμάκια.", RIGHT + " Τρία καλαμάκια."])
def test_a_drop_or_a_loop_of_the_decoder_is_mended_but_the_player_s_is_not(slip):
    assert judge(slip, RIGHT, RIGHT).outcome is Outcome.CORRECT
    assert judge(slip, slip, RIGHT).outcome is Outcome.WRONG


def test_a_card_taken_for_a_filler_is_still_considered():
    assert (
        judge("Ομπρέλα, μέσα, χάρακα.", answer=key("Ομπρέλα", "Μέλισσα", "Χάρακας")).outcome
        is not Outcome.WRONG
    )


@pytest.mark.parametrize(
    ("said", "right"),
    [
        ("αρκουδάκι,", False),
        ("αρκουδάκι", False),
        ("αρκουδάκια,", False),
        ("αρκουδά και,", False),
        ("αρκούδα κι", True),
        ("αρκούδα και,", True),
    ],
)
def test_a_diminutive_is_not_its_card_followed_by_and(said, right):
    verdict = judge(f"Ομπρέλα, {said} χάρακα.", answer=key("Ομπρέλα", "Αρκούδα", "Χάρακας"))
    assert (verdict.outcome is Outcome.CORRECT) == right


def test_no_near_wording_of_a_built_in_card_passes_when_plainly_heard():
    passed = [
        (card.text, wording)
        for card in builtin_deck()
        for wording in neighbours(card.text)[:4]
        # Only the audio can tell «-ος» from «-ους».
        if nearest_form(wording, card)[0] > 0.5
        and judge(f"Ψυγείο, {wording}, βιολί.", answer=key("Ψυγείο", card.text, "Βιολί")).outcome
        is Outcome.CORRECT
    ]
    assert passed == []


def test_a_card_across_two_passages_is_one_card():
    passages = [("Χάρακας, μικρό.",), ("Κουνελάκι.",)]
    assert judge_passages(passages, key("Χάρακας", "Μικρό κουνελάκι")).outcome is Outcome.CORRECT


@pytest.mark.parametrize(
    "text",
    ["Υπότιτλοι ευχαριστώ που παρακολουθήσατε.", "Χτυπάει το τηλέφωνο.", "Πού είναι η ομπρέλα μου τώρα;", ""],
)
def test_speech_with_no_card_never_costs_one(text):
    assert judge(text).outcome is Outcome.UNSURE


def test_badly_heard_cards_are_an_answer_even_if_they_look_like_talk():
    heard = turn("Φε θα ρού να, ο πλένο.", key("Πεταλούδα", "Ομπρέλα"))
    assert heard.answer().verdict.outcome is not Outcome.WRONG


def test_a_short_wrong_answer_to_one_card_is_wrong():
    assert judge("Ψυγείο.", answer=key("Χάρακας")).outcome is Outcome.WRONG


def test_talk_in_the_middle_of_a_right_recital_is_not_a_mistake():
    assert (
        judge("Μικρό κουνελάκι, δεν μου έρχεται τώρα, χάρακα, τρία καλαμάκια.").outcome is not Outcome.WRONG
    )


def test_free_recall_marks_each_card():
    verdict = judge("Τρία καλαμάκια, ομπρέλα, μικρόκουν ελάκοι.", answer=key(any_order=True))
    assert findings(verdict) == [(1, Mistake.OMISSION), (None, Mistake.INTRUSION)]


def test_a_rival_is_spelled_as_the_recogniser_spelled_the_rest():
    assert respelled("μικρόκουν ελάκοι", "μικρά κουνελάκια") == "μικρά κουν ελάκοια"


@pytest.mark.parametrize(
    ("text", "phrase", "outcome"),
    [
        ("Παμ!", "bam", None),
        ("Μικρό κουνελάκι, χάρα... Μπαμ!", "bam", Outcome.CORRECT),
        ("Μικρό κουνελάκι, ομπρέλα, μπαμ Μαριά!", "bam:1", Outcome.WRONG),
        ("Μικρό κουνελάκι, χάρακα, τέλος.", "done", Outcome.WRONG),
        ("Το μπαούλο έχει... Μπαμ!", "bam", None),
    ],
)
def test_a_phrase_alone_or_after_cards(text, phrase, outcome):
    answer = turn(text).answer()
    assert (answer.phrase, answer.verdict and answer.verdict.outcome) == (phrase, outcome)


@pytest.mark.parametrize("text", ["Μπαμπά!", "Παμπά!", "Μπάλα.", "Μπαούλο.", "Πάμε!", "Θα έρθω ξανά."])
def test_table_talk_is_no_command(text):
    assert turn(text).answer().phrase is None


def test_a_card_misheard_as_a_command_stays_a_card():
    assert turn("Χάρακας, τέλος.", key("Χάρακας", "Βέλος")).answer().phrase is None


def test_one_of_two_hundred_phrases_that_differ_by_an_ordinal():
    swaps = {
        f"{first}-{second}": (f"άλλαξε το {ordinal(first)} με το {ordinal(second)}",)
        for first in range(1, 16)
        for second in range(1, 16)
    }

    def heard(text):
        return turn_of([(text,)], Expectation(swaps))

    assert heard("Άλλαξε το τρίτο με το δέκα το τέταρτω.").answer().phrase == "3-14"
    assert heard("Αλάξετο έβδομο μετο τέταρτον.").answer().phrase == "7-4"
    half = heard("Άλλαξε το τρίτο")
    assert half.answer().phrase is None
    assert half.ending_pause_s > 2


@pytest.mark.parametrize(
    ("text", "soon"),
    [
        (RIGHT, True),
        ("Μικρό κουνελάκι, ομπρέλα, πειρατική σημαία.", True),
        ("Μικρό κουνελάκι, χάρακα.", False),
        ("Μικρό κουνελάκι, χάρακα, τρία.", False),
        ("Μικρό κουνελάκι, χάρακα, δεν μου έρχεται τώρα.", False),
        ("Το μπαούλο του κυρ Γιάννη έχει.", False),
    ],
)
def test_a_recital_ends_soon_only_once_it_has_enough_cards(text, soon):
    assert (turn(text, patience_s=12).ending_pause_s < 12) == soon


def test_a_sealed_recital_s_ending_does_not_tell_right_from_wrong():
    def pause(text):
        return turn(text, sealed=True).ending_pause_s

    assert pause(RIGHT) == pause("Χάρακα, τρία καλαμάκια.") == pause("Ομπρέλα, χάρακα, τρία καλαμάκια.") < 2
    assert pause("Μικρό κουνελάκι, χάρακα, ομπρέλα.") == pause("Χάρακα.") == 8


def test_free_recall_waits_until_every_card_is_found():
    assert turn("Χάρακα, χάρακα, ομπρέλα, τρία καλαμάκια.", key(any_order=True)).ending_pause_s == 8
    assert turn("Χάρακα, τρία καλαμάκια, μικρό κουνελάκι.", key(any_order=True)).ending_pause_s < 1


WORDS = "μικρό κουνελάκι χάρακα τρία καλαμάκια , . το ένα και μπαμ τέλος έχει ξ πρώτη να ομπρέλα"
words = st.sampled_from(WORDS.split())


@given(
    st.lists(st.lists(words, max_size=9).map(" ".join), min_size=1, max_size=3), st.booleans(), st.booleans()
)
def test_any_texts_get_an_answer_and_none_passes_without_its_cards(texts, any_order, cut_off):
    answer = key(any_order=any_order, partial=cut_off, labels=(("πρώτη",), ("δεύτερη",), ("τρίτη",)))
    heard = turn_of([texts], Expectation(PHRASES, frozenset(), answer, patience_s=math.inf))
    verdict = heard.answer().verdict
    assert heard.ending_pause_s > 0
    if verdict and verdict.outcome is Outcome.CORRECT and not cut_off:
        assert any("χάρακα" in text for text in texts)
