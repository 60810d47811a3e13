"""Copies of the whole database, and putting one back."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from trainer.core.errors import BaouloError
from trainer.store.database import (
    BUSY_TIMEOUT_S,
    UNCONSENTED_TAKES,
    UNUSABLE,
    Database,
    check_database,
    open_database,
)

_SET_ASIDE = "before-restore"


@contextmanager
def private_file(path: Path) -> Iterator[Path]:
    """An owner-only file to fill, which takes the place of `path` only once it is whole."""
    try:
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=".baoulo-", suffix=".part")
        os.close(handle)
        try:
            yield Path(name)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except (OSError, sqlite3.OperationalError) as error:
        raise BaouloError("clinic.cannot_write", path=path) from error


def _copy(source: Path, target: Path) -> None:
    """Through SQLite, so that a drill running meanwhile cannot tear the copy."""

    def give_up_if_busy(status: int, *_: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise BaouloError("store.busy", path=target)

    with (
        closing(sqlite3.connect(source, timeout=BUSY_TIMEOUT_S)) as origin,
        closing(sqlite3.connect(target, timeout=BUSY_TIMEOUT_S)) as copy,
    ):
        origin.backup(copy, progress=give_up_if_busy)


def refuse_live(live: Path, other: Path) -> None:
    if live.exists() and other.exists() and other.samefile(live):
        raise BaouloError("clinic.same_file", path=other)


def back_up(live: Path, target: Path) -> None:
    refuse_live(live, target)
    with private_file(target) as partial:
        _copy(live, partial)
        _drop_unconsented_takes(partial)


def _drop_unconsented_takes(copy: Path) -> None:
    """They are for today only, and a copy is for longer."""
    with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
        has_takes = connection.execute("SELECT 1 FROM sqlite_schema WHERE name = 'takes'").fetchall()
        if has_takes and connection.execute(f"DELETE {UNCONSENTED_TAKES}").rowcount:
            connection.execute("VACUUM")


def restore(live: Path, backup: Path) -> Path | None:
    """Returns where the records that were there have been set aside, if there were any."""
    if not backup.is_file():
        raise BaouloError("clinic.cannot_read", path=backup)
    refuse_live(live, backup)
    try:
        if not check_database(backup):
            raise BaouloError("store.foreign", path=backup)
    except BaouloError as error:
        raise BaouloError(
            "clinic.newer_backup" if error.key == "store.newer" else "clinic.bad_backup", path=backup
        ) from error
    try:
        live.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Made ready beside it, so that the swap is one step and the backup is left as it was.
        with tempfile.TemporaryDirectory(prefix=".baoulo-", dir=live.parent) as folder:
            incoming = Path(folder) / live.name
            _copy(backup, incoming)
            with open_database(incoming) as database:
                aside, last_ids = _set_aside(live) if live.exists() else (None, [])
                _stop_open_sittings(database)
                _skip_ids(database, last_ids)
            open_database(live).close()
            _copy(incoming, live)
    except (OSError, sqlite3.OperationalError) as error:
        raise BaouloError("store.unwritable", path=live) from error
    return aside


def _set_aside(live: Path) -> tuple[Path, list[sqlite3.Row]]:
    """Also gives the last id that each of its tables had handed out."""
    aside = live.with_name(f"{_SET_ASIDE}-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    try:
        database = open_database(live)
    except BaouloError as error:
        if error.key not in UNUSABLE:
            raise
        live.rename(aside)
        return aside, []
    with database:
        _stop_open_sittings(database)  # First, so that no move falls between the copy and the swap.
        back_up(live, aside)
        with database.reading() as connection:
            return aside, connection.execute("SELECT name, seq FROM sqlite_sequence").fetchall()


def _stop_open_sittings(database: Database) -> None:
    with database.transaction() as connection:
        connection.execute("UPDATE sittings SET token = hex(randomblob(16))")


def _skip_ids(database: Database, last_ids: list[sqlite3.Row]) -> None:
    """So that a number which an open page still shows is never given to someone new."""
    with database.transaction() as connection:
        own = dict(connection.execute("SELECT name, seq FROM sqlite_sequence").fetchall())
        for table, last in last_ids:
            connection.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            connection.execute(
                "INSERT INTO sqlite_sequence VALUES (?, ?)", (table, max(last, own.get(table, 0)))
            )


def copies_set_aside(live: Path) -> list[Path]:
    return sorted(live.parent.glob(f"{_SET_ASIDE}-*.sqlite3"))
