"""The system's default microphone and speaker. Each survives being unplugged and plugged back."""

import contextlib
import json
import threading
import time
from collections import deque
from io import BufferedReader, BufferedWriter
from typing import Any, ClassVar, Self, cast

import numpy as np
import soxr

from trainer.core.errors import BaouloError, MicrophoneError, SpeakerError
from trainer.core.ports import HEARING_RATE, Samples, Sound
from trainer.speech.remedies import remedy
from trainer.speech.workers import start_worker

_OPENING_S = 10.0
_STALL_S = 3.0
_RETRY_S = 1.0
_CANCEL_CHECK_S = 0.02
_SAMPLE_BYTES = 4
# About two minutes. Nobody reads during a pause, and memory must stay flat.
_BACKLOG_BLOCKS = 6000


class _Stream:
    """Our end of `device_worker.py`."""

    def __init__(self, kind: str, unit_bytes: int) -> None:
        self.started_at = time.monotonic()
        self.header: dict[str, Any] = {}
        self.answered = threading.Event()
        self.ended = False
        self._inbox: deque[bytes] = deque(maxlen=_BACKLOG_BLOCKS)
        self._changed = threading.Condition()
        self._process = start_worker("devices/device_worker.py", kind)
        threading.Thread(target=self._receive, args=(unit_bytes,), daemon=True).start()

    def _receive(self, unit_bytes: int) -> None:
        with cast(BufferedReader, self._process.stdout) as pipe:
            with contextlib.suppress(ValueError):
                self.header = json.loads(pipe.readline())
            self.answered.set()
            while data := pipe.read1():
                # A pipe may split a sample.
                data += pipe.read(-len(data) % unit_bytes)
                with self._changed:
                    self._inbox.append(data[: len(data) - len(data) % unit_bytes])
                    self._changed.notify()
        with self._changed:
            self.ended = True
            self._changed.notify()

    def take(self, timeout_s: float) -> bytes:
        with self._changed:
            self._changed.wait_for(lambda: self._inbox or self.ended, timeout_s)
            data = b"".join(self._inbox)
            self._inbox.clear()
        return data

    def send(self, data: bytes) -> None:
        pipe = cast(BufferedWriter, self._process.stdin)
        # A broken pipe shows as `ended`.
        with contextlib.suppress(OSError, ValueError):
            pipe.write(len(data).to_bytes(4, "little") + data)
            pipe.flush()

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self.ended = True
        with contextlib.suppress(OSError):
            cast(BufferedWriter, self._process.stdin).close()


class _Device:
    _kind: ClassVar[str]
    _noun: ClassVar[str]
    _unit_bytes: ClassVar[int]
    _error_type: ClassVar[type[BaouloError]]

    _stream: _Stream

    def __enter__(self) -> Self:
        self._open()
        return self

    def __exit__(self, *_: object) -> None:
        self._stream.close()

    @property
    def name(self) -> str:
        return str(self._stream.header.get("name", ""))

    def _open(self) -> None:
        self._stream = _Stream(self._kind, self._unit_bytes)
        try:
            self._stream.answered.wait(_OPENING_S)
            if "rate" not in self._stream.header:
                raise self._error(self._stream.header.get("fault", "refused"))
        except BaseException:
            self._stream.close()
            raise

    def _error(self, fault: str) -> BaouloError:
        if fault == "no_portaudio":
            return self._error_type("audio.no_portaudio", remedy=remedy("portaudio"))
        return self._error_type(f"audio.{self._noun}_{fault}", remedy=remedy(self._noun))


class DeviceMicrophone(_Device):
    _kind, _noun, _unit_bytes, _error_type = "input", "microphone", _SAMPLE_BYTES, MicrophoneError

    def __init__(self) -> None:
        self._resampler: Any = None
        self._lost = False
        self._starved_s = 0.0

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        # soxr prints a page of warnings if one is still alive when Python exits.
        self._resampler = None

    def read(self, timeout_s: float) -> "Samples | None":
        if self._lost:
            self._seek_device(timeout_s)
        began = time.monotonic()
        if data := self._stream.take(timeout_s):
            self._lost, self._starved_s = False, 0.0
            return self._resampled(data)
        # Capped, so that the time a laptop spends asleep does not count.
        self._starved_s += min(time.monotonic() - began, timeout_s)
        if self._stream.ended or self._starved_s > _STALL_S:
            self._stream.close()
            self._lost = True
        if self._lost:
            raise self._error("lost")
        return None

    def discard(self) -> None:
        self._stream.take(0)
        self._resampler = None

    def _seek_device(self, timeout_s: float) -> None:
        """Waits no longer than asked: the caller has keys and a screen to attend to."""
        age_s = time.monotonic() - self._stream.started_at
        if self._stream.ended and age_s < _RETRY_S:
            time.sleep(timeout_s)
        elif self._stream.ended:
            self._stream.close()
            self._stream = _Stream(self._kind, self._unit_bytes)
            self._resampler, self._starved_s = None, 0.0

    def _resampled(self, data: bytes) -> "Samples | None":
        if self._resampler is None:
            self._resampler = soxr.ResampleStream(self._stream.header["rate"], HEARING_RATE, 1, quality="MQ")
        samples: Samples = self._resampler.resample_chunk(np.frombuffer(data, np.float32))
        return samples.clip(-1, 1) if len(samples) else None


class DeviceSpeaker(_Device):
    _kind, _noun, _unit_bytes, _error_type = "output", "speaker", 1, SpeakerError

    def play(self, sound: Sound, cancel: threading.Event) -> None:
        if cancel.is_set() or not len(sound.samples):
            return
        # A device that was swapped or slept has ended its stream, and a new one finds its successor.
        for _attempt in range(2):
            if self._stream.ended:
                self._stream.close()
                self._open()
            if self._played(sound, cancel):
                return
            self._stream.close()
        raise self._error("lost")

    def _played(self, sound: Sound, cancel: threading.Event) -> bool:
        stream = self._stream
        samples = soxr.resample(sound.samples, sound.rate, stream.header["rate"])
        # One more sample, so that the shortest sound is not taken for a cut.
        stream.send(np.append(samples, 0).clip(-1, 1).astype(np.float32).tobytes())
        deadline = time.monotonic() + len(sound.samples) / sound.rate + _STALL_S
        cut = False
        while not stream.take(_CANCEL_CHECK_S):
            if stream.ended or time.monotonic() > deadline:
                return False
            if cancel.is_set() and not cut:
                stream.send(b"")
                cut = True
        return True
