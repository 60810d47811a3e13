"""One whole game of each kind, as a family hears it. `UPDATE_GOLDEN=1 pytest` rewrites the files."""

import os
from pathlib import Path

import pytest

from tests.games.rigging import DECK
from tests.support.family import family_game, family_setup
from trainer.games.registry import GAMES

# Seeds whose games show a good part of the rules.
SEEDS = {"solo": 2, "trunk-kids": 3, "trunk": 3, "piles-kids": 20, "piles": 37, "key-memory": 4, "key": 13}


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_reads_as_it_did(game):
    golden = Path(__file__).with_name("golden") / f"{game}.txt"
    setup = family_setup(game, SEEDS[game], people=2, deck=DECK, cards=20 if game == "key" else None)
    played = "".join(f"{said}\n" for said in family_game(setup))
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(played, encoding="utf-8", newline="\n")
    assert played == golden.read_text(encoding="utf-8")
