"""A solo player's bests and last games are those that were played."""

import pytest

from tests.support.page import serving
from tests.support.sitting import Sitting, faultless_move
from trainer.core.machine import RECITE, AskKind, Move
from trainer.core.verdict import Outcome


@pytest.fixture
def shown():
    with serving() as served:
        yield lambda name, rules="gentle": served.http.get("/api/solo", params={"name": name}).json()[rules]


def played(name, chain, rules="gentle", seed=1, to_the_end=True):
    """Right until it has recited `chain` cards or more, and then forgetful. Returns the longest recital."""
    sitting = Sitting("solo", [name], seed, options={"rules": rules})
    return sitting, played_on(sitting, chain, to_the_end)


def played_on(sitting, chain, to_the_end=True):
    history = sitting.history

    def longest():
        own = [move for move in history.moves if move.seat == 0 and move.action == RECITE]
        return max((len(move.verdict.marks) for move in own if move.outcome is Outcome.CORRECT), default=0)

    while (asks := history.asks()) and (to_the_end or longest() < chain):
        forgets = asks[0].kind is AskKind.RECITE and asks[0].seat == 0 and longest() >= chain
        history.play(Move(0, "forgot") if forgets else faultless_move(history))
    return longest()


def chains(record):
    return [game["best"] for game in record["games"]]


def test_a_game_with_no_right_recital_is_one_of_the_last_games(shown):
    _, best = played("Ελένη", 3)
    played("Ελένη", 0)

    assert chains(shown("Ελένη")) == [best, 0]


def test_a_game_that_was_gone_on_with_is_the_latest(shown):
    first, _ = played("Ελένη", 1, to_the_end=False)
    _, short = played("Ελένη", 2, seed=2)
    long = played_on(first, 5)

    assert long > short
    assert chains(shown("Ελένη")) == [short, long]


def test_a_game_that_was_only_opened_is_not_one(shown):
    Sitting("solo", ["Ελένη"])

    assert shown("Ελένη") == {"best": 0, "catches": 0, "games": []}


def test_each_set_of_rules_has_its_own_best(shown):
    _, gentle = played("Ελένη", 6)
    _, exact = played("Ελένη", 2, rules="exact")

    assert gentle > exact
    assert [shown("Ελένη", rules)["best"] for rules in ("gentle", "game", "exact")] == [gentle, 0, exact]


def test_a_name_is_the_same_however_it_is_typed(shown):
    _, best = played("Άννα Μαρία", 3)

    assert shown(" ΑΝΝΑ  ΜΑΡΙΑ")["best"] == best
    assert shown("Άννα")["games"] == []
