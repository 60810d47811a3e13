"""Files written by each released version, with `scripts/write_fixtures.py`, must keep working."""

import json
import shutil
from pathlib import Path

import pytest
from typed_player import TypedProcess, next_line, read_history

from tests.support.drilling import stored
from tests.support.played import opened
from tests.support.sitting import faultless_move
from trainer.app import clinic, clinic_lists, clinic_reports, clinic_sittings
from trainer.app.sittings import another_go
from trainer.core.machine import RECITE, answered_ask
from trainer.core.verdict import Decision
from trainer.games.registry import GAMES
from trainer.store import backups, transfer
from trainer.store.database import STEPS, check_database, database_path, open_database
from trainer.store.journal import Journal, list_sittings
from trainer.store.players import load_player
from trainer.store.settings import get_setting

VERSIONS = sorted((Path(__file__).parents[1] / "fixtures").glob("version-*"))
DATABASE, EXPORT = "baoulo.sqlite3", "client.json"

SINCE_FORMAT_3 = {
    "takes",
    "take_consents",
    "goals",
    "photographs",
    "list_drafts",
    "trainees",
    "trainings",
    "own_things",
}


def version_of(folder):
    return json.loads((folder / EXPORT).read_bytes())["version"]


@pytest.fixture(params=VERSIONS, ids=lambda folder: folder.name)
def released(request, tmp_path):
    """A copy, since opening a database may upgrade it."""
    return Path(shutil.copytree(request.param, tmp_path / "released"))


@pytest.fixture
def database(released, home):
    home.mkdir()
    shutil.copy(released / DATABASE, database_path())
    with open_database() as upgraded:
        upgraded._connection.execute("PRAGMA synchronous = OFF")  # Nothing here loses power.
        yield upgraded


def assert_client_is_whole(database):
    page = clinic_reports.client_page(database, "K01")
    settings = page["settings"]
    assert (settings["patience_s"], settings["pace"], settings["answer"]) == (20, 0.9, "Καλαμάτα")
    assert page["consent"]["by"] == "Η ίδια, γραπτώς"
    assert [note["text"] for note in page["notes"]] == ["Κόπωση προς το τέλος."]
    assert [(word["text"], word["usable"], word["forms"]) for word in page["words"]] == [
        ("Ρολόι", True, ["λολόι"]),
        ("Σφουγγάρι", False, []),
    ]
    plan = clinic.plan_named(database, "K01", "Πρωί")
    assert [(step.drill, step.level) for step in plan.steps] == [("spaced", None), ("trunk", 4)]

    words = clinic_lists.word_list(database, settings["word_list"], "K01")
    assert (len(words.cards), words.cards[0].accepted, words.cards[0].picture) == (16, ("κάθισμα",), "🪑")
    assert clinic_lists.recordings_of(database, words)["Ρολόι"].startswith(b"fLaC")

    span, unfinished = clinic_reports.record_of(database, "K01").visits
    (run,) = span.runs
    assert "".join("+" if trial.passed else "-" for trial in run.scored) == "++++--"
    assert [trial.number for trial in run.trials if trial.overruled] == [2, 5]
    assert (run.figures["longest"], run.figures["mean_span"]) == (3, 3.5)
    assert clinic_reports.answer_recording(database, "K01", span.id, 2).startswith(b"fLaC")
    assert sum(len(run.trials) for run in unfinished.runs) == 3


def test_the_present_formats_have_their_files(tmp_path):
    newest = VERSIONS[-1]
    assert check_database(Path(shutil.copy(newest / DATABASE, tmp_path))) == len(STEPS)
    assert json.loads((newest / EXPORT).read_bytes())["version"] == transfer.VERSION


def test_it_has_every_table_of_a_new_database_and_rows_in_each(database, released, tmp_path):
    """A change to the schema needs a new step, or laptops that already have a database would miss it."""

    def schema(each):
        with each.reading() as connection:
            return {tuple(row) for row in connection.execute("SELECT type, name, sql FROM sqlite_schema")}

    with open_database(tmp_path / "new.sqlite3") as new:
        assert schema(database) == schema(new)
    with database.reading() as connection:
        for kind, name, _ in schema(database):
            if kind == "table" and (name not in SINCE_FORMAT_3 or version_of(released) >= 3):
                assert connection.execute(f"SELECT * FROM {name}").fetchone(), name


def test_the_client_the_settings_and_the_personal_best_are_whole(database):
    assert_client_is_whole(database)
    player = load_player(database, "Μαρία")
    assert (player.patience_s, player.accepted) == (15, {"Καρέκλα": ("καλέκλα",)})
    assert get_setting(database, "voice") == "espeak-female"
    (finished,) = (game for game in list_sittings(database, game="solo") if game.finished)
    assert finished.result["scores"][0]["best"] == 7


def test_every_game_replays_with_the_cards_and_scores_that_it_had(database):
    for sitting in list_sittings(database):
        machine, journal = GAMES[sitting.game], opened(database, sitting.id)
        state, _ = machine.start(journal.setup)
        for move in journal.moves:
            if move.action == RECITE:
                key = machine.answer_key(state, answered_ask(machine.asks(state), move))
                judged = {mark.position: mark.expected for mark in move.verdict.marks if mark.expected}
                assert judged == {place: card.text for place, card in enumerate(key.cards)}, sitting.game
            state, _ = machine.apply(state, move)
        assert machine.result(state)["scores"] == sitting.result["scores"], sitting.game
        assert bool(machine.asks(state)) != sitting.finished


def test_every_unfinished_game_takes_another_move(database):
    unfinished = list_sittings(database, unfinished=True)
    assert len(unfinished) >= 6
    for sitting in unfinished:
        history = opened(database, sitting.id)
        history.play(faultless_move(history))
        assert len(opened(database, sitting.id).moves) == history.revision


def test_the_last_game_is_resumed_by_the_command(database, home):
    last = list_sittings(database, unfinished=True)[0]
    before = read_history(home, last.id)
    with TypedProcess(home, "resume") as game:
        assert game.await_prompt(), game.transcript
        game.type(next_line(before))
        assert game.await_prompt(), game.transcript
    assert read_history(home, last.id).revision > before.revision


def test_the_unfinished_drill_is_resumed_and_finished(database):
    sitting = stored(database, clinic_sittings.unfinished(database, "K01"))
    answered = sitting.trials
    assert sitting.finish().trials[: len(answered)] == answered
    assert clinic_sittings.unfinished(database, "K01") is None


def test_resuming_the_drill_leaves_its_stored_trials_and_their_reviews_alone(database):
    sitting = stored(database, clinic_sittings.unfinished(database, "K01"))
    clinic_reports.settle(database, "K01", sitting.visit_id, 1, Decision.VOID)

    def rows():
        with database.reading() as connection:
            found = connection.execute(
                "SELECT * FROM trials WHERE visit_id = ? AND number < 4", (sitting.visit_id,)
            )
            return [tuple(row) for row in found]

    before = rows()
    sitting.answer()
    assert rows() == before


def test_an_unfinished_game_gets_its_own_rules_and_so_does_another_go(database):
    for sitting in list_sittings(database, unfinished=True):
        machine, setup = GAMES[sitting.game], Journal(database, sitting.id).setup
        usual = "game" if sitting.game in ("trunk", "piles", "key") else "gentle"
        for each in (setup, Journal(database, another_go(database, setup)).setup):
            state, _ = machine.start(each)
            assert machine.answer_key(state, machine.asks(state)[0]).rules == each.options.get("rules", usual)


@pytest.mark.parametrize(
    ("name", "opening"), [("a.pdf", b"%PDF"), ("a.xlsx", b"PK"), ("a.csv", b"\xef\xbb\xbf")]
)
def test_a_report_is_written(database, name, opening):
    assert clinic_reports.report(database, "K01", name).startswith(opening)


def test_it_is_restored_as_a_backup(released):
    backups.restore(database_path(), released / DATABASE)
    with open_database() as database:
        assert_client_is_whole(database)


def test_the_export_is_imported(released):
    with open_database() as database:
        clinic.import_file(database, released / EXPORT)
        assert_client_is_whole(database)
