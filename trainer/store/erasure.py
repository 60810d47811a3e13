"""Deleting so that nothing is left in the file."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from trainer.core.errors import BaouloError
from trainer.store.backups import copies_set_aside
from trainer.store.clients import client_named, find_client
from trainer.store.database import SCRUB_OWED, Database, open_database
from trainer.store.settings import set_setting

Erase = Callable[[sqlite3.Connection, int], None]
_OF_CLIENT = "FROM visits WHERE client_id = ?"


def everywhere(database: Database, code: str, erase: Erase) -> list[Path]:
    """Erases here and in the copies that a restore set aside. Returns the files that may keep traces."""
    try:
        clean = _erased(database, client_named(database, code).id, erase)
    except BaouloError as error:
        if error.key.startswith("store."):
            raise BaouloError("clinic.not_erased", fault=error) from error
        raise
    unclean = [] if clean else [database.path]
    for path in copies_set_aside(database.path):
        try:
            with open_database(path) as copy:
                if (client := find_client(copy, code)) and not _erased(copy, client.id, erase):
                    unclean.append(path)
        except BaouloError:
            unclean.append(path)
    return unclean


def _erased(database: Database, client_id: int, erase: Erase) -> bool:
    with database.transaction() as connection:
        erase(connection, client_id)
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
