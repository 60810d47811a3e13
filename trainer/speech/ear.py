"""Listening to one answer. Speech is decoded and judged at each pause, so its end costs no wait."""

import math
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Protocol

import numpy as np

from trainer.core.hearing import Answer, Expectation
from trainer.core.ports import HEARING_RATE, Samples
from trainer.judge.heard import Heard, Transcript
from trainer.judge.pieces import read
from trainer.judge.spoken import judge_speech
from trainer.judge.turn import Turn
from trainer.speech.activity import FRAME_S, SpeechGate
from trainer.speech.memory import release_freed_memory

_WORTH_DECODING_S = 0.03
_WORTH_JUDGING_S = 2.5
_LAST_STRETCH_S = 12.0
# A radio never pauses, so speech ends by itself once it is far longer than any answer.
_LONGEST_SPEECH_S = 20.0
_AND_FOR_EACH_CARD_S = 8.0


class Recognizer(Protocol):
    def hear(self, samples: Samples) -> Heard:
        """One passage of speech, of at most about 20 s."""


class RecognizerEar:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self._helper = ThreadPoolExecutor(1, "listening ahead")

    def listen(self, expectation: Expectation) -> "LiveListening":
        release_freed_memory()
        return LiveListening(self._recognizer, expectation, self._helper)


class LiveListening:
    """With a patience of `math.inf` nothing but `finish` ends it."""

    def __init__(self, recognizer: Recognizer, expectation: Expectation, helper: Executor) -> None:
        self._recognizer = recognizer
        self._helper = helper
        self._expectation = expectation
        self._ahead: Future[object] = Future()
        self._gate = SpeechGate()
        self._forget()

    def _forget(self) -> None:
        self._gate.forget()
        self._closed: list[Heard] = []
        self._judged_ahead = 0
        self._state: tuple[int, tuple[int, ...]] = (0, ())
        self._turn: Turn | None = None
        self._answer: Answer | None = None

    @property
    def begun(self) -> bool:
        return self._state != (0, ()) and not (self._turn and self._turn.is_empty)

    def feed(self, samples: Samples) -> Answer | None:
        self._gate.feed(samples, self._nears_end)
        frames = self._gate.open_frames()
        state = (len(self._gate.closed), tuple(frames))
        if state != self._state:
            self._state, self._turn, self._answer = state, None, None
        if state == (0, ()):
            return None
        pause_s = self._gate.pause_s(frames)
        overlong = self._is_overlong()
        if pause_s < _WORTH_DECODING_S and not overlong:
            self._work_ahead()
            return None
        turn = self._current_turn()
        if turn.seems_whole or pause_s >= _WORTH_JUDGING_S:
            self.finish()
        else:
            self._work_ahead()
        if math.isinf(self._expectation.patience_s) or (pause_s < turn.ending_pause_s and not overlong):
            return None
        if turn.is_answer:
            return self.finish()
        self._forget()
        return None

    def finish(self, *, partial: bool = False) -> Answer:
        self._ahead.cancel()
        if partial:
            return self._current_turn().answer(partial=True)
        self._answer = self._answer or self._current_turn().answer()
        return self._answer

    def _closed_passages(self) -> list[Heard]:
        self._closed += map(self._recognizer.hear, self._gate.closed[len(self._closed) :])
        return self._closed

    def _current_turn(self) -> Turn:
        if self._turn is None:
            frames = np.array(self._state[1], np.intp)
            latest = [self._recognizer.hear(self._gate.samples(frames))] if len(frames) else []
            # First, because the helper may still be at the passage before it.
            for passage in latest:
                _ = passage.text
            self._turn = Turn(Transcript([*self._closed_passages(), *latest]), self._expectation)
        return self._turn

    def _work_ahead(self) -> None:
        """Judges the closed passages on another core, only for what the recogniser will remember of it."""
        key = self._expectation.key
        if key and len(self._gate.closed) > self._judged_ahead:
            self._judged_ahead = len(self._gate.closed)
            passages, so_far = [*self._closed_passages()], replace(key, partial=True)
            self._ahead.cancel()
            self._ahead = self._helper.submit(lambda: judge_speech(Transcript(passages), so_far))

    def _nears_end(self) -> bool:
        """Whether the cards that the closed passages lack would soon be said, at the pace so far."""
        key = self._expectation.key
        if key is None:
            return False
        said = len(read(Transcript(self._closed_passages()).text, key, typed=False).things)
        return (len(key.cards) - said) * self._closed_s() < said * _LAST_STRETCH_S

    def _closed_s(self) -> float:
        return sum(map(len, self._gate.closed)) / HEARING_RATE

    def _is_overlong(self) -> bool:
        if math.isinf(self._expectation.patience_s):
            return False
        cards = len(self._expectation.key.cards) if self._expectation.key else 0
        spoken_s = self._closed_s() + len(self._state[1]) * FRAME_S
        return spoken_s > _LONGEST_SPEECH_S + _AND_FOR_EACH_CARD_S * cards
