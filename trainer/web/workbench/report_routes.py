"""Looking back: a visit's trials, their review, and reports."""

from datetime import date
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Response
from pydantic import Field

from trainer.app import clinic_reports
from trainer.app.clinic_sittings import LiveDrill
from trainer.core.cards import MAX_RECITAL_CARDS
from trainer.core.errors import BaouloError
from trainer.core.verdict import Decision
from trainer.web.routing import Body, TheHub
from trainer.web.workbench.routing import Code, Number, TheDrill, playable
from trainer.web.workbench.sounds import from_flac

router = APIRouter(prefix="/clients/{client}")


class Settlement(Body):
    ruling: Decision = Decision.WRONG
    ticks: Annotated[list[int], Field(max_length=MAX_RECITAL_CARDS)] | None = None
    error: str | None = None


def _in_memory(drill: LiveDrill | None, visit: int) -> dict[int, bytes]:
    return drill.recordings if drill and drill.visit_id == visit else {}


@router.get("/visits/{visit}")
def trials(hub: TheHub, drill: TheDrill, code: Code, visit: Number) -> list[dict[str, Any]]:
    page = clinic_reports.visit_page(hub.database, code, visit)
    in_memory = _in_memory(drill, visit)
    return [
        row | {"recorded": row["recorded"] or row["number"] in in_memory}
        for row in (page["trials"] if page else ())
    ]


@router.put("/visits/{visit}/trials/{number}")
def settle(
    hub: TheHub, drill: TheDrill, code: Code, visit: Number, number: Number, review: Settlement
) -> None:
    recorded = drill.recorded(number) if drill and drill.visit_id == visit else None
    clinic_reports.settle(
        hub.database, code, visit, number, review.ruling, review.ticks, review.error, recorded
    )


@router.get("/visits/{visit}/trials/{number}/sound")
def answer(hub: TheHub, drill: TheDrill, code: Code, visit: Number, number: Number) -> Response:
    stored = clinic_reports.answer_recording(hub.database, code, visit, number)
    audio = stored or _in_memory(drill, visit).get(number)
    if audio is None:
        raise BaouloError("workbench.no_recording")
    return playable(from_flac(audio))


@router.get("/report.{kind}")
def report(
    hub: TheHub,
    code: Code,
    kind: Literal["pdf", "xlsx", "csv", "txt"],
    since: date | None = None,
    until: date | None = None,
) -> Response:
    warnings: list[str] = []
    data = clinic_reports.report(hub.database, code, f"report.{kind}", since, until, warnings.append)
    headers = {"Baoulo-Warning": quote(" ".join(warnings))}
    return Response(data, headers=headers, media_type=clinic_reports.REPORT_TYPES[f".{kind}"])
