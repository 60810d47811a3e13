import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from trainer.core.errors import BaouloError
from trainer.store import database as module
from trainer.store.database import check_database, database_path, open_database
from trainer.store.settings import get_setting, set_setting


def written():
    with open_database() as database:
        set_setting(database, "voice", "φωνή" * 5000)
    return database_path()


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def overwrite_a_page(path):
    data = bytearray(path.read_bytes())
    data[8192:12288] = b"\xa5" * 4096
    path.write_bytes(data)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_only_its_owner_may_read_it():
    path = written()

    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700


@pytest.mark.parametrize(
    ("spoil", "key"),
    [
        (overwrite_a_page, "store.damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "store.damaged"),
        (lambda path: path.write_text("σημειώσεις " * 100, encoding="utf-8"), "store.damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 999"), "store.newer"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "store.foreign"),
    ],
)
def test_a_database_that_cannot_be_used_is_reported_and_left_untouched(spoil, key):
    path = written()
    spoil(path)
    before = path.read_bytes()

    with pytest.raises(BaouloError) as refusal:
        open_database()

    assert refusal.value.key == key
    assert path.read_bytes() == before


def test_a_home_that_is_a_file_is_named(home):
    home.write_text("")

    with pytest.raises(BaouloError, match=home.name):
        open_database()


def with_a_second_format(monkeypatch, tmp_path, sql):
    script = tmp_path / "2.sql"
    script.write_text(sql)
    monkeypatch.setattr(module, "STEPS", (*module.STEPS, (script,)))


def test_an_older_format_is_upgraded_with_its_data(monkeypatch, tmp_path):
    path = written()
    version = check_database(path)
    with_a_second_format(monkeypatch, tmp_path, "ALTER TABLE settings ADD COLUMN note TEXT;\n")

    with open_database() as database:
        assert get_setting(database, "voice").startswith("φωνή")
    assert check_database(path) == version + 1


def test_an_upgrade_that_fails_midway_changes_nothing(monkeypatch, tmp_path):
    path = written()
    before = path.read_bytes()
    with_a_second_format(monkeypatch, tmp_path, "DROP TABLE settings;\nDROP TABLE no_such_table;\n")

    with pytest.raises(sqlite3.OperationalError):
        open_database()

    assert path.read_bytes() == before


def test_a_full_disk_is_named_and_loses_nothing():
    written()
    with open_database() as database:
        with database.reading() as connection:
            connection.execute("PRAGMA max_page_count = 1")
        with pytest.raises(BaouloError) as refusal:
            set_setting(database, "voice", "άλλη" * 50_000)

        assert refusal.value.key == "store.full"
        assert get_setting(database, "voice").startswith("φωνή")
