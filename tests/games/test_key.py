from copy import copy
from itertools import count, pairwise

import pytest

from tests.games.rigging import Rig
from trainer.core.machine import TABLE
from trainer.core.materials import START
from trainer.games.materials import board
from trainer.games.registry import GAMES, make_setup
from trainer.judge.marking import mark_cards

BOARD = board()
LAST_ROAD, LAST_STAR = BOARD.arrow - 1, len(BOARD.places) - 1
BY_MEMORY = {"duels": "recite"}


def square(effect):
    return next(number for number, place in enumerate(BOARD.places) if place.effect == effect)


def key(place=START, mine=(), theirs=(), **fields):
    start = {"turn": 0, "first": 0, "places": (place, START), "items": (mine, theirs)}
    return Rig("key", **{**start, **fields})


def load_dice(game, counter, wanted, action, **args):
    """Winds a counter of chance on until the move's events are as wanted."""
    for start in count():
        trial = copy(game)
        trial.state = copy(game.state)
        if wanted(trial.set(**{counter: start}).do(action, **args)):
            return trial
    raise AssertionError


def roll(game, die):
    return load_dice(game, "paces", lambda after: after.event("rolled").facts["die"] == die, "roll")


def land(effect, **fields):
    return roll(key(square(effect) - 1, **fields), 1)


def duel(game, margin):
    def won_by_margin(after):
        mine, theirs = after.state.totals
        return mine - theirs == margin

    return load_dice(game, "throws", won_by_margin, "duel", target=1)


def extra(game, name):
    return game.view().extra[name]


def test_the_board_can_be_drawn_with_each_step_next_to_the_last():
    spots = [(place.x, place.y) for place in BOARD.places]
    assert len(set(spots)) == len(spots)
    assert all(0 <= x < BOARD.columns and 0 <= y < BOARD.rows for x, y in spots)
    for one, other in [
        (BOARD.gate, BOARD.arrow),
        *((place, BOARD.after(place)) for place in range(len(spots))),
    ]:
        assert sum(abs(a - b) for a, b in zip(spots[one], spots[other], strict=True)) == 1


def test_the_star_path_gives_cards_but_may_delay_or_take_them():
    assert {place.effect for place in BOARD.places if place.kind == "star"} >= {"card", "rest", "lose"}


def test_the_highest_roll_starts_and_equals_roll_again():
    reruns = 0
    for seed in range(30):
        game = Rig("key", seed=seed)
        dice = [event.facts["die"] for event in game.events if event.kind == "opening_roll"]
        *tied, last = list(pairwise(dice))[::2]
        assert all(one == other for one, other in tied)
        assert game.ask.seat == last.index(max(last))
        reruns += len(tied)
    assert reruns


@pytest.mark.parametrize("cards", [None, 5, 20])
def test_ruling_the_keys_start_in_the_bottom_half_of_any_deck(cards):
    pile = GAMES["key"].start(make_setup("key", (), bots=2, seed=3, deck=(), cards=cards))[0].pile
    assert len(pile) == (cards or sum(card.count for card in BOARD.cards.values()))
    assert pile.index("key") >= len(pile) // 2


def test_the_pawn_moves_as_far_as_the_die_shows():
    game = roll(key(), 3)
    assert (game.event("moved").facts["path"], game.asked) == ((1, 2, 3), (1, "roll"))


def test_ruling_passing_the_start_with_a_key_after_the_castle_wins():
    game = roll(key(LAST_ROAD, ("key",), castle=(True, False)), 6)
    assert (game.winners, extra(game, "places")[0]) == ((0,), START)


@pytest.mark.parametrize(("mine", "castle"), [((), True), (("key",), False)])
def test_ruling_a_lap_without_the_key_or_the_castle_simply_goes_on(mine, castle):
    game = roll(key(LAST_ROAD, mine, castle=(castle, False)), 2)
    assert (game.winners, extra(game, "places")[0]) == (None, 1)


def test_ruling_passing_the_gate_offers_the_choice_to_stop_there():
    assert extra(roll(key(BOARD.gate - 1), 4).do("walk_on"), "places")[0] == BOARD.gate + 3
    game = roll(key(BOARD.gate - 1), 4).do("enter")
    assert (extra(game, "places")[0], game.ask.seat) == (BOARD.arrow, 1)


def test_from_the_red_arrow_the_next_turn_takes_the_star_path():
    assert extra(roll(key(BOARD.arrow), 3), "places")[0] == BOARD.arrow + 3


def test_ruling_only_finishing_the_star_path_counts_as_going_through():
    assert extra(roll(key(LAST_STAR - 1), 1), "castle") == (False, False)
    game = roll(key(LAST_STAR), 1)
    assert (extra(game, "castle"), extra(game, "places")[0]) == ((True, False), BOARD.exit)


@pytest.mark.parametrize("item", ["key", "shield", "duel", "send"])
def test_four_cards_are_kept_face_up(item):
    assert extra(land("card", pile=(item, "fog")), "items") == ((item,), ())


def test_any_other_card_is_obeyed_and_goes_under_the_pile():
    game = land("card", pile=("wind", "key"))
    assert (extra(game, "places")[0], game.state.pile) == (square("card") + 3, ("key", "wind"))


def test_ruling_a_place_reached_by_an_instruction_does_nothing():
    game = land("forward")
    assert BOARD.places[extra(game, "places")[0]].effect == "card"
    assert "board_card" not in game.kinds


def test_ruling_nobody_is_pushed_back_past_the_start_or_out_of_the_castle():
    assert extra(land("card", pile=("goat",)), "places")[0] == START
    assert extra(roll(key(BOARD.arrow, pile=("goat",)), 1), "places")[0] == BOARD.arrow


def test_a_rest_misses_one_turn_and_again_rolls_again():
    game = roll(land("rest"), 1)
    assert ("rests" in game.kinds, game.ask.seat) == (True, 1)
    assert roll(game, 2).ask.seat == 0
    assert land("again").asked == (0, "roll")


def test_the_shield_cancels_a_bad_instruction_once_if_its_owner_wishes():
    used = land("back", mine=("shield",)).do("use_shield")
    assert (extra(used, "places")[0], extra(used, "items")[0], used.state.pile[-1]) == (
        square("back"),
        (),
        "shield",
    )
    kept = land("back", mine=("shield",)).do("keep_shield")
    assert (extra(kept, "places")[0], extra(kept, "items")[0]) == (square("back") - 2, ("shield",))


def test_the_dragon_takes_all_cards_or_only_the_shield():
    assert extra(land("lose", mine=("key", "duel")), "items")[0] == ()
    assert extra(land("lose", mine=("key", "shield")), "items")[0] == ("key",)


def test_ruling_send_puts_a_rival_on_the_red_arrow_and_the_sender_still_rolls():
    game = key(mine=("send",)).do("send", target=1)
    assert (extra(game, "places")[1], game.state.pile[-1]) == (BOARD.arrow, "send")
    assert (game.asked, game.actions) == ((0, "roll"), {"roll"})


def test_the_shield_cancels_being_sent():
    game = key(mine=("send",), theirs=("shield",)).do("send", target=1)
    assert game.asked == (1, "shield")
    assert extra(game.do("use_shield"), "places")[1] == START


def test_a_duel_is_three_rolls_each_and_the_loser_returns_all_cards():
    game = duel(key(mine=("duel", "key"), theirs=("key", "send")), 1)
    assert [len(event.facts["dice"]) for event in game.events if event.kind == "duel_rolls"] == [3, 3]
    assert (extra(game, "items"), game.state.pile[-3:]) == ((("key",), ()), ("duel", "key", "send"))
    assert extra(duel(key(mine=("duel", "key"), theirs=("key",)), -1), "items") == ((), ("key",))


def test_a_loser_with_a_shield_returns_only_the_shield():
    assert extra(duel(key(mine=("duel",), theirs=("key", "shield")), 1), "items")[1] == ("key",)


def test_a_tied_duel_changes_nothing():
    assert extra(duel(key(mine=("duel", "key"), theirs=("key",)), 0), "items") == (("key",), ("key",))


def test_a_duel_square_offers_a_duel_that_may_be_declined():
    assert extra(duel(land("duel", theirs=("key",)), 1), "items")[1] == ()
    assert land("duel", theirs=("key",)).do("decline").asked == (1, "roll")


def test_ruling_no_duel_is_offered_when_no_rival_has_a_card():
    assert land("duel").asked == (1, "roll")


def test_duelling_first_does_not_change_the_roll():
    for seed in range(10):
        direct = key(mine=("duel",), seed=seed).do("roll")
        later = key(mine=("duel",), seed=seed).do("duel", target=1).do("roll")
        assert direct.event("rolled") == later.event("rolled")


def memory_duel():
    return key(mine=("duel", "key"), theirs=("key",), options=BY_MEMORY).do("duel", target=1)


def test_in_a_reciting_duel_each_hears_a_list_of_their_own_and_fewer_slips_win():
    game = memory_duel()
    first = game.event("duel_list").facts["cards"]
    assert game.key.cards == first
    game.say(*first[2:])
    assert game.ask.seat == 1 and not set(game.key.cards) & set(first)
    assert extra(game.wrong(), "items") == ((), ("key",))


def test_what_a_duellist_said_before_giving_up_still_scores():
    game = memory_duel()
    so_far = mark_cards([card.text for card in game.key.cards[:3]], game.key)
    assert game.do("forgot", verdict=so_far).event("duel_score").facts["total"] == 3
    assert memory_duel().do("forgot").event("duel_score").facts["total"] == 0


def test_ruling_an_unsure_recital_never_loses_a_duel_unless_the_table_says_so():
    assert memory_duel().unsure().asked == (TABLE, "decide")
    assert "duel_tied" in memory_duel().unsure().silent().right().kinds
    assert extra(memory_duel().unsure().do("was_wrong").right(), "items")[0] == ()


@pytest.mark.parametrize(
    ("fields", "winners"),
    [
        ({"items": ((), ("key",)), "castle": (True, False)}, (1,)),
        ({"castle": (False, True), "laps": (1, 0)}, (1,)),
        ({"laps": (0, 1)}, (1,)),
        ({}, (0,)),
        ({"places": (START, 1)}, (0, 1)),
    ],
)
def test_ruling_at_a_time_limit_the_key_wins_then_the_castle_then_the_furthest_along(fields, winners):
    game = key(minutes=1, **fields)
    game.at_s = 60
    assert roll(game, 1).winners == winners


def test_ruling_the_game_ends_after_two_hundred_rounds():
    game = roll(key(rounds=199), 3)
    assert game.winners is None
    assert roll(game, 1).winners == (0,)


def test_ruling_the_game_ends_if_a_needed_draw_finds_the_pile_empty():
    assert land("card", pile=(), theirs=("key",)).winners == (1,)
