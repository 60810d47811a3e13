"""Deleting so that nothing is left in the file."""

from collections.abc import Callable
from pathlib import Path

from trainer.core.errors import BaouloError
from trainer.store.backups import copies_set_aside
from trainer.store.clients import client_named, find_client
from trainer.store.database import Database, open_database

_OF_CLIENT = "FROM visits WHERE client_id = ?"


def everywhere(database: Database, code: str, erase: Callable[[Database, int], None]) -> list[Path]:
    """Erases here and in the copies that a restore set aside. Returns those that could not be opened."""
    erase(database, client_named(database, code).id)
    unopened = []
    for path in copies_set_aside(database.path):
        try:
            with open_database(path) as copy:
                if client := find_client(copy, code):
                    erase(copy, client.id)
        except BaouloError:
            unopened.append(path)
    return unopened


def erase_client(database: Database, client_id: int) -> None:
    with database.transaction() as connection:
        connection.execute(f"DELETE FROM sittings WHERE id IN (SELECT sitting_id {_OF_CLIENT})", (client_id,))
        connection.execute("DELETE FROM clients WHERE id = ?", (client_id,))
    _rewrite(database)


def withdraw_consent(database: Database, client_id: int) -> None:
    with database.transaction() as connection:
        connection.execute(
            "UPDATE clients SET consent_at = NULL, consent_by = NULL WHERE id = ?", (client_id,)
        )
        connection.execute(
            f"DELETE FROM answer_recordings WHERE visit_id IN (SELECT id {_OF_CLIENT})", (client_id,)
        )
    _rewrite(database)


def _rewrite(database: Database) -> None:
    """`secure_delete` zeroes deleted rows, but not the stale copies left behind when rows once moved."""
    with database.reading() as connection:
        connection.commit()  # VACUUM runs outside any transaction; the lock is still held.
        connection.execute("VACUUM")
