"""Sittings, and the append-only journal of each one's moves."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from trainer.core.errors import BaouloError
from trainer.core.machine import Facts, Move, Setup
from trainer.store import codec
from trainer.store.database import Database

OnCommit = Callable[[sqlite3.Connection, Facts], None]


@dataclass(frozen=True, slots=True)
class Sitting:
    id: int
    game: str
    players: tuple[str, ...]
    started_at: str
    finished: bool
    result: Facts | None


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def create_sitting(database: Database, setup: Setup, kind: str = "game") -> int:
    now = _now()
    with database.transaction() as connection:
        cursor = connection.execute(
            "INSERT INTO sittings (kind, game, setup, started_at, played_at) VALUES (?, ?, ?, ?, ?)",
            (kind, setup.game, codec.dumps(setup), now, now),
        )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def list_sittings(
    database: Database,
    *,
    kind: str = "game",
    game: str | None = None,
    unfinished: bool = False,
    limit: int = -1,
) -> list[Sitting]:
    """The most recently played first."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT id, game, json_extract(setup, '$.players') AS players, started_at, ended_at, result"
            " FROM sittings WHERE kind = ? AND game = coalesce(?, game) AND (NOT ? OR ended_at IS NULL)"
            " ORDER BY played_at DESC, id DESC LIMIT ?",
            (kind, game, unfinished, limit),
        ).fetchall()
    return [
        Sitting(
            row["id"],
            row["game"],
            tuple(player["name"] for player in json.loads(row["players"])),
            row["started_at"],
            row["ended_at"] is not None,
            json.loads(row["result"] or "null"),
        )
        for row in rows
    ]


def abandon(database: Database, sitting_id: int) -> None:
    """Stops offering a sitting for resuming. Its moves and standing are kept."""
    with database.transaction() as connection:
        connection.execute(
            "UPDATE sittings SET ended_at = coalesce(ended_at, ?) WHERE id = ?", (_now(), sitting_id)
        )


class Journal:
    """One sitting's records, as the loop's `Ledger`."""

    def __init__(self, database: Database, sitting_id: int, on_commit: OnCommit | None = None) -> None:
        self._database = database
        self._id = sitting_id
        self._on_commit = on_commit
        with database.reading() as connection:
            sitting = connection.execute(
                "SELECT setup, seen FROM sittings WHERE id = ?", (sitting_id,)
            ).fetchone()
            records = connection.execute(
                "SELECT kind, keep, moves FROM records WHERE sitting_id = ? ORDER BY number", (sitting_id,)
            ).fetchall()
        if sitting is None:
            raise BaouloError("store.no_sitting")
        try:
            self.setup = codec.setup_from(json.loads(sitting["setup"]))
            self.moves: list[Move] = []
            for record in records:
                self.moves[record["keep"] :] = map(codec.move_from, json.loads(record["moves"]))
        except (ValueError, TypeError, KeyError) as error:
            raise BaouloError("store.damaged", path=database.path) from error
        self.records = len(records)
        self.unseen_from: int | None = None
        if sitting["seen"] < len(records):
            self.unseen_from = records[-1]["keep"] + 1 if records else 0

    def append(self, kind: str, keep: int, moves: Sequence[Move], result: Facts, *, over: bool) -> None:
        now = _now()
        with self._database.transaction() as connection:
            try:
                connection.execute(
                    "INSERT INTO records VALUES (?, ?, ?, ?, ?)",
                    (self._id, self.records, kind, keep, codec.dumps(moves)),
                )
            except sqlite3.IntegrityError as error:
                raise BaouloError("store.played_elsewhere") from error
            connection.execute(
                "UPDATE sittings SET result = ?, played_at = ?, ended_at = ? WHERE id = ?",
                (codec.dumps(result), now, now if over else None, self._id),
            )
            if self._on_commit:
                self._on_commit(connection, result)
        self.records += 1
        self.moves[keep:] = moves

    def mark_seen(self) -> None:
        with self._database.transaction() as connection:
            connection.execute(
                "UPDATE sittings SET seen = max(seen, ?) WHERE id = ?", (self.records, self._id)
            )
        self.unseen_from = None
