"""A drill in the terminal: short keys for the therapist, and time to read when it is typed."""

import re
from collections.abc import Callable
from dataclasses import replace

from trainer.app.clinic_sittings import button_for
from trainer.core.lexicon import message
from trainer.core.machine import THERAPIST
from trainer.core.ports import Speech
from trainer.dialogue.narration import reading_time_s
from trainer.drills.keys import AUTOMATIC, CUE, MANUAL, TICK
from trainer.drivers.runner import Driver
from trainer.table.effects import DriverEffect, Say, Show
from trainer.table.inputs import Input, Press, Typed
from trainer.table.scene import Control, Scene, Status

_KEYS = {"+": "right", "-": "wrong", "0": "void", "?": CUE, ";": CUE, "!": MANUAL}
_NUMBERS = re.compile(r"[0-9][0-9 ,]*")


class DrillKeys:
    """A `Driver` that is otherwise the one it wraps. Client and therapist share its one screen."""

    _panel: Scene

    def __init__(self, driver: Driver, look: Callable[[float], None]) -> None:
        self._driver = driver
        self._look = look
        self._hinted = False
        self._remark = ""

    def carry_out(self, effect: DriverEffect) -> None:
        match effect:
            case Show(audience, scene) if audience == THERAPIST:
                self._panel = scene
                return
            case Show(audience, scene):
                effect = Show(audience, replace(scene, notice=scene.notice or self._notice(self._panel)))
            case Say(_, Speech(text)) if (event := self._panel.event) and self._panel.view.extra["fleeting"]:
                # Otherwise an instruction would be wiped with the first word, and a sentence never.
                if not event.seconds and not text.endswith(":"):
                    self._look(reading_time_s(text))
        self._driver.carry_out(effect)

    def next_input(self) -> Input:
        given, panel = self._driver.next_input(), self._panel
        if isinstance(given, Press | Typed):
            self._remark = ""
        match given:
            case Press(Control.DONE) if panel.view.extra["resting"]:
                return replace(given, id=Control.GO_ON)
            case Typed(text):
                self._hinted = True
                if "board" in panel.view.extra and _NUMBERS.fullmatch(text) and text != "0":
                    return self._as_touches(given, panel)
                return self._as_key(text, panel) or given
        return given

    def _as_touches(self, given: Typed, panel: Scene) -> Input:
        board, picks = panel.view.extra["board"], [int(number) for number in re.findall(r"\d", given.text)]
        if all(1 <= pick <= len(board) for pick in picks):
            return replace(given, text=", ".join(board[pick - 1]["text"] for pick in picks))
        self._remark = message("drills.bad_pick", most=len(board))
        return Press("", panel.serial, THERAPIST)

    def _as_key(self, text: str, panel: Scene) -> Press | None:
        extra = panel.view.extra
        if text in _KEYS:
            key = AUTOMATIC if _KEYS[text] == MANUAL and extra["manual"] else _KEYS[text]
            # A typed line may be read only after the next words, so it cannot mean the open trial.
            button = button_for(panel, key, previous=not (extra["manual"] or extra["cue"]))
        elif extra["manual"] and text.isdecimal() and len(text) < 3:
            wanted = {"trial": extra["subject"], "position": int(text) - 1}
            button = next(
                (each for each in panel.buttons if each.action == TICK and each.args == wanted), None
            )
        else:
            return None
        if button is None:  # It must never be judged as the client's answer.
            self._remark = message("clinic.key_unavailable", key=text)
        return Press(button.id if button else "", panel.serial, THERAPIST)

    def _notice(self, panel: Scene) -> str:
        shown = _pictures(panel)
        return "\n".join(filter(None, (shown, self._remark or self._advice(panel))))

    def _advice(self, panel: Scene) -> str:
        extra = panel.view.extra
        if panel.asked_seat == THERAPIST and (trial := extra["open"]):
            items = (
                f"{place + 1} {text}{' ✓' * (place in trial['credited'])}"
                for place, text in enumerate(trial["target"])
            )
            return message("clinic.manual_keys", items=", ".join(items))
        if extra["resting"] and not panel.caption:
            return message("clinic.resting")
        return message("clinic.keys") if panel.buttons and not (self._hinted or extra["trials"]) else ""


def _pictures(panel: Scene) -> str:
    """As emoji, and only once the question is open."""
    extra = panel.view.extra
    if panel.asking is None or panel.status is Status.SPEAKING:
        return ""
    if "board" in extra:
        pictures = "   ".join(f"{number} {card['picture']}" for number, card in enumerate(extra["board"], 1))
        return message("drills.board", pictures=pictures)
    return message("drills.picture", picture=extra["picture"]) if "picture" in extra else ""
