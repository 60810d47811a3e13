"""The one owner of microphone and speaker. It never listens while it speaks."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from trainer.core.errors import MicrophoneError
from trainer.core.hearing import Answer, Expectation
from trainer.core.ports import HEARING_RATE, Ear, Microphone, Samples, Sound, Speaker, Speech, Voice
from trainer.core.verdict import Outcome
from trainer.table.echo import Echo
from trainer.table.inbox import Inbox, Test
from trainer.table.place import Heard, Silence, reading_time_s
from trainer.table.screen import Input, Scene, Screen, Status

_POLL_S = 0.03
_STALLED_S = 4.0
_LEAD_IN_S = 1.0
_MAX_RECORDING_S = 600.0
# Talk that runs past a window's end may still turn out to be a call.
_WINDOW_GRACE_S = 2.5
_MUTED_AFTER_S = 2.0
# Thinking aloud starts the wait afresh, but table talk must not do so for ever.
_MOST_WAITS = 3


class _Take:
    """One answer being recorded and listened to."""

    def __init__(self, ear: Ear, expectation: Expectation) -> None:
        self.ear = ear
        self.expectation = expectation
        self.listening = ear.listen(expectation)
        self.zeros_s = 0.0
        self.any_sound = False
        self._chunks: deque[Samples] = deque()
        self._kept = 0

    def feed(self, samples: Samples) -> Answer | None:
        sounding = bool(samples.any())
        self.any_sound |= sounding
        self.zeros_s = 0.0 if sounding else self.zeros_s + len(samples) / HEARING_RATE
        limit = (_MAX_RECORDING_S if self.listening.begun else _LEAD_IN_S) * HEARING_RATE
        while self._chunks and self._kept - len(self._chunks[0]) >= limit:
            self._kept -= len(self._chunks.popleft())
        self._chunks.append(samples)
        self._kept += len(samples)
        return self.listening.feed(samples)

    def heard(self, answer: Answer) -> Heard:
        return Heard(answer, Sound(np.concatenate(self._chunks), HEARING_RATE))


class Room:
    """A `Place` with sound. Another thread may set or clear any of its adapters at any time."""

    timed = True

    def __init__(
        self,
        screen: Screen,
        voice: Voice | None = None,
        speaker: Speaker | None = None,
        microphone: Microphone | None = None,
        ear: Ear | None = None,
        pace: float = 1.0,
    ) -> None:
        self.screen = screen
        self.voice = voice
        self.speaker = speaker
        self.microphone = microphone
        self.ear = ear
        self.pace = pace
        self._inbox = Inbox()
        self._echo = Echo()
        self._take: _Take | None = None
        self._deaf_until: float | None = 0.0
        """Set while what the microphone has gathered must be dropped."""
        self._gated = False
        """Whether this microphone gives zeros in ordinary silence, as noise gates do."""

    def send(self, given: Input) -> None:
        self._inbox.put(given)

    def show(self, scene: Scene) -> None:
        self.screen.show(scene)

    def prepare(self, speeches: Iterable[Speech]) -> None:
        if voice := self.voice:
            voice.prepare([self._paced(speech) for speech in speeches])

    def speak(self, speech: Speech, urgent: Test) -> None:
        voice = self.voice
        if voice is None or self.speaker is None:
            self.hold(reading_time_s(speech.text) / self.pace, urgent)
        else:
            self.play(voice.render(self._paced(speech)), urgent)

    def play(self, sound: Sound, urgent: Test) -> None:
        speaker = self.speaker
        self._turn_deaf(0.0)
        with self._inbox.alarm(urgent) as cancel:
            if speaker and not cancel.is_set():
                self._gathered()
                speaker.play(sound, cancel)
                if not cancel.is_set():
                    self._echo.measure(sound, self._gathered())
                self._turn_deaf(self._echo.tail_s)

    def hold(self, seconds: float, urgent: Test) -> None:
        self._turn_deaf(0.0)
        with self._inbox.alarm(urgent) as cut:
            cut.wait(seconds)

    def take(self, urgent: Test) -> Input | None:
        return self._inbox.take(urgent)

    def listen(
        self,
        expectation: Expectation,
        wait_s: float,
        report: Callable[[Status], None],
        *,
        window: bool = False,
    ) -> Heard | Silence | Input:
        waited_s = open_s = 0.0
        status = None
        last_sound_at = time.monotonic()
        while (given := self._inbox.take()) is None:
            microphone, ear = self.microphone, self.ear
            if microphone is None or ear is None:
                status = _reported(report, status, Status.WAITING)
                self.hold(_POLL_S, lambda _: True)
                last_sound_at = time.monotonic()
                waited_s += _POLL_S * window
                if waited_s >= wait_s:
                    return Silence()
                continue
            take = self._take_for(microphone, ear, expectation)
            status = _reported(report, status, Status.LISTENING)
            samples = self._read(microphone, last_sound_at)
            if samples is None:
                continue
            answer = take.feed(samples)
            last_sound_at = time.monotonic()
            waited_s += len(samples) / HEARING_RATE
            open_s += len(samples) / HEARING_RATE
            if window and answer is None and waited_s >= wait_s + _WINDOW_GRACE_S:
                answer = take.listening.finish()
            if answer is not None:
                self._take = None
                if answer.phrase or not window:
                    report(Status.THINKING)
                    return self._unless_muted(take, answer)
            elif take.listening.begun:
                if not window:
                    waited_s = 0.0
                continue
            self._gated |= take.zeros_s > 0
            if waited_s >= wait_s or open_s >= _MOST_WAITS * wait_s:
                self._take = None
                return Silence(dead=not take.any_sound)
        return given

    def heard_so_far(self, *, partial: bool) -> Heard | None:
        take = self._take
        if take is None or not take.listening.begun:
            return None
        return take.heard(take.listening.finish(partial=partial))

    def _paced(self, speech: Speech) -> Speech:
        return replace(speech, pace=speech.pace * self.pace)

    def _turn_deaf(self, seconds: float) -> None:
        self._take = None
        self._deaf_until = max(self._deaf_until or 0.0, time.monotonic() + seconds)

    def _gathered(self) -> Samples:
        microphone = self.microphone
        samples = None
        with suppress(MicrophoneError):  # The next listen reports it.
            samples = microphone.read(0.0) if microphone else None
        return np.zeros(0, np.float32) if samples is None else samples

    def _take_for(self, microphone: Microphone, ear: Ear, expectation: Expectation) -> _Take:
        take = self._take
        if (
            take is None
            or take.ear is not ear
            or (take.expectation is not expectation and take.expectation != expectation)
        ):
            take = self._take = _Take(ear, expectation)
        if self._deaf_until is not None:
            time.sleep(max(0.0, self._deaf_until - time.monotonic()))
            microphone.discard()
            self._deaf_until = None
        return take

    def _read(self, microphone: Microphone, last_sound_at: float) -> "Samples | None":
        try:
            samples = microphone.read(_POLL_S)
            if samples is not None and len(samples):
                return samples
            if time.monotonic() - last_sound_at > _STALLED_S:
                raise MicrophoneError("table.microphone_stalled")
        except MicrophoneError:
            self._turn_deaf(0.0)
            raise
        return None

    def _unless_muted(self, take: _Take, answer: Answer) -> Heard:
        """A recital that stops short because the microphone was muted midway is not scored."""
        failed = answer.verdict is not None and answer.verdict.outcome is not Outcome.CORRECT
        if failed and not self._gated and take.zeros_s >= _MUTED_AFTER_S:
            raise MicrophoneError("table.microphone_muted")
        return take.heard(answer)


def _reported(report: Callable[[Status], None], old: Status | None, new: Status) -> Status:
    if new is not old:
        report(new)
    return new
