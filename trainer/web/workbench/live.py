"""The drill being played, for the requests that steer it."""

from dataclasses import dataclass
from typing import Any

from trainer.app.clinic_sittings import key_press, narrator_for, open_drill
from trainer.drills.keys import AMEND, AUTOMATIC, CUE, MANUAL
from trainer.drills.trial import Ruling
from trainer.store.visits import visit_of
from trainer.table.room import Room
from trainer.table.screen import Button, Press, Scene, Status
from trainer.web.hub import Hub


@dataclass
class Clinic:
    drill: "Drill | None" = None

    def recordings(self, visit_id: int) -> dict[int, bytes]:
        """Those still in memory, by trial number."""
        drill = self.drill
        return drill.recordings if drill and drill.visit_id == visit_id else {}


class Drill:
    """Stands between the loop and the hub. The therapist's keys come by way of it, so that a window
    whose panel is hidden can score without ever being sent an answer.
    """

    def __init__(self, hub: Hub, clinic: Clinic, sitting_id: int, room: Room) -> None:
        self.visit_id, self.client = visit_of(hub.database, sitting_id)
        room.voice, room.pace = narrator_for(hub.database, sitting_id, hub.narrator.voice)
        live = open_drill(hub.database, sitting_id, room)
        self.setup = live.table.setup
        self.recordings = live.recordings
        self._table = live.table
        self._clinic = clinic
        self._room = room
        self._scene: Scene | None = None
        self._screen, room.screen = room.screen, self

    def run(self, *, linger: bool = False) -> bool:
        self._clinic.drill = self
        try:
            return self._table.run(linger=linger)
        finally:
            self._clinic.drill = None
            self.recordings.clear()

    def show(self, scene: Scene) -> None:
        self._scene = scene
        self._screen.show(scene)

    def press(self, key: str, *, previous: bool) -> bool:
        """False if the key means nothing now."""
        scene = self._scene
        button = scene and _button(scene, key, previous=previous)
        if not (scene and button):
            return False
        # Keys queue behind the narrator. One that means the same later must outlast those before it.
        lasting = button.action in (AMEND, MANUAL, AUTOMATIC) and scene.status is Status.SPEAKING
        self._room.send(Press(button.id, None if lasting else scene.revision))
        return True

    def standing(self) -> dict[str, Any]:
        """Nothing here gives an answer or a verdict away."""
        return {
            "client": self.client.id,
            "visit": self.visit_id,
            "attended": self.setup.options["attended"],
            "consent": self.client.consent is not None,
            "recorded": list(self.recordings),
            "subject": self._scene and _subject(self._scene),
        }


def _button(scene: Scene, key: str, *, previous: bool = False) -> Button | None:
    """A pause drops the open trial, so a ruling made during one is about the last answer."""
    paused = scene.status is Status.PAUSED
    meant = None if paused and key == CUE else key_press(scene, key, previous=previous or paused)
    return next((button for button in scene.buttons if meant and button.id == meant.id), None)


def _subject(scene: Scene) -> int | None:
    """The number of the trial that right, wrong and void would mean."""
    button = _button(scene, Ruling.RIGHT)
    if not (button and scene.therapist_view):
        return None
    number: int = button.args.get("trial", scene.therapist_view.extra["subject"])
    return number
