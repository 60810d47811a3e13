"""One client's whole record as a JSON file, and back."""

import base64
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, Final

from pydantic import ValidationError

from trainer.core.errors import BaouloError
from trainer.core.verdict import Ruling
from trainer.decks.checks import review
from trainer.drills.trial import ErrorClass, Trial
from trainer.reports import wording
from trainer.reports.charts import charts_of
from trainer.reports.goals import check_goal
from trainer.reports.progress import series_of
from trainer.reports.records import Record
from trainer.store import clients, goals, photographs, takes, trials, visits, word_lists
from trainer.store.clients import Client
from trainer.store.codec import dumps, from_json
from trainer.store.database import Database
from trainer.store.export_format import (
    Dated,
    EarlierTrial,
    Export,
    ExportedGoal,
    ExportedList,
    ExportedRuling,
    ExportedStep,
    ExportedTake,
    ExportedTrial,
    ExportedVisit,
)

FORMAT: Final = "baoulo-client"
VERSION: Final = 3
MAX_BYTES = 256 * 2**20


def _text(audio: bytes) -> str:
    return base64.b64encode(audio).decode()


def export_client(database: Database, client: Client, *, audio: bool) -> bytes:
    """With the client's own lists, and the shared ones that they use."""
    with database.reading() as connection:
        lists: dict[str, ExportedList] = {}
        used = word_lists.names_used_by(database, client)
        for saved in word_lists.saved_lists(database, client.id):
            if saved.client_id or saved.name in used:
                recordings = word_lists.load_recordings(database, saved.id) if audio else {}
                sounds = {word: _text(data) for word, data in recordings.items()}
                lists.setdefault(
                    saved.name, ExportedList(saved.name, saved.cards, sounds, bool(saved.client_id))
                )
        names = photographs.names_in(card for entry in lists.values() for card in entry.cards)
        rows = connection.execute(
            "SELECT * FROM visits WHERE client_id = ? ORDER BY id", (client.id,)
        ).fetchall()
        export = Export(
            FORMAT,
            VERSION,
            client.code,
            client.settings,
            Dated(client.consent.given_at.isoformat(), client.consent.given_by) if client.consent else None,
            tuple(clients.load_words(connection, client.id).values()),
            tuple(clients.load_plans(database, client.id)),
            tuple(
                Dated(note.written_at.isoformat(), note.text)
                for note in clients.load_notes(database, client.id)
            ),
            tuple(lists.values()),
            tuple(_exported_visit(database, dict(row), audio) for row in rows),
            tuple(
                ExportedGoal(each.set_at.isoformat(), each.goal)
                for each in goals.load_goals(database, client.id)
            ),
            tuple(_text(jpeg) for name in names if (jpeg := photographs.load(database, name))),
            _exported_takes(database, client, [row["id"] for row in rows])
            if audio and client.consent
            else (),
        )
    data = dumps(export).encode()
    if len(data) > MAX_BYTES:
        raise BaouloError("clinic.export_too_big", megabytes=MAX_BYTES >> 20)
    return data


def _exported_takes(database: Database, client: Client, visit_ids: Sequence[int]) -> tuple[ExportedTake, ...]:
    places: dict[int | None, int] = {visit_id: place for place, visit_id in enumerate(visit_ids)}
    return tuple(
        ExportedTake(
            take.text,
            _text(take.audio),
            take.enrolled,
            take.day.isoformat(),
            take.alike,
            places.get(take.origin),
            take.number,
        )
        for take in takes.load(database, client.id)
    )


def _exported_visit(database: Database, visit: Mapping[str, Any], audio: bool) -> ExportedVisit:
    with database.reading() as connection:
        standing = trials.standing_trials(connection, visit["id"])
        rows = trials.all_trials(connection, visit["id"])
        rulings = trials.all_rulings(connection, visit["id"])
    last = {row["number"]: row for row in rows if row["number"] in standing}
    sounds = {number: visits.load_recording(database, visit["id"], number) for number in standing if audio}
    current = tuple(
        ExportedTrial(
            stored.answered_at,
            stored.trial,
            _text(sound) if (sound := sounds.get(number)) else None,
            last[number]["written_at"],
        )
        for number, stored in standing.items()
    )
    earlier = tuple(
        EarlierTrial(
            row["number"],
            row["answered_at"],
            row["written_at"],
            row["trial"] and from_json(Trial, row["trial"]),
        )
        for row in rows
        if row is not last.get(row["number"])
    )
    return ExportedVisit(
        visit["started_at"],
        bool(visit["attended"]),
        visit["seconds"],
        tuple(ExportedStep(**step) for step in json.loads(visit["steps"])),
        current,
        earlier,
        tuple(
            ExportedRuling(
                number, each.at, each.decision, each.ticks, ErrorClass(each.error) if each.error else None
            )
            for number, each in rulings
        ),
    )


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BaouloError("clinic.import_too_big", megabytes=MAX_BYTES >> 20)


def _parsed(data: bytes) -> Export:
    check_size(len(data))
    try:
        # The standard parser first: it knows UTF-16 and byte-order marks, which an editor may have added.
        loose = json.loads(data)
        text = json.dumps(loose, allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise BaouloError("clinic.not_an_export") from error
    if not isinstance(loose, dict) or loose.get("format") != FORMAT:
        raise BaouloError("clinic.not_an_export")
    if isinstance(loose.get("version"), int) and loose["version"] > VERSION:
        raise BaouloError("clinic.newer_export")
    try:
        return from_json(Export, text)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise BaouloError("clinic.damaged_export", place=place[:80] or "JSON") from error


def import_client(database: Database, data: bytes, code: str | None = None) -> Client:
    """All or nothing. It never merges into a client who is already here."""
    export = _parsed(data)
    with database.transaction() as connection:
        client = clients.create_client(database, code or export.code, export.settings)
        try:
            _fill(database, client, export)
        except BaouloError as error:
            if error.key.startswith("store.") or error.key == "clinic.damaged_export":
                raise
            raise BaouloError("clinic.unfit_export", reason=error) from error
        return clients.client_by_id(connection, client.id)


def _fill(database: Database, client: Client, export: Export) -> None:
    with database.transaction() as connection:
        if export.consent:
            clients.give_consent(database, client.id, export.consent.text, export.consent.at)
        for word in export.words:
            clients.save_word(connection, client.id, word)
        for plan in export.plans:
            clients.save_plan(database, client.id, plan)
        for note in export.notes:
            clients.add_note(database, client.id, note.text, note.at)
        for given in export.goals:
            check_goal(given.goal)
            goals.add_goal(database, client.id, given.goal, given.at)
        _fill_lists(database, client, export)
        visit_ids: dict[int | None, int] = {
            place: _insert_visit(database, client.id, visit) for place, visit in enumerate(export.visits)
        }
        for take in export.takes if export.consent else ():
            source = visit_ids.get(take.visit), take.number
            kept = takes.Take(
                take.text,
                base64.b64decode(take.audio),
                take.enrolled,
                *source,
                take.alike,
                date.fromisoformat(take.day),
            )
            takes.add(database, client.id, kept)
        _prove_readable(Record(client.code, visits.load_visits(database, client.id)))


def _fill_lists(database: Database, client: Client, export: Export) -> None:
    """Each becomes the client's own, unless it was shared and the very same one is shared here."""
    from trainer.decks.photographs import check_photograph

    for jpeg in map(base64.b64decode, export.photographs):
        check_photograph(jpeg)
        photographs.add(database, client.id, jpeg)
    shared = {(saved.name, saved.cards): saved.id for saved in word_lists.saved_lists(database, None)}
    for entry in export.lists:
        name, cards = clients.tidy_name(entry.name, "list_name"), review(enumerate(entry.cards, 1)).cards
        recordings = {text: base64.b64decode(audio) for text, audio in entry.recordings.items()}
        twin = None if entry.private else shared.get((name, cards))
        if twin is None or recordings.items() - word_lists.load_recordings(database, twin).items():
            list_id = word_lists.save_list(database, client.id, name, cards)
            for text, audio in recordings.items():
                word_lists.save_recording(database, list_id, text, audio)
    photographs.mark_used(
        database, client.id, map(photographs.name_of, map(base64.b64decode, export.photographs))
    )
    photographs.sweep(database, client.id)


def _prove_readable(record: Record) -> None:
    """Trials of the right types may still not fit their drill, and would then break every report."""
    try:
        for run in record.runs:
            wording.scores_text(run)
            wording.protocol_text(run.conditions)
        for series in series_of(record):
            charts_of(series)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise BaouloError("clinic.damaged_export", place="visits") from error


def _insert_visit(database: Database, client_id: int, visit: ExportedVisit) -> int:
    with database.transaction() as connection:
        (visit_id,) = connection.execute(
            "INSERT INTO visits (client_id, started_at, attended, seconds, steps)"
            " VALUES (?, ?, ?, ?, ?) RETURNING id",
            (client_id, visit.started_at, visit.attended, visit.seconds, dumps(visit.steps)),
        ).fetchone()
        for old in visit.earlier:
            trials.append_trial(connection, visit_id, old.number, old.trial, old.answered_at, old.written_at)
        rulings = [
            (each.number, Ruling(each.decision, each.ticks, at=each.at, error=each.error))
            for each in visit.rulings
        ]
        for number, ruling in rulings:
            trials.append_ruling(connection, visit_id, number, ruling)
        last_ruling = dict(rulings)
        for entry in visit.trials:
            trial, written_at = replace(entry.trial, revision=None), entry.written_at or entry.answered_at
            trials.append_trial(connection, visit_id, trial.number, trial, entry.answered_at, written_at)
            if trial.ruling != last_ruling.get(trial.number, Ruling()):
                trials.append_ruling(connection, visit_id, trial.number, trial.ruling)
            if entry.audio:
                visits.keep_recording(database, visit_id, entry.trial.number, base64.b64decode(entry.audio))
    return int(visit_id)
