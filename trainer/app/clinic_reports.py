"""Reading a client's record: their page, the review of trials, and reports."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date
from pathlib import PurePath
from typing import Any

from trainer.app.clinic import daily_plan, words_of
from trainer.app.learning import follow_trial
from trainer.core.errors import BaouloError
from trainer.core.plain import plain
from trainer.core.verdict import Decision, Span
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.rulings import ruling_on
from trainer.drills.trial import Result, Trial
from trainer.drills.views import trial_row
from trainer.reports import wording
from trainer.reports.charts import charts_of
from trainer.reports.goals import standings
from trainer.reports.paragraph import paragraph
from trainer.reports.progress import Series, series_of
from trainer.reports.records import Record, Run, Visit, numbered
from trainer.store import clients, goals, visits
from trainer.store.clients import client_named
from trainer.store.database import Database

REPORT_TYPES = {
    ".pdf": "application/pdf",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".csv": "text/csv; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
}

PAGE_PARTS = ("history", "progress", "paragraph")

Data = dict[str, Any]


def record_of(database: Database, code: str, since: date | None = None, until: date | None = None) -> Record:
    if since and until and since > until:
        raise BaouloError("clinic.bad_period")
    with database.reading():
        client = client_named(database, code)
        record = Record(
            client.code,
            numbered(visits.load_visits(database, client.id)),
            clients.load_notes(database, client.id),
            goals.load_goals(database, client.id),
        )
    return record.between(since, until)


def report(
    database: Database,
    code: str,
    filename: str,
    since: date | None = None,
    until: date | None = None,
    warn: Callable[[str], None] = lambda _: None,
) -> bytes:
    """In the format that the name ends with. `.txt` is the paragraph for notes."""
    suffix = PurePath(filename).suffix.lower()
    if suffix not in REPORT_TYPES:
        raise BaouloError("clinic.bad_format", name=filename)
    record = record_of(database, code, since, until)
    if suffix == ".txt":
        return f"{paragraph(record)}\n".encode("utf-8-sig")
    if suffix == ".pdf":
        from trainer.reports.pdf import unprintable_text, write_pdf

        pdf = write_pdf(record, date.today())
        if pdf.unprintable:
            warn(unprintable_text(pdf.unprintable))
        return pdf.data
    from trainer.reports.sheets import write_csv, write_xlsx

    return write_csv(record) if suffix == ".csv" else write_xlsx(record)


def drill_menu() -> list[Data]:
    return [
        {
            "drill": name,
            "title": wording.words("drills")[name],
            "blurb": wording.words("blurbs")[name],
            "measures": procedure.measures,
            "levels": list(procedure.levels or ()),
        }
        for name, procedure in PROCEDURES.items()
    ]


def client_list(database: Database) -> list[Data]:
    return [
        {"id": client.id, "code": client.code, "last_visit": last and wording.day(last)}
        for client, last in clients.list_clients(database)
    ]


def client_page(database: Database, code: str, parts: Collection[str] = PAGE_PARTS) -> Data:
    """One client's page as JSON data, with nothing about anyone else. `parts` take longest to work out."""
    with database.reading():
        client, record = client_named(database, code), record_of(database, code)
        page = {
            "code": client.code,
            "settings": plain(client.settings),
            "consent": client.consent
            and {"day": wording.day(client.consent.given_at), "by": client.consent.given_by},
            "words": plain(words_of(database, client).values()),
            "plans": plain(clients.load_plans(database, client.id)),
            "daily_plan": plain(daily_plan(database, client)),
            "unfinished": visits.unfinished_sitting(database, client.id, attended=True),
        }
        recorded = visits.recorded_trials(database, client.id)
    page["notes"] = [
        {"id": n.id, "day": wording.day(n.written_at), "text": n.text} for n in reversed(record.notes)
    ]
    page["review"] = [
        _row(visit, run, trial, recorded)
        for visit in record.visits
        for run in visit.runs
        if run.results[Result.UNSURE]
        for trial in run.scored
        if trial.result is Result.UNSURE
    ]
    if "history" in parts:
        page["visits"] = [visit_summary(visit) for visit in reversed(record.visits)]
    if "progress" in parts:
        page["goals"] = plain(standings(record))
        page["progress"] = [_series_summary(series, record) for series in series_of(record)]
    if "paragraph" in parts:
        page["paragraph"] = paragraph(record)
    return page


def _series_summary(series: Series, record: Record) -> Data:
    return {
        "drill": series.drill,
        "title": series.title,
        "kind": series.kind,
        "protocol": series.protocol,
        "day": wording.day(series.latest.day),
        **_scores(series.latest),
        "change": series.change,
        "charts": plain(charts_of(series, record)),
    }


def _scores(run: Run) -> Data:
    return {
        "scores": wording.scores_text(run),
        "figures": plain(wording.main_scores(run)),
        "remarks": wording.remarks(run),
    }


def visit_summary(visit: Visit) -> Data:
    return {
        "id": visit.id,
        "number": visit.number,
        "day": wording.day(visit.started_at),
        "time": f"{visit.started_at:%H:%M}",
        "minutes": round(visit.seconds / 60),
        "attended": visit.attended,
        "unsure": sum(run.results[Result.UNSURE] for run in visit.runs),
        "runs": [
            {"drill": run.drill, "title": wording.words("drills")[run.drill], **_scores(run)}
            for run in visit.runs
        ],
    }


def visit_page(database: Database, code: str, visit_id: int) -> Data | None:
    """One visit with its trials. None if nothing was answered in it."""
    client = client_named(database, code)
    recorded = visits.recorded_trials(database, client.id)
    for visit in numbered(visits.load_visits(database, client.id)):
        if visit.id == visit_id:
            rows = [_row(visit, run, trial, recorded) for run in visit.runs for trial in run.trials]
            return visit_summary(visit) | {"trials": sorted(rows, key=lambda row: row["number"])}
    return None


def _row(visit: Visit, run: Run, trial: Trial, recorded: set[tuple[int, int]]) -> Data:
    return trial_row(trial) | {
        "visit": visit.id,
        "visit_number": visit.number,
        "day": wording.day(run.day),
        "title": wording.words("drills")[run.drill],
        "said": wording.said(trial, trial.answer),
        "correction": wording.self_correction(trial),
        "ruled_at": (at := visit.ruled_at.get(trial.number)) and f"{wording.day(at)}, {at:%H:%M}",
        "recorded": (visit.id, trial.number) in recorded,
    }


def settle(
    database: Database,
    code: str,
    visit_id: int,
    number: int,
    decision: Decision = Decision.WRONG,
    ticks: Sequence[int] | None = None,
    error: str | None = None,
    recorded: tuple[bytes, Mapping[str, Span]] | None = None,
) -> Trial:
    """A person's ruling on a stored trial; or with `ticks`, the places (from 0) that they credit.

    `recorded` is its answer, if that is still in memory.
    """
    with database.transaction():
        client_id = client_named(database, code).id
        trial = visits.load_trial(database, client_id, visit_id, number)
        ruling = ruling_on(trial, decision, ticks, error)
        visits.add_ruling(database, visit_id, number, ruling)
        recorded = recorded or visits.load_recording_with_cuts(database, visit_id, number)
        follow_trial(database, client_id, (visit_id, number), trial.ruled(ruling), recorded)
    return trial.ruled(ruling)


def answer_recording(database: Database, code: str, visit_id: int, number: int) -> bytes | None:
    """FLAC, if it was kept."""
    visits.load_trial(database, client_named(database, code).id, visit_id, number)
    return visits.load_recording(database, visit_id, number)
