"""Visits. Each trial is written in the transaction of the move that made it."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import zip_longest

from trainer.core.errors import BaouloError
from trainer.core.machine import Facts, Player
from trainer.core.verdict import Ruling, Span
from trainer.drills.steps import CHECK, LIST, LIST_TRIALS
from trainer.drills.trial import Part, Result, Trial
from trainer.reports.records import Run, Visit
from trainer.store import clients, trials
from trainer.store.codec import dumps, from_json, local_time, now
from trainer.store.database import Database
from trainer.store.trials import StoredTrial

_SAME_EVENING = timedelta(hours=3)


def create_visit(
    database: Database, client_id: int, sitting_id: int, *, attended: bool, steps: Sequence[Facts] = ()
) -> None:
    with database.transaction() as connection:
        connection.execute(
            "INSERT INTO visits (client_id, sitting_id, started_at, attended, steps) VALUES (?, ?, ?, ?, ?)",
            (client_id, sitting_id, now(), attended, dumps(steps)),
        )


def planned_forms(database: Database, client_id: int) -> set[str]:
    """The list forms of all visits, even of those that were left before any answer."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT json_extract(value, '$.protocol.form') FROM visits, json_each(steps) WHERE client_id = ?",
            (client_id,),
        )
        return {form for (form,) in rows if form}


def visit_of(database: Database, sitting_id: int) -> tuple[int, clients.Client]:
    with database.reading() as connection:
        row = connection.execute(
            "SELECT id, client_id FROM visits WHERE sitting_id = ?", (sitting_id,)
        ).fetchone()
        if row is None:
            raise BaouloError("store.no_sitting")
        return row["id"], clients.client_by_id(connection, row["client_id"])


def unfinished_sitting(database: Database, client_id: int, *, attended: bool | None = None) -> int | None:
    """A list in its delay; or else the latest sitting with an answer in it, if that was left unfinished."""
    with database.reading() as connection:
        if waiting := _list_in_its_delay(connection, client_id, attended):
            return waiting
        row = _last_answered(connection, client_id, attended)
    return row["sitting_id"] if row and row["ended_at"] is None else None


def unfinished_practice(database: Database, client_id: int) -> int | None:
    """The daily practice that was left midway in the last hours. Yesterday's is not today's to finish."""
    with database.reading() as connection:
        row = _last_answered(connection, client_id, attended=False)
    if row is None or row["ended_at"] is not None:
        return None
    left, moment = local_time(row["played_at"]), local_time(now())
    return row["sitting_id"] if left.date() == moment.date() or moment - left < _SAME_EVENING else None


def _last_answered(
    connection: sqlite3.Connection, client_id: int, attended: bool | None
) -> sqlite3.Row | None:
    row: sqlite3.Row | None = connection.execute(
        "SELECT sitting_id, played_at, ended_at FROM visits JOIN sittings ON sittings.id = sitting_id"
        " WHERE client_id = ? AND attended = coalesce(?, attended) AND (SELECT trial FROM trials"
        " WHERE visit_id = visits.id AND number = 1 ORDER BY id DESC LIMIT 1) IS NOT NULL"
        " ORDER BY visits.id DESC LIMIT 1",
        (client_id, attended),
    ).fetchone()
    return row


def _list_in_its_delay(connection: sqlite3.Connection, client_id: int, attended: bool | None) -> int | None:
    """Today's, so that a drill started to fill the delay does not strand it."""
    row = connection.execute(
        "SELECT visits.*, ended_at FROM visits JOIN sittings ON sittings.id = sitting_id WHERE client_id = ?"
        " AND EXISTS (SELECT 1 FROM json_each(steps) WHERE json_extract(value, '$.drill') = ?)"
        " AND attended = coalesce(?, attended) AND seconds > 0 ORDER BY visits.id DESC LIMIT 1",
        (client_id, LIST, attended),
    ).fetchone()
    if row is None or row["ended_at"] is not None:
        return None
    for run in _visit(row, trials.standing_trials(connection, row["id"])).runs:
        if run.drill == LIST and run.day == local_time(now()).date():
            parts = [trial.part for trial in run.trials if trial.result is not Result.VOID]
            if parts.count(Part.TEST) >= LIST_TRIALS[run.protocol["words"]] and Part.DELAYED not in parts:
                return int(row["sitting_id"])
    return None


def record_result(database: Database, visit_id: int, client: Player, before: Facts, after: Facts) -> None:
    """Stores only what one change did to the machine's standing, so resuming cannot rewrite a trial."""
    with database.transaction() as connection:
        (client_id,) = connection.execute(
            "UPDATE visits SET seconds = ?, steps = ? WHERE id = ? RETURNING client_id",
            (after["seconds"], dumps(after["steps"]), visit_id),
        ).fetchone()
        drills = set()
        for number, pair in enumerate(zip_longest(before["trials"], after["trials"]), 1):
            if pair[0] != pair[1]:
                old, new = (data and from_json(Trial, dumps(data)) for data in pair)
                trials.record_change(connection, visit_id, number, old, new)
                drills.add(after["steps"][(new or old).step]["drill"])
        # Only what this change bears on, so that the therapist's own edits meanwhile are left alone.
        _keep_findings(connection, client_id, client, before[CHECK], after[CHECK])
        if levels := {drill: level for drill, level in after["levels"].items() if drill in drills}:
            settings = clients.client_by_id(connection, client_id).settings
            clients.save_settings(
                connection, client_id, replace(settings, levels={**settings.levels, **levels})
            )


def _keep_findings(
    connection: sqlite3.Connection, client_id: int, client: Player, before: Facts, after: Facts
) -> None:
    """A finding that is changed or undone takes with it the form that it had brought."""
    for text in (text for text in before.keys() | after.keys() if before.get(text) != after.get(text)):
        earlier = client.accepted.get(text, ())
        brought = before[text]["form"] if text in before else ""
        known = clients.load_words(connection, client_id).get(text, clients.ClientWord(text)).forms
        kept = [form for form in (*earlier, *known) if form != brought or form in earlier]
        finding = after.get(text, {"usable": True, "form": ""})
        forms = tuple(dict.fromkeys(filter(None, (*kept, finding["form"])))) if finding["usable"] else ()
        if text in after or forms:
            word = clients.ClientWord(text, finding["usable"], forms, finding.get("by_voice", False))
            clients.save_word(connection, client_id, word)
        else:
            clients.forget_word(connection, client_id, text)


def load_visits(database: Database, client_id: int) -> tuple[Visit, ...]:
    """In the order in which they began, whatever the clock said. Those with no answer are left out."""
    try:
        with database.reading() as connection:
            rows = connection.execute("SELECT * FROM visits WHERE client_id = ? ORDER BY id", (client_id,))
            found = [(row, trials.standing_trials(connection, row["id"])) for row in rows.fetchall()]
        return tuple(_visit(row, stored) for row, stored in found if stored)
    except ValueError as error:
        raise BaouloError("store.damaged", path=database.path) from error


def _visit(visit: sqlite3.Row, stored: Mapping[int, StoredTrial]) -> Visit:
    by_step: dict[int, list[StoredTrial]] = defaultdict(list)
    for each in stored.values():
        own = by_step[each.trial.step]
        own.append(_with_dated_delay(each, own[-1]) if own else each)
    runs = tuple(
        Run(
            step["drill"],
            step["protocol"],
            step["complete"],
            local_time(by_step[index][0].answered_at).date(),
            tuple(each.trial for each in by_step[index]),
        )
        for index, step in enumerate(json.loads(visit["steps"]))
        if index in by_step
    )
    ruled_at = {
        number: local_time(at)
        for number, each in stored.items()
        if each.rulings and (at := each.rulings[-1].at)
    }
    return Visit(
        visit["id"],
        local_time(visit["started_at"]),
        visit["seconds"],
        bool(visit["attended"]),
        runs,
        ruled_at,
    )


def _with_dated_delay(stored: StoredTrial, last: StoredTrial) -> StoredTrial:
    """The first release left pauses out of a delay, so for its trials only the dates tell its length."""
    trial = stored.trial
    if trial.part is not Part.DELAYED or last.trial.paused_s is not None:
        return stored
    passed = datetime.fromisoformat(stored.answered_at) - datetime.fromisoformat(last.answered_at)
    waited_s = round(passed.total_seconds() - (trial.answered_s - trial.posed_s))
    return replace(stored, trial=replace(trial, waited_s=max(trial.waited_s, waited_s)))


def load_trial(database: Database, client_id: int, visit_id: int, number: int) -> Trial:
    with database.reading() as connection:
        # As text, so that a number too large for SQLite is merely not found.
        own = connection.execute(
            "SELECT 1 FROM visits WHERE client_id = ? AND id = ?", (client_id, str(visit_id))
        )
        stored = trials.standing_trials(connection, visit_id) if own.fetchone() else {}
    if number not in stored:
        raise BaouloError("clinic.no_trial", visit=visit_id, number=number)
    return stored[number].trial


def standing_rulings(database: Database, visit_id: int) -> dict[int, Ruling]:
    with database.reading() as connection:
        return dict(trials.all_rulings(connection, visit_id))


def add_ruling(database: Database, visit_id: int, number: int, ruling: Ruling) -> None:
    with database.transaction() as connection:
        trials.append_ruling(connection, visit_id, number, replace(ruling, at=now()))


def keep_recording(
    database: Database, visit_id: int, number: int, audio: bytes, cuts: Mapping[str, Span] | None = None
) -> None:
    """Keeps nothing unless the client's consent stands at this moment."""
    with database.transaction() as connection:
        connection.execute(
            "REPLACE INTO answer_recordings SELECT visits.id, ?, ?, ? FROM visits"
            " JOIN clients ON clients.id = client_id WHERE visits.id = ? AND consent_at IS NOT NULL",
            (number, audio, dumps(cuts or {}), visit_id),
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
    found = load_recording_with_cuts(database, visit_id, number)
    return found[0] if found else None


def load_recording_with_cuts(
    database: Database, visit_id: int, number: int
) -> tuple[bytes, dict[str, Span]] | None:
    with database.reading() as connection:
        row = connection.execute(
            "SELECT audio, cuts FROM answer_recordings WHERE visit_id = ? AND number = ?", (visit_id, number)
        ).fetchone()
    return (
        (row[0], {word: (start, end) for word, (start, end) in json.loads(row[1]).items()}) if row else None
    )
