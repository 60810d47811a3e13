"""A paragraph to paste into the therapist's own notes."""

from dataclasses import replace

from trainer.reports import wording
from trainer.reports.goals import standings
from trainer.reports.progress import series_of, tally
from trainer.reports.records import Record


def paragraph(record: Record) -> str:
    """About the last day of the record, with each result beside the first under its protocol."""
    text = wording.words("report")
    heading = text["code"].format(code=record.code) + "."
    if not record.visits:
        return f"{heading} {text['empty']}"
    today = record.visits[-1].started_at.date()
    last_day = replace(record, visits=record.between(today, None).visits)
    parts = [heading, wording.period_text(last_day.visits) + "."]
    for series in reversed(series_of(record)):
        if series.latest.day >= today:
            about = ", ".join(filter(None, (series.kind, series.protocol)))
            parts += [f"{series.title} ({about}).", wording.scores_text(series.latest), series.change]
    for goal in standings(record):
        parts.append(
            wording.words("goals")["in_paragraph"].format(goal=goal.text, verdict=goal.verdict.lower())
        )
    parts += [tally(last_day.runs), text["disclaimer"]]
    return " ".join(filter(None, parts))
