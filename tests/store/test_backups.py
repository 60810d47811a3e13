import os
import sqlite3
from contextlib import closing

import pytest

from tests.support.clinic import database_fixture  # noqa: F401
from trainer.app import clinic, clinic_reports
from trainer.core.errors import BaouloError
from trainer.store.backups import back_up, restore
from trainer.store.database import open_database


def codes(database):
    return [row["code"] for row in clinic_reports.client_list(database)]


@pytest.fixture
def backup(database, tmp_path):
    clinic.open_client(database, "Α")
    path = tmp_path / "αντίγραφο ασφαλείας #1.db"
    back_up(database.path, path)
    clinic.open_client(database, "Β")
    return path


def test_restoring_brings_the_backup_back_and_sets_the_present_aside(database, backup):
    aside = restore(database.path, backup)
    assert codes(database) == ["Α"]
    with open_database(aside) as earlier:
        assert codes(earlier) == ["Α", "Β"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no mode bits")
def test_backups_and_reports_are_for_their_owner_only(database, backup, tmp_path):
    clinic.write_private(database, tmp_path / "report.csv", b"x")
    assert {path.stat().st_mode & 0o777 for path in (backup, tmp_path / "report.csv")} == {0o600}


def test_a_damaged_database_can_be_restored_and_is_kept_as_it_was(database, backup):
    database.close()
    database.path.write_bytes(b"ruined" * 1000)
    assert restore(database.path, backup).read_bytes() == b"ruined" * 1000
    with open_database() as restored:
        assert codes(restored) == ["Α"]


def make_newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "δεν είναι αντίγραφο"),
        (lambda path: path.write_bytes(b"%PDF" * 999), "δεν είναι αντίγραφο"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "δεν είναι αντίγραφο"),
        (make_newer, "νεότερη έκδοση"),
        (lambda path: path.unlink(), "δεν υπάρχει"),
    ],
)
def test_a_bad_backup_changes_nothing(database, backup, home, spoil, cause):
    spoil(backup)
    with pytest.raises(BaouloError, match=cause):
        restore(database.path, backup)
    assert (codes(database), list(home.iterdir())) == (["Α", "Β"], [database.path])


def test_nothing_is_written_over_the_database_itself(database):
    with pytest.raises(BaouloError, match="η ίδια η βάση"):
        back_up(database.path, database.path)
    with pytest.raises(BaouloError, match="η ίδια η βάση"):
        clinic.write_private(database, database.path, b"x")
