"""The browser's microphone and speaker, reached over the socket."""

import struct
import threading
import time
from collections import deque
from collections.abc import Callable

import numpy as np
import soxr

from trainer.core.errors import MicrophoneError
from trainer.core.ports import HEARING_RATE, Samples, Sound
from trainer.web.messages import Hush

STALL_S = 4.0
"""A microphone that sends nothing for this long is lost: a closed lid, a frozen tab."""
PLAYED_GRACE_S = 3.0
"""How long past a sound's end the browser's "played" is waited for."""
_MAX_UNREAD_SAMPLES = 120 * HEARING_RATE
_FULL_SCALE = 32768
_CANCEL_POLL_S = 0.02


def encode_sound(sound: Sound, number: int = 0) -> bytes:
    """Its number and rate as two 32-bit integers, then 16-bit samples; all little-endian."""
    samples = np.clip(sound.samples * _FULL_SCALE, -_FULL_SCALE, _FULL_SCALE - 1).astype("<i2")
    return struct.pack("<II", number, sound.rate) + samples.tobytes()


class SocketMicrophone:
    """Takes 16-bit frames at the browser's own rate, since not every browser will capture at ours."""

    def __init__(self, stall_s: float = STALL_S) -> None:
        self._stall_s = stall_s
        self._arrived = threading.Condition()
        self._unread: deque[Samples] = deque()
        self._unread_samples = 0
        self._resampler: soxr.ResampleStream | None = None
        self._last_frame_at = time.monotonic()
        self._fault = "page.microphone_lost"

    def open(self, rate: int) -> None:
        with self._arrived:
            self._resampler = soxr.ResampleStream(rate, HEARING_RATE, 1, dtype="float32")
            self._last_frame_at = time.monotonic()

    def close(self, fault: str = "page.microphone_lost") -> None:
        """Until it is opened again, reading raises the message named `fault`."""
        with self._arrived:
            self._resampler = None
            self._fault = fault
            self.discard()
            self._arrived.notify_all()

    def receive(self, frame: bytes) -> None:
        samples = np.frombuffer(frame, "<i2", len(frame) // 2).astype(np.float32) / _FULL_SCALE
        with self._arrived:
            if self._resampler is None:
                return
            self._last_frame_at = time.monotonic()
            resampled = self._resampler.resample_chunk(samples)
            if len(resampled) == 0:
                return
            self._unread.append(resampled)
            self._unread_samples += len(resampled)
            while self._unread_samples > _MAX_UNREAD_SAMPLES:
                self._unread_samples -= len(self._unread.popleft())
            self._arrived.notify_all()

    def read(self, timeout_s: float) -> "Samples | None":
        with self._arrived:
            self._arrived.wait_for(lambda: self._unread or self._resampler is None, timeout_s)
            if self._resampler is None:
                raise MicrophoneError(self._fault)
            if self._unread:
                samples = np.concatenate(self._unread)
                self.discard()
                return samples
            if time.monotonic() - self._last_frame_at > self._stall_s:
                raise MicrophoneError("page.microphone_lost")
            return None

    def discard(self) -> None:
        with self._arrived:
            self._unread.clear()
            self._unread_samples = 0


class SocketSpeaker:
    """Sends a sound, and waits until the browser says that it has been played."""

    def __init__(self, send: Callable[[bytes | Hush], None]) -> None:
        self._send = send
        self._number = 0
        self._played = threading.Event()
        self._closed = False

    def play(self, sound: Sound, cancel: threading.Event) -> None:
        self._number += 1
        self._played.clear()
        self._send(encode_sound(sound, self._number))
        deadline = time.monotonic() + len(sound.samples) / sound.rate + PLAYED_GRACE_S
        while not self._played.wait(_CANCEL_POLL_S):
            if cancel.is_set() or self._closed or time.monotonic() > deadline:
                self._send(Hush())
                return

    def played(self, number: int) -> None:
        if number == self._number:
            self._played.set()

    def close(self) -> None:
        self._closed = True
