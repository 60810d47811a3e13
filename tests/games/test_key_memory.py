"""`key-memory`: recitals earn moves, cards and duels."""

from dataclasses import replace

import pytest
from benchmarks import games as benchmark

from tests.games.rigging import DECK, Rig
from tests.support.sitting import Sitting
from tests.support.virtual_table import VirtualTable
from trainer.bots.simulation import simulate
from trainer.core.errors import BaouloError
from trainer.core.verdict import Outcome
from trainer.games.key_memory import LONGEST_LIST, SHORTEST_LIST
from trainer.games.materials import memory_board
from trainer.games.registry import LISTINGS, memory_version

BOARD = memory_board()
LAST_STRETCH = BOARD.arrow - 2


def knights(**fields):
    return Rig("key-memory", **{"turn": 0, "first": 0, "pile": ("shield",) * 9} | fields)


def test_it_comes_first_and_only_key_has_it():
    assert [game for game in LISTINGS if "key" in game] == [memory_version("key"), "key"]
    with pytest.raises(BaouloError, match="--memory"):
        memory_version("piles")


def test_a_right_recital_earns_its_steps_a_card_and_a_longer_list():
    rig = knights().right()
    assert (rig.state.places, rig.state.items, rig.state.lengths) == ((3, 0), (("shield",), ()), (4, 3))
    assert rig.asked == (1, "recite")


@pytest.mark.parametrize(
    ("answer", "steps", "length"),
    [
        (Rig.wrong, 2, 2),
        (lambda rig: rig.say(*rig.key.cards, *(card for card in DECK if card not in rig.key.cards)), 0, 2),
        (lambda rig: rig.do("forgot"), 0, 2),
        (lambda rig: rig.unsure().do("undecided", -1), 3, 3),
    ],
)
def test_anything_less_earns_no_card_and_a_doubt_costs_nothing(answer, steps, length):
    state = answer(knights()).state
    assert (state.places[0], state.items[0], state.lengths[0]) == (steps, (), length)


def test_lists_stay_within_their_bounds_and_repeat_nothing_lately_heard():
    rig = knights(lengths=(LONGEST_LIST, SHORTEST_LIST))
    first = rig.key.cards
    assert not set(first) & set(rig.right().key.cards)
    assert rig.wrong().state.lengths == (LONGEST_LIST, SHORTEST_LIST)


def test_a_roll_and_the_way_into_the_castle_are_not_asked_for():
    clover = next(number for number, place in enumerate(BOARD.places) if place.effect == "again")
    rig = knights(places=(clover - 3, BOARD.gate - 1)).right()
    assert "rolled" in rig.kinds and rig.asked == (1, "recite")
    assert rig.right().state.places[1] == BOARD.arrow


def test_a_duel_card_is_offered_only_against_a_key_and_is_won_by_reciting():
    assert knights(items=(("duel",), ("shield",))).asked == (0, "recite")
    rig = knights(items=(("duel",), ("key",))).do("duel", target=1).right().wrong()
    assert rig.state.items == ((), ()) and rig.asked == (0, "recite") and len(rig.key.cards) == 3


@pytest.mark.parametrize(("earned", "winners"), [((9, 0), (0,)), ((0, 9), (1,)), ((0, 0), (0, 1))])
def test_the_round_is_played_out_and_more_remembered_wins_a_dead_heat(earned, winners):
    ready = {"places": (LAST_STRETCH,) * 2, "items": (("key",),) * 2, "castle": (True, True)}
    rig = knights(earned=earned, **ready).right()
    assert rig.winners is None
    assert rig.right().winners == winners
    assert knights(earned=earned, **ready).right().do("forgot").winners == (0,)


@pytest.fixture
def virtual():
    sitting = Sitting("key-memory", ("Μαρία", "Νίκος"))
    return VirtualTable(sitting.database, sitting.id).settle()


def test_a_break_brings_a_new_list_and_asking_again_does_not_repeat_it(virtual):
    first = virtual.target
    virtual.told()
    virtual.press("again")
    assert virtual.settle().target == first and first[0] not in virtual.told()
    virtual.press("pause")
    virtual.settle().press("go_on")
    second = virtual.settle().target
    assert len(second) == len(first) and not set(first) & set(second)
    assert second[0][:-2].lower() in virtual.told().lower()


def test_an_overrule_earns_what_a_right_recital_would_and_an_undo_brings_the_same_list(virtual):
    cards, seat = virtual.target, virtual.scene.asked_seat
    virtual.type(", ".join(cards))
    right = virtual.settle().history.view()
    virtual.press("undo")
    assert virtual.settle().target == cards
    virtual.type(cards[0])
    assert virtual.settle().history.view().extra["places"][seat] == 1
    virtual.press("said_right")
    assert virtual.settle().history.view() == right
    assert virtual.history.moves[0].outcome is Outcome.CORRECT


def test_a_family_of_four_takes_15_to_25_minutes():
    text, met = benchmark.key_length("key-memory", benchmark.FAMILY, games=30)
    assert met, text


def test_neither_of_two_is_favoured():
    """Of 200 games, fair play gives each 100, give or take 7. The benchmark plays thousands."""
    tally = simulate(replace(benchmark.bots("key-memory", (2, 2)), seed=2), 200)
    assert tally.finished == 200 and all(82 <= wins <= 118 for wins in tally.wins)
