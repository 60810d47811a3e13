"""The first run's choices and checks: the model, the microphone and the voice."""

import threading
import time
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from trainer.app.voices import available_voices
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.hearing import Answer, Expectation
from trainer.core.lexicon import load
from trainer.core.ports import Listening, Microphone, Speech
from trainer.core.verdict import AnswerKey, Outcome
from trainer.store.settings import get_setting, set_setting
from trainer.web.audio import encode_sound
from trainer.web.guards import UPLOAD_TYPE
from trainer.web.narrator import VoiceDownload
from trainer.web.routing import Body, TheHub

CHECK_S = 10.0
"""How long the test phrase is waited for."""

router = APIRouter(prefix="/api")
_checking = threading.Lock()

Pace = Annotated[float, Field(ge=0.5, le=2)]


class PageSettings(Body):
    welcomed: bool = False
    microphone: bool = True
    voice: str | None = None
    pace: Pace = 1.0


class Saying(Body):
    text: Annotated[str, Field(min_length=1)]
    voice: str | None = None
    pace: Pace | None = None


@router.get("/settings")
def settings(hub: TheHub) -> dict[str, Any]:
    return {name: get_setting(hub.database, name, default) for name, default in PageSettings()}


@router.patch("/settings")
def change_settings(hub: TheHub, changes: PageSettings) -> dict[str, Any]:
    for name in changes.model_fields_set:
        set_setting(hub.database, name, getattr(changes, name))
    return settings(hub)


@router.get("/voices")
def voices() -> list[tuple[str, str]]:
    return [(choice.name, choice.label) for choice in available_voices()]


@router.get("/natural-voice")
def natural_voice(hub: TheHub) -> VoiceDownload:
    return hub.narrator.download


@router.post("/natural-voice")
def fetch_natural_voice(hub: TheHub) -> VoiceDownload:
    hub.narrator.fetch()
    return hub.narrator.download


@router.post("/speech")
def speech(hub: TheHub, saying: Saying) -> Response:
    sound = hub.narrator.voice(saying.voice).render(
        Speech(saying.text, pace=saying.pace or hub.narrator.pace)
    )
    return Response(encode_sound(sound), media_type=UPLOAD_TYPE)


@router.post("/hearing")
def retry_hearing(hub: TheHub) -> None:
    hub.hearing.load()


class Wish(Body):
    wanted: bool


@router.post("/hearing/better")
def choose_better_ear(hub: TheHub, wish: Wish) -> None:
    hub.hearing.want_better(wish.wanted)


@router.post("/microphone-check")
def check_microphone(hub: TheHub) -> dict[str, Any]:
    """Listens for the test phrase, with the judge that games use."""
    ear, window = hub.hearing.ear, hub.holder
    if ear is None:
        raise BaouloError("page.hearing_not_ready")
    if window is None or hub.play or not _checking.acquire(blocking=False):
        raise BaouloError("page.microphone_busy")
    try:
        key = AnswerKey((Card(load("page/welcome")["phrase"]),), lenient=True)
        answer = _hear(window.microphone, ear.listen(Expectation(key=key, patience_s=2.0)))
    finally:
        _checking.release()
    heard = answer.verdict.heard if answer.verdict else ()
    return {"understood": bool(answer.verdict and answer.verdict.outcome is Outcome.CORRECT), "heard": heard}


def _hear(microphone: Microphone, listening: Listening) -> Answer:
    microphone.discard()
    deadline = time.monotonic() + CHECK_S
    while time.monotonic() < deadline:
        samples = microphone.read(0.1)
        if samples is not None and (answer := listening.feed(samples)):
            return answer
    return listening.finish()
