"""The people who train alone: their sittings, their own things, and all else kept under their name."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from trainer.coach import TRAINING
from trainer.coach.log import Entry, Standing
from trainer.coach.things import MOST_THINGS, Thing
from trainer.core.errors import BaouloError
from trainer.core.machine import Setup
from trainer.store.codec import dumps, from_json
from trainer.store.database import Database
from trainer.store.erasure import forget_players_takes, here_and_in_copies
from trainer.store.journal import create_sitting
from trainer.store.players import folded_name, load_player, save_player
from trainer.store.settings import get_setting, set_setting

_FIRST_NAME = "json_extract(setup, '$.players[0].name')"


@dataclass(frozen=True, slots=True)
class Trainee:
    id: int
    name: str
    places: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class StoredTraining:
    id: int
    entry: Entry
    played_at: str
    open: bool
    """Whether it can be gone on with."""


def known_names(database: Database) -> list[str]:
    """Of those who have trained or played alone, the latest first."""
    with database.reading() as connection:
        played = connection.execute(
            f"SELECT {_FIRST_NAME} FROM sittings WHERE game IN (?, 'solo') ORDER BY recency DESC", (TRAINING,)
        ).fetchall()
        enrolled = [row[0] for row in connection.execute("SELECT name FROM trainees ORDER BY id DESC")]
    names: dict[str, str] = {}
    for name in (*(row[0] for row in played), *enrolled):
        names.setdefault(folded_name(name), name)
    return list((names | {folded_name(name): name for name in enrolled}).values())


def find_trainee(database: Database, name: str) -> Trainee | None:
    with database.reading() as connection:
        row = connection.execute(
            "SELECT * FROM trainees WHERE folded_name = ?", (folded_name(name),)
        ).fetchone()
    return row and Trainee(row["id"], row["name"], tuple(json.loads(row["places"])))


def enrolled(database: Database, name: str) -> Trainee:
    with database.transaction() as connection:
        connection.execute(
            "INSERT INTO trainees (folded_name, name) VALUES (?, ?) ON CONFLICT DO NOTHING",
            (folded_name(name), name),
        )
        trainee = find_trainee(database, name)
    assert trainee is not None
    return trainee


def set_places(database: Database, trainee: Trainee, places: Sequence[str]) -> None:
    with database.transaction() as connection:
        connection.execute("UPDATE trainees SET places = ? WHERE id = ?", (dumps(places), trainee.id))


def create_training(database: Database, trainee: Trainee, setup: Setup, today: date) -> int:
    with database.transaction() as connection:
        sitting_id = create_sitting(database, setup, TRAINING)
        connection.execute(
            "INSERT INTO trainings VALUES (?, ?, ?)", (sitting_id, trainee.id, today.isoformat())
        )
    return sitting_id


def trainings_of(database: Database, trainee: Trainee) -> list[StoredTraining]:
    """In the order in which they were begun, whatever the clock said."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT id, date, result, played_at, ended_at FROM trainings JOIN sittings ON id = sitting_id"
            " WHERE trainee_id = ? ORDER BY id",
            (trainee.id,),
        ).fetchall()
    try:
        return [
            StoredTraining(
                row["id"],
                Entry(
                    date.fromisoformat(row["date"]).toordinal(), from_json(Standing, row["result"] or "{}")
                ),
                row["played_at"],
                row["ended_at"] is None,
            )
            for row in rows
        ]
    except ValueError as error:
        raise BaouloError("store.damaged", path=database.path) from error


def things_of(database: Database, trainee: Trainee) -> tuple[Thing, ...]:
    with database.reading() as connection:
        rows = connection.execute("SELECT * FROM own_things WHERE trainee_id = ? ORDER BY id", (trainee.id,))
        return tuple(Thing(row["question"], tuple(json.loads(row["answers"])), row["id"]) for row in rows)


def add_things(database: Database, trainee: Trainee, things: Sequence[Thing]) -> None:
    """All or none. A known question keeps its past, unless its answer has changed."""
    with database.transaction() as connection:
        known = {folded_name(thing.question): thing for thing in things_of(database, trainee)}
        wanted = {folded_name(thing.question): thing for thing in things}
        if len(known | wanted) > MOST_THINGS:
            raise BaouloError("training.too_many", most=MOST_THINGS)
        for question, thing in wanted.items():
            if (before := known.get(question)) and before.answers == thing.answers:
                continue
            if before:
                remove_thing(database, trainee, before.id)
            connection.execute(
                "INSERT INTO own_things (trainee_id, question, answers) VALUES (?, ?, ?)",
                (trainee.id, thing.question, dumps(thing.answers)),
            )


def remove_thing(database: Database, trainee: Trainee, thing_id: int) -> None:
    with database.transaction() as connection:
        if all(thing.id != thing_id for thing in things_of(database, trainee)):
            raise BaouloError("training.no_thing", number=thing_id)
        connection.execute("DELETE FROM own_things WHERE id = ?", (thing_id,))


def rename_person(database: Database, name: str, new_name: str) -> None:
    """Their settings follow, and stay under the old name too, for family games."""
    with database.transaction() as connection:
        connection.executemany(
            "UPDATE sittings SET setup = json_set(setup, '$.players[0].name', ?) WHERE id = ?",
            [(new_name, sitting_id) for sitting_id in _own_sittings(connection, name)],
        )
        connection.execute(
            "UPDATE trainees SET folded_name = ?, name = ? WHERE folded_name = ?",
            (folded_name(new_name), new_name, folded_name(name)),
        )
        save_player(database, replace(load_player(database, name), name=new_name))
        for table in ("takes", "take_consents"):
            connection.execute(
                f"UPDATE OR REPLACE {table} SET player = ? WHERE player = ?",
                (folded_name(new_name), folded_name(name)),
            )
        _offer_in_solo(database, name, [new_name])


def erase_person(database: Database, name: str) -> list[Path]:
    """Here and in the copies that a restore set aside. Returns the files that may keep traces."""

    def erase(records: Database, connection: sqlite3.Connection) -> None:
        own = [(sitting_id,) for sitting_id in _own_sittings(connection, name)]
        connection.executemany("DELETE FROM sittings WHERE id = ?", own)
        for table in ("trainees", "players"):
            connection.execute(f"DELETE FROM {table} WHERE folded_name = ?", (folded_name(name),))
        forget_players_takes(connection, name)
        _offer_in_solo(records, name, [])

    return here_and_in_copies(database, erase)


def _own_sittings(connection: sqlite3.Connection, name: str) -> list[int]:
    rows = connection.execute(
        f"SELECT id, {_FIRST_NAME} FROM sittings WHERE game IN (?, 'solo')", (TRAINING,)
    )
    return [sitting_id for sitting_id, player in rows if folded_name(player) == folded_name(name)]


def _offer_in_solo(database: Database, name: str, instead: list[str]) -> None:
    """The solo screen offers the name that was used last."""
    last = get_setting(database, "last_games", {})
    if [folded_name(each) for each in last.get("solo", {}).get("names", ())] == [folded_name(name)]:
        set_setting(database, "last_games", last | {"solo": last["solo"] | {"names": instead}})
