"""Clients: their page, settings, words, plans, notes and consent; moving them and erasing them."""

from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from trainer.app import clinic, clinic_reports
from trainer.core.errors import BaouloError
from trainer.store import clients, transfer
from trainer.web.guards import MAX_JSON_BYTES, read_upload
from trainer.web.routing import Body, TheHub
from trainer.web.workbench.routing import Code, Number, Steps, TheDrill, Value

router = APIRouter(prefix="/clients")


class Coded(Body):
    code: str


class Changes(Body):
    changes: dict[str, Value | dict[str, int]]


class FreeText(Body):
    # The clinic has its own limits, and messages that name them.
    text: Annotated[str, Field(max_length=MAX_JSON_BYTES)]


class WordChange(Body):
    """What is left out stays as it is."""

    text: str
    usable: bool | None = None
    forms: Annotated[list[str], Field(max_length=100)] | None = None


class NamedSteps(Steps):
    name: str


@router.get("")
def client_list(hub: TheHub) -> list[dict[str, Any]]:
    return clinic_reports.client_list(hub.database)


@router.post("")
def create(hub: TheHub, wanted: Coded) -> dict[str, int]:
    return {"id": clients.create_client(hub.database, wanted.code).id}


@router.post("/search")
def search(hub: TheHub, wanted: Coded) -> dict[str, int | None]:
    found = clients.find_client(hub.database, wanted.code)
    return {"id": found.id if found else None}


@router.post("/import")
async def import_client(hub: TheHub, request: Request, code: str | None = None) -> dict[str, int]:
    data = await read_upload(request, transfer.MAX_BYTES)
    client = await run_in_threadpool(transfer.import_client, hub.database, data, code or None)
    return {"id": client.id}


@router.get("/{client}")
def page(hub: TheHub, code: Code, client: int, part: str | None = None) -> dict[str, Any]:
    parts = clinic_reports.PAGE_PARTS if part is None else (part,)
    return {"id": client, **clinic_reports.client_page(hub.database, code, parts)}


@router.patch("/{client}")
def change_settings(hub: TheHub, code: Code, wanted: Changes) -> None:
    clinic.change_settings(hub.database, code, wanted.changes)


@router.delete("/{client}")
def erase(hub: TheHub, drill: TheDrill, code: Code, confirmation: Coded) -> dict[str, list[str]]:
    if not confirmation.code.strip() or clients.folded_code(confirmation.code) != clients.folded_code(code):
        raise BaouloError("clinic.not_confirmed")
    if hub.play is None or (drill and drill.client.code == code):
        hub.stop()  # A table kept for a window's return may hold their answers too.
    return {"warnings": clinic.delete_client(hub.database, code)}


@router.get("/{client}/export")
def export(hub: TheHub, code: Code, audio: bool = True) -> Response:
    return Response(clinic.export_client(hub.database, code, audio=audio), media_type="application/json")


@router.put("/{client}/words")
def set_word(hub: TheHub, code: Code, word: WordChange) -> None:
    clinic.set_word(hub.database, code, word.text, usable=word.usable, forms=word.forms)


@router.put("/{client}/plans")
def save_plan(hub: TheHub, code: Code, plan: NamedSteps) -> None:
    clinic.save_plan(hub.database, code, plan.name, plan.steps, plan.minutes)


@router.delete("/{client}/plans")
def delete_plan(hub: TheHub, code: Code, name: str) -> None:
    clinic.delete_plan(hub.database, code, name)


@router.post("/{client}/notes")
def add_note(hub: TheHub, code: Code, note: FreeText) -> None:
    clinic.add_note(hub.database, code, note.text)


@router.delete("/{client}/notes/{note}")
def delete_note(hub: TheHub, code: Code, note: Number) -> None:
    clinic.delete_note(hub.database, code, note)


@router.put("/{client}/consent")
def give_consent(hub: TheHub, code: Code, given_by: FreeText) -> None:
    clinic.give_consent(hub.database, code, given_by.text)


@router.delete("/{client}/consent")
def withdraw_consent(hub: TheHub, code: Code) -> dict[str, list[str]]:
    return {"warnings": clinic.withdraw_consent(hub.database, code)}
