"""Word lists: reading, checking and saving them, and how each word sounds."""

from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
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
from trainer.store.clients import client_named, tidy_name
from trainer.web.guards import read_upload
from trainer.web.routing import Body, TheHub
from trainer.web.workbench.routing import Owner, playable
from trainer.web.workbench.sounds import take_word

router = APIRouter(prefix="/lists")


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


class ListedWord(Body):
    """A word of a list. One not yet saved has no list, and so no recording."""

    name: str | None = None
    text: Annotated[str, Field(min_length=1)]


def _summary(found: clinic_lists.WordList) -> dict[str, Any]:
    saved = found.saved_id is not None
    return {"name": found.name, "title": found.title, "saved": saved, "private": found.private}


@router.get("")
def shelf(hub: TheHub, owner: Owner) -> list[dict[str, Any]]:
    return [
        _summary(found) | {"count": len(found.cards), "sample": plain(found.cards[:4])}
        for found in clinic_lists.all_lists(hub.database, owner)
    ]


@router.get("/one")
def one(hub: TheHub, owner: Owner, name: str) -> dict[str, Any]:
    found = clinic_lists.word_list(hub.database, name, owner)
    recorded = list(clinic_lists.recordings_of(hub.database, found))
    return _summary(found) | {"cards": plain(found.cards), "recorded": recorded}


@router.put("/one")
def save(hub: TheHub, owner: Owner, draft: SavedRows) -> dict[str, Any]:
    name = tidy_name(draft.name, "list_name")
    with hub.database.transaction():
        taken = (found for found in clinic_lists.all_lists(hub.database, owner) if found.saved_id is not None)
        if draft.new and bare(name) in (bare(found.name) for found in taken):
            raise BaouloError("workbench.list_exists", name=name)
        reading = clinic_lists.save_list(hub.database, name, draft.cards(), owner)
    return {"name": name, "count": len(reading.cards)}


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


@router.delete("/recording")
def forget_recording(hub: TheHub, owner: Owner, entry: ListedWord) -> None:
    clinic_lists.record_word(hub.database, entry.name or "", entry.text, None, owner)
