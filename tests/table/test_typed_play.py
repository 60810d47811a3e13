"""The loop with typed lines: controls, undo, overrule, shouts, naming and resuming."""

import re
from dataclasses import replace

import pytest
from typed_player import next_line, untimed

from tests.support.sitting import TWO, Sitting, mentions, reach, reciting
from trainer.app.players import change_player
from trainer.core.machine import NAME, RECITE, AskKind
from trainer.core.plain import plain
from trainer.core.verdict import Outcome
from trainer.games.registry import GAMES
from trainer.store.database import open_database

THREE = (*TWO, "Ελένη")


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_played_to_its_end_beside_a_bot(game):
    sitting = Sitting(game, bots=int(game != "solo"), cards=None if game == "key" else 24)

    assert sitting.type(iter(lambda: next_line(sitting.history), None))
    assert sitting.scenes[-1].view.winners is not None


def test_the_first_game_of_a_kind_has_a_demonstration_and_the_second_has_none():
    first = Sitting("solo")
    first.type([])
    second = Sitting("solo")
    second.type([])

    kinds = [[scene.event.kind for scene in sitting.scenes if scene.event] for sitting in (first, second)]
    assert "demo" in kinds[0]
    assert "demo" not in kinds[1]


def test_a_player_is_called_in_the_vocative():
    sitting = reach("trunk-kids", reciting(1))
    sitting.type([sitting.right])

    assert re.search(r"\bΝίκο\b", sitting.told())


@pytest.mark.parametrize(
    ("game", "topic"), [("trunk-kids", "steal"), ("trunk", "add"), ("piles", "place"), ("key", "gate")]
)
def test_after_a_break_the_table_hears_whose_move_it_is(game, topic):
    sitting = reach(game, lambda _, ask: ask.topic == topic and ask.seat == 1)

    def lines():
        for control in ("ξανά", "παύση"):
            assert re.search(r"\bΝίκος?\b", sitting.told())
            yield control
        yield "συνέχεια"

    sitting.type(lines())

    assert re.search(r"\bΝίκος?\b", sitting.told())


@pytest.mark.parametrize("control", ["ξανά", "βοήθεια", "βαθμολογία", "τι άκουσες", "παύση"])
def test_no_control_replays_the_trunk_or_moves(control):
    sitting = reach("trunk-kids", reciting(4))
    moves, (*earlier, newest) = sitting.moves, sitting.trunk

    sitting.type([control, "συνέχεια"])

    told = sitting.told()
    assert mentions(told, newest)
    assert not any(mentions(told, card) for card in earlier)
    assert sitting.moves == moves


def test_nothing_counts_during_a_pause():
    sitting = reach("trunk-kids", reciting(2))
    before = len(sitting.moves)

    sitting.type(["παύση", "καρέκλα", sitting.right, "συνέχεια", sitting.right])

    assert [move.verdict.outcome for move in sitting.moves[before:]] == [Outcome.CORRECT]


def test_stop_leaves_the_game_unfinished_and_reads_no_further():
    sitting = reach("solo", reciting(1))
    lines = iter(["σταμάτα", "αυτό δεν διαβάζεται"])

    assert not sitting.type(lines)
    assert list(lines) == ["αυτό δεν διαβάζεται"]


# Each `type` resumes the game, which in `key-memory` brings a new list: see test_key_memory.py.
RESUMED_ALIKE = [game for game in GAMES if game != "key-memory"]


@pytest.mark.parametrize("game", RESUMED_ALIKE)
def test_undo_restores_the_state_and_cannot_reroll(game):
    sitting = reach(game, reciting(2))
    before = sitting.history.view(0), sitting.trunk
    sitting.type(["λαχανόρυζο"])
    after = untimed(sitting.moves), sitting.history.view(0)

    sitting.type(["αναίρεση"])
    assert (sitting.history.view(0), sitting.trunk) == before

    sitting.type(["λαχανόρυζο"])
    assert (untimed(sitting.moves), sitting.history.view(0)) == after


@pytest.mark.parametrize("game", RESUMED_ALIKE)
def test_an_overruled_mistake_leaves_the_game_as_a_right_recital_would(game):
    right, overruled = reach(game, reciting(2)), reach(game, reciting(2))
    window = [""] if game == "trunk" else []
    revision = len(right.moves)

    right.type([right.right, *window])
    overruled.type(["λαχανόρυζο", *window, "το είπα σωστά"])

    recital = overruled.moves[revision]
    assert (recital.outcome, recital.verdict.outcome) == (Outcome.CORRECT, Outcome.WRONG)
    assert [overruled.history.view(seat) for seat in (0, 1)] == [right.history.view(seat) for seat in (0, 1)]


def test_overruling_after_a_bam_moves_the_card_the_other_way():
    sitting = reach("trunk", reciting(2))
    reciter, trunk = sitting.ask.seat, sitting.right
    twin = reach("trunk", reciting(2))
    twin.type([trunk, "μπαμ"])

    sitting.type(["λαχανόρυζο", "μπαμ", trunk])
    assert sitting.score("cards", reciter) < sitting.score("cards", 1 - reciter)
    sitting.type(["το είπα σωστά"])

    assert sitting.score("cards", reciter) > sitting.score("cards", 1 - reciter)
    assert sitting.history.view(reciter) == twin.history.view(reciter)


def test_nothing_on_screen_betrays_a_sealed_verdict():
    screens = []
    for said in (lambda sitting: sitting.right, lambda _: "λαχανόρυζο"):
        sitting = reach("trunk", reciting(3))
        sitting.scenes.clear()
        sitting.type([said(sitting), "το είπα σωστά", "δεν ήταν σωστό", "τι άκουσες", "βαθμολογία", "ξανά"])
        screens.append(plain(sitting.scenes))

    assert screens[0] == screens[1]


def test_a_hand_shows_only_while_its_owner_peeks():
    sitting = Sitting("trunk", TWO)
    hand = sitting.history.view(0).seats[0].hand

    sitting.type(["δείξε τις κάρτες μου", "", "βοήθεια"])

    showing = [scene for scene in sitting.scenes if any(seat.hand for seat in scene.view.seats)]
    assert [(scene.private_to, scene.view.seats[0].hand) for scene in showing] == [(0, hand)]
    others = str(plain([scene for scene in sitting.scenes if scene not in showing and not scene.event]))
    assert not any(face.text in others for face in hand if hasattr(face, "text"))


@pytest.mark.parametrize(
    ("lines", "shouted"), [(["Μπαμ, Ελένη!"], True), (["μπαμ", "η Ελένη"], True), (["μπαμ", "κανείς"], False)]
)
def test_a_shout_needs_a_name_when_several_could_have_made_it(lines, shouted):
    sitting = reach("trunk", lambda _, ask: ask.kind is AskKind.WINDOW and ask.seat == 1, THREE)
    revision = len(sitting.moves)

    sitting.type(lines)

    move = sitting.moves[revision]
    assert (move.seat, move.action) == ((2, "bam") if shouted else (-1, "timeout"))


@pytest.mark.parametrize("talk", ["μπαμπά", "μπάλα", "μπαούλο"])
def test_table_talk_is_no_shout(talk):
    sitting = reach("solo", lambda _, ask: ask.kind is AskKind.WINDOW)
    revision = len(sitting.moves)

    sitting.type([talk])

    assert [move.action for move in sitting.moves[revision:] if sitting.history.is_person(move.seat)] == [
        "timeout"
    ]


def test_a_shout_midway_has_the_recital_judged_so_far():
    sitting = reach("trunk", reciting(3))
    revision = len(sitting.moves)

    sitting.type([f"{sitting.trunk[0]}, λάθος!"])

    recital, shout = sitting.moves[revision : revision + 2]
    assert (recital.action, recital.verdict.outcome, shout.action) == (RECITE, Outcome.CORRECT, "wrong")


@pytest.mark.parametrize("line", ["", "Λάθος!", "μπαμ", "ναι"])
def test_an_empty_line_or_a_command_out_of_turn_costs_nothing(line):
    sitting = reach("solo", reciting(2))
    moves = sitting.moves

    sitting.type([line])

    assert sitting.moves == moves


def thief_of_two(_, ask):
    return ask.topic == "steal" and ask.picks == 2 and ask.facts["how"] == "several"


@pytest.mark.parametrize(
    ("game", "reached", "line"),
    [
        ("trunk-kids", thief_of_two, "το πρώτο, το δεύτερο και το τρίτο"),
        ("trunk", lambda _, ask: ask.topic == "turn", "η πρώτη και η δεύτερη"),
        ("trunk", lambda _, ask: ask.topic == "insert", "το πρώτο και το δεύτερο"),
        ("piles", lambda _, ask: ask.topic == "place", "πρώτη και δεύτερη"),
    ],
)
def test_more_picks_than_were_asked_for_change_nothing(game, reached, line):
    sitting = reach(game, reached, deck=None)
    moves = sitting.moves

    sitting.type([line])

    assert sitting.moves == moves
    assert "περισσότερα" in sitting.told()


def test_a_place_is_not_taken_for_a_card_of_the_hand():
    sitting = reach("trunk", lambda _, ask: ask.topic == "add")
    moves = sitting.moves

    sitting.type(["βάλ' το δεύτερο"])

    assert sitting.moves == moves


@pytest.mark.parametrize("line", ["το τρίτο και το πρώτο", "3, 1", "το 3ο και το 1ο"])
def test_the_thief_takes_several_places_named_in_one_breath(line):
    sitting = reach("trunk-kids", thief_of_two, deck=None)
    revision = len(sitting.moves)

    sitting.type([line])

    assert [move.args["position"] for move in sitting.moves[revision : revision + 2]] == [3, 1]


def test_a_free_choice_is_asked_again_until_it_fits_the_card():
    sitting = reach("trunk-kids", lambda _, ask: ask.kind is AskKind.NAME and ask.words == 1)
    revision = len(sitting.moves)

    sitting.type(["hello", "μεγάλη πράσινη καρέκλα", "γάτα μου", "λάθος", "Βάζω μία καρέκλα."])

    assert [(move.action, move.args) for move in sitting.moves[revision:]] == [(NAME, {"text": "Καρέκλα"})]


def test_a_players_own_pronunciation_and_leniency_hold_for_them_alone():
    card = reach("trunk-kids", reciting(1)).trunk[0]
    with open_database() as database:
        change_player(database, "ΜΑΡΙΑ", accept=[(card, "μπιρμπίλι")])
    outcomes = []
    for names in (TWO, TWO[::-1]):
        sitting = reach("trunk-kids", reciting(1), names)
        sitting.type(["μπιρμπίλι"])
        outcomes.append(next(move.verdict.outcome for move in sitting.moves if move.verdict))

    assert outcomes == [Outcome.CORRECT, Outcome.WRONG]


def test_a_card_dealt_but_not_seen_is_shown_on_resume():
    sitting = reach("solo", reciting(3))

    class Crash(Exception):
        pass

    def crash_on_first_event(effect):
        if effect.scene.event:
            raise Crash

    def script():
        sitting.show = crash_on_first_event
        yield sitting.right

    with pytest.raises(Crash):
        sitting.type(script())
    del sitting.show
    unseen = [event for event in sitting.history.events(len(sitting.moves)) if event.audience is None]
    sitting.scenes.clear()
    sitting.type([])

    assert any("card" in event.facts for event in unseen)
    assert [scene.event for scene in sitting.scenes if scene.event][: len(unseen)] == unseen


def test_a_resumed_game_keeps_its_playing_time():
    sitting = reach("trunk-kids", reciting(2), minutes=1)
    history = sitting.history
    last = history.moves[-1]
    history.undo()
    history.play(replace(last, at_s=59.999))

    assert sitting.type(iter(lambda: next_line(sitting.history), None))
    assert len(sitting.moves) <= last.revision + 3
