"""Opening the database: its checks, its format version and its transactions."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Self

from trainer.core.errors import BaouloError
from trainer.core.paths import home
from trainer.store.format_2 import upgrade_sittings

APPLICATION_ID = int.from_bytes(b"Baou")
BUSY_TIMEOUT_S = 10
_SCHEMA = Path(__file__).parent / "schema"

# Step n takes a database from format n to n + 1. A released step never changes.
STEPS: tuple[tuple[Path | Callable[[sqlite3.Connection], None], ...], ...] = (
    (_SCHEMA / "games.sql", _SCHEMA / "clinic.sql"),
    (_SCHEMA / "format-2.sql", upgrade_sittings),
    (_SCHEMA / "format-3-clinic.sql", _SCHEMA / "format-3-coach.sql", _SCHEMA / "format-3-voice.sql"),
)
SCRUB_OWED = "scrub_owed"
"""A setting that is there from an erasure until the file has been rewritten."""

UNCONSENTED_TAKES = "FROM takes WHERE client_id IN (SELECT id FROM clients WHERE consent_at IS NULL)"

UNUSABLE = ("store.damaged", "store.foreign", "store.newer")
"""The faults of the file itself, which restoring a backup mends."""

_FAULTS = {
    sqlite3.SQLITE_FULL: "store.full",
    sqlite3.SQLITE_IOERR: "store.unwritable",
    sqlite3.SQLITE_READONLY: "store.unwritable",
    sqlite3.SQLITE_CANTOPEN: "store.unwritable",
    sqlite3.SQLITE_BUSY: "store.busy",
    sqlite3.SQLITE_CORRUPT: "store.damaged",
    sqlite3.SQLITE_NOTADB: "store.damaged",
}


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        key = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if key is None:
            raise
        raise BaouloError(key, path=path) from error


class Database:
    """One connection that any thread may use, a transaction at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        with _explained(path):
            self._connection = sqlite3.connect(
                path, timeout=BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False
            )
            self._connection.row_factory = sqlite3.Row
            # The default rollback journal keeps it one file, so secure_delete leaves no copy behind.
            for pragma in ("foreign_keys", "secure_delete"):
                self._connection.execute(f"PRAGMA {pragma} = ON")

    def transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        """All or nothing. One opened inside another joins it."""
        return self._begun("BEGIN IMMEDIATE")

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._begun("BEGIN")

    @contextmanager
    def _begun(self, statement: str) -> Iterator[sqlite3.Connection]:
        with self._lock, _explained(self.path):
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute(statement)
            with self._connection:
                yield self._connection

    def scrub(self) -> bool:
        """False if one is owed and there is no room for it yet.

        `secure_delete` zeroes deleted rows, but not the stale copies left behind when rows once moved.
        """
        try:
            with self._lock, _explained(self.path):
                if self._connection.execute(
                    "SELECT 1 FROM settings WHERE name = ?", (SCRUB_OWED,)
                ).fetchall():
                    self._connection.execute("VACUUM")
                    self._connection.execute("DELETE FROM settings WHERE name = ?", (SCRUB_OWED,))
        except BaouloError:
            return False
        return True

    def forget_stale_takes(self) -> None:
        """Those that were made on another day, and that no consent covers."""
        stale, today = f"{UNCONSENTED_TAKES} AND day <> ?", (date.today().isoformat(),)
        with self.reading() as connection:
            if not connection.execute(f"SELECT 1 {stale}", today).fetchone():
                return
        with self.transaction() as connection:
            connection.execute(f"DELETE {stale}", today)
            connection.execute("REPLACE INTO settings VALUES (?, 'true')", (SCRUB_OWED,))

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def database_path() -> Path:
    return home() / "baoulo.sqlite3"


def sqlite_uri(file_uri: str) -> str:
    """SQLite refuses a host, as in `file://nas/share`, but opens the same as the path `//nas/share`."""
    return file_uri if file_uri.startswith("file:///") else file_uri.replace("file://", "file:////", 1)


def check_database(path: Path) -> int:
    """The file's format version, 0 if it is empty. Raises if it is damaged, foreign or newer."""
    # Not read-only: after a kill, SQLite must roll back the unfinished transaction before it can read.
    address = f"{sqlite_uri(path.resolve().as_uri())}?mode=rw"
    with _explained(path), closing(sqlite3.connect(address, uri=True, timeout=BUSY_TIMEOUT_S)) as connection:
        connection.execute("BEGIN")
        try:
            if not connection.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]:
                return 0
            if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise BaouloError("store.foreign", path=path)
            version = _version(connection)
            if version > len(STEPS):
                raise BaouloError("store.newer", path=path)
            sound = connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok"
        except UnicodeDecodeError:
            sound = False
    if not sound:
        raise BaouloError("store.damaged", path=path)
    return version


def open_database(path: Path | None = None) -> Database:
    """Creates or upgrades it as needed. One that fails `check_database` is left untouched."""
    path = path or database_path()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Opening an existing file here would drop the locks of this process's other connections.
        if not path.exists():
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        version = check_database(path)
    except OSError as error:
        raise BaouloError("store.unwritable", path=path) from error
    with suppress(OSError):  # Records on a read-only disk can still be read.
        path.chmod(0o600)
    database = Database(path)
    if version < len(STEPS):
        _upgrade(database)
    with suppress(BaouloError):
        database.forget_stale_takes()
    database.scrub()
    return database


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return version


def _upgrade(database: Database) -> None:
    with database.transaction() as connection:
        # Read again under the lock: another process may have just done it.
        for step in STEPS[_version(connection) :]:
            for part in step:
                if isinstance(part, Path):
                    for statement in _statements(part.read_text(encoding="utf-8")):
                        connection.execute(statement)
                else:
                    part(connection)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(STEPS)}")


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit, and an upgrade must be all or nothing."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
