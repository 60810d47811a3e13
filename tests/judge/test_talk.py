"""Talk, repeats and corrections under each of the rules, typed and as a recogniser's text. Model-written."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.judge.test_spoken import judge_passages, turn
from trainer import judge_recital
from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey, Mistake, Outcome, Rules
from trainer.decks.builtin import builtin_deck
from trainer.judge.typed import judge_text

TRUNK = ("Πεταλούδα", "Σοκολάτα", "Αεροπλάνο")
KEY = AnswerKey(tuple(map(Card, TRUNK)), builtin_deck())
TALK = (
    "κάτι γλυκό ήταν",
    "ήταν κάτι που τρώγεται",
    "περίμενε να σκεφτώ",
    "χαχαχα",
    "μη με βοηθάτε",
    "ποιο ήταν μετά;",
    "δεν άκουσα",
    "αχ, το έχω στην άκρη της γλώσσας μου",
    "Νίκο, κάτσε ήσυχα",
)


def as_heard(text, key):
    return judge_passages([(text,)], key)


either_path = pytest.mark.parametrize("judge", [judge_text, as_heard])


def passes_under(judge, text):
    outcomes = {rules: judge(text, replace(KEY, rules=rules)).outcome for rules in Rules}
    assert Outcome.UNSURE not in outcomes.values()
    return " ".join(rules for rules, outcome in outcomes.items() if outcome is Outcome.CORRECT)


@either_path
@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("πεταλούδα, κάτι γλυκό ήταν, σοκολάτα, αεροπλάνο", "exact game gentle"),
        ("πρώτα η πεταλούδα, δεύτερη η σοκολάτα και τελευταίο το αεροπλάνο", "exact game gentle"),
        ("πεταλούδα, γιατρέ, ένα γλυκό με αμύγδαλα, σοκολάτα, αεροπλάνο", "exact game gentle"),
        ("πεταλούδα, σοκολάτα… σοκολάτα… αεροπλάνο", "game gentle"),
        ("πεταλούδα, σοκολάτα, από την αρχή, πεταλούδα, σοκολάτα, αεροπλάνο", "game gentle"),
        ("πεταλούδα, καραμέλα, όχι, σοκολάτα, αεροπλάνο", "gentle"),
        ("πεταλούδα, σοκολάτα, ήταν και ένα καπέλο, αεροπλάνο", ""),
        ("πεταλούδα, σοκολάτα ή καραμέλα, αεροπλάνο", ""),
        ("πεταλούδα, σοκολάτα δεν είχε, αεροπλάνο", ""),
        ("πεταλούδα, κάτι γλυκό, αεροπλάνο", ""),
        ("πεταλούδα, σοκολάτα, όχι, καραμέλα, αεροπλάνο", ""),
    ],
)
def test_what_passes_under_each_of_the_rules(judge, text, rules):
    assert passes_under(judge, text) == rules


@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from(TALK)), max_size=3), st.permutations(TRUNK))
def test_talk_anywhere_changes_no_outcome(remarks, said):
    parts = list(said)
    for at, remark in remarks:
        parts.insert(at, remark)
    due = Outcome.CORRECT if tuple(said) == TRUNK else Outcome.WRONG
    assert judge_text(", ".join(parts), KEY).outcome is due


@either_path
def test_talk_is_shown_in_its_place_and_is_no_mark(judge):
    verdict = judge("πεταλούδα, περίμενε να σκεφτώ, σοκολάτα, αεροπλάνο", KEY)
    assert [(talk.text, talk.before) for talk in verdict.talk] == [("περίμενε να σκεφτώ", 1)]
    assert verdict.heard == TRUNK


@pytest.mark.parametrize("text", TALK)
@pytest.mark.parametrize("cards", [TRUNK, ("Χάρακας",)])
def test_talk_alone_is_no_answer(text, cards):
    key = replace(KEY, cards=tuple(map(Card, cards)))
    assert judge_text(text, key).outcome is as_heard(text, key).outcome is Outcome.UNSURE
    assert not turn(text, key).seems_whole


@either_path
def test_both_attempts_are_kept_whichever_counts(judge):
    text = "πεταλούδα, καραμέλα, όχι, σοκολάτα, αεροπλάνο"
    exact, gentle = (judge(text, replace(KEY, rules=rules)) for rules in (Rules.EXACT, Rules.GENTLE))
    assert [mark.mistake for mark in exact.marks] == [None, Mistake.REPLACEMENT, None]
    assert (exact.corrected.outcome, exact.first_attempt) == (Outcome.CORRECT, None)
    assert (gentle.first_attempt.marks, gentle.corrected) == (exact.marks, None)


@either_path
@pytest.mark.parametrize("slip", ["τέσσερα μπισκότα", "έξι μπισκότα"])
def test_a_near_wording_that_is_put_right_is_a_correction(judge, slip):
    key, text = replace(KEY, cards=(Card("Πέντε μπισκότα"),)), f"{slip}, λάθος, πέντε μπισκότα"
    assert judge(text, replace(key, rules=Rules.GENTLE)).outcome is Outcome.CORRECT
    assert judge(text, replace(key, rules=Rules.GAME)).outcome is Outcome.WRONG


def test_a_long_card_that_is_begun_rightly_and_ended_otherwise_is_a_first_attempt():
    key = replace(KEY, cards=(Card("Γάτα που παίζει πιάνο"),), rules=Rules.GAME)
    verdict = judge_text("γάτα που παίζει βιολί, όχι, γάτα που παίζει πιάνο", key)
    assert (verdict.outcome, verdict.corrected.outcome) == (Outcome.WRONG, Outcome.CORRECT)


def test_the_public_function_is_exact_unless_told_otherwise():
    text = "πεταλούδα, πεταλούδα, σοκολάτα, αεροπλάνο"
    assert [mark.mistake for mark in judge_recital(TRUNK, text=text).marks if mark.mistake] == ["repetition"]
    assert judge_recital(TRUNK, text=text, rules="game").outcome is Outcome.CORRECT


@either_path
@pytest.mark.parametrize(
    ("answer", "text", "right"),
    [
        ("Στο συρτάρι", "στην κουζίνα, στο συρτάρι", True),
        ("Ελένη", "νομίζω ότι τη λένε Ελένη", True),
        ("Ελένη", "όχι Μαρία, Ελένη τη λένε", True),
        ("Ελένη", "όχι Ελένη, Μαρία τη λένε", False),
        ("Στο συρτάρι", "δεν είναι στο συρτάρι", False),
    ],
)
def test_an_answer_in_a_sentence_counts_unless_it_is_denied(judge, answer, text, right):
    key = AnswerKey((Card(answer),), rules=Rules.GENTLE, in_a_sentence=True)
    assert (judge(text, key).outcome is Outcome.CORRECT) == right


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("ο παππούς ποτίζει τον κήπο", True),
        ("για να δω, ο παππούς ποτίζει τον κήπο", True),
        ("ο παππούς δεν ποτίζει τον κήπο", False),
        ("ο παππούς ποτίζει πάντα τον κήπο", False),
    ],
)
def test_a_word_run_into_a_sentence_is_no_talk(text, right):
    phrases = tuple(Card(each, accusative=each) for each in ("Ο παππούς", "ποτίζει", "τον κήπο"))
    assert (as_heard(text, AnswerKey(phrases, one_sentence=True)).outcome is Outcome.CORRECT) == right


@pytest.mark.parametrize("remark", TALK)
def test_talk_does_not_fill_the_count_and_so_end_a_recital(remark):
    assert turn(f"Πεταλούδα, σοκολάτα, {remark}", KEY, patience_s=12).ending_pause_s == 12


def test_nor_does_a_card_said_again():
    key = replace(KEY, rules=Rules.GAME)
    assert turn("Πεταλούδα, σοκολάτα, σοκολάτα.", key, patience_s=12).ending_pause_s == 12
