"""Game after game in one process: the real loop, ear and voice, with audio fed as fast as it is taken."""

import random
import threading
from collections import deque
from pathlib import Path

import numpy as np
import soxr
from typed_player import next_line

from trainer.app.hearing import open_ear
from trainer.app.sittings import LiveSitting, history_of, new_game
from trainer.app.voices import open_voice
from trainer.core.ports import HEARING_RATE, Samples, Sound
from trainer.drivers.audio import AudioDriver, Connect, Inbox
from trainer.drivers.runner import run
from trainer.speech.voices.espeak import speak
from trainer.store.database import Database
from trainer.table.effects import Show
from trainer.table.inputs import Leave, Press, Typed
from trainer.table.scene import Control, Status

_BLOCK = HEARING_RATE // 10
_THINKING_S = (4.0, 7.0)
_SPOKEN_TRIES = 2
_VOICES = ("el", "el+m3", "el+f3")
_SAMPLE_EVERY_S = 600


def memory_mb(field: str = "VmRSS", pid: int | str = "self") -> float:
    """Linux only."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return int(next(line for line in lines if line.startswith(field)).split()[1]) / 1024


class Marathon:
    """Stands in for the screen, the speaker and the microphone."""

    def __init__(self, seconds: float) -> None:
        self.heard_s = 0.0
        self.narrated_s = 0.0
        self.moves = 0
        self.memory_mb: list[float] = []
        """After each ten minutes of listening."""
        self._seconds = seconds
        self._luck = random.Random(1)
        self._noise = np.random.default_rng(1)
        self._waiting: deque[Samples] = deque()
        self._sitting: LiveSitting | None = None
        self._revision, self._tries = -1, 0
        self._inbox = Inbox()
        self._driver = AudioDriver(self.show, self._inbox, open_voice(), self, 1.0, Connect(self, open_ear()))

    def run(self, database: Database) -> None:
        while self.heard_s < self._seconds:
            game = new_game(database, "trunk-kids", ["Μαρία", "Νίκος"], seed=self.moves, cards=12)
            self._sitting = LiveSitting(database, game)
            self.moves += run(self._sitting.table(timed=True), self._sitting, self._driver).history.revision
        self._driver.close(wait=True)

    def show(self, shown: Show) -> None:
        scene = shown.scene
        if scene.status is Status.PAUSED:
            self._inbox.put(Press(Control.GO_ON, scene.serial))
        if scene.status is not Status.LISTENING or self._sitting is None:
            return
        history = history_of(self._sitting.journal)
        self._tries = self._tries + 1 if history.revision == self._revision else 0
        self._revision = history.revision
        if self._tries >= _SPOKEN_TRIES:
            # As a player would, when not understood or asked to confirm an object.
            self._inbox.put(Typed(next_line(history) if self._tries % 2 else "ναι", scene.serial))
            return
        said = speak(next_line(history), self._luck.choice(_VOICES))
        thinking = np.zeros(int(self._luck.uniform(*_THINKING_S) * HEARING_RATE), np.float32)
        samples = np.concatenate([thinking, soxr.resample(said.samples, said.rate, HEARING_RATE)])
        self._waiting = deque(np.array_split(samples, len(samples) // _BLOCK))

    def play(self, sound: Sound, cancel: threading.Event) -> None:
        self.narrated_s += len(sound.samples) / sound.rate

    def discard(self) -> None:
        return None

    def read(self, timeout_s: float) -> "Samples | None":
        if not timeout_s:
            return None
        block = self._waiting.popleft() if self._waiting else np.zeros(_BLOCK, np.float32)
        self.heard_s += len(block) / HEARING_RATE
        if self.heard_s >= (len(self.memory_mb) + 1) * _SAMPLE_EVERY_S:
            self.memory_mb.append(memory_mb())
        if self.heard_s >= self._seconds:
            self._inbox.put(Leave())
        return block + self._noise.normal(0, 3e-4, len(block)).astype(np.float32)
