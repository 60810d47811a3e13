"""A visit's trials and the rulings on them. Both are only appended to."""

import json
import sqlite3
from collections import defaultdict
from dataclasses import dataclass, replace

from trainer.core.verdict import Decision, Ruling
from trainer.drills.trial import Trial
from trainer.store.codec import dumps, from_json, now


@dataclass(frozen=True, slots=True)
class StoredTrial:
    answered_at: str
    trial: Trial
    """With the ruling that stands."""
    rulings: tuple[Ruling, ...]


def standing_trials(connection: sqlite3.Connection, visit_id: int) -> dict[int, StoredTrial]:
    """By number. Raises ValueError for one that cannot be read."""
    rulings = defaultdict(list)
    for number, ruling in all_rulings(connection, visit_id):
        rulings[number].append(ruling)
    latest = {row["number"]: row for row in all_trials(connection, visit_id)}
    standing = {}
    for number, row in sorted(latest.items()):
        if row["trial"] is not None:
            trial, own = from_json(Trial, row["trial"]), tuple(rulings[number])
            standing[number] = StoredTrial(row["answered_at"], trial.ruled(own[-1]) if own else trial, own)
    return standing


def all_trials(connection: sqlite3.Connection, visit_id: int) -> list[sqlite3.Row]:
    return connection.execute("SELECT * FROM trials WHERE visit_id = ? ORDER BY id", (visit_id,)).fetchall()


def all_rulings(connection: sqlite3.Connection, visit_id: int) -> list[tuple[int, Ruling]]:
    rows = connection.execute(
        "SELECT number, decision, ticks, ruled_at, error FROM rulings WHERE visit_id = ? ORDER BY id",
        (visit_id,),
    )
    return [
        (number, Ruling(decision and Decision(decision), ticks and tuple(json.loads(ticks)), at, error))
        for number, decision, ticks, at, error in rows
    ]


def append_trial(
    connection: sqlite3.Connection,
    visit_id: int,
    number: int,
    trial: Trial | None,
    answered_at: str,
    written_at: str,
) -> None:
    """As the judge found it: a ruling is stored beside it. None takes it back."""
    connection.execute(
        "INSERT INTO trials (visit_id, number, answered_at, written_at, trial) VALUES (?, ?, ?, ?, ?)",
        (visit_id, number, answered_at, written_at, trial and dumps(trial.ruled(Ruling()))),
    )


def append_ruling(connection: sqlite3.Connection, visit_id: int, number: int, ruling: Ruling) -> None:
    ticks = None if ruling.ticks is None else dumps(ruling.ticks)
    connection.execute(
        "INSERT INTO rulings (visit_id, number, ruled_at, decision, ticks, error) VALUES (?, ?, ?, ?, ?, ?)",
        (visit_id, number, ruling.at, ruling.decision, ticks, ruling.error),
    )


def record_change(
    connection: sqlite3.Connection, visit_id: int, number: int, before: Trial | None, after: Trial | None
) -> None:
    """What one move did to one trial. A ruling made in the review stands until a move rules otherwise."""
    moment, unruled = now(), Ruling()
    if (before and before.ruled(unruled)) != (after and after.ruled(unruled)):
        last = connection.execute(
            "SELECT answered_at FROM trials WHERE visit_id = ? AND number = ? ORDER BY id DESC LIMIT 1",
            (visit_id, number),
        ).fetchone()
        append_trial(connection, visit_id, number, after, last[0] if before and last else moment, moment)
    old, new = before.ruling if before else unruled, after.ruling if after else unruled
    if after is None:
        old = dict(all_rulings(connection, visit_id)).get(number, unruled)
        connection.execute(
            "DELETE FROM answer_recordings WHERE visit_id = ? AND number = ?", (visit_id, number)
        )
    if old != new and dict(all_rulings(connection, visit_id)).get(number, unruled) != new:
        append_ruling(connection, visit_id, number, replace(new, at=moment))
