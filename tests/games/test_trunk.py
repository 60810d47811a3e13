import pytest

from tests.games.rigging import (
    GIANNIS,
    LEFTERAKIS,
    LENA,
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
    many_cards,
)
from trainer.core.machine import TABLE, IllegalMoveError
from trainer.dialogue.narration import Narration

OTHERS = many_cards(8)
SILENT_REFEREE = {"referee": "silent"}


def trunk(*hand, second=OTHERS[:4], third=OTHERS[4:], pile=SPARE, **fields):
    """Three seats and two objects in the trunk, with seat 0 to play."""
    hands = (hand or (C, D, E, F), second, third)
    return Rig("trunk", 3, **{"trunk": (A, B), "hands": hands, "draw_pile": pile, **fields})


def holding(special, **fields):
    return trunk(special, C, D, E, **fields).play(special)


def cards(game):
    return game.score("cards")


def reopen(game):
    return game.do("play", slot=1)


class TestTurn:
    @pytest.mark.parametrize(("seats", "size"), [(2, 4), (5, 4), (6, 3), (9, 3), (10, 2), (15, 2)])
    def test_hands_shrink_as_the_table_grows(self, seats, size):
        assert cards(Rig("trunk", seats, deck=many_cards(74))) == [size] * seats

    def test_a_turn_shows_an_object_recites_ending_with_it_and_draws_a_replacement(self):
        game = trunk().play(D)
        assert game.key.cards == (A, B, D)
        assert game.right().wait().state.hands[0] == (C, E, F, SPARE[0])
        assert game.asked == (1, "turn")

    def test_the_first_two_cards_must_be_objects(self):
        game = trunk(THIEF, C, trunk=(A,)).play(THIEF)
        assert (game.kinds, game.state.hands[0]) == (["not_playable"], (THIEF, C))
        assert [option.args.get("slot") for option in game.ask.options] == [2, None]

    def test_an_opener_with_no_object_discards_held_specials_until_one_comes(self):
        game = trunk(THIEF, MONKEY, LENA, trunk=(), pile=(VASOULA, C, *SPARE))
        assert (game.key.cards, game.state.discards) == ((C,), (THIEF, MONKEY))
        assert cards(game.right().wait()) == [3, 4, 4]

    def test_ruling_anyone_who_holds_only_specials_may_exchange(self):
        assert trunk(THIEF, MONKEY, pile=(C, *SPARE)).do("exchange").key.cards == (A, B, C)
        refused = trunk(THIEF, C).do("exchange")
        assert (refused.kinds, refused.state.hands[0]) == (["has_object"], (THIEF, C))

    def test_a_hand_is_seen_by_its_owner_alone(self):
        game = trunk()
        assert [seat.hand for seat in game.view(1).seats] == [None, OTHERS[:4], None]
        assert [seat.hand for seat in game.view().seats] == [None] * 3
        assert all(option.secret for option in game.ask.options if option.action == "play")

    def test_open_hands_are_seen_by_all_and_offer_only_what_can_be_played(self):
        game = trunk(THIEF, C, D, trunk=(), options={"hands": "open"})
        assert game.view().seats[0].hand == (THIEF, C, D)
        assert [(option.args["slot"], option.secret) for option in game.ask.options] == [
            (2, False),
            (3, False),
        ]

    def test_a_move_out_of_turn_is_refused(self):
        with pytest.raises(IllegalMoveError):
            trunk().do("play", seat=1, slot=1)


class TestChallenges:
    def test_any_other_player_may_shout_during_the_recital_or_just_after(self):
        game = trunk().play(C)
        shouts = game.ask.shouts
        assert game.ask.sealed and not game.ask.second_ask
        assert game.wrong().asks == shouts
        assert [ask.seat for ask in shouts] == [1, 2]

    def test_bam_on_a_right_recital_gives_the_reciter_a_card_from_the_caller(self):
        assert cards(trunk().play(C).right().do("bam", 2)) == [5, 4, 3]

    def test_bam_on_a_wrong_recital_gives_a_right_caller_a_card_from_the_reciter(self):
        assert cards(trunk().play(C).wrong().do("bam", 2).right()) == [3, 4, 5]

    def test_bam_with_both_wrong_makes_each_discard(self):
        assert cards(trunk().play(C).wrong().do("bam", 2).wrong()) == [3, 4, 3]

    def test_wrong_makes_whoever_erred_discard(self):
        assert cards(trunk().play(C).wrong().do("wrong", 1)) == [3, 4, 4]
        assert cards(trunk().play(C).right().do("wrong", 1)) == [4, 3, 4]

    def test_ruling_a_bam_caller_recites_what_the_reciter_had_to_without_seeing_it(self):
        game = trunk().play(C).wrong().do("bam", 2)
        assert (game.ask.seat, game.key.cards, game.ask.shouts) == (2, (A, B, C), ())
        assert A.text not in repr(game.events) and B.text not in repr(game.events)

    def test_cards_change_hands_at_random(self):
        taken = {trunk(seed=seed).play(C).right().do("bam", 1).state.hands[0][-1] for seed in range(30)}
        assert taken == set(OTHERS[:4])

    def test_afterwards_the_reciter_opens_a_new_trunk_replaces_the_card_and_the_next_goes_on(self):
        game = trunk().play(C).right().do("wrong", 2)
        assert (game.asked, game.state.trunk) == ((0, "open"), ())
        assert (game.play(D).asked, game.state.trunk, cards(game)) == ((1, "turn"), (D,), [4, 4, 3])

    def test_ruling_if_the_opener_is_out_the_next_opens(self):
        game = trunk(C).play(C).wrong().do("wrong", 2)
        assert (game.view().seats[0].out, game.asked) == (True, (1, "open"))
        assert reopen(game).asked == (2, "turn")

    def test_ruling_the_referee_calls_a_missed_mistake_and_the_card_is_not_replaced(self):
        game = trunk().play(C).wrong().wait()
        assert (game.asked, game.state.trunk) == ((0, "open"), ())
        assert cards(reopen(game)) == [3, 4, 4]

    def test_ruling_a_silent_referee_lets_a_missed_mistake_pass_without_a_hint(self):
        right, wrong = (say(trunk(options=SILENT_REFEREE).play(C)).wait() for say in (Rig.right, Rig.wrong))
        assert (wrong.events, wrong.view(), wrong.state.trunk) == (right.events, right.view(), (A, B, C))

    def test_ruling_an_unchallenged_unsure_verdict_passes(self):
        game = trunk().play(C).unsure().wait()
        assert (game.asked, cards(game), game.state.trunk) == ((1, "turn"), [4, 4, 4], (A, B, C))

    @pytest.mark.parametrize(
        ("decision", "after"), [("was_right", [4, 3, 4]), ("was_wrong", [3, 4, 4]), ("undecided", [4, 4, 4])]
    )
    def test_ruling_a_challenged_unsure_verdict_shows_the_trunk_and_the_table_decides(self, decision, after):
        game = trunk().play(C).unsure().do("wrong", 1)
        assert (game.event("doubt").facts["cards"], game.asked) == ((A, B, C), (TABLE, "decide"))
        assert cards(game.do(decision)) == after

    @pytest.mark.parametrize(("decision", "after"), [("was_right", [5, 3, 4]), ("was_wrong", [3, 5, 4])])
    def test_ruling_a_bam_caller_recites_before_a_doubt_shows_the_trunk(self, decision, after):
        game = trunk().play(C).unsure().do("bam", 1)
        assert (game.kinds, game.asked) == (["shout"], (1, "recite"))
        assert cards(game.right().do(decision)) == after

    def test_ruling_a_caller_whose_recital_stays_unsure_loses_nothing(self):
        assert cards(trunk().play(C).wrong().do("bam", 1).unsure().silent()) == [3, 4, 4]


class TestForgetting:
    def test_at_the_start_it_discards_a_card_and_nobody_may_shout(self):
        game = trunk().do("forgot")
        assert (cards(game), game.asked) == ([3, 4, 4], (1, "turn"))

    def test_ruling_silence_at_the_start_is_forgetting(self):
        assert trunk().silent().state == trunk().do("forgot").state

    def test_ruling_the_trunk_stays_until_everyone_has_passed_in_a_row(self):
        game = trunk().do("forgot").do("forgot")
        assert game.state.trunk == (A, B)
        assert game.do("forgot").state.trunk == ()

    def test_a_card_played_breaks_the_row_of_passes(self):
        game = trunk().do("forgot").do("play", slot=1).right().wait().do("forgot").do("forgot")
        assert len(game.state.trunk) == 3

    def test_midway_it_is_a_wrong_recital_open_to_bam(self):
        game = trunk().play(C).do("forgot")
        assert game.actions == {"bam"}
        assert cards(game.do("bam", 1).right()) == [3, 5, 4]

    def test_ruling_an_admitted_mistake_does_not_pass_even_a_silent_referee(self):
        assert cards(trunk(options=SILENT_REFEREE).play(C).do("forgot").wait()) == [3, 4, 4]


class TestSpecials:
    def test_a_special_cannot_be_played_once_the_recital_has_begun(self):
        assert trunk(C, VASOULA).play(C).actions == {"forgot"}

    def test_ruling_a_lost_special_is_not_replaced_on_top_of_the_card_a_challenge_moves(self):
        assert cards(holding(MONKEY).wrong().do("wrong", 1)) == [2, 4, 4]

    def test_ruling_a_false_challenge_replaces_the_special_but_its_action_lapses(self):
        game = holding(LENA).right().do("wrong", 1)
        assert (cards(game), game.asked) == ([4, 3, 4], (0, "open"))

    def test_giannis_names_a_player_who_recites_with_no_new_object_and_no_challenges(self):
        game = holding(GIANNIS).do("dare", target=2).do("go_recite")
        assert (game.ask.seat, game.key.cards, game.ask.shouts) == (2, (A, B), ())

    def test_giannis_wrong_gives_the_thrower_a_card_and_the_thrower_opens(self):
        game = holding(GIANNIS).do("dare", target=2).do("go_recite").wrong()
        assert (cards(game), game.asked, game.state.trunk) == ([5, 4, 3], (0, "open"), ())
        assert cards(holding(GIANNIS).do("dare", target=2).do("forgot")) == [5, 4, 3]

    def test_giannis_right_takes_a_card_from_the_thrower_if_there_is_one(self):
        assert cards(holding(GIANNIS).do("dare", target=1).do("go_recite").right()) == [2, 5, 4]
        assert cards(trunk(GIANNIS).play(GIANNIS).do("dare", target=1).do("go_recite").right()) == [0, 4, 4]

    def test_giannis_may_be_met_only_with_lefterakis_or_the_thief(self):
        game = holding(GIANNIS, second=(VASOULA, F, LEFTERAKIS)).do("dare", target=1)
        assert game.play(VASOULA).kinds == game.play(F).kinds == ["not_playable"]
        assert game.play(LEFTERAKIS).event("peek").audience == (1,)

    def test_ruling_a_helper_against_giannis_adds_no_object_and_is_replaced_unless_its_player_loses(self):
        def met():
            game = holding(GIANNIS, second=(THIEF, F, *OTHERS[:2])).do("dare", target=1)
            return game.play(THIEF).do("steal", position=1)

        assert met().key.cards == (B,)
        assert (cards(met().right()), cards(met().wrong())) == ([2, 5, 4], [5, 2, 4])

    def test_ruling_emptying_the_trunk_voids_the_dare(self):
        game = holding(GIANNIS, second=(THIEF_2, F)).do("dare", target=1).play(THIEF_2)
        assert (cards(game), game.asked) == ([4, 2, 4], (0, "open"))
        assert (
            "ακυρώνεται" in Narration(game.setup, game.machine.narration).event(game.event("dare_void")).text
        )

    def test_lena_recites_then_inserts_anywhere_and_draws_back_to_the_same_hand(self):
        game = holding(LENA_2)
        assert game.key.cards == (A, B)
        game.right().wait().play(E).do("insert", position=2)
        assert (game.event("object").facts["card"], game.event("object").facts["position"]) == (E, 2)
        game.play(C).do("insert", position=4)
        assert (game.state.trunk, cards(game), len(game.state.draw_pile)) == (
            (A, E, B, C),
            [4] * 3,
            len(SPARE) - 3,
        )

    def test_missing_objects_for_lena_are_drawn_and_drawn_specials_discarded(self):
        game = trunk(LENA, MONKEY, pile=(THIEF, C, *SPARE)).play(LENA).right().wait().do("insert", position=1)
        assert (game.state.trunk, game.state.hands[0]) == ((C, A, B), (MONKEY, SPARE[0]))

    def test_ruling_missing_objects_are_drawn_for_the_other_specials_too(self):
        game = trunk(VASOULA, MONKEY, pile=(THIEF, C, *SPARE)).play(VASOULA)
        assert (game.state.trunk, game.state.hands[0]) == ((A, B, C), (MONKEY, SPARE[0]))

    @pytest.mark.parametrize("special", [LENA, MONKEY])
    def test_lena_and_the_monkey_are_cancelled_by_a_mistake(self, special):
        game = holding(special).wrong().wait()
        assert (game.asked, cards(game)) == ((0, "open"), [3, 4, 4])

    def test_the_monkey_recites_then_swaps_two_neighbours_and_adds_nothing(self):
        game = holding(MONKEY, trunk=(A, B, F)).right().wait()
        assert [tuple(option.args.values()) for option in game.ask.options] == [(1, 2), (2, 3)]
        assert (game.do("swap", first=2, second=3).state.trunk, game.asked) == ((A, F, B), (1, "turn"))

    def test_ruling_swaps_and_thefts_are_announced_by_position(self):
        assert holding(MONKEY).right().wait().event("swapped").facts == {"seat": 0, "first": 1, "second": 2}
        assert A.text not in repr(holding(THIEF).do("steal", position=1).events)

    def test_the_thief_removes_first_then_the_rest_is_recited_and_only_then_an_object_added(self):
        game = holding(THIEF).do("steal", position=1)
        assert game.key.cards == (B,)
        assert (game.right().wait().play(D).state.trunk, cards(game)) == ((B, D), [4] * 3)

    def test_ruling_the_thief_takes_all_there_are_and_an_empty_trunk_needs_no_recital(self):
        assert holding(THIEF_3).asked == (0, "add")

    def test_lefterakis_sees_the_trunk_once_recites_and_only_then_adds(self):
        game = holding(LEFTERAKIS)
        assert (game.event("peek").audience, game.event("peek").facts["cards"]) == ((0,), game.key.cards)
        assert game.right().wait().asked == (0, "add")

    def test_vasoula_adds_an_object_with_no_recital_and_no_loss(self):
        game = holding(VASOULA).play(C)
        assert (game.state.trunk, cards(game), game.asked) == ((A, B, C), [4] * 3, (1, "turn"))

    def test_silence_over_which_object_to_add_plays_the_first_that_fits(self):
        assert trunk(VASOULA, MONKEY, C, D).play(VASOULA).silent().state.trunk == (A, B, C)


class TestEnd:
    def test_a_player_with_no_cards_is_out_and_is_skipped(self):
        game = trunk(second=(OTHERS[0],)).play(C).right().do("wrong", 1)
        assert reopen(game).asked == (2, "turn")
        assert [ask.seat for ask in game.do("play", slot=1).ask.shouts] == [0]

    def test_six_cards_win(self):
        assert trunk(second=OTHERS[:5]).play(C).wrong().do("bam", 1).right().winners == (1,)

    def test_the_last_with_cards_wins(self):
        assert trunk(C, second=(D,), third=(), out=(2,)).do("forgot").winners == (1,)

    def test_the_most_cards_win_when_the_pile_runs_out(self):
        assert trunk(C, D, second=(E,), pile=(F,)).play(C).right().wait().winners == (2,)

    def test_ruling_a_tie_is_shared(self):
        assert trunk(pile=SPARE[:1]).play(C).right().wait().winners == (0, 1, 2)

    def test_ruling_the_last_two_going_out_together_share_the_win(self):
        game = trunk(C, second=(D,), third=(), out=(2,)).play(C).wrong().do("bam", 1).wrong()
        assert game.winners == (0, 1)

    def test_ruling_an_empty_hand_is_not_out_before_the_turn_has_settled(self):
        assert not trunk(C).play(C).right().wait().view().seats[0].out

    def test_ruling_the_game_ends_if_a_needed_draw_finds_the_pile_empty(self):
        assert trunk(VASOULA, MONKEY, pile=(THIEF,)).play(VASOULA).winners == (1, 2)

    def test_a_time_limit_ends_it_on_the_most_cards(self):
        game = trunk(minutes=1)
        game.at_s = 60
        assert game.do("forgot").winners == (1, 2)
