"""Keys and typed lines on their way from a front end's thread to the loop's."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from trainer.table.screen import Input

Test = Callable[[Input], bool]
MAX_WAITING = 64


class Inbox:
    def __init__(self) -> None:
        self._waiting: deque[Input] = deque(maxlen=MAX_WAITING)
        self._lock = threading.Lock()
        self._alarm: tuple[Test, threading.Event] | None = None

    def put(self, given: Input) -> None:
        with self._lock:
            self._waiting.append(given)
            self._ring()

    def take(self, wanted: Test = lambda _: True) -> Input | None:
        """The oldest input that is wanted. The others keep their places."""
        with self._lock:
            given = next(filter(wanted, self._waiting), None)
            if given is not None:
                self._waiting.remove(given)
            return given

    @contextmanager
    def alarm(self, wanted: Test) -> Iterator[threading.Event]:
        """An event that is set as soon as a wanted input is waiting."""
        rung = threading.Event()
        with self._lock:
            self._alarm = (wanted, rung)
            self._ring()
        try:
            yield rung
        finally:
            self._alarm = None

    def _ring(self) -> None:
        alarm = self._alarm
        if alarm and any(map(alarm[0], self._waiting)):
            alarm[1].set()
