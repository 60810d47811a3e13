from collections import Counter

import pytest

from tests.games.rigging import DECK, GIANNIS, LEFTERAKIS, SPARE, VASOULA, A, B, C, Rig, many_cards
from trainer.bots.bench import Bench, first_shout
from trainer.bots.bot import Bot
from trainer.bots.memory import Memory
from trainer.bots.simulation import nth_game, play_out, simulate
from trainer.core.machine import Event, Player, Setup
from trainer.decks.builtin import builtin_deck
from trainer.games.one_trunk import challenge_asks
from trainer.games.registry import GAMES, make_setup

TRIALS = 600


def shown(cards):
    return [Event("object", {"card": card, "position": place}) for place, card in enumerate(cards, 1)]


def recalls(level, length, *more):
    memory = Memory(level, 1, 0)
    for event in (*shown(DECK[:length]), *more):
        memory.observe(event)
    return [memory.recall(revision) for revision in range(TRIALS)]


def texts(cards):
    return tuple(card.text for card in cards)


def right(level, length, *more):
    return recalls(level, length, *more).count(texts(DECK[:length])) / TRIALS


def bots_only(game, *levels, **more):
    players = [Player(f"Ρομπότ {seat}", level) for seat, level in enumerate(levels)]
    return make_setup(game, players, seed=1, deck=builtin_deck(), **more)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_forgetting_grows_with_length(level):
    assert 1 == right(level, 1) > right(level, 4) > right(level, 8) > right(level, 14)


def test_a_higher_level_forgets_less_and_a_peek_helps():
    assert right(1, 7) < right(2, 7) < right(3, 7)
    assert right(1, 7, Event("peek")) > right(1, 7) + 0.3


def test_the_middle_is_forgotten_most():
    lost = Counter(
        place for said in recalls(1, 9) for place, text in enumerate(texts(DECK[:9])) if text not in said
    )
    assert min(lost[3], lost[4]) > 2 * max(lost[0], lost[7], lost[8])


@pytest.mark.parametrize("game", ["solo", "trunk", "trunk-kids", "piles", "piles-kids"])
def test_public_events_are_enough_to_follow_the_cards(game):
    setup = bots_only(game, *[2] * (1 if game == "solo" else 3))
    for nth in range(10):
        memory = Memory(2, 1, 0)
        for state, events in play_out(nth_game(setup, nth)):
            for event in events:
                if event.audience is None:
                    memory.observe(event)
            assert tuple(memory.cards) == texts(state.remembered())


def test_a_bot_is_not_shown_another_seats_peek():
    game = Rig("trunk-kids", bots=(0, 1), trunk=DECK[:8], draw_pile=SPARE[2:])

    def recitals(*events):
        bench = Bench(game.setup)
        bench.observe([*shown(game.key.cards), *events])
        return [bench.reply(game.asks, game.view, revision) for revision in range(40)]

    assert recitals(Event("peek", {}, (1,))) == recitals() != recitals(Event("peek", {}, (0,)))


def test_what_a_person_said_goes_to_bots_alone_and_not_at_all_when_unsure():
    def played():
        return Rig("trunk", 3, bots=(2,), trunk=(A,), hands=((B,), (C,), SPARE[:1])).play(B)

    said = played().wrong().event("said")
    assert (said.audience, said.facts["said"]) == ((2,), (B.text,))
    assert "said" not in played().unsure().kinds


def test_bots_challenge_rightly_far_more_often_than_wrongly():
    def shouts(said):
        bot = Bot(Setup("trunk", (Player("Α"), Player("Β", 2)), 1, DECK), 1)
        for event in (*shown(DECK[:7]), Event("said", {"said": texts(said)})):
            bot.notice(event)
        replies = [bot.shout(challenge_asks((1,))[0], revision) for revision in range(TRIALS)]
        return Counter(reply.action for reply in replies if reply)

    rightly, wrongly = shouts(DECK[1:7]), shouts(DECK[:7])
    assert set(rightly) == set(wrongly) == {"bam", "wrong"}
    assert TRIALS > rightly.total() > 5 * wrongly.total()


def test_bam_beats_a_simultaneous_wrong_and_a_race_favours_no_seat():
    one, two = challenge_asks((1, 2))
    bam, wrong = one.options
    assert {first_shout([(one, wrong), (two, bam)], 1, revision)[0].seat for revision in range(20)} == {2}
    won = Counter(first_shout([(one, bam), (two, bam)], 1, revision)[0].seat for revision in range(TRIALS))
    assert 0.4 < won[1] / TRIALS < 0.6


@pytest.mark.parametrize("special", [VASOULA, LEFTERAKIS, GIANNIS])
def test_a_helper_is_saved_until_the_trunk_is_hard(special):
    def chosen(length):
        trunk = many_cards(length)
        game = Rig("trunk", bots=(0,), trunk=trunk, hands=((special, A), (B,)))
        bot = Bot(game.setup, 0)
        for event in shown(trunk):
            bot.notice(event)
        return bot.reply(game.ask, game.view(0), 0).facts["card"]

    assert (chosen(2), chosen(10)) == (A, special)


@pytest.mark.parametrize("game", ["trunk", "trunk-kids", "piles", "piles-kids"])
def test_the_stronger_level_beats_the_weaker_from_either_seat(game):
    weak, strong = simulate(bots_only(game, 1, 3), 25).wins
    strong_first, weak_second = simulate(bots_only(game, 3, 1), 25).wins
    assert strong > 2 * weak and strong_first > 2 * weak_second


@pytest.mark.parametrize("game", GAMES)
def test_bots_finish_every_game_and_never_try_what_would_be_refused(game):
    setup = bots_only(game, *[1, 2, 3][: 1 if game == "solo" else 3])
    for nth in range(15):
        steps = list(play_out(nth_game(setup, nth)))
        assert steps[-1][0].winners
        assert not {event.kind for _, events in steps for event in events} & {
            "not_playable",
            "has_object",
            "repeated",
        }
