"""The voice and pace chosen on the page, and the fetching of a natural voice."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from trainer.app import voices
from trainer.core.lexicon import message
from trainer.core.ports import Voice
from trainer.speech.models import is_present
from trainer.store.database import Database
from trainer.store.settings import get_setting
from trainer.web.guards import MEGABYTE


@dataclass(frozen=True, slots=True)
class VoiceDownload:
    stage: Literal["absent", "downloading", "failed", "present"]
    done_mb: int = 0
    total_mb: int = 0
    error: str = ""


class VoiceShelf:
    def __init__(self, database: Database, open_voice: Callable[[str | None], Voice]) -> None:
        self._database = database
        self._open_voice = open_voice
        self._opened: dict[str | None, Voice] = {}
        self._opening = threading.Lock()
        self._fetching = threading.Lock()
        self._download = VoiceDownload("absent")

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
    def download(self) -> VoiceDownload:
        if not self._fetching.locked() and is_present(voices.PIPER):
            return VoiceDownload("present")
        return self._download

    def fetch_if_needed(self) -> None:
        """Waits for it, so that it comes before any larger download."""
        if voices.wants_piper() and (fetching := self.fetch()):
            fetching.join()

    def fetch(self) -> threading.Thread | None:
        """Starts to fetch the natural voice, unless that is under way."""
        if not self._fetching.acquire(blocking=False):
            return None
        self._download = VoiceDownload("downloading")
        thread = threading.Thread(target=self._fetch, name="voice", daemon=True)
        thread.start()
        return thread

    def _fetch(self) -> None:
        error: str | None = message("faults.on_page")
        try:
            error = voices.fetch_piper(self._progress)
            self.forget_voices()
        finally:
            self._download = VoiceDownload("failed", error=error) if error else VoiceDownload("absent")
            self._fetching.release()

    def _progress(self, _label: str, done: int, total: int) -> None:
        self._download = VoiceDownload("downloading", done // MEGABYTE, total // MEGABYTE)

    @property
    def pace(self) -> float:
        return float(get_setting(self._database, "pace", 1.0))
