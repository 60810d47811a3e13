"""Deleting so that nothing is left in the file."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from trainer.core.errors import BaouloError
from trainer.store.backups import copies_set_aside
from trainer.store.clients import Client, client_named, find_client
from trainer.store.database import SCRUB_OWED, Database, open_database
from trainer.store.players import folded_name
from trainer.store.settings import set_setting

Erase = Callable[[sqlite3.Connection, int], None]
_OF_CLIENT = "FROM visits WHERE client_id = ?"


def everywhere(database: Database, code: str, erase: Erase) -> list[Path]:
    """Erases here and in the copies that a restore set aside. Returns the files that may keep traces."""

    def erased(records: Database, client: Client | None) -> bool:
        return client is None or _erased(records, lambda connection: erase(connection, client.id))

    try:
        clean = erased(database, client_named(database, code))
    except BaouloError as error:
        if error.key.startswith("store."):
            raise BaouloError("clinic.not_erased", fault=error) from error
        raise
    return ([] if clean else [database.path]) + _in_copies(
        database, lambda copy: erased(copy, find_client(copy, code))
    )


def _in_copies(database: Database, erased: Callable[[Database], bool]) -> list[Path]:
    unclean = []
    for path in copies_set_aside(database.path):
        try:
            with open_database(path) as copy:
                if not erased(copy):
                    unclean.append(path)
        except BaouloError:
            unclean.append(path)
    return unclean


def _erased(database: Database, erase: Callable[[sqlite3.Connection], None]) -> bool:
    with database.transaction() as connection:
        erase(connection)
        set_setting(database, SCRUB_OWED, True)
    return database.scrub()


def erase_client(connection: sqlite3.Connection, client_id: int) -> None:
    connection.execute(f"DELETE FROM sittings WHERE id IN (SELECT sitting_id {_OF_CLIENT})", (client_id,))
    connection.execute("DELETE FROM clients WHERE id = ?", (client_id,))


def withdraw_consent(connection: sqlite3.Connection, client_id: int) -> None:
    connection.execute("UPDATE clients SET consent_at = NULL, consent_by = NULL WHERE id = ?", (client_id,))
    connection.execute(
        f"DELETE FROM answer_recordings WHERE visit_id IN (SELECT id {_OF_CLIENT})", (client_id,)
    )
    erase_takes(connection, client_id)


def erase_takes(connection: sqlite3.Connection, client_id: int) -> None:
    connection.execute("DELETE FROM takes WHERE client_id = ?", (client_id,))


def forget_players_takes(connection: sqlite3.Connection, name: str) -> None:
    for table in ("takes", "take_consents"):
        connection.execute(f"DELETE FROM {table} WHERE player = ?", (folded_name(name),))


def erase_players_voice(database: Database, name: str) -> list[Path]:
    """As `everywhere` does. They may be asked about each card again."""

    return here_and_in_copies(database, lambda records, connection: forget_players_takes(connection, name))


def here_and_in_copies(
    database: Database, erase: Callable[[Database, sqlite3.Connection], None]
) -> list[Path]:
    """Returns the files that may keep traces."""

    def erased(records: Database) -> bool:
        return _erased(records, lambda connection: erase(records, connection))

    return ([] if erased(database) else [database.path]) + _in_copies(database, erased)
