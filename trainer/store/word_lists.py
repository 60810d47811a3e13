"""Saved word lists, and the therapist's own recordings of their words."""

from collections.abc import Sequence
from dataclasses import dataclass

from trainer.core.cards import Card
from trainer.store import photographs
from trainer.store.clients import Client, load_plans
from trainer.store.codec import dumps, from_json
from trainer.store.database import Database


@dataclass(frozen=True, slots=True)
class SavedList:
    id: int
    name: str
    client_id: int | None
    cards: tuple[Card, ...]


def saved_lists(database: Database, client_id: int | None, name: str | None = None) -> list[SavedList]:
    """The client's own, then those that are everyone's."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT * FROM word_lists WHERE (client_id IS NULL OR client_id = ?) AND name = coalesce(?, name)"
            " ORDER BY client_id IS NULL, name",
            (client_id, name),
        ).fetchall()
    return [
        SavedList(row["id"], row["name"], row["client_id"], from_json(tuple[Card, ...], row["cards"]))
        for row in rows
    ]


def names_used_by(database: Database, client: Client) -> set[str]:
    steps = (step for plan in load_plans(database, client.id) for step in plan.steps)
    return {client.settings.word_list, *(step.word_list for step in steps)}


def save_list(database: Database, client_id: int | None, name: str, cards: Sequence[Card]) -> int:
    """Replaces the list of that name, keeping the recordings of the words that stay."""
    with database.transaction() as connection:
        list_id: int = connection.execute(
            "INSERT INTO word_lists (client_id, name, cards) VALUES (?, ?, ?)"
            " ON CONFLICT (coalesce(client_id, 0), name) DO UPDATE SET cards = excluded.cards RETURNING id",
            (client_id, name, dumps(cards)),
        ).fetchone()[0]
        connection.execute(
            "DELETE FROM word_recordings WHERE list_id = ? AND text NOT IN (SELECT value FROM json_each(?))",
            (list_id, dumps([card.text for card in cards])),
        )
        photographs.claim(database, client_id, cards)
        photographs.sweep(database, client_id)
    return list_id


def move_list(database: Database, saved: SavedList, client_id: int | None) -> None:
    """To one client, or to everyone, with its recordings and photographs."""
    with database.transaction() as connection:
        connection.execute("UPDATE word_lists SET client_id = ? WHERE id = ?", (client_id, saved.id))
        # Other clients' drafts would keep a copy of what is no longer theirs to see.
        connection.execute(
            "DELETE FROM list_drafts WHERE list_id = ? AND client_id IS NOT coalesce(?, client_id)",
            (saved.id, client_id),
        )
        photographs.claim(database, client_id, saved.cards)
        photographs.sweep(database, saved.client_id)


def delete_list(database: Database, list_id: int) -> None:
    with database.transaction() as connection:
        gone = connection.execute("DELETE FROM word_lists WHERE id = ? RETURNING client_id", (list_id,))
        for (client_id,) in gone.fetchall():
            photographs.sweep(database, client_id)


def save_recording(database: Database, list_id: int, text: str, audio: bytes | None) -> None:
    """None removes it."""
    with database.transaction() as connection:
        connection.execute("DELETE FROM word_recordings WHERE list_id = ? AND text = ?", (list_id, text))
        if audio:
            connection.execute("INSERT INTO word_recordings VALUES (?, ?, ?)", (list_id, text, audio))


def load_recordings(database: Database, list_id: int) -> dict[str, bytes]:
    with database.reading() as connection:
        rows = connection.execute("SELECT text, audio FROM word_recordings WHERE list_id = ?", (list_id,))
        return {row[0]: row[1] for row in rows}
