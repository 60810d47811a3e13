"""People's own takes of words, and players' consent to them."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date

from trainer.store.codec import dumps, now
from trainer.store.database import Database
from trainer.store.players import folded_name

MOST_OF_EACH_KIND = 3
"""For one word: of those that were enrolled, and of those that came from confirmed answers."""

Owner = int | str
"""A client's id, or a player's name."""

_OWNED = "client_id IS ? AND player IS ?"


@dataclass(frozen=True, slots=True)
class Take:
    text: str
    audio: bytes = field(repr=False)
    """FLAC. Empty where it was not asked for."""
    enrolled: bool
    """False if it came from an answer that a person confirmed."""
    origin: int | None = None
    number: int | None = None
    """A visit and its trial, or a game and its move."""
    alike: tuple[str, ...] = ()
    day: date = field(default_factory=date.today)
    id: int = 0


def _columns(owner: Owner) -> tuple[int | None, str | None]:
    return (owner, None) if isinstance(owner, int) else (None, folded_name(owner))


def load(database: Database, owner: Owner, *, audio: bool = True) -> list[Take]:
    """The oldest first."""
    database.forget_stale_takes()
    with database.reading() as connection:
        rows = connection.execute(
            f"SELECT text, iif(?, audio, x''), enrolled, origin, number, alike, day, id FROM takes"
            f" WHERE {_OWNED} ORDER BY id",
            (audio, *_columns(owner)),
        ).fetchall()
    return [
        Take(
            text,
            flac,
            bool(enrolled),
            origin,
            number,
            tuple(json.loads(alike)),
            date.fromisoformat(day),
            take_id,
        )
        for text, flac, enrolled, origin, number, alike, day, take_id in rows
    ]


def add(database: Database, owner: Owner, take: Take) -> None:
    """The oldest of its kind gives way."""
    own = (*_columns(owner), take.text, take.enrolled)
    with database.transaction() as connection:
        connection.execute(
            "INSERT INTO takes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*own, take.day.isoformat(), take.origin, take.number, dumps(take.alike), take.audio),
        )
        connection.execute(
            f"DELETE FROM takes WHERE id IN (SELECT id FROM takes WHERE {_OWNED} AND text = ?"
            " AND enrolled = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (*own, MOST_OF_EACH_KIND),
        )


def drop(database: Database, owner: Owner, ids: Collection[int]) -> None:
    with database.transaction() as connection:
        connection.executemany(
            f"DELETE FROM takes WHERE {_OWNED} AND id = ?", [(*_columns(owner), each) for each in ids]
        )


def set_alike(database: Database, take_id: int, words: Collection[str]) -> None:
    with database.transaction() as connection:
        connection.execute("UPDATE takes SET alike = ? WHERE id = ?", (dumps(sorted(words)), take_id))


def consents(database: Database, player: str) -> dict[str, bool]:
    """By card."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT text, agreed FROM take_consents WHERE player = ?", (folded_name(player),)
        )
        return {text: bool(agreed) for text, agreed in rows}


def set_consent(database: Database, player: str, text: str, *, agreed: bool) -> None:
    """The first answer stands, until the player's voice is erased."""
    with database.transaction() as connection:
        connection.execute(
            "INSERT OR IGNORE INTO take_consents VALUES (?, ?, ?, ?)",
            (folded_name(player), text, agreed, now()),
        )
