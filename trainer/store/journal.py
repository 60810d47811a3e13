"""Sittings, and the append-only journal of each one's moves."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime

from trainer.core.changes import Bookmark, Change, ChangeKind
from trainer.core.clock import uptime_s
from trainer.core.errors import BaouloError
from trainer.core.machine import Facts, Move, Setup
from trainer.store.codec import dumps, from_json, now
from trainer.store.database import Database

_MOST_RECENT = "(SELECT coalesce(max(recency), 0) + 1 FROM sittings)"


@dataclass(frozen=True, slots=True)
class Sitting:
    id: int
    game: str
    players: tuple[str, ...]
    started_at: str
    played_at: str
    finished: bool
    result: Facts | None
    rules: str | None = None
    """None for a game from before they could be chosen."""


def create_sitting(database: Database, setup: Setup, kind: str = "game") -> int:
    with database.transaction() as connection:
        cursor = connection.execute(
            "INSERT INTO sittings (kind, game, setup, started_at, played_at, token, recency)"
            f" VALUES (?, ?, ?, ?, ?, hex(randomblob(16)), {_MOST_RECENT})",
            (kind, setup.game, dumps(setup), now(), now()),
        )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def list_sittings(
    database: Database,
    *,
    kind: str | tuple[str, ...] = "game",
    game: str | None = None,
    unfinished: bool = False,
    limit: int = -1,
) -> list[Sitting]:
    """The most recently played first."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT id, game, json_extract(setup, '$.players') AS players, started_at, played_at,"
            " ended_at, result, json_extract(setup, '$.options.rules') AS rules FROM sittings"
            " WHERE kind IN (SELECT value FROM json_each(?))"
            " AND game = coalesce(?, game) AND (NOT ? OR ended_at IS NULL)"
            " ORDER BY recency DESC LIMIT ?",
            (dumps([kind] if isinstance(kind, str) else kind), game, unfinished, limit),
        ).fetchall()
    return [
        Sitting(
            row["id"],
            row["game"],
            tuple(player["name"] for player in json.loads(row["players"])),
            row["started_at"],
            row["played_at"],
            row["ended_at"] is not None,
            json.loads(row["result"] or "null"),
            row["rules"],
        )
        for row in rows
    ]


def abandon(database: Database, sitting_id: int) -> None:
    """Stops offering a sitting for resuming. Its moves and standing are kept."""
    with database.transaction() as connection:
        connection.execute(
            "UPDATE sittings SET ended_at = coalesce(ended_at, ?) WHERE id = ?", (now(), sitting_id)
        )


class Journal:
    """One sitting's set-up and changes, as they were when it was opened and as it has added to them."""

    def __init__(self, database: Database, sitting_id: int) -> None:
        self.database = database
        self.id = sitting_id
        sitting = records = None
        if 0 <= sitting_id < 2**63:
            with database.reading() as connection:
                sitting = connection.execute("SELECT * FROM sittings WHERE id = ?", (sitting_id,)).fetchone()
                records = connection.execute(
                    "SELECT * FROM records WHERE sitting_id = ? ORDER BY number", (sitting_id,)
                ).fetchall()
        if sitting is None or records is None:
            raise BaouloError("store.no_sitting")
        self._token = sitting["token"]
        self.bookmark = Bookmark(sitting["seen"], bool(sitting["peeked"]), bool(sitting["paused"]))
        try:
            self.setup = from_json(Setup, sitting["setup"])
            self.changes = [
                Change(ChangeKind(row["kind"]), row["keep"], from_json(tuple[Move, ...], row["moves"]))
                for row in records
            ]
            timed = [row for row in records if row["written_at"]]
            moves = [row for row in timed if row["kind"] == ChangeKind.MOVE] or timed[:1]
            self.away_s = _seconds_since(moves[-1]) if moves else 0.0
            """Since its last move."""
        except ValueError as error:
            raise BaouloError("store.damaged", path=database.path) from error

    def is_current(self) -> bool:
        """Whether nothing else has played it, restored it or erased it."""
        with self.database.reading() as connection:
            return self._fault(connection) is None

    @contextmanager
    def appending(self, change: Change, standing: Facts, *, over: bool) -> Iterator[None]:
        """Whatever is written inside is stored together with the change, or not at all."""
        moment = now()
        moves = [
            replace(move, ruling=replace(move.ruling, at=moment))
            if move.ruling and not move.ruling.at
            else move
            for move in change.moves
        ]
        with self._own_transaction() as connection:
            connection.execute(
                "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?)",
                (self.id, len(self.changes), change.kind, change.keep, dumps(moves), moment, uptime_s()),
            )
            connection.execute(
                f"UPDATE sittings SET result = ?, played_at = ?, ended_at = ?, recency = {_MOST_RECENT}"
                " WHERE id = ?",
                (dumps(standing), moment, moment if over else None, self.id),
            )
            yield
        self.changes.append(change)

    def mark(self, bookmark: Bookmark) -> None:
        with self._own_transaction() as connection:
            connection.execute(
                "UPDATE sittings SET seen = ?, peeked = ?, paused = ? WHERE id = ?",
                (bookmark.seen, bookmark.peeked, bookmark.paused, self.id),
            )
        self.bookmark = bookmark

    @contextmanager
    def _own_transaction(self) -> Iterator[sqlite3.Connection]:
        with self.database.transaction() as connection:
            if fault := self._fault(connection):
                raise BaouloError(fault)
            yield connection

    def _fault(self, connection: sqlite3.Connection) -> str | None:
        row = connection.execute(
            "SELECT token, (SELECT coalesce(max(number) + 1, 0) FROM records WHERE sitting_id = id)"
            " FROM sittings WHERE id = ?",
            (self.id,),
        ).fetchone()
        if row is None or row[0] != self._token:
            return "store.replaced"
        return None if row[1] == len(self.changes) else "store.played_elsewhere"


def _seconds_since(record: sqlite3.Row) -> float:
    """The date may have been set back since, so it is never less than the uptime proves."""
    by_date = datetime.fromisoformat(now()) - datetime.fromisoformat(record["written_at"])
    proven_s = 0.0
    if (then_s := record["uptime_s"]) is not None:
        now_s = uptime_s()
        proven_s = now_s - then_s if now_s >= then_s else now_s
    return max(by_date.total_seconds(), proven_s)
