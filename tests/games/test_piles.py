import pytest

from tests.games.rigging import (
    GIANNIS,
    LEFTERAKIS,
    LENA_2,
    MONKEY,
    SPARE,
    THIEF,
    THIEF_2,
    THIEF_3,
    VASOULA,
    A,
    B,
    C,
    D,
    E,
    F,
    Rig,
)
from trainer.core.machine import TABLE
from trainer.core.verdict import Outcome
from trainer.judge.typed import judge_text

FULL = ((D, A), (B,), (C,))
EMPTY = ((), (), ())


def piles(*pile, game="piles", **fields):
    return Rig(game, 3, **{"draw_pile": (*pile, *SPARE), "piles": FULL, "next_pile": 1, **fields})


def racers(game):
    assert game.ask.topic == "claim"
    return sorted(ask.seat for ask in game.asks)


def test_players_draw_in_turn_and_objects_go_on_three_piles_in_rotation():
    game = piles(A, B, C, D, piles=EMPTY, next_pile=0).wait().wait()
    assert game.event("placed").facts["seat"] == 2
    assert game.wait().state.piles == ((A, D), (B,), (C,))


@pytest.mark.parametrize(
    ("said", "outcome"),
    [
        ("ξύστρα χάρακας μπαλόνι", Outcome.CORRECT),
        ("χάρακας ξύστρα μπαλόνι", Outcome.WRONG),
        ("τρίτη μπαλόνι, πρώτη ξύστρα, μεσαία χάρακας", Outcome.CORRECT),
        ("πρώτη μπαλόνι, δεύτερη χάρακας, τρίτη ξύστρα", Outcome.WRONG),
        ("κιθάρα χάρακας μπαλόνι", Outcome.WRONG),
    ],
)
def test_ruling_only_the_tops_count_left_to_right_unless_the_piles_are_named(said, outcome):
    assert judge_text(said, piles(GIANNIS).key).outcome is outcome


def test_a_pile_keeps_its_name_when_its_neighbour_is_empty():
    assert [names[1] for names in piles(GIANNIS, piles=((A,), (), (C,))).key.labels] == ["πρώτη", "τρίτη"]


@pytest.mark.parametrize("special", [GIANNIS, VASOULA])
def test_with_fewer_than_two_tops_giannis_and_vasoula_are_discarded(special):
    game = piles(special, piles=((A,), (), ()))
    assert (game.kinds, game.ask.topic) == (["fizzled"], "beat")


def test_giannis_makes_the_drawer_recite_for_a_point():
    game = piles(GIANNIS)
    assert game.asked == (0, "recite")
    assert game.right().score("points") == [1, 0, 0]


def test_ruling_the_trunk_is_discarded_after_a_right_giannis_and_rotation_restarts():
    assert piles(GIANNIS, E).right().wait().state.piles == ((E,), (), ())


def test_after_a_mistake_with_giannis_another_player_gets_the_only_further_try():
    game = piles(GIANNIS, successes=(2, 2, 2)).wrong()
    assert racers(game) == [1, 2]
    assert B.text not in repr(game.events)
    assert game.do("bam", 2).wrong().score("points") == [1, 2, 1]
    assert (game.ask.topic, game.state.piles) == ("beat", EMPTY)
    assert piles(GIANNIS).do("forgot").do("bam", 1).right().score("points") == [0, 1, 0]


def test_the_trunk_is_discarded_when_nobody_takes_the_further_try():
    game = piles(GIANNIS).wrong().wait()
    assert (game.event("contents").facts["cards"], game.state.piles) == ((A, B, C), EMPTY)


def test_vasoula_starts_a_race_among_the_others():
    game = piles(VASOULA)
    assert racers(game) == [1, 2]
    assert game.do("bam", 2).right().score("points") == [0, 0, 1]


def test_after_a_mistake_with_vasoula_there_is_one_more_race_open_to_all():
    game = piles(VASOULA).do("bam", 1).wrong()
    assert racers(game) == [0, 1, 2]
    assert (game.do("bam", 0).wrong().ask.topic, game.score("mistakes")) == ("beat", [1, 1, 0])


def test_if_nobody_claims_vasoula_the_drawer_may():
    game = piles(VASOULA).wait()
    assert racers(game) == [0]
    assert game.do("bam").right().score("points") == [1, 0, 0]


def test_ruling_the_trunk_stays_if_nobody_recited():
    game = piles(VASOULA).wait().wait()
    assert (game.state.piles, game.state.next_pile) == (FULL, 1)


def test_ruling_a_doubt_shows_the_tops_so_no_further_try_follows():
    game = piles(GIANNIS).unsure()
    assert game.asked == (TABLE, "decide")
    assert (game.do("was_wrong").ask.topic, game.score("mistakes")) == ("beat", [1, 0, 0])
    assert piles(GIANNIS).unsure().silent().score("mistakes") == [0, 0, 0]


def test_lena_draws_objects_onto_any_piles_and_rotation_goes_on_after_the_last():
    game = piles(LENA_2, E, MONKEY, F).do("place", pile=1).do("place", pile=3).wait()
    assert game.state.piles == ((D, A, E, SPARE[0]), (B,), (C, F))


def test_the_thief_removes_piles_of_choice_and_rotation_goes_on_after_the_last():
    game = piles(THIEF_2, E).do("steal_pile", pile=3).do("steal_pile", pile=2).wait()
    assert game.state.piles == ((D, A), (), (E,))


def test_ruling_a_special_does_as_much_as_it_can():
    assert piles(THIEF_3, piles=((A,), (B,), ())).state.piles == EMPTY
    assert piles(THIEF, piles=EMPTY).kinds == piles(MONKEY, piles=((A,), (), ())).kinds == ["fizzled"]


def test_the_monkey_swaps_any_two_piles():
    assert piles(MONKEY).do("swap_piles", first=1, second=3).state.piles == ((C,), (B,), (D, A))


def test_lefterakis_shows_the_tops_to_the_drawer_alone():
    peek = piles(LEFTERAKIS).event("peek")
    assert (peek.audience, peek.facts["cards"]) == ((0,), (A, B, C))


def test_points_are_successes_less_mistakes_and_never_negative():
    assert piles(E, successes=(4 + 3, 2 + 1, 0), mistakes=(2, 4, 0)).score("points") == [5, 0, 0]


def test_four_points_win():
    assert piles(GIANNIS, successes=(4, 3, 0), mistakes=(1, 0, 0)).right().winners == (0,)


def test_the_leader_wins_when_the_cards_end_and_ties_go_to_fewer_mistakes():
    assert piles(draw_pile=(E,), successes=(3, 2, 1), mistakes=(1, 0, 0)).winners == (1,)


def test_a_time_limit_ends_the_game():
    game = piles(GIANNIS, minutes=1)
    game.at_s = 60
    assert game.right().winners == (0,)


def test_the_childrens_game_has_two_piles_and_both_must_be_filled():
    game = piles(A, GIANNIS, B, C, GIANNIS, game="piles-kids", piles=((), ()), next_pile=0)
    assert game.wait().kinds == ["fizzled"]
    assert game.wait().wait().wait().key.cards == (C, B)
    assert game.ask.second_ask
