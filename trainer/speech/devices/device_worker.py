"""One `sounddevice` stream in a process of its own: `device_worker.py input|output`.

PortAudio lists devices once, reports no lost device, and blocks when a frozen one is closed.
A process can be killed and started again. It ends when its stream stalls or its input closes.

It first writes a JSON line, with `name` and `rate` or with `fault`. Audio is mono float32.
Input then writes samples. Output reads sounds, each after its length in 4 bytes, and writes one
byte when a sound has been heard; an empty sound cuts short the one before.
"""

import json
import os
import queue
import signal
import sys
import threading
import time
from typing import Any, NoReturn

_STALL_S = 1.5
_BLOCK_S = 0.02
_BUFFER_S = 0.08

_outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()


class _Player:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._rest = memoryview(b"")

    def replace(self, sound: bytes) -> None:
        with self._lock:
            # A cut leaves one silent sample, so each sound is answered exactly once.
            if sound or self._rest:
                self._rest = memoryview(sound or bytes(4))

    def fill(self, buffer: Any, *_: object) -> None:
        """Silence between sounds keeps the stream open, so no sound loses its end."""
        size = len(buffer)
        with self._lock:
            block, self._rest = self._rest[:size], self._rest[size:]
            ended = bool(block) and not self._rest
        buffer[:] = bytes(block).ljust(size, b"\0")
        _outbox.put(b"." if ended else b"")


def _capture(buffer: Any, *_: object) -> None:
    _outbox.put(bytes(buffer))


def _send(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def _announce(**facts: object) -> None:
    _send(json.dumps(facts).encode() + b"\n")


def _fail(fault: str) -> NoReturn:
    _announce(fault=fault)
    os._exit(1)


def _obey(player: _Player) -> NoReturn:
    while length := sys.stdin.buffer.read(4):
        player.replace(sys.stdin.buffer.read(int.from_bytes(length, "little")))
    os._exit(0)


def _open(kind: str, player: _Player) -> Any:
    try:
        import sounddevice
    except OSError:
        _fail("no_portaudio")
    try:
        device = sounddevice.query_devices(kind=kind)
    except (sounddevice.PortAudioError, ValueError):
        _fail("missing")
    # Some drivers refuse any rate but the device's own.
    rate = int(device["default_samplerate"])
    try:
        stream = (sounddevice.RawInputStream if kind == "input" else sounddevice.RawOutputStream)(
            samplerate=rate,
            blocksize=round(rate * _BLOCK_S),
            channels=1,
            dtype="float32",
            latency=_BUFFER_S,
            callback=_capture if kind == "input" else player.fill,
        )
        stream.start()
    except sounddevice.PortAudioError:
        _fail("refused")
    _announce(name=device["name"], rate=rate)
    return stream


def main(kind: str) -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    player = _Player()
    stream = _open(kind, player)
    # Only now: on Windows, a thread waiting on standard input can block the loading of a DLL.
    threading.Thread(target=_obey, args=(player,), daemon=True).start()
    try:
        while True:
            if data := _outbox.get(timeout=_STALL_S):
                if kind == "output":
                    time.sleep(stream.latency)
                _send(data)
    finally:
        os._exit(1)


if __name__ == "__main__":
    main(sys.argv[1])
