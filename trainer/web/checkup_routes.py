"""`doctor` on the page, and the log of failures. The page checks the microphone and speaker itself."""

from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from pydantic import Field

from trainer.app.faults import fault_log
from trainer.core.lexicon import message
from trainer.web.page_files import STATIC
from trainer.web.routing import Body

router = APIRouter(prefix="/api")


class PageFault(Body):
    file: str
    line: Annotated[int, Field(ge=0, le=10**6)]


@router.get("/checkup")
def checkup() -> list[dict[str, str]]:
    from trainer.app.doctor import examine_for_page

    return [
        {"title": message(f"doctor.title_{each.part}"), "status": each.status, "text": each.text}
        for each in examine_for_page()
    ]


@router.get("/faults")
def count_faults() -> int:
    return fault_log.count


@router.post("/faults")
def add_fault(fault: PageFault) -> int:
    """Only the name of one of the page's own scripts is entered."""
    scripts = {file.relative_to(STATIC).as_posix() for file in STATIC.rglob("*.js")}
    fault_log.add(f"page {fault.file}:{fault.line}" if fault.file in scripts else "page")
    return fault_log.count


@router.get("/faults/log")
def save_log() -> PlainTextResponse:
    attachment = {"Content-Disposition": 'attachment; filename="baoulo-log.txt"'}
    return PlainTextResponse(fault_log.report(), headers=attachment)
