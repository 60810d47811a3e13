"""Word lists: reading, checking and saving them, and how each word sounds."""

import hashlib
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from trainer.app import clinic_lists
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.plain import plain
from trainer.core.ports import Speech
from trainer.decks.checks import review
from trainer.decks.reader import MAX_BYTES, read_list
from trainer.greek.letters import bare
from trainer.store import list_drafts
from trainer.store.clients import client_named, tidy_name
from trainer.store.codec import dumps
from trainer.web.guards import MEGABYTE, read_upload
from trainer.web.routing import Body, TheHub
from trainer.web.workbench.routing import Owner, playable
from trainer.web.workbench.sounds import take_word

router = APIRouter(prefix="/lists")
_MAX_RECORDING_BYTES = 20 * MEGABYTE


class EditedRow(Body):
    text: str = ""
    article: str = ""
    accusative: str = ""
    category: str = ""
    picture: str = ""
    cue: str = ""
    accepted: Annotated[tuple[str, ...], Field(max_length=100)] = ()


class Rows(Body):
    rows: list[EditedRow]

    def cards(self) -> list[Card]:
        return [Card(**dict(row)) for row in self.rows]


class SavedRows(Rows):
    name: str
    new: bool = False
    shared: bool | None = None
    """Said in a client's record. Left out, a list stays whose it is, and a new one is the client's."""
    revision: str | None = None
    """Of the saved list that was edited."""


class Draft(Rows):
    name: str
    shared: bool
    family: bool = False
    revision: str | None = None


class ListedWord(Body):
    """A word of a list. One not yet saved has no list, and so no recording."""

    name: str | None = None
    text: Annotated[str, Field(min_length=1)]


def _summary(found: clinic_lists.WordList) -> dict[str, Any]:
    saved = found.saved_id is not None
    return {"name": found.name, "title": found.title, "saved": saved, "private": found.private}


def _revision(found: clinic_lists.WordList) -> str:
    return hashlib.sha256(dumps(found.cards).encode()).hexdigest()[:16]


@router.get("")
def shelf(hub: TheHub, owner: Owner, client: int | None = None) -> list[dict[str, Any]]:
    drafted = list_drafts.drafted(hub.database, client) - {None}
    return [
        _summary(found)
        | {"count": len(found.cards), "sample": plain(found.cards[:4]), "drafted": found.saved_id in drafted}
        for found in clinic_lists.all_lists(hub.database, owner)
    ]


@router.get("/one")
def one(hub: TheHub, owner: Owner, name: str) -> dict[str, Any]:
    found = clinic_lists.word_list(hub.database, name, owner)
    recorded = list(clinic_lists.recordings_of(hub.database, found))
    return _summary(found) | {"cards": plain(found.cards), "recorded": recorded, "revision": _revision(found)}


@router.put("/one")
def save(hub: TheHub, owner: Owner, draft: SavedRows) -> dict[str, Any]:
    name, database = tidy_name(draft.name, "list_name"), hub.database
    with database.transaction():
        saved = (one for one in clinic_lists.all_lists(database, owner) if one.saved_id is not None)
        found = next((one for one in saved if bare(one.name) == bare(name)), None)
        if found and draft.new:
            raise BaouloError("workbench.list_exists", name=name)
        if found and draft.revision not in (None, _revision(found)):
            raise BaouloError("workbench.list_changed", name=name)
        private = (found is None or found.private) if draft.shared is None else not draft.shared
        if found and owner:
            clinic_lists.set_private(database, name, owner, private)
        clinic_lists.save_list(database, name, draft.cards(), owner if private else None)
        found = clinic_lists.word_list(database, name, owner)
    return {"name": found.name, "count": len(found.cards), "revision": _revision(found)}


def _drafted_list(hub: TheHub, owner: Owner, name: str | None = None) -> int | None:
    """None for a new list."""
    if name is None:
        return None
    found = clinic_lists.word_list(hub.database, name, owner)
    if found.saved_id is None:
        raise BaouloError("clinic.list_is_ours", name=found.title)
    return found.saved_id


DraftedList = Annotated[int | None, Depends(_drafted_list)]


@router.get("/draft")
def kept_draft(hub: TheHub, list_id: DraftedList, client: int | None = None) -> Response:
    return Response(list_drafts.load(hub.database, client, list_id) or "null", media_type="application/json")


@router.put("/draft")
def keep_draft(hub: TheHub, list_id: DraftedList, draft: Draft, client: int | None = None) -> None:
    list_drafts.keep(hub.database, client, list_id, draft.model_dump_json(exclude_unset=True))


@router.delete("/draft")
def discard_draft(hub: TheHub, list_id: DraftedList, client: int | None = None) -> None:
    list_drafts.discard(hub.database, client, list_id)


@router.delete("/one")
def delete(hub: TheHub, owner: Owner, name: str) -> None:
    clinic_lists.delete_list(hub.database, name, owner)


@router.post("/read")
async def read(request: Request, filename: str = "") -> Any:
    """A file, or pasted text. Nothing is saved."""
    data = await read_upload(request, MAX_BYTES)
    return plain(await run_in_threadpool(read_list, data, filename))


@router.post("/check")
def check(draft: Rows) -> Any:
    return plain(review(enumerate(draft.cards(), 1)).problems)


@router.post("/sound")
def sound(hub: TheHub, owner: Owner, entry: ListedWord) -> Response:
    """As a drill would say it."""
    from trainer.app.clinic_audio import RecordedVoice

    settings = client_named(hub.database, owner).settings if owner else None
    voice = hub.narrator.voice(settings.voice if settings else None)
    if entry.name is not None:
        found = clinic_lists.word_list(hub.database, entry.name, owner)
        voice = RecordedVoice(voice, clinic_lists.recordings_of(hub.database, found))
    return playable(voice.render(Speech(entry.text, pace=settings.pace if settings else hub.narrator.pace)))


@router.post("/recording")
def record(hub: TheHub, owner: Owner, entry: ListedWord) -> None:
    """Listens to the window that holds the microphone, and keeps the word that it hears."""
    from trainer.app.clinic_audio import as_flac

    window = hub.holder
    if window is None or hub.play:
        raise BaouloError("page.microphone_busy")
    audio = as_flac(take_word(window.microphone))
    clinic_lists.record_word(hub.database, entry.name or "", entry.text, audio, owner)


@router.put("/recording")
async def upload_recording(hub: TheHub, owner: Owner, request: Request, name: str, text: str) -> None:
    audio = await read_upload(request, _MAX_RECORDING_BYTES)
    await run_in_threadpool(clinic_lists.record_word, hub.database, name, text, audio, owner)


@router.delete("/recording")
def forget_recording(hub: TheHub, owner: Owner, entry: ListedWord) -> None:
    clinic_lists.record_word(hub.database, entry.name or "", entry.text, None, owner)
