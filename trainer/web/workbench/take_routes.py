"""A client's own takes: hearing, retaking, dropping and erasing them."""

from typing import Any

from fastapi import APIRouter, Response

from trainer.app import clinic_takes
from trainer.core.errors import BaouloError
from trainer.web.routing import TheHub
from trainer.web.workbench.routing import Code, Number, playable
from trainer.web.workbench.sounds import from_flac, take_word

router = APIRouter(prefix="/clients/{client}/takes")


@router.get("")
def voice(hub: TheHub, code: Code) -> dict[str, Any]:
    return clinic_takes.voice_page(hub.database, code)


@router.delete("")
def erase(hub: TheHub, code: Code) -> dict[str, list[str]]:
    return {"warnings": clinic_takes.erase_takes(hub.database, code)}


@router.get("/{take}")
def sound(hub: TheHub, code: Code, take: Number) -> Response:
    return playable(from_flac(clinic_takes.take_numbered(hub.database, code, take).audio))


@router.post("/{take}")
def retake(hub: TheHub, code: Code, take: Number) -> None:
    """Listens to the window that holds the microphone."""
    clinic_takes.take_numbered(hub.database, code, take)
    window = hub.holder
    if window is None or hub.play:
        raise BaouloError("page.microphone_busy")
    clinic_takes.retake(hub.database, code, take, take_word(window.microphone).samples, hub.hearing.ear)


@router.delete("/{take}")
def drop(hub: TheHub, code: Code, take: Number) -> None:
    clinic_takes.drop_take(hub.database, code, take)
