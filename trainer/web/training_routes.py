"""A person's daily training and their record. The sitting itself is played on the socket."""

import threading
import time
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from trainer.app import trainees
from trainer.app.training import checked_name, todays_training
from trainer.coach import TRAINING
from trainer.coach.things import things_from
from trainer.core.errors import BaouloError
from trainer.core.hearing import Expectation
from trainer.core.lexicon import load
from trainer.core.machine import Player
from trainer.core.plain import plain
from trainer.decks.limits import MAX_BYTES
from trainer.dialogue.blanks import fill
from trainer.games.registry import MAX_NAME_LETTERS
from trainer.greek.letters import bare
from trainer.store.journal import Journal
from trainer.store.trainees import known_names
from trainer.web.guards import read_upload
from trainer.web.hub import Hub
from trainer.web.routing import Body, TheHub

router = APIRouter(prefix="/api/training")

Name = Annotated[str, Query(max_length=500)]
_LISTEN_S = 20.0
_MOST_NAMES_HEARD = 8
_listening = threading.Lock()


class Named(Body):
    name: str


class Renaming(Named):
    new_name: str


class NewThing(Named):
    question: str
    answer: Annotated[str, Field(max_length=5000)]


class Walk(Named):
    places: str


@router.get("")
def people(hub: TheHub) -> dict[str, Any]:
    return {
        "names": known_names(hub.database),
        "name_letters": MAX_NAME_LETTERS,
        "usual_places": load("training")["places"],
    }


@router.post("")
def start(hub: TheHub, who: Named) -> dict[str, int]:
    return {"id": todays_training(hub.database, who.name)}


@router.get("/sittings/{sitting_id}")
def box(hub: TheHub, sitting_id: Annotated[int, Path(ge=0, lt=2**31)]) -> dict[str, Any]:
    """The day's cards, in alphabetical order."""
    setup = Journal(hub.database, sitting_id).setup
    if setup.game != TRAINING:
        raise BaouloError("store.no_sitting")
    return {"deck": plain(sorted(setup.deck, key=lambda card: bare(card.text)))}


@router.get("/record")
def record(hub: TheHub, name: Name) -> dict[str, Any]:
    return trainees.overview(hub.database, name)


@router.patch("/record")
def rename(hub: TheHub, wanted: Renaming) -> dict[str, str]:
    return {"name": trainees.rename(hub.database, wanted.name, wanted.new_name)}


@router.delete("/record")
def delete(hub: TheHub, name: Name) -> dict[str, list[str]]:
    return {"traces": [str(path) for path in trainees.delete(hub.database, name)]}


@router.get("/export")
def export(hub: TheHub, name: Name) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="baoulo-training.json"'}
    return Response(trainees.exported(hub.database, name), media_type="application/json", headers=headers)


@router.post("/things")
def add_thing(hub: TheHub, wanted: NewThing) -> dict[str, int]:
    things = things_from(wanted.question, wanted.answer)
    trainees.add_things(hub.database, wanted.name, things)
    return {"added": len(things)}


@router.post("/things/file")
async def import_things(hub: TheHub, request: Request, name: Name, filename: Name = "") -> dict[str, int]:
    things = await run_in_threadpool(trainees.things_in_file, await read_upload(request, MAX_BYTES), filename)
    await run_in_threadpool(trainees.add_things, hub.database, name, things)
    return {"added": len(things)}


@router.delete("/things/{thing_id}")
def remove_thing(hub: TheHub, name: Name, thing_id: int) -> None:
    trainees.remove_thing(hub.database, name, thing_id)


@router.put("/places")
def set_places(hub: TheHub, wanted: Walk) -> list[str]:
    return trainees.set_places(hub.database, wanted.name, wanted.places)


@router.post("/listen")
def listen(hub: TheHub) -> dict[str, Any]:
    """Waits a while for the sentence that begins. `name` is empty for one that names nobody."""
    words, names = load("training"), known_names(hub.database)[:_MOST_NAMES_HEARD]
    phrases = {"as:": tuple(words["starting"])} | {
        f"as:{name}": tuple(
            fill(form, {"seat": 0}, [Player(checked_name(name))]) for form in words["starting_as"]
        )
        for name in names
    }
    if not _listening.acquire(timeout=1.0):
        raise BaouloError("page.microphone_busy")
    try:
        phrase = _heard(hub, Expectation(phrases, patience_s=1.0))
    finally:
        _listening.release()
    return {"start": phrase is not None, "name": (phrase or "").removeprefix("as:")}


def _heard(hub: Hub, expectation: Expectation) -> str | None:
    """It gives the microphone up as soon as a table, or another window, wants it."""
    ear, window = hub.hearing.ear, hub.holder
    if ear is None or window is None or hub.play:
        raise BaouloError("page.hearing_not_ready" if ear is None else "page.microphone_busy")
    listening, deadline = ear.listen(expectation), time.monotonic() + _LISTEN_S
    window.microphone.discard()
    while hub.holder is window and window.wants_microphone and not hub.play:
        if time.monotonic() > deadline + _LISTEN_S * listening.begun:
            break
        samples = window.microphone.read(0.1)
        if samples is not None and (answer := listening.feed(samples)):
            return None if answer.unconfirmed else answer.phrase
    return None
