"""The list editor's unsaved work: one draft for each saved list, and one for a new list.

`client_id` is the client in whose record the editor was opened, and the draft goes with them.
"""

from trainer.store import photographs
from trainer.store.database import Database

_WHERE = "FROM list_drafts WHERE client_id IS ? AND list_id IS ?"


def load(database: Database, client_id: int | None, list_id: int | None) -> str | None:
    with database.reading() as connection:
        row = connection.execute(f"SELECT draft {_WHERE}", (client_id, list_id)).fetchone()
    return row[0] if row else None


def keep(database: Database, client_id: int | None, list_id: int | None, draft: str) -> None:
    with database.transaction() as connection:
        connection.execute("REPLACE INTO list_drafts VALUES (?, ?, ?)", (client_id, list_id, draft))
        photographs.mark_used(database, client_id, photographs.names_in_text(draft))


def discard(database: Database, client_id: int | None, list_id: int | None) -> None:
    with database.transaction() as connection:
        connection.execute(f"DELETE {_WHERE}", (client_id, list_id))
        for owner in {client_id, None}:
            photographs.sweep(database, owner)


def drafted(database: Database, client_id: int | None) -> set[int | None]:
    with database.reading() as connection:
        rows = connection.execute("SELECT list_id FROM list_drafts WHERE client_id IS ?", (client_id,))
        return {row[0] for row in rows}
