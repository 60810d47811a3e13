"""Starting drills, and the therapist's keys. The drill itself is played on the socket."""

from typing import Any, Literal

from fastapi import APIRouter

from trainer.app.clinic import checked
from trainer.app.clinic_reports import drill_menu
from trainer.app.clinic_sittings import button_for, start_daily, start_drills
from trainer.app.drill_outlook import practice_outlook
from trainer.core.machine import THERAPIST
from trainer.core.plain import plain
from trainer.core.verdict import Decision
from trainer.drills.steps import Step
from trainer.drills.trial import NAMING_ERRORS
from trainer.reports.wording import words
from trainer.store.settings import get_setting
from trainer.table.inputs import Press
from trainer.web.messages import Count
from trainer.web.routing import Body, TheHub
from trainer.web.workbench import drill_choice_routes
from trainer.web.workbench.routing import Code, Steps, TheDrill

router = APIRouter()
router.include_router(drill_choice_routes.router)


class Appointment(Steps):
    manual: bool = False
    check_words: bool = True


class Key(Body):
    key: Literal["right", "wrong", "void", "cue", "scoring"]
    previous: bool = False
    serial: Count | None = None
    """Of the scene in which it was pressed."""


@router.get("/drills")
def menu() -> dict[str, Any]:
    """The drills, a step's defaults, and the words that reports use for a trial."""
    return {
        "drills": drill_menu(),
        "step": plain(Step("")),
        **{name: words(name) for name in ("results", "parts", "errors", "cues", "means")},
        "naming_errors": NAMING_ERRORS,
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


@router.get("/clients/{client}/practice")
def practice(hub: TheHub, code: Code) -> dict[str, Any]:
    return practice_outlook(hub.database, code)


@router.post("/clients/{client}/practice")
def start_practice(hub: TheHub, code: Code, afresh: bool = False) -> dict[str, int]:
    """With no microphone the client types, and the record says so."""
    typed = not get_setting(hub.database, "microphone", True)
    return {"id": start_daily(hub.database, code, afresh=afresh, typed=typed)}


@router.get("/drill")
def standing(hub: TheHub, drill: TheDrill) -> dict[str, Any] | None:
    """Nothing here gives an answer or a verdict away. `subject` is the trial that a ruling would mean."""
    play = hub.play
    if drill is None or play is None:
        return None
    panel = play.panel
    button = button_for(panel, Decision.RIGHT) if panel else None
    return {
        "client": drill.client.id,
        "visit": drill.visit_id,
        "attended": drill.brief.attended,
        "consent": drill.client.consent is not None,
        "recorded": list(drill.recordings),
        "subject": button.args.get("trial", panel.view.extra["subject"]) if panel and button else None,
    }


@router.post("/drill/keys")
def press(hub: TheHub, pressed: Key) -> bool:
    """Whether the key meant anything. This way a window can score without ever being sent an answer."""
    play = hub.play
    if play is None or (panel := play.panel) is None:
        return False
    for key in ("manual", "automatic") if pressed.key == "scoring" else (pressed.key,):
        if button := button_for(panel, key, previous=pressed.previous):
            play.inbox.put(
                Press(button.id, panel.serial if pressed.serial is None else pressed.serial, THERAPIST)
            )
            return True
    return False
