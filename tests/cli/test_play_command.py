import os
import subprocess
import sys

import pytest

from trainer.app.sittings import new_game
from trainer.store.database import open_database
from trainer.store.journal import Journal, list_sittings
from trainer.store.players import load_player


def baoulo(*arguments, lines=b"", **env):
    command = [sys.executable, "-m", "trainer", *arguments]
    done = subprocess.run(command, input=lines, capture_output=True, env=os.environ | env)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_typed_play_saves_at_the_end_of_input_and_resumes_with_no_model(tmp_path):
    models = tmp_path / "models"
    env = {"BAOULO_MODELS": str(models), "PYTHONIOENCODING": "ascii"}

    code, out, _ = baoulo("play", "solo", "--typed", "--seed", "1", lines=b"\xff\xfe\x00\n", **env)
    assert (code, "resume" in out) == (0, True)

    code, out, _ = baoulo("resume", "--typed", **env)
    assert (code, out.startswith("Συνεχίζουμε")) == (0, True)
    assert not models.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "chess"], "chess"),
        (["play", "trunk", "--players", "Μαρία"], "15"),
        (["play", "trunk", "--players", "Μαρία, ΜΑΡΙΑ"], "ΜΑΡΙΑ"),
        (["play", "trunk", "--players", "Μαρία,Nik\udcf2"], "Nik"),
        (["play", "solo", "--deck", "none.txt"], "none.txt"),
        (["play", "key", "--bots", "1", "--option", "duels=swords"], "swords"),
        (["play", "solo", "--rules", "kind"], "kind"),
        (["resume"], "παρτίδα"),
    ],
)
def test_a_users_error_is_one_plain_line_and_stores_nothing(arguments, cause):
    code, out, error = baoulo(*arguments, "--typed")

    assert (code, out, error.count("\n")) == (1, "", 1)
    assert cause in error
    with open_database() as database:
        assert list_sittings(database) == []


@pytest.mark.parametrize("flags", [["--rules", "exact"], ["--option", "rules=exact"]])
def test_the_rules_are_stored_with_the_game(flags):
    assert baoulo("play", "solo", "--typed", *flags)[0] == 0
    with open_database() as database:
        assert Journal(database, 1).setup.options == {"rules": "exact"}


def test_a_players_settings_are_kept():
    assert baoulo("player", "Μαρία", "--patience", "15", "--lenient", "--accept", "ξύστρα=ξύστα")[0] == 0
    assert baoulo("player", "Μαρία", "--patience", "nan")[0] == 1
    for undecodable in (["Nik\udcf2"], ["Μαρία", "--accept", "ξύστρα=ξύστα\udcf2"]):
        assert baoulo("player", *undecodable)[2].count("\n") == 1

    with open_database() as database:
        player = load_player(database, "μαρια")
    assert (player.patience_s, player.lenient, player.accepted) == (15, True, {"Ξύστρα": ("ξύστα",)})


def test_every_unfinished_game_is_listed_and_can_be_resumed_by_its_number():
    assert baoulo("resume", "--list")[:2] == (0, "Δεν υπάρχει μισοτελειωμένη παρτίδα.\n")
    with open_database() as database:
        older, newer = (new_game(database, game, ["Μαρία"], seed=1) for game in ("solo", "trunk-kids"))

    def listed():
        return [line.split("\t")[:2] for line in baoulo("resume", "--list")[1].splitlines()]

    assert listed() == [[str(newer), "trunk-kids"], [str(older), "solo"]]
    assert baoulo("resume", str(older), "--typed", lines="δε θυμάμαι\nδιάλεξε εσύ\n".encode())[0] == 0
    assert listed() == [[str(older), "solo"], [str(newer), "trunk-kids"]]
    code, _, error = baoulo("resume", "9" * 30, "--typed")
    assert code == 1 and "--list" in error
