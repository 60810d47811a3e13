"""The voice and pace chosen on the page."""

import threading
from collections.abc import Callable

from trainer.core.ports import Voice
from trainer.store.database import Database
from trainer.store.settings import get_setting


class VoiceShelf:
    def __init__(self, database: Database, open_voice: Callable[[str | None], Voice]) -> None:
        self._database = database
        self._open_voice = open_voice
        self._opened: dict[str | None, Voice] = {}
        self._opening = threading.Lock()

    def voice(self, name: str | None = None) -> Voice:
        """The named voice, or else the chosen one. Each is opened once, and keeps what it has rendered."""
        name = name or get_setting(self._database, "voice")
        with self._opening:
            if name not in self._opened:
                self._opened[name] = self._open_voice(name)
            return self._opened[name]

    def forget_voices(self) -> None:
        """After a better one has been installed."""
        with self._opening:
            self._opened.clear()

    @property
    def pace(self) -> float:
        return float(get_setting(self._database, "pace", 1.0))
