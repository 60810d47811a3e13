import json

import pytest
import typer
from typer.testing import CliRunner

from trainer.cli.simulate_command import register
from trainer.games.registry import GAMES


def run(arguments):
    app = typer.Typer()
    register(app)
    return CliRunner().invoke(app, arguments.split())


def tally(arguments):
    return json.loads(run(arguments).stdout)


@pytest.mark.parametrize("game", GAMES)
def test_it_prints_the_tally_of_every_game(game):
    found = tally(f"{game} --seats 2 --games 5 --seed 1")
    assert (found["games"], found["finished"], len(found["wins"])) == (5, 5, 2)
    assert sum(found["wins"]) == 5 + found["shared"]
    assert found["mean_turns"] > 5


def test_the_seed_decides_the_games():
    assert (
        tally("trunk --games 5 --seed 1")
        == tally("trunk --games 5 --seed 1")
        != tally("trunk --games 5 --seed 2")
    )


def test_each_seat_may_have_a_level_of_its_own():
    found = tally("trunk --seats 3 --games 20 --level 1,3,1 --option referee=silent")
    assert found["levels"] == [1, 3, 1]
    assert found["wins"][1] > 10


def test_wins_are_counted_from_whoever_started():
    found = tally("key --seats 4 --games 20")
    assert sum(found["wins"]) == sum(found["wins_by_seat"]) and found["wins"] != found["wins_by_seat"]


@pytest.mark.parametrize(
    ("arguments", "key"),
    [
        ("chess", "unknown"),
        ("key --seats 5", "seats"),
        ("trunk --seats -1", "seats"),
        ("solo --seats 3", "one_seat"),
        ("trunk --games 0", "games"),
        ("trunk --level 1,2,3", "levels"),
        ("trunk --level 1,x", "level"),
        ("trunk --option silent", "option_form"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, key):
    assert run(arguments).exception.key == f"games.{key}"
