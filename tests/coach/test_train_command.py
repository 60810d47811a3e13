"""`baoulo train`, and what a person can do with their record."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from tests.support.sitting import Sitting
from tests.support.training import Day
from trainer.app.players import change_player
from trainer.cli import play_command, train_command
from trainer.core.errors import BaouloError
from trainer.store.database import open_database
from trainer.store.journal import list_sittings
from trainer.store.players import load_player

GIVING_UP = "δε θυμάμαι\n" * 80


def baoulo(*arguments, typed=""):
    app = typer.Typer()
    train_command.register(app)
    play_command.register(app)
    return CliRunner().invoke(app, list(map(str, arguments)), input=typed, catch_exceptions=False)


def train(name, *arguments, typed=""):
    return baoulo("train", "--player", name, *arguments, typed=typed)


def progress(name):
    return json.loads(train(name, "--progress", "--json").stdout)


def test_it_saves_at_the_end_of_input_goes_on_and_counts_its_sittings():
    command = [sys.executable, "-m", "trainer", "train", "--player", "Μαρία", "--seed", "3", "--typed"]
    left = subprocess.run(command, input="δε θυμάμαι\n", capture_output=True, encoding="utf-8", check=True)
    assert 'baoulo train --player "Μαρία"' in left.stdout
    assert [progress("μαρια")[field] for field in ("sittings", "completed", "unfinished")] == [1, 0, True]

    assert train("Μαρία", "--typed", typed=GIVING_UP).stdout.startswith("Συνεχίζουμε")
    train("Μαρία", "--typed", typed="δε θυμάμαι\n")
    assert "Μαρία" in baoulo("resume", "--list").stdout
    assert baoulo("resume", "--typed", typed=GIVING_UP).stdout.startswith("Συνεχίζουμε")

    assert [progress("Μαρία")[field] for field in ("sittings", "completed", "unfinished")] == [2, 2, False]
    assert "Μέρες προπόνησης: 1" in train("Μαρία", "--progress").stdout


def test_a_seed_gives_the_same_cards():
    first, second = (
        train(name, "--typed", "--seed", 5).stdout.replace(name, "") for name in ("Άννα", "Ελένη")
    )

    assert first == second != train("Ζωή", "--typed", "--seed", 6).stdout.replace("Ζωή", "")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ([" ", "--typed"], "Λείπει το όνομα"),
        (["Μαρίνα", "--progress", "--json"], "«Μαρίνα». Τα ονόματα που ξέρω: Μαρία"),
        (["Μαρίνα", "--delete", "--yes"], "«Μαρίνα»"),
        (["Μαρίνα", "--typed", "--minutes", "90"], "από 1 έως 12"),
        (["Μαρία", "--rename", ""], "Λείπει το όνομα"),
        (["Μαρία", "--delete"], "--yes"),
        (["Μαρία", "--things", "--delete", "--yes"], "δεν γίνονται μαζί"),
        (["Μαρία", "--import", "nowhere.txt"], "nowhere.txt"),
        (["Μαρία", "--add", "Ψώνια: γάλα, ψωμί", "--add", "Πού είναι τα γυαλιά;"], "λείπει η απάντηση"),
        (["Μαρία", "--remove", "99"], "99"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(database, arguments, named):
    train("Μαρία", "--add", "Πού είναι τα κλειδιά; Στο συρτάρι")
    Day.begun(database, minutes=1).play()
    before = database.path.read_bytes()

    with pytest.raises(BaouloError, match=named):
        train(*arguments)

    assert database.path.read_bytes() == before


def test_a_new_name_beside_known_ones_is_pointed_out():
    train("Μαρία", "--typed")

    assert "Μαρία" in train("Μαρίνα", "--typed").stderr
    assert train("ΜΑΡΙΑ", "--typed").stderr == ""


def test_a_changed_answer_is_learnt_afresh_and_an_unchanged_one_keeps_its_schedule(database):
    keys, glasses = "Πού είναι τα κλειδιά; Στο συρτάρι", "Πού είναι τα γυαλιά; Στο"
    train("Μαρία", "--add", keys, "--add", f"{glasses} κομοδίνο")
    Day.begun(database, minutes=4).play()

    train("Μαρία", "--add", keys, "--add", f"{glasses} μπάνιο")

    rows = [row.split("\t")[2:] for row in train("Μαρία", "--things").stdout.splitlines()]
    assert rows == [["Στο συρτάρι", "αύριο"], ["Στο μπάνιο", "καινούργιο"]]


def test_renaming_takes_everything_along_but_never_merges_two_people(database):
    Day.begun(database, minutes=1).play()
    left = Day.begun(database)
    solo = Sitting("solo", ["Μαρία"])
    solo.type(solo.right for _ in range(1))
    change_player(database, "Μαρία", patience_s=20)
    train("Νίκος", "--typed")
    before = progress("Μαρία")
    with pytest.raises(BaouloError, match="το έχει ήδη"):
        train("Μαρία", "--rename", "ΝΙΚΟΣ")

    train("Μαρία", "--rename", "Μαίρη")

    assert progress("Μαίρη") == before | {"name": "Μαίρη"} and before["solo_bests"]
    assert load_player(database, "Μαίρη").patience_s == 20
    again = Day.begun(database, "Μαίρη")
    assert again.id == left.id and "Μαίρη" in again.play()
    with pytest.raises(BaouloError):
        progress("Μαρία")


def test_the_export_holds_the_record_and_deleting_leaves_no_trace_of_it(database, tmp_path):
    train("Ευδοκία", "--add", "Πού είναι τα κλειδιά; Στη γλάστρα του κήπου")
    day = Day.begun(database, "Ευδοκία", minutes=1)
    day.play()
    Sitting("solo", ["Ευδοκία"])
    Day.begun(database, "Νίκος", minutes=1).play()
    other = progress("Νίκος")

    train("Ευδοκία", "--export", tmp_path / "mine.json")
    train("Ευδοκία", "--delete", "--yes")

    exported = json.loads((tmp_path / "mine.json").read_text(encoding="utf-8"))
    assert exported["things"][0]["answers"] == ["Στη γλάστρα του κήπου"]
    assert [each["exercise"] for each in exported["log"][0]["rounds"]] == [
        each.exercise for each in day.rounds
    ]
    stored = database.path.read_bytes()
    assert not any(text.encode() in stored for text in ("Ευδοκία", "ευδοκια", "γλάστρα του κήπου"))
    assert progress("Νίκος") == other


def test_solo_bests_of_the_first_release_are_carried_over(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "version-1" / "baoulo.sqlite3", home)
    with open_database() as database:
        games = list_sittings(database, game="solo")
    best = max(game.result["scores"][0]["best"] for game in games if game.result)

    assert best > 1 and {game.rules for game in games} == {None}
    assert progress("Μαρία")["solo_bests"] == {"gentle": best}
    assert "Σε θυμάμαι από το παιχνίδι μας" in train("Μαρία", "--typed").stdout
