"""Commands in a player's own words, through the real loop."""

from itertools import cycle

import pytest

from tests.support.drilling import visit
from tests.support.sitting import Sitting, reach, reciting
from tests.table.test_aloud import QUIET, Acoustics, no_waiting, perform, was_paused  # noqa: F401
from trainer.core.hearing import Answer
from trainer.core.machine import INTERRUPTED, RECITE, SILENT
from trainer.core.verdict import Mark, Outcome, Talk, Verdict
from trainer.store.clients import create_client
from trainer.store.database import open_database


def at(game, topic, options=0, **choices):
    return reach(game, lambda _, ask: ask.topic == topic and len(ask.options) >= options, **choices)


def typed(sitting, *lines):
    """The moves that the lines made."""
    before = len(sitting.moves)
    sitting.type(lines)
    return [move for move in sitting.moves[before:] if move.seat >= 0]


@pytest.mark.parametrize(
    ("game", "topic", "said", "action", "args"),
    [
        ("key", "gate", "δε μπαίνω", "walk_on", {}),
        ("key", "gate", "φυσικά και θα μπω", "enter", {}),
        ("key", "shield", "χρησιμοποιώ την ασπίδα", "use_shield", {}),
        ("key", "shield", "την ασπίδα δεν τη βάζω", "keep_shield", {}),
        ("trunk", "challenge", "όχι, λάθος", "wrong", {}),
        ("trunk", "challenge", "έκανες λάθος", "wrong", {}),
        ("trunk", "insert", "στην αρχή", "insert", {"position": 1}),
        ("trunk", "turn", "λέω να ρίξω τη δεύτερη", "play", {"slot": 2}),
        ("piles", "place", "βάλ' το αριστερά", "place", {"pile": 1}),
    ],
)
def test_a_plain_paraphrase_acts_at_once(game, topic, said, action, args):
    move = typed(at(game, topic), said)[0]

    assert (move.action, move.args) == (action, args)


def test_the_last_place_is_after_every_card():
    sitting = at("trunk", "insert", 3)
    places = len(sitting.ask.options)

    assert typed(sitting, "τελευταίο")[0].args == {"position": places}


def test_a_thief_takes_several_places_named_together():
    sitting = reach("trunk-kids", lambda _, ask: ask.topic == "steal" and ask.facts["count"] == 2, deck=None)

    assert [move.args["position"] for move in typed(sitting, "βγάλε τα δύο πρώτα")] == [1, 2]


def test_a_challenge_names_nobody_so_the_table_is_asked():
    sitting = at("trunk", "challenge", names=("Μαρία", "Νίκος", "Άκης"))

    assert typed(sitting, "όχι, λάθος") == []
    assert "Ποιος το είπε;" in sitting.told()


def test_a_verdict_is_overruled_either_way():
    sitting = reach("trunk-kids", reciting(2))
    sitting.type([sitting.right, "δεν τα είπε σωστά"])
    recital = max(at for at, move in enumerate(sitting.moves) if move.action == RECITE)
    assert sitting.moves[recital].outcome is Outcome.WRONG

    sitting.type(["ήταν σωστό"])

    assert sitting.moves[recital].outcome is Outcome.CORRECT


@pytest.mark.parametrize("talk", ["τα θυμάμαι", "κάτσε να θυμηθώ", "περίμενε", "σταμάτα να με σπρώχνεις"])
def test_thinking_aloud_is_no_command(talk):
    sitting = reach("trunk-kids", reciting(2))

    assert all(move.action == RECITE for move in typed(sitting, talk))
    assert not was_paused(sitting)


@pytest.mark.parametrize(("reply", "stops"), [("ναι, βέβαια", True), ("όχι", False), ("", False)])
def test_a_loose_word_for_a_costly_act_is_asked_about(reply, stops):
    sitting = reach("trunk-kids", reciting(2))

    sitting.type(["βαρέθηκα", reply])

    told = sitting.told()
    assert "Να σταματήσουμε;" in told
    assert ("Σταματάμε εδώ" in told) == stops


def test_a_line_that_ignores_the_question_answers_the_one_before():
    sitting = reach("trunk-kids", reciting(2))

    assert typed(sitting, "βαρέθηκα", sitting.right)[0].verdict.outcome is Outcome.CORRECT


@pytest.mark.parametrize("remark", ["δεν θυμάμαι άλλα", "το είπα σωστά;", "κουράστηκα"])
def test_a_right_recital_stands_whatever_remark_follows(remark):
    sitting = reach("trunk-kids", reciting(2))

    move = typed(sitting, f"{sitting.right}, {remark}")[0]

    assert (move.action, move.verdict.outcome) == (RECITE, Outcome.CORRECT)


def test_a_pause_ends_in_any_words_but_not_on_talk():
    sitting = reach("trunk-kids", reciting(2))
    sitting.type(["κάνε μια παύση να πιω νερό", "πάμε για φαγητό μετά", "δεν είμαστε έτοιμοι", sitting.right])
    before = sitting.moves

    assert typed(sitting, "παύση", "εντάξει, είμαστε έτοιμοι", sitting.right)[0].action == RECITE
    assert sitting.moves[: len(before)] == before


@pytest.mark.parametrize("reply", ["ναι", "όχι"])
@pytest.mark.parametrize("cards_said", [0, 1])
def test_tiredness_offers_a_pause_and_fails_no_trial(reply, cards_said):
    database = open_database()
    create_client(database, "Κ01")
    drill = visit(database, "Κ01", "span")
    screen = Sitting.stored(database, drill.sitting_id)
    said = ", ".join([*drill.target[:cards_said], "αχ, δεν αντέχω άλλο"])

    screen.type([said, reply])

    assert "Να κάνουμε ένα διάλειμμα;" in screen.told()
    assert was_paused(screen) == (reply == "ναι")
    assert all(move.action == INTERRUPTED for move in screen.moves)


def test_endless_table_talk_brings_the_reminders_and_then_silence():
    sitting = at("key", "gate")

    moves, _ = perform(sitting, ["η γιαγιά έφτιαξε πίτα"] * 11)

    assert [move.action for move in moves] == [SILENT]


def test_talk_that_the_ear_keeps_dropping_does_not_hold_a_recital_open():
    sitting = reach("trunk-kids", reciting(2))
    acoustics = Acoustics(sitting, [QUIET] * 3)
    talking = cycle([True, True, False])
    acoustics.feed = lambda _: setattr(acoustics, "begun", next(talking))

    acoustics.run()

    assert SILENT in [move.action for move in sitting.moves]


def test_a_second_try_keeps_the_talk_and_the_spans_of_the_first():
    sitting = reach("trunk-kids", reciting(3))
    marks = tuple(
        Mark(place, card, card, Outcome.UNSURE if place == 1 else Outcome.CORRECT, span=(place, place + 1))
        for place, card in enumerate(sitting.trunk)
    )
    first = Verdict(Outcome.UNSURE, marks, tuple(sitting.trunk), talk=(Talk("για να δω"),))
    again = Verdict(
        Outcome.CORRECT, (Mark(0, marks[1].expected, marks[1].heard, Outcome.CORRECT, span=(7, 8)),), ("x",)
    )

    moves, _ = perform(sitting, [Answer(verdict=first), Answer(verdict=again), QUIET])

    assert moves[0].verdict.talk == first.talk
    assert [mark.span for mark in moves[0].verdict.marks[:3]] == [(0, 1), None, (2, 3)]
