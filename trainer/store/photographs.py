"""Own photographs. A card names one in its `picture`, and whoever owns the list owns a copy of it."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta

from trainer.core.cards import PHOTOGRAPH, Card
from trainer.store.codec import now
from trainer.store.database import Database

PREFIX = "photo:"
_UNUSED_KEPT = timedelta(hours=1)
"""Time for an upload to reach a draft or a list."""


def name_of(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:32]


def names_in(cards: Iterable[Card]) -> list[str]:
    return list(dict.fromkeys(found[1] for card in cards if (found := PHOTOGRAPH.fullmatch(card.picture))))


def add(database: Database, client_id: int | None, jpeg: bytes) -> str:
    """Returns what a card's `picture` must be to show it."""
    with database.transaction() as connection:
        connection.execute(
            "REPLACE INTO photographs (client_id, name, uploaded_at, jpeg) VALUES (?, ?, ?, ?)",
            (client_id, name_of(jpeg), now(), jpeg),
        )
    return PREFIX + name_of(jpeg)


def load(database: Database, name: str, only_client: int | None = None) -> bytes | None:
    """With `only_client`, just one that is theirs or everyone's."""
    with database.reading() as connection:
        row = connection.execute(
            "SELECT jpeg FROM photographs WHERE name = :name"
            " AND (:client IS NULL OR client_id IS NULL OR client_id = :client)",
            {"name": name, "client": only_client},
        ).fetchone()
    return row[0] if row else None


def claim(database: Database, client_id: int | None, cards: Sequence[Card]) -> None:
    """Gives the owner of these cards a copy of each photograph on them."""
    with database.transaction() as connection:
        for name in names_in(cards):
            connection.execute(
                "INSERT OR IGNORE INTO photographs (client_id, name, jpeg)"
                " SELECT ?, name, jpeg FROM photographs WHERE name = ? LIMIT 1",
                (client_id, name),
            )
        mark_used(database, client_id, names_in(cards))


def mark_used(database: Database, client_id: int | None, names: Iterable[str]) -> None:
    with database.transaction() as connection:
        connection.executemany(
            "UPDATE photographs SET uploaded_at = NULL"
            " WHERE name = ? AND client_id IS ? AND uploaded_at IS NOT NULL",
            [(name, client_id) for name in names],
        )


def names_in_text(text: str) -> set[str]:
    return set(PHOTOGRAPH.findall(text))


def sweep(database: Database, client_id: int | None) -> None:
    """Deletes this owner's photographs that none of their lists shows, and no draft."""
    stale = (datetime.now(UTC) - _UNUSED_KEPT).isoformat()
    with database.transaction() as connection:
        texts = connection.execute(
            "SELECT cards FROM word_lists WHERE client_id IS ? UNION ALL SELECT draft FROM list_drafts",
            (client_id,),
        )
        used = {name for (text,) in texts for name in names_in_text(text)}
        own = connection.execute(
            "SELECT id, name FROM photographs WHERE client_id IS ? AND coalesce(uploaded_at, '') < ?",
            (client_id, stale),
        ).fetchall()
        connection.executemany(
            "DELETE FROM photographs WHERE id = ?", [(row_id,) for row_id, name in own if name not in used]
        )
