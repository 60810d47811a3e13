"""Beginning a person's daily training, or going on with it. The date is read here and nowhere below."""

from collections.abc import Sequence
from datetime import date, timedelta

from trainer.app.sittings import seed_or_new
from trainer.app.solo_games import solo_records
from trainer.coach.planning import USUAL_MINUTES, training_setup
from trainer.coach.record import Record
from trainer.core.errors import BaouloError
from trainer.core.lexicon import message
from trainer.decks.pool import free_words
from trainer.games.registry import check_name
from trainer.store import codec
from trainer.store.database import Database
from trainer.store.journal import abandon
from trainer.store.players import folded_name, load_player
from trainer.store.trainees import (
    StoredTraining,
    Trainee,
    create_training,
    enrolled,
    find_trainee,
    known_names,
    things_of,
    trainings_of,
)

# A sitting left just before midnight is still that evening's.
_SAME_EVENING = timedelta(hours=4)
_MOST_NAMES_LISTED = 8


def today() -> date:
    return codec.local_time(codec.now()).date()


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise BaouloError("training.no_name")
    check_name(name)
    return name


def known_as(database: Database, name: str) -> str | None:
    """The name as it is stored, however it was typed."""
    wanted = folded_name(checked_name(name))
    return next((known for known in known_names(database) if folded_name(known) == wanted), None)


def existing_name(database: Database, name: str) -> str:
    if known := known_as(database, name):
        return known
    others = names_listed(database)
    raise BaouloError(
        "training.unknown_among" if others else "training.unknown", name=name.strip(), known=others
    )


def names_listed(database: Database) -> str:
    return ", ".join(known_names(database)[:_MOST_NAMES_LISTED])


def trainee_named(database: Database, name: str) -> Trainee:
    """An unknown name starts a record."""
    return enrolled(database, known_as(database, name) or checked_name(name))


def stored_trainings(database: Database, name: str) -> list[StoredTraining]:
    trainee = find_trainee(database, name)
    return trainings_of(database, trainee) if trainee else []


def record_of(database: Database, name: str) -> Record:
    with database.reading():
        trainee = find_trainee(database, name)
        entries = tuple(each.entry for each in stored_trainings(database, name) if each.entry.rounds)
        return Record(entries, today().toordinal(), things_of(database, trainee) if trainee else ())


def clock_notice(record: Record) -> str:
    """Empty unless the date is hard to believe."""
    if record.clock_fault is None:
        return ""
    now, last = (f"{date.fromordinal(day):%d/%m/%Y}" for day in (record.date, max(record.dates, default=1)))
    return message(f"training.clock_{record.clock_fault}", today=now, last=last)


def to_go_on_with(trainings: Sequence[StoredTraining]) -> StoredTraining | None:
    """One left on an earlier day is not: what it had done counts, and today has its own."""
    if not trainings or not trainings[-1].open:
        return None
    left, now = codec.local_time(trainings[-1].played_at), codec.local_time(codec.now())
    return trainings[-1] if left.date() == now.date() or abs(now - left) < _SAME_EVENING else None


def todays_training(
    database: Database, name: str, *, seed: int | None = None, minutes: float | None = None
) -> int:
    """The id of the sitting that was left today, or else of a new one."""
    with database.transaction():
        trainee = trainee_named(database, name)
        trainings = trainings_of(database, trainee)
        if left := to_go_on_with(trainings):
            return left.id
        setup = training_setup(
            load_player(database, trainee.name),
            record_of(database, name),
            [word.card for word in free_words()],
            seed=seed_or_new(seed),
            minutes=USUAL_MINUTES if minutes is None else minutes,
            places=trainee.places,
            solo_best=max(record.best for record in solo_records(database, name).values()),
        )
        for earlier in trainings:
            if earlier.open:
                abandon(database, earlier.id)
        return create_training(database, trainee, setup, today())
