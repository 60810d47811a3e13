"""Starting drills, and the therapist's keys. The drill itself is played on the socket."""

from typing import Any, Literal

from fastapi import APIRouter

from trainer.app.clinic import checked
from trainer.app.clinic_reports import drill_menu
from trainer.app.clinic_sittings import start_daily, start_drills
from trainer.core.plain import plain
from trainer.drills.steps import Step
from trainer.reports.wording import words
from trainer.store.settings import get_setting
from trainer.web.routing import Body, TheHub
from trainer.web.workbench.routing import Code, Steps, TheClinic

router = APIRouter()


class Appointment(Steps):
    manual: bool = False
    check_words: bool = True


class Key(Body):
    key: Literal["right", "wrong", "void", "cue", "scoring"]
    previous: bool = False


@router.get("/drills")
def menu() -> dict[str, Any]:
    """The drills, a step's defaults, and the words that reports use for a trial."""
    return {
        "drills": drill_menu(),
        "step": plain(Step("")),
        **{name: words(name) for name in ("results", "parts", "errors", "cues")},
    }


@router.post("/clients/{client}/drills")
def start(hub: TheHub, code: Code, wanted: Appointment) -> dict[str, int]:
    sitting_id = start_drills(
        hub.database,
        code,
        [checked(Step, step) for step in wanted.steps],
        minutes=wanted.minutes,
        manual=wanted.manual,
        check_words=wanted.check_words,
    )
    return {"id": sitting_id}


@router.post("/clients/{client}/practice")
def start_practice(hub: TheHub, code: Code) -> dict[str, int]:
    """With no microphone the client types, and the record says so."""
    return {"id": start_daily(hub.database, code, typed=not get_setting(hub.database, "microphone", True))}


@router.get("/drill")
def standing(clinic: TheClinic) -> dict[str, Any] | None:
    drill = clinic.drill
    return drill.standing() if drill else None


@router.post("/drill/keys")
def press(clinic: TheClinic, pressed: Key) -> bool:
    """Whether the key meant anything. `scoring` switches between manual and automatic."""
    drill = clinic.drill
    keys = ("manual", "automatic") if pressed.key == "scoring" else (pressed.key,)
    return drill is not None and any(drill.press(key, previous=pressed.previous) for key in keys)
