"""What a person can do with their own record: see it, add to it, rename it, take it away and delete it."""

import json
import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

from trainer.app.solo_games import solo_records
from trainer.app.training import (
    checked_name,
    clock_notice,
    existing_name,
    known_as,
    record_of,
    stored_trainings,
    to_go_on_with,
    trainee_named,
)
from trainer.coach.progress import progress_of
from trainer.coach.thing_lists import things_in
from trainer.coach.things import Thing
from trainer.core.errors import BaouloError
from trainer.core.lexicon import load
from trainer.core.plain import plain
from trainer.decks.cells import tidy
from trainer.store import trainees
from trainer.store.database import Database
from trainer.store.players import load_player

EXPORT_VERSION = 1
_LONGEST_PLACE = 30


def overview(database: Database, name: str) -> dict[str, Any]:
    """As plain data. `baoulo train --progress --json` prints it, so its fields stay."""
    with database.reading():
        name = existing_name(database, name)
        record, trainings = record_of(database, name), stored_trainings(database, name)
        solo, trainee = solo_records(database, name), trainees.find_trainee(database, name)
    progress = plain(progress_of(record))
    return {
        "name": name,
        "today": _iso(record.date),
        "sittings": len(trainings),
        "completed": sum(each.entry.standing.complete for each in trainings),
        "unfinished": to_go_on_with(trainings) is not None,
        **progress,
        "days": [day | {"date": _iso(day["date"])} for day in progress["days"]],
        "solo_bests": {rules: own.best for rules, own in solo.items() if own.best},
        "things": [plain(thing) | {"due_in_days": record.due_in[thing.id]} for thing in record.things],
        "places": list(trainee.places if trainee else ()),
        "clock_notice": clock_notice(record),
    }


def exported(database: Database, name: str) -> bytes:
    with database.reading():
        whole = overview(database, name)
        log = [
            {"date": _iso(each.entry.date), **plain(each.entry.standing)}
            for each in stored_trainings(database, name)
        ]
        more = {"solo_games": solo_records(database, name), "settings": load_player(database, whole["name"])}
    data = {"format": "baoulo-training", "version": EXPORT_VERSION, **whole, "log": log, **plain(more)}
    return json.dumps(data, ensure_ascii=False, indent=1).encode()


def add_things(database: Database, name: str, things: Sequence[Thing]) -> None:
    with database.transaction():
        trainees.add_things(database, trainee_named(database, name), things)


def things_in_file(data: bytes, filename: str) -> list[Thing]:
    from trainer.decks.reader import read_rows

    return things_in(read_rows(data), filename)


def remove_thing(database: Database, name: str, thing_id: int) -> None:
    with database.transaction():
        trainees.remove_thing(database, trainee_named(database, existing_name(database, name)), thing_id)


def set_places(database: Database, name: str, text: str) -> list[str]:
    """From stops parted by commas or lines. The usual ones follow theirs, in a list that needs more."""
    written = (tidy(place).strip(". ") for place in re.split(r"[,;\n]", text))
    places = list(dict.fromkeys(place[0].upper() + place[1:] for place in written if place))
    most = len(load("training")["places"])
    if len(places) > most or any(len(place) > _LONGEST_PLACE for place in places):
        raise BaouloError("training.places", most=most, letters=_LONGEST_PLACE)
    with database.transaction():
        trainees.set_places(database, trainee_named(database, name), places)
    return places


def rename(database: Database, name: str, new_name: str) -> str:
    with database.transaction():
        name, new_name = existing_name(database, name), checked_name(new_name)
        if known_as(database, new_name) not in (None, name):
            raise BaouloError("training.taken", name=new_name)
        trainees.rename_person(database, name, new_name)
    return new_name


def delete(database: Database, name: str) -> list[Path]:
    """Returns the files that may keep traces."""
    return trainees.erase_person(database, existing_name(database, name))


def _iso(ordinal: int) -> str:
    return date.fromordinal(ordinal).isoformat()
