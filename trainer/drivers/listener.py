"""Listening for one answer, on a worker. Decoding happens here, so no key waits for it."""

import threading
import time
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue

import numpy as np

from trainer.core.errors import MicrophoneError
from trainer.core.hearing import Answer
from trainer.core.ports import HEARING_RATE, Ear, Samples, Sound
from trainer.core.verdict import Outcome
from trainer.table.effects import Conclude, Listen
from trainer.table.inputs import Heard, Silence

POLL_S = 0.03
_STALLED_S = 4.0
_LEAD_IN_S = 1.0
_MAX_RECORDING_S = 600.0
# Talk that runs past a window's end may still turn out to be a call.
_WINDOW_GRACE_S = 2.5
_MUTED_AFTER_S = 2.0
# Thinking aloud starts the wait afresh, but table talk must not do so for ever.
_MOST_WAITS = 3

Read = Callable[[float], "Samples | None"]


class Take:
    """One answer being recorded and listened to."""

    def __init__(self, ear: Ear, task: Listen) -> None:
        self.listening = ear.listen(task.expectation)
        self.zeros_s = 0.0
        self.any_sound = False
        self._chunks: deque[Samples] = deque()
        self._kept = self._dropped = 0

    def feed(self, samples: Samples) -> Answer | None:
        sounding = bool(samples.any())
        self.any_sound |= sounding
        self.zeros_s = 0.0 if sounding else self.zeros_s + len(samples) / HEARING_RATE
        limit = (_MAX_RECORDING_S if self.listening.begun else _LEAD_IN_S) * HEARING_RATE
        while self._chunks and self._kept - len(self._chunks[0]) >= limit:
            dropped = len(self._chunks.popleft())
            self._kept, self._dropped = self._kept - dropped, self._dropped + dropped
        self._chunks.append(samples)
        self._kept += len(samples)
        return self.listening.feed(samples)

    def recording(self) -> Sound:
        return Sound(np.concatenate(self._chunks), HEARING_RATE, self._dropped / HEARING_RATE)


class Listener:
    def __init__(self) -> None:
        self._gated = False
        """Whether this microphone gives zeros in ordinary silence, as noise gates do."""

    def listen(
        self,
        task: Listen,
        take: Take,
        ear: Ear,
        read: Read,
        cancel: threading.Event,
        orders: SimpleQueue[Conclude],
    ) -> Heard | Silence | None:
        """None if it was cancelled. Raises MicrophoneError."""
        waited_s = open_s = 0.0
        last_sound_at = time.monotonic()
        while not cancel.is_set():
            if not orders.empty():
                if not take.listening.begun:
                    return Silence(task.serial)
                return Heard(
                    task.serial, take.listening.finish(partial=orders.get().partial), take.recording()
                )
            samples = read(POLL_S)
            if samples is None or not len(samples):
                if time.monotonic() - last_sound_at > _STALLED_S:
                    raise MicrophoneError("table.microphone_stalled")
                continue
            answer = take.feed(samples)
            last_sound_at = time.monotonic()
            waited_s += len(samples) / HEARING_RATE
            open_s += len(samples) / HEARING_RATE
            if task.window and answer is None and waited_s >= task.wait_s + _WINDOW_GRACE_S:
                answer = take.listening.finish()
            if answer is not None and (answer.phrase or not task.window):
                self._refuse_if_muted(take, answer)
                return Heard(task.serial, answer, take.recording())
            if answer is None and take.listening.begun:
                waited_s = waited_s if task.window else 0.0
                continue
            self._gated |= take.zeros_s > 0
            if waited_s >= task.wait_s or open_s >= _MOST_WAITS * task.wait_s:
                return Silence(task.serial, dead=not take.any_sound)
            if answer is not None:
                take = Take(ear, task)
        return None

    def _refuse_if_muted(self, take: Take, answer: Answer) -> None:
        """A recital that stops short because the microphone was muted midway is not scored."""
        failed = answer.verdict is not None and answer.verdict.outcome is not Outcome.CORRECT
        if failed and not self._gated and take.zeros_s >= _MUTED_AFTER_S:
            raise MicrophoneError("table.microphone_muted")
