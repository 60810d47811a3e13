"""Listening to one answer. Speech is decoded and judged at each pause, so its end costs no wait."""

import functools
import math
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from trainer.core.errors import BaouloError
from trainer.core.hearing import Answer, Expectation, Takes
from trainer.core.ports import Samples
from trainer.judge.examining import prepare
from trainer.judge.reading import read
from trainer.judge.turn import Turn
from trainer.judge.word_search import everyday_words
from trainer.speech.recognition.activity import FRAME, FRAME_S, Frames, Passage, SpeechGate
from trainer.speech.recognition.memory import release_freed_memory
from trainer.speech.recognition.referee import Referee, Utterance, first_transcript
from trainer.speech.recognition.sound_ear import whole_windows

_WORTH_DECODING_S = 0.03
_WORTH_JUDGING_S = 2.5
_LAST_STRETCH_S = 12.0
# A radio never pauses, so speech ends by itself once it is far longer than any answer.
_LONGEST_SPEECH_S = 20.0
_AND_FOR_EACH_CARD_S = 8.0


class RecognizerEar:
    def __init__(self, referee: Referee, *, may_improve: bool = False) -> None:
        self.referee = referee
        """It may be replaced at any time. An answer that has begun keeps the one that it had."""
        self.may_improve = may_improve
        self._helper = ThreadPoolExecutor(1, "listening ahead")

    def read_lexicon(self) -> None:
        """In the background, so that the first recital in doubt does not wait for it."""
        self._helper.submit(everyday_words)

    def listen(self, expectation: Expectation) -> "LiveListening":
        release_freed_memory()
        if expectation.key and self.referee.sound_ear:
            self._helper.submit(prepare, expectation.key.cards)
            self.read_lexicon()
        if expectation.takes:
            self.learn(expectation.takes, wait=False)
        return LiveListening(self.referee, expectation, self._helper)

    def learn(self, takes: Takes, *, wait: bool) -> None:
        voices = self.referee.own_voices
        if not wait:
            self._helper.submit(lambda: voices and voices().of(takes))
        elif voices:
            voices().of(takes)
        else:
            raise BaouloError("takes.no_model")


class LiveListening:
    """With a patience of `math.inf` nothing but `finish` ends it."""

    def __init__(self, referee: Referee, expectation: Expectation, helper: Executor) -> None:
        self._referee = referee
        self._helper = helper
        self._expectation = expectation
        self._ahead: Future[object] = Future()
        self._gate = SpeechGate()
        self._forget()

    def _forget(self) -> None:
        self._gate.forget()
        self._closed: list[Utterance] = []
        self._judged_ahead = 0
        self._heard_ahead = (0, 0)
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
            self._hear_ahead(frames)
            return None
        turn = self._current_turn()
        if turn.seems_whole or pause_s >= _WORTH_JUDGING_S:
            self.finish()
        else:
            self._work_ahead()
        over = overlong or pause_s >= turn.ending_pause_s or self._gate.now_s - pause_s >= turn.ends_at_s
        if math.isinf(self._expectation.patience_s) or not over:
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

    def _take(self, passage: Passage) -> Utterance:
        return self._referee.take(passage, self._expectation.key, self._expectation.takes)

    def _closed_passages(self) -> list[Utterance]:
        self._closed += map(self._take, self._gate.closed[len(self._closed) :])
        return self._closed

    def _current_turn(self) -> Turn:
        if self._turn is None:
            frames = np.array(self._state[1], np.intp)
            latest = [self._take(self._gate.passage(frames))] if len(frames) else []
            passages = [*self._closed_passages(), *latest]
            judge = functools.partial(self._referee.judge, passages)
            self._turn = Turn(first_transcript(passages), self._expectation, judge)
        return self._turn

    def _work_ahead(self) -> None:
        """Judges the closed passages on another core, only for what the recogniser will remember of it."""
        key = self._expectation.key
        if key and len(self._gate.closed) > self._judged_ahead:
            self._judged_ahead = len(self._gate.closed)
            passages, so_far = [*self._closed_passages()], replace(key, partial=True)
            self._ahead.cancel()
            self._ahead = self._helper.submit(self._referee.judge, passages, so_far)

    def _hear_ahead(self, frames: Frames) -> None:
        """Has the sounds of the open passage heard on another core, so far as they are complete."""
        sound_ear = self._referee.sound_ear
        whole = (len(self._gate.closed), whole_windows(len(frames) * FRAME))
        if sound_ear and self._expectation.key and whole[1] and whole != self._heard_ahead:
            self._heard_ahead = whole
            self._helper.submit(sound_ear.hear_ahead, self._gate.passage(frames).samples)

    def _nears_end(self) -> bool:
        """Whether the cards that the closed passages lack would soon be said, at the pace so far."""
        key = self._expectation.key
        if key is None:
            return False
        said = len(read(first_transcript(self._closed_passages()).text, key, typed=False).things)
        return (len(key.cards) - said) * self._closed_s() < said * _LAST_STRETCH_S

    def _closed_s(self) -> float:
        return sum(passage.seconds for passage in self._gate.closed)

    def _is_overlong(self) -> bool:
        if math.isinf(self._expectation.patience_s):
            return False
        cards = len(self._expectation.key.cards) if self._expectation.key else 0
        spoken_s = self._closed_s() + len(self._state[1]) * FRAME_S
        return spoken_s > _LONGEST_SPEECH_S + _AND_FOR_EACH_CARD_S * cards
