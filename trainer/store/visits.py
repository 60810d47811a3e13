"""Visits and their trials. Each trial is written in the transaction of the move that made it."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from trainer.core.errors import BaouloError
from trainer.core.machine import Facts
from trainer.drills.steps import CHECK
from trainer.drills.trial import Part, Ruling, Trial
from trainer.reports.records import Run, Visit
from trainer.store import clients
from trainer.store.codec import dumps
from trainer.store.database import Database
from trainer.store.shapes import from_json, local_time, now


def create_visit(database: Database, client_id: int, sitting_id: int, *, attended: bool) -> None:
    with database.transaction() as connection:
        connection.execute(
            "INSERT INTO visits (client_id, sitting_id, started_at, attended) VALUES (?, ?, ?, ?)",
            (client_id, sitting_id, now(), attended),
        )


def visit_of(database: Database, sitting_id: int) -> tuple[int, clients.Client]:
    with database.reading() as connection:
        row = connection.execute(
            "SELECT id, client_id FROM visits WHERE sitting_id = ?", (sitting_id,)
        ).fetchone()
        if row is None:
            raise BaouloError("store.no_sitting")
        return row["id"], clients.client_by_id(connection, row["client_id"])


def unfinished_sitting(database: Database, client_id: int) -> int | None:
    """The client's latest sitting with an answer in it, if it was left before its end."""
    with database.reading() as connection:
        row = connection.execute(
            "SELECT sitting_id, ended_at FROM visits JOIN sittings ON sittings.id = sitting_id"
            " WHERE client_id = ? AND EXISTS (SELECT 1 FROM trials WHERE visit_id = visits.id)"
            " ORDER BY visits.id DESC LIMIT 1",
            (client_id,),
        ).fetchone()
    return row["sitting_id"] if row and row["ended_at"] is None else None


def record_result(visit_id: int, connection: sqlite3.Connection, result: Facts) -> None:
    """Makes the rows match the machine's standing, which an undo or a correction may have changed."""
    visit = connection.execute(
        "UPDATE visits SET seconds = ?, steps = ? WHERE id = ? RETURNING client_id",
        (result["seconds"], dumps(result["steps"]), visit_id),
    ).fetchone()
    stored = dict(connection.execute("SELECT number, trial FROM trials WHERE visit_id = ?", (visit_id,)))
    connection.execute(
        "DELETE FROM trials WHERE visit_id = ? AND number > ?", (visit_id, len(result["trials"]))
    )
    changed = [json.loads(text) for number, text in stored.items() if number > len(result["trials"])]
    for trial in result["trials"]:
        if _is_same(text := dumps(trial), stored.get(trial["number"])):
            continue
        changed.append(trial)
        connection.execute(
            "INSERT INTO trials (visit_id, number, answered_at, trial) VALUES (?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET trial = excluded.trial, review = NULL",
            (visit_id, trial["number"], now(), text),
        )
    # Only what these trials bear on, so that the therapist's own edits meanwhile are left alone.
    _keep_findings(connection, visit["client_id"], result, changed)
    drills = {result["steps"][trial["step"]]["drill"] for trial in changed}
    if levels := {drill: level for drill, level in result["levels"].items() if drill in drills}:
        settings = clients.client_by_id(connection, visit["client_id"]).settings
        clients.save_settings(
            connection, visit["client_id"], replace(settings, levels={**settings.levels, **levels})
        )


def _is_same(trial: str, stored: str | None) -> bool:
    """A row written without the optional fields is no change, and must keep its review."""
    if stored is None or trial == stored:
        return trial == stored
    try:
        return from_json(Trial, trial) == from_json(Trial, stored)
    except ValueError:
        return False


def _keep_findings(
    connection: sqlite3.Connection, client_id: int, result: Facts, trials: Sequence[Facts]
) -> None:
    for text in {trial["target"][0] for trial in trials if trial["part"] == Part.CHECK} & set(result[CHECK]):
        finding = result[CHECK][text]
        known = clients.load_words(connection, client_id).get(text, clients.Word(text)).forms
        forms = tuple(dict.fromkeys(filter(None, (*known, finding["form"])))) if finding["usable"] else ()
        clients.save_word(connection, client_id, clients.Word(text, finding["usable"], forms))


def load_visits(database: Database, client_id: int) -> tuple[Visit, ...]:
    """The oldest first, leaving out those in which nothing was answered."""
    with database.reading() as connection:
        visits = connection.execute(
            "SELECT * FROM visits WHERE client_id = ? ORDER BY started_at, id", (client_id,)
        ).fetchall()
        rows = defaultdict(list)
        for row in connection.execute(
            "SELECT trials.* FROM visits JOIN trials ON visit_id = visits.id WHERE client_id = ?"
            " ORDER BY visit_id, number",
            (client_id,),
        ):
            rows[row["visit_id"]].append(row)
    try:
        return tuple(_visit(visit, rows[visit["id"]]) for visit in visits if visit["id"] in rows)
    except ValueError as error:
        raise BaouloError("store.damaged", path=database.path) from error


def reviewed_trial(row: sqlite3.Row) -> Trial:
    trial = from_json(Trial, row["trial"])
    if row["review"] is None:
        return trial
    person, ticks = json.loads(row["review"])
    return replace(trial, person=Ruling(person), ticks=None if ticks is None else tuple(ticks))


def _visit(visit: sqlite3.Row, rows: Sequence[sqlite3.Row]) -> Visit:
    by_step: dict[int, list[Trial]] = defaultdict(list)
    last_answer: dict[int, str] = {}
    days = {}
    for row in rows:
        trial = reviewed_trial(row)
        if trial.part is Part.DELAYED and trial.step in last_answer:
            # Playing time leaves out pauses and a closed laptop, but forgetting goes on through them.
            passed = datetime.fromisoformat(row["answered_at"]) - datetime.fromisoformat(
                last_answer[trial.step]
            )
            answering_s = trial.answered_s - trial.posed_s
            trial = replace(trial, waited_s=max(trial.waited_s, round(passed.total_seconds() - answering_s)))
        if trial.step not in days:
            days[trial.step] = local_time(row["answered_at"]).date()
        by_step[trial.step].append(trial)
        last_answer[trial.step] = row["answered_at"]
    runs = tuple(
        Run(step["drill"], step["protocol"], step["complete"], days[index], tuple(by_step[index]))
        for index, step in enumerate(json.loads(visit["steps"]))
        if index in by_step
    )
    return Visit(
        visit["id"], local_time(visit["started_at"]), visit["seconds"], bool(visit["attended"]), runs
    )


def load_trial(database: Database, client_id: int, visit_id: int, number: int) -> Trial:
    with database.reading() as connection:
        row = connection.execute(
            "SELECT trials.* FROM trials JOIN visits ON visits.id = visit_id"
            # As text, so that a number too large for SQLite is merely not found.
            " WHERE client_id = ? AND visit_id = ? AND number = ?",
            (client_id, str(visit_id), str(number)),
        ).fetchone()
    if row is None:
        raise BaouloError("clinic.no_trial", visit=visit_id, number=number)
    return reviewed_trial(row)


def save_review(database: Database, visit_id: int, trial: Trial) -> None:
    with database.transaction() as connection:
        connection.execute(
            "UPDATE trials SET review = ? WHERE visit_id = ? AND number = ?",
            (dumps((trial.person, trial.ticks)), visit_id, trial.number),
        )


def number_at(database: Database, visit_id: int, revision: int) -> int | None:
    """The trial whose answer was the move at `revision`."""
    with database.reading() as connection:
        row = connection.execute(
            "SELECT number FROM trials WHERE visit_id = ? AND json_extract(trial, '$.revision') = ?",
            (visit_id, revision),
        ).fetchone()
    return row[0] if row else None


def keep_recording(database: Database, visit_id: int, number: int, audio: bytes) -> None:
    """Keeps nothing unless the client's consent stands at this moment."""
    with database.transaction() as connection:
        connection.execute(
            "REPLACE INTO answer_recordings SELECT visits.id, ?, ? FROM visits"
            " JOIN clients ON clients.id = client_id WHERE visits.id = ? AND consent_at IS NOT NULL",
            (number, audio, visit_id),
        )


def recorded_trials(database: Database, client_id: int) -> set[tuple[int, int]]:
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT visit_id, number FROM visits JOIN answer_recordings ON visit_id = visits.id"
            " WHERE client_id = ?",
            (client_id,),
        )
        return {(row[0], row[1]) for row in rows}


def load_recording(database: Database, visit_id: int, number: int) -> bytes | None:
    with database.reading() as connection:
        row = connection.execute(
            "SELECT audio FROM answer_recordings WHERE visit_id = ? AND number = ?", (visit_id, number)
        ).fetchone()
    return row[0] if row else None
