"""A drill in the terminal: short keys for the therapist, and time to read when it is typed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from trainer.app.clinic_sittings import key_press
from trainer.core.hearing import Expectation
from trainer.core.lexicon import message
from trainer.core.machine import THERAPIST
from trainer.core.ports import Speech
from trainer.drills.keys import AUTOMATIC, CUE, MANUAL, TICK
from trainer.table.inbox import Test
from trainer.table.place import Heard, Place, Silence, reading_time_s
from trainer.table.screen import Control, Input, Press, Scene, Status, Typed

_KEYS = {"+": "right", "-": "wrong", "0": "void", "?": CUE, ";": CUE, "!": MANUAL}


class WithKeys:
    """A `Place` that is otherwise the one it wraps."""

    def __init__(self, place: Place) -> None:
        self._place = place
        self._scene: Scene | None = None
        self._hinted = False
        self._remark = ""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._place, name)

    def show(self, scene: Scene) -> None:
        self._scene = scene
        shown = tuple(button for button in scene.buttons if button.seat != THERAPIST)
        self._place.show(replace(scene, buttons=shown, notice=scene.notice or self._notice(scene)))

    def speak(self, speech: Speech, urgent: Test) -> None:
        self._place.speak(speech, urgent)
        scene = self._scene
        if self._place.timed or not (scene and scene.event and scene.view.extra["fleeting"]):
            return
        # Otherwise an instruction would be wiped with the first word, and a sentence never.
        if "seconds" not in scene.event.facts and not speech.text.endswith(":"):
            self._place.hold(reading_time_s(speech.text), urgent)

    def listen(
        self,
        expectation: Expectation,
        wait_s: float,
        report: Callable[[Status], None],
        *,
        window: bool = False,
    ) -> Heard | Silence | Input:
        while True:
            given = self._place.listen(expectation, wait_s, report, window=window)
            if pressed := self._as_key(given):
                return pressed

    def take(self, urgent: Test) -> Input | None:
        given = self._place.take(urgent)
        pressed = given and self._as_key(given)
        assert not isinstance(pressed, Heard | Silence)
        return pressed

    def _as_key(self, given: Heard | Silence | Input) -> Heard | Silence | Input | None:
        """None for a key that does nothing now: it must never be judged as the client's answer."""
        scene = self._scene
        self._remark = ""
        if scene and scene.view.extra["resting_s"] is not None and given == Press(Control.DONE):
            return Press(Control.GO_ON)
        if not isinstance(given, Typed) or scene is None or scene.therapist_view is None:
            return given
        self._hinted = True
        extra, text = scene.therapist_view.extra, given.text
        if text in _KEYS:
            key = AUTOMATIC if _KEYS[text] == MANUAL and extra["manual"] else _KEYS[text]
            # A line typed during the next words is read only after them, so it cannot mean the open trial.
            pressed = key_press(scene, key, previous=not (extra["manual"] or extra["cue"]))
        elif extra["manual"] and text.isdecimal() and len(text) < 3:
            wanted = {"trial": extra["subject"], "position": int(text) - 1}
            ticks = (button for button in scene.buttons if button.action == TICK and button.args == wanted)
            pressed = next((Press(button.id, scene.revision) for button in ticks), None)
        else:
            return given
        if pressed is None:
            self._remark = message("clinic.key_unavailable", key=text)
        return pressed

    def _notice(self, scene: Scene) -> str:
        extra = scene.therapist_view.extra if scene.therapist_view else {}
        if self._remark:
            return self._remark
        if scene.asked_seat == THERAPIST and (trial := extra["open"]):
            items = (
                f"{place + 1} {text}{' ✓' * (place in trial['credited'])}"
                for place, text in enumerate(trial["target"])
            )
            return message("clinic.manual_keys", items=", ".join(items))
        if scene.view.extra["resting_s"] is not None and not scene.caption:
            return message("clinic.resting")
        attended = any(button.seat == THERAPIST for button in scene.buttons)
        return message("clinic.keys") if attended and not (self._hinted or extra["trials"]) else ""
