"""Play aloud. One worker speaks and one listens, never at once, and both answer through the one queue."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from queue import Empty, SimpleQueue

import numpy as np

from trainer.core.clock import uptime_s
from trainer.core.errors import BaouloError, MicrophoneError
from trainer.core.ports import Ear, Microphone, Samples, Sound, Speaker, Speech, Voice
from trainer.dialogue.narration import reading_time_s
from trainer.drivers.echo import Echo
from trainer.drivers.listener import Listener, Take
from trainer.drivers.runner import Screen
from trainer.table.effects import Cancel, Conclude, DriverEffect, Listen, Prepare, Say, Show, StartTimer
from trainer.table.inputs import Attending, Equipped, Input, MicrophoneFault, Silence, Spoken, TimerDone

# A wait with no timeout cannot be interrupted on Windows, and a long one would not count a sleep.
_LONGEST_WAIT_S = 0.5


@dataclass(frozen=True, slots=True)
class Connect:
    """From now on, listen with these. Without both, only keys answer."""

    microphone: Microphone | None = None
    ear: Ear | None = None

    @property
    def equipped(self) -> Equipped:
        return Equipped(microphone=bool(self.microphone and self.ear))


Inbox = SimpleQueue[Input | Connect | BaseException]
"""Any thread may put into it."""


def wait(seconds: float, cancel: threading.Event) -> None:
    ends_s = uptime_s() + seconds
    while (left_s := ends_s - uptime_s()) > 0 and not cancel.wait(min(left_s, _LONGEST_WAIT_S)):
        pass


class AudioDriver:
    def __init__(
        self, screen: Screen, inbox: Inbox, voice: Voice, speaker: Speaker, pace: float, connected: Connect
    ) -> None:
        self._screen = screen
        self._inbox = inbox
        self._voice = voice
        self._speaker = speaker
        self._pace = pace
        self._connected = connected
        self._announced: Equipped | None = None
        self._mouth = ThreadPoolExecutor(1, "speaking")
        self._ears = ThreadPoolExecutor(1, "listening")
        self._echo = Echo()
        self._listener = Listener()
        self._reading = threading.Lock()
        self._hush, self._stop_listening = threading.Event(), threading.Event()
        self._orders: SimpleQueue[Conclude] = SimpleQueue()
        self._listening: Listen | None = None
        self._deaf_until: Future[float] | None = None
        """Set while what the microphone has gathered must be dropped."""
        self._turn_deaf()

    def close(self, *, wait: bool) -> None:
        """With `wait`, the devices are no longer in use once it returns. A decode cannot be cut short."""
        self.carry_out(Cancel())
        for worker in (self._mouth, self._ears):
            worker.shutdown(wait, cancel_futures=True)

    def carry_out(self, effect: DriverEffect) -> None:
        microphone, hush = self._connected.microphone, self._hush
        match effect:
            case Show():
                self._screen(effect)
            case Prepare(speeches):
                self._voice.prepare([self._paced(speech) for speech in speeches])
            case Say():
                self._deaf_until = self._start(self._mouth, lambda: self._say(effect, microphone, hush))
            case StartTimer(serial, seconds):
                self._start(self._mouth, lambda: self._answer_after(seconds, TimerDone(serial), hush))
                if self._listening is None:
                    self._turn_deaf()
            case Listen():
                self._listen(effect)
            case Conclude():
                self._orders.put(effect)
            case Cancel():
                hush.set()
                self._stop_listening.set()
                self._hush, self._listening = threading.Event(), None

    def next_input(self) -> Input:
        while True:
            if self._announced != self._connected.equipped:
                self._announced = self._connected.equipped
                return self._announced
            with suppress(Empty):
                match given := self._inbox.get(timeout=_LONGEST_WAIT_S):
                    case BaseException():
                        raise given
                    case Connect():
                        self._connect(given)
                    case _:
                        if isinstance(given, MicrophoneFault):
                            self._turn_deaf()
                        return given

    def _connect(self, connected: Connect) -> None:
        if connected == self._connected:
            return
        self._connected = connected
        self._turn_deaf()
        if self._listening:
            self._stop_listening.set()
            self._listen(self._listening, self._orders)

    def _turn_deaf(self) -> None:
        if self._deaf_until is None:
            self._deaf_until = Future()
            self._deaf_until.set_result(0.0)

    def _start(self, worker: ThreadPoolExecutor, work: Callable[[], float | None]) -> Future[float]:
        def reporting() -> float:
            try:
                return work() or 0.0
            except BaseException as error:
                self._inbox.put(error)
                raise

        return worker.submit(reporting)

    def _paced(self, speech: Speech) -> Speech:
        return replace(speech, pace=speech.pace * self._pace)

    def _answer_after(self, seconds: float, answer: Input, cancel: threading.Event) -> None:
        wait(seconds, cancel)
        if not cancel.is_set():
            self._inbox.put(answer)

    def _say(self, say: Say, microphone: Microphone | None, cancel: threading.Event) -> float:
        """Returns the moment until which its echo may be heard."""
        fault = ""
        try:
            if not cancel.is_set():
                sound = say.what if isinstance(say.what, Sound) else self._voice.render(self._paced(say.what))
                self._play(sound, microphone, cancel)
        except BaouloError as error:
            # The caption stands in for the voice, so no card is lost.
            fault = str(error)
            wait(reading_time_s(say.what.text) if isinstance(say.what, Speech) else 0.0, cancel)
        self._inbox.put(Spoken(say.serial, fault))
        return time.monotonic() + self._echo.tail_s

    def _play(self, sound: Sound, microphone: Microphone | None, cancel: threading.Event) -> None:
        if cancel.is_set():
            return
        self._gathered(microphone)
        self._speaker.play(sound, cancel)
        if not cancel.is_set():
            self._echo.measure(sound, self._gathered(microphone))

    def _gathered(self, microphone: Microphone | None) -> Samples:
        samples = None
        with self._reading, suppress(MicrophoneError):  # The next listen reports it.
            samples = microphone.read(0.0) if microphone else None
        return np.zeros(0, np.float32) if samples is None else samples

    def _listen(self, task: Listen, orders: SimpleQueue[Conclude] | None = None) -> None:
        microphone, ear = self._connected.microphone, self._connected.ear
        cancel = self._stop_listening = threading.Event()
        self._listening, self._orders = task, orders or SimpleQueue()
        own_orders = self._orders
        if microphone and ear:
            deaf_until, self._deaf_until = self._deaf_until, None
            self._start(self._ears, lambda: self._hear(task, microphone, ear, deaf_until, cancel, own_orders))
            return
        self._inbox.put(Attending(task.serial, microphone=False))
        if task.window:
            self._start(self._ears, lambda: self._answer_after(task.wait_s, Silence(task.serial), cancel))

    def _hear(
        self,
        task: Listen,
        microphone: Microphone,
        ear: Ear,
        deaf_until: Future[float] | None,
        cancel: threading.Event,
        orders: SimpleQueue[Conclude],
    ) -> None:
        def read(timeout_s: float) -> "Samples | None":
            with self._reading:
                return microphone.read(timeout_s)

        take = None if cancel.is_set() else Take(ear, task)
        if deaf_until:
            # Even when cancelled, since the next listen counts on it.
            time.sleep(max(0.0, deaf_until.result() - time.monotonic()))
            with self._reading:
                microphone.discard()
        if take is None:
            return
        self._inbox.put(Attending(task.serial, microphone=True))
        try:
            answer: Input | None = self._listener.listen(task, take, ear, read, cancel, orders)
        except MicrophoneError as error:
            answer = MicrophoneFault(task.serial, str(error))
        if answer and not cancel.is_set():
            self._inbox.put(answer)
