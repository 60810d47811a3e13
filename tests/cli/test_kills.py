import pytest
from kills import migrate_with_kills, play_with_kills
from typed_player import TypedProcess, read_history, untimed


@pytest.mark.parametrize("game", ["trunk", "piles"])
@pytest.mark.long
def test_a_game_killed_again_and_again_ends_as_an_undisturbed_one(game, tmp_path):
    start = ["play", game, "--players", "Μαρία,Νίκος", "--bots", "1", "--seed", "5", "--cards", "50"]
    with TypedProcess(tmp_path / "calm", *start) as calm:
        calm.play_to_the_end()

    survival = play_with_kills(tmp_path / "killed", start, ["resume"], most=12, seed=1)

    assert survival.kills >= 8
    assert survival.losses == 0
    killed, undisturbed = read_history(tmp_path / "killed"), read_history(tmp_path / "calm")
    assert not killed.asks()
    assert untimed(killed.moves) == untimed(undisturbed.moves)


def test_an_upgrade_killed_midway_loses_nothing(tmp_path):
    assert migrate_with_kills(tmp_path / "killed", kills=2, seed=1).losses == 0
