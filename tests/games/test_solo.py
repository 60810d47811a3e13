import pytest

from tests.games.rigging import (
    GIANNIS,
    LEFTERAKIS,
    LENA_2,
    MONKEY,
    SPARE,
    THIEF,
    THIEF_2,
    VASOULA,
    A,
    B,
    C,
    D,
    E,
    Rig,
)
from trainer.core.machine import TABLE


def solo(*pile, trunk=(A, B), **fields):
    return Rig("solo", bots=(1,), draw_pile=(*pile, *SPARE), trunk=trunk, **fields)


def standing(game):
    return game.score("lives")[0], game.score("catches")[0]


def test_player_and_narrator_take_turns_reciting_the_trunk_ending_with_the_new_card():
    game = solo(A, B, C, trunk=())
    assert (game.ask.seat, game.key.cards, standing(game)) == (0, (A,), (3, 0))
    assert (game.right().ask.seat, game.key.cards) == (1, (A, B))
    assert (game.right().wait().ask.seat, game.key.cards) == (0, (A, B, C))


@pytest.mark.parametrize("fail", [Rig.wrong, Rig.silent, lambda game: game.do("forgot")])
def test_a_mistake_costs_a_life_gives_the_right_list_and_empties_the_trunk(fail):
    game = fail(solo(C, D))
    assert game.event("contents").facts["cards"] == (A, B, C)
    assert (standing(game), game.key.cards) == ((2, 0), (D,))


def test_ruling_an_unsure_verdict_costs_no_life_unless_the_player_says_so():
    assert solo(C).unsure().asked == (TABLE, "decide")
    assert standing(solo(C).unsure().silent()) == (3, 0)
    assert standing(solo(C).unsure().do("was_wrong")) == (2, 0)


def test_wrong_called_on_a_slip_scores_a_catch_and_empties_the_trunk():
    game = solo(C, D, turn=1, lives=2).wrong().do("wrong")
    assert (standing(game), game.key.cards) == ((2, 1), (D,))


def test_bam_with_a_right_recital_also_wins_back_a_life():
    game = solo(C, D, turn=1, lives=2).wrong().do("bam")
    assert "contents" not in game.kinds
    assert game.key.cards == (A, B, C)
    assert (standing(game.right()), game.score("best")[0], game.key.cards) == ((3, 1), 3, (D,))


def test_ruling_there_are_never_more_than_three_lives():
    assert standing(solo(C, turn=1).wrong().do("bam").right()) == (3, 1)


def test_ruling_bam_with_a_wrong_recital_keeps_the_catch_and_costs_a_life():
    assert standing(solo(C, turn=1).wrong().do("bam").wrong()) == (2, 1)


@pytest.mark.parametrize("call", ["bam", "wrong"])
def test_a_false_call_costs_a_life_and_empties_the_trunk(call):
    game = solo(C, D, turn=1).right().do(call)
    assert (standing(game), game.key.cards) == ((2, 0), (D,))


def test_a_slip_that_nobody_catches_is_owned_up_to_and_corrected():
    game = solo(C, D, turn=1).wrong().wait()
    assert game.event("owned_up").facts["cards"] == (A, B, C)
    assert (standing(game), game.key.cards) == ((3, 0), (A, B, C, D))


def test_a_special_is_discarded_with_fewer_than_two_objects_in_the_trunk():
    game = solo(VASOULA, B, trunk=(A,))
    assert (game.ask.seat, game.key.cards) == (0, (A, B))


def test_giannis_makes_the_other_recite_and_then_the_drawer_opens_a_new_trunk():
    game = solo(GIANNIS, C, D, turn=1)
    assert (game.ask.seat, game.key.cards) == (0, (A, B))
    assert (game.right().score("best")[0], game.ask.seat, game.key.cards) == (2, 0, (C, D))
    assert standing(solo(GIANNIS, turn=1).wrong()) == (2, 0)


def test_the_narrator_dared_by_giannis_cannot_be_challenged_and_owns_up():
    game = solo(GIANNIS)
    assert (game.ask.seat, game.ask.shouts) == (1, ())
    assert "owned_up" in game.wrong().kinds


def test_lena_inserts_drawn_objects_after_a_right_recital():
    game = solo(LENA_2, C, THIEF, D, E).right().do("insert", position=1).do("insert", position=3)
    assert game.key.cards == (C, A, D, B, E)


def test_the_monkey_swaps_after_a_right_recital_and_is_cancelled_by_a_slip():
    assert solo(MONKEY, C).right().key.cards == (B, A, C)
    assert solo(MONKEY, C, turn=1).wrong().wait().key.cards == (A, B, C)


def test_the_thief_steals_then_the_rest_is_recited_then_an_object_is_added():
    game = solo(THIEF, C, D).do("steal", position=1)
    assert game.key.cards == (B,)
    assert game.right().key.cards == (B, C, D)


def test_ruling_an_empty_trunk_needs_no_recital():
    game = solo(THIEF_2, C, D)
    assert (game.ask.seat, game.key.cards) == (1, (C, D))


def test_lefterakis_peeks_and_vasoula_skips_the_recital():
    game = solo(LEFTERAKIS, C)
    assert game.event("peek").facts["cards"] == game.key.cards == (A, B)
    assert solo(VASOULA, C, D).asked == (1, "recite")


def test_the_game_ends_with_the_lives_the_deck_or_the_time():
    late = solo(C, minutes=1)
    late.at_s = 61
    ended = [solo(C, lives=1).wrong(), Rig("solo", draw_pile=(A,)).right(), late.right()]
    assert [game.event("ending").facts["why"] for game in ended] == ["lives", "deck", "time"]
    assert [game.winners for game in ended] == [(1,), (0,), (0,)]


def test_the_score_is_the_longest_trunk_recited_rightly():
    game = solo(C, D, E, lives=1).right().right().wait().wrong()
    assert game.event("summary").facts["best"] == 3
