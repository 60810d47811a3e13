"""The one table that a server runs, and the windows that look at it.

One window holds the table: it alone gets the scenes and the audio, and it alone may play.
Any window may open the therapist's panel. When the holder goes, the sitting stops; all of it
is in the journal, so a reload, a woken laptop and a restarted server resume in the same way.
"""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from trainer.app.sittings import open_table
from trainer.core.errors import BaouloError
from trainer.core.lexicon import message as greek
from trainer.core.machine import Setup
from trainer.core.plain import plain
from trainer.core.ports import Voice
from trainer.store.database import Database
from trainer.table.loop import Table
from trainer.table.room import Room
from trainer.table.screen import Input, Leave, Overrule, Press, Scene, Typed
from trainer.web import messages
from trainer.web.hearing import Hearing, OpenEar, SetUpVoice
from trainer.web.narrator import Narrator
from trainer.web.scenes import panel_message, sitting_message, table_message
from trainer.web.stored_games import stored_setup
from trainer.web.window import Window


class Playable(Protocol):
    """A `Table`, or a wrapper round one."""

    @property
    def setup(self) -> Setup: ...

    def run(self, *, linger: bool) -> bool: ...


Opener = Callable[[int, Room], Playable]
"""Opens a stored sitting, on the table's thread. It may change the room's voice and pace."""

_LEAVING_S = 5.0


@dataclass(eq=False)
class _Run:
    """A sitting being played, as the loop's `Screen`."""

    window: Window
    on_scene: Callable[["_Run", Scene], None]
    scene: Scene | None = None

    def __post_init__(self) -> None:
        self.room = Room(self, speaker=self.window.speaker)

    def show(self, scene: Scene) -> None:
        self.on_scene(self, scene)


class Hub:
    def __init__(
        self,
        database: Database,
        open_ear: OpenEar,
        open_voice: Callable[[str | None], Voice],
        set_up_voice: SetUpVoice = lambda: None,
    ) -> None:
        self.database = database
        self.hearing = Hearing(open_ear, set_up_voice, self._hearing_changed)
        self.narrator = Narrator(database, open_voice)
        self.openers: dict[str, Opener] = {"game": self._open_game}
        """By the kind of sitting."""
        self.holder: Window | None = None
        self._windows: list[Window] = []
        self._run: _Run | None = None
        self._thread: threading.Thread | None = None
        self._lock = threading.RLock()

    @property
    def playing(self) -> bool:
        return self._run is not None

    def join(self, window: Window) -> None:
        with self._lock:
            self._windows.append(window)
            window.send(self._hearing_message())
        # Not sooner: loading would slow the serving of the page that shows its progress.
        if self.hearing.state.stage == "loading":
            self.hearing.load()

    def part(self, window: Window) -> None:
        with self._lock:
            self._windows.remove(window)
            self._release(window)
            window.close()

    def receive(self, window: Window, message: messages.Message) -> None:
        with self._lock:
            match message:
                case messages.Claim():
                    self._claim(window, take=message.take)
                case messages.Release():
                    self._release(window)
                case messages.Sit() if window is self.holder:
                    self._sit(window, message)
                case messages.Stand() if window is self.holder:
                    self._leave_table()
                case messages.Panel():
                    window.has_panel = message.open
                    window.send(panel_message(self._run.scene if self._run and message.open else None))
                case messages.MicrophoneState():
                    window.set_microphone(message)
                    self._connect_hearing()
                case messages.Played():
                    window.speaker.played(message.number)
                case messages.Pressed():
                    self._pass_on(window, Press(message.id, message.revision))
                case messages.Written():
                    self._pass_on(window, Typed(message.text, message.revision))
                case messages.Overruled():
                    self._pass_on(window, Overrule(message.revision, message.outcome))

    def stop(self) -> None:
        """Ends the sitting, if any, and waits for its thread."""
        with self._lock:
            if self._run:
                self._run.window.send({"type": "left", "error": ""})
            self._leave_table()
        if self._thread:
            self._thread.join(_LEAVING_S)

    def _claim(self, window: Window, *, take: bool) -> None:
        if take and self.holder not in (None, window):
            assert self.holder is not None
            self._leave_table()
            self.holder.send({"type": "holder", "holder": False})
            self.holder = None
        self.holder = self.holder or window
        window.send({"type": "holder", "holder": window is self.holder})

    def _release(self, window: Window) -> None:
        if window is self.holder:
            self._leave_table()
            self.holder = None
            self._tell_all({"type": "vacant"})

    def _pass_on(self, window: Window, given: Input) -> None:
        run = self._run
        if run and (window is run.window or (window.has_panel and run.scene and run.scene.therapist_view)):
            run.room.send(given)

    def _sit(self, window: Window, wanted: messages.Sit) -> None:
        self._leave_table()
        self._run = _Run(window, self._show)
        self._connect_hearing()
        play = partial(self._play, self._run, wanted, self._thread)
        self._thread = threading.Thread(target=play, name="table", daemon=True)
        self._thread.start()

    def _play(self, run: _Run, wanted: messages.Sit, before: threading.Thread | None) -> None:
        if before:
            before.join()
        error = ""
        try:
            if wanted.kind not in self.openers:
                raise BaouloError("store.no_sitting")
            run.room.voice, run.room.pace = self.narrator.voice(), self.narrator.pace
            table = self.openers[wanted.kind](wanted.sitting, run.room)
            if run is self._run:
                run.window.send(sitting_message(wanted.sitting, table.setup))
                table.run(linger=True)
        except BaouloError as fault:
            error = str(fault)
        except Exception:
            logging.getLogger(__name__).exception("The table stopped")
            error = greek("page.table_failed")
        with self._lock:
            if run is self._run:
                self._leave_table()
                run.window.send({"type": "left", "error": error})

    def _open_game(self, sitting_id: int, room: Room) -> Table:
        stored_setup(self.database, sitting_id)
        return open_table(self.database, sitting_id, room)

    def _leave_table(self) -> None:
        if self._run:
            self._run.room.send(Leave())
            self._run = None
            self._tell_panels(None)

    def _show(self, run: _Run, scene: Scene) -> None:
        with self._lock:
            if run is self._run:
                run.scene = scene
                run.window.send(table_message(scene))
                self._tell_panels(scene)

    def _connect_hearing(self) -> None:
        if run := self._run:
            run.room.ear = self.hearing.ear
            run.room.microphone = run.window.microphone if run.window.wants_microphone else None

    def _hearing_changed(self) -> None:
        if self.hearing.state.voice_notice is not None:
            self.narrator.forget_voices()
        with self._lock:
            self._connect_hearing()
            self._tell_all(self._hearing_message())

    def _hearing_message(self) -> dict[str, Any]:
        return {"type": "hearing", "hearing": plain(self.hearing.state)}

    def _tell_all(self, message: dict[str, Any]) -> None:
        for window in self._windows:
            window.send(message)

    def _tell_panels(self, scene: Scene | None) -> None:
        for window in self._windows:
            if window.has_panel:
                window.send(panel_message(scene))
