from tests.games.rigging import (
    BLANK,
    LEFTERAKIS,
    SPARE,
    THIEF,
    THIEF_2,
    THIEF_3,
    VASOULA,
    A,
    B,
    C,
    D,
    Rig,
    many_cards,
)
from trainer.core.cards import Blank
from trainer.core.machine import TABLE
from trainer.core.verdict import Outcome


def kids(*pile, seats=2, **fields):
    return Rig("trunk-kids", seats, draw_pile=(*pile, *SPARE), **fields)


def test_a_turn_draws_shows_and_recites_ending_with_the_new_card():
    game = kids(B, trunk=(A,))
    assert game.event("object").facts["card"] == B
    assert (game.asked, game.key.cards) == ((0, "recite"), (A, B))
    assert game.right().asked == (1, "recite")


def test_a_mistake_empties_the_trunk_gives_a_penalty_and_the_same_player_starts_again():
    game = kids(B, C, trunk=(A,)).wrong()
    assert game.score("penalties") == [1, 0]
    assert game.event("contents").facts["cards"] == (A, B)
    assert (game.ask.seat, game.key.cards) == (0, (C,))


def test_ruling_a_silent_player_has_forgotten():
    assert kids(A).silent().score("penalties") == kids(A).do("forgot").score("penalties") == [1, 0]


def test_a_right_verdict_does_not_show_the_trunk_to_the_next_player():
    verdict = kids(B, trunk=(A,)).right().event("verdict").facts["verdict"]
    assert (verdict.outcome, verdict.marks, verdict.heard) == (Outcome.CORRECT, (), ())


def test_a_wrong_verdict_explains_itself_card_by_card():
    marks = kids(B, trunk=(A,)).wrong().event("verdict").facts["verdict"].marks
    assert [(mark.expected, mark.outcome) for mark in marks] == [(A.text, "wrong"), (B.text, "correct")]


def test_ruling_the_people_present_decide_an_unsure_verdict():
    assert kids(A).ask.second_ask
    assert kids(A).unsure().asked == (TABLE, "decide")
    assert kids(A).unsure().do("was_right").score("best") == [1, 0]
    game = kids(A).unsure().do("was_wrong")
    assert game.score("penalties") == [1, 0]
    assert game.event("verdict").review.ruled


def test_ruling_a_doubt_that_nobody_settles_neither_costs_nor_counts():
    game = kids(A).unsure().silent()
    assert (game.score("penalties"), game.score("best"), game.ask.seat) == ([0, 0], [0, 0], 1)


def test_ruling_the_thief_removes_objects_and_then_the_player_draws_and_recites():
    game = kids(THIEF, D, trunk=(A, B, C)).do("steal", position=2)
    assert game.event("stolen").facts["positions"] == (2,)
    assert (game.ask.seat, game.key.cards) == (0, (A, C, D))


def test_ruling_positions_keep_their_numbers_until_the_thief_has_finished():
    game = kids(THIEF_2, D, trunk=(A, B, C)).do("steal", position=1).do("steal", position=3)
    assert game.key.cards == (B, D)


def test_ruling_a_thief_takes_all_there_are_without_asking():
    assert kids(THIEF_3, D, trunk=(A, B)).key.cards == (D,)


def test_ruling_lefterakis_peeks_in_private_and_then_the_player_draws_and_recites():
    game = kids(LEFTERAKIS, C, trunk=(A, B))
    assert (game.event("peek").audience, game.event("peek").facts["cards"]) == ((0,), (A, B))
    assert game.key.cards == (A, B, C)


def test_vasoula_adds_an_object_without_reciting():
    game = kids(VASOULA, B, C, trunk=(A,))
    assert (game.ask.seat, game.key.cards) == (1, (A, B, C))


def test_ruling_a_special_drawn_on_an_empty_trunk_is_discarded():
    game = kids(VASOULA, A)
    assert (game.ask.seat, game.key.cards, game.state.discards) == (0, (A,), (VASOULA,))


def test_ruling_a_special_drawn_while_drawing_for_another_is_discarded():
    assert kids(LEFTERAKIS, THIEF, B, trunk=(A,)).key.cards == (A, B)


def test_a_free_choice_card_becomes_the_object_named():
    game = kids(Blank(2))
    assert (game.ask.topic, game.ask.words) == ("name", 2)
    assert game.name("μπλε  αυτοκίνητο").key.cards[0].text == "Μπλε αυτοκίνητο"


def test_a_free_choice_that_sounds_like_a_card_is_that_card():
    assert kids(BLANK).name("ξιστρα").key.cards == (A,)


def test_ruling_a_free_choice_may_not_repeat_an_object_in_the_trunk():
    game = kids(BLANK, trunk=(A,)).name("ΞΥΣΤΡΑ")
    assert (game.kinds, game.asked, game.state.trunk) == (["repeated"], (0, "name"), (A,))


def test_ruling_the_narrator_names_the_object_for_a_player_who_does_not():
    for game in (kids(Blank(2)).silent(), kids(Blank(2)).do("any_object")):
        assert len(game.key.cards[0].text.split()) == 2
        assert game.score("penalties") == [0, 0]


def test_ruling_a_trunk_of_sixty_is_emptied_without_penalty():
    game = kids(A, B, trunk=many_cards(59)).right()
    assert (game.key.cards, game.score("penalties"), game.score("best")) == ((B,), [0, 0], [60, 0])


def test_the_fewest_penalties_win_when_the_objects_run_out():
    assert Rig("trunk-kids", draw_pile=(A, THIEF)).wrong().winners == (1,)


def test_ruling_players_level_on_every_count_share_the_win():
    game = Rig("trunk-kids", draw_pile=(A,)).right()
    assert (game.winners, game.kinds[-1]) == ((0, 1), "tied")


def test_a_time_limit_ends_the_game_once_the_turn_has_settled():
    game = kids(A, B, minutes=1)
    game.at_s = 59
    assert game.right().winners is None
    game.at_s = 60
    assert game.wrong().winners == (0,)


def test_a_lone_player_is_not_told_whose_turn_it_is():
    assert "turn" in kids(A).kinds
    assert "turn" not in kids(A, seats=1).kinds
