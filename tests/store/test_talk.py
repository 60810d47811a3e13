"""Talk and self-corrections, from the stored trial to the paperwork and back out of the file."""

import csv
import io
import json
import subprocess
import sys

import openpyxl
import pytest

from tests.support.clinic import database_fixture  # noqa: F401
from tests.support.drilling import stored, visit
from tests.support.talking import SLIP, self_corrected
from trainer.app import clinic, clinic_reports
from trainer.core.errors import BaouloError
from trainer.core.machine import RECITE
from trainer.core.plain import plain
from trainer.store import backups, transfer
from trainer.store.database import open_database

FORMULA = "=1+1 είπε η Φωτεινούλα"


@pytest.fixture
def sitting(database):
    sitting = visit(database, "Κ01", "span")
    sitting.play(0, RECITE, verdict=self_corrected(sitting.key, [(FORMULA, 0), ("όχι\x1b[2J", 2)]))
    sitting.answer()
    return sitting


def test_a_resumed_sitting_has_its_talk_spans_and_other_attempt(database, sitting):
    resumed = stored(database, sitting.sitting_id)
    assert plain(resumed.history.moves) == plain(sitting.history.moves)
    assert resumed.trials == sitting.trials


def test_they_survive_a_backup_and_an_export(database, sitting, tmp_path):
    backups.back_up(database.path, tmp_path / "backup")
    backups.restore(tmp_path / "restored.sqlite3", tmp_path / "backup")
    with open_database(tmp_path / "restored.sqlite3") as restored, open_database(tmp_path / "new") as new:
        transfer.import_client(new, clinic.export_client(database, "Κ01"))
        for other in (restored, new):
            trial = clinic_reports.record_of(other, "Κ01").runs[0].trials[0]
            assert (trial.talk[0], trial.self_correction) == (FORMULA, sitting.trials[0].self_correction)


def test_an_export_whose_correction_does_not_fit_its_trial_is_refused(database, sitting):
    export = json.loads(clinic.export_client(database, "Κ01"))
    export["visits"][0]["trials"][0]["trial"]["self_correction"]["after"]["recalled"] = [9]
    with pytest.raises(BaouloError, match="αλλοιωμένο"):
        transfer.import_client(database, json.dumps(export).encode(), "Κ02")


def test_the_spreadsheets_have_them_and_talk_stays_text(database, sitting):
    one, two = sitting.trials[0].target
    text = clinic_reports.report(database, "Κ01", "a.csv").decode("utf-8-sig")
    heads, corrected, bare = csv.reader(io.StringIO(text), delimiter=";")
    assert (heads.index("Πρωτόκολλο"), bare[21:27]) == (20, [""] * 6)
    assert corrected[21:26] == [f"{one}, {SLIP}", f"{one}, {two}", "σωστό", "2", "όχι"]
    assert (corrected[13], corrected[26].startswith(f"'{FORMULA} | όχι")) == ("λάθος", True)
    book = openpyxl.load_workbook(io.BytesIO(clinic_reports.report(database, "Κ01", "a.xlsx")))
    cell = book["Δοκιμές"].cell(2, 27)
    assert (cell.data_type, cell.value) == ("s", f"{FORMULA} | όχι[2J")


def test_the_terminals_review_shows_them(sitting):
    one, two = sitting.trials[0].target
    command = [sys.executable, "-m", "trainer", "client", "review", "Κ01", str(sitting.visit_id)]
    lines = subprocess.run(command, capture_output=True, encoding="utf-8").stdout.splitlines()
    assert lines[3:5] == [
        f"    Αυτοδιόρθωση· μετρά η πρώτη απάντηση. "
        f"Πρώτα: {one}, {SLIP} (λάθος). Μετά: {one}, {two} (σωστό).",
        f"    Σχόλια που δεν μέτρησαν: «{FORMULA}», «όχι[2J»",
    ]


def test_deleting_the_client_leaves_no_byte_of_their_talk(database, sitting, home):
    def traces():
        data = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
        return [trace for trace in ("Φωτεινούλα", SLIP) if trace.encode() in data]

    assert traces() == ["Φωτεινούλα", SLIP]
    clinic.delete_client(database, "Κ01")
    assert traces() == []
