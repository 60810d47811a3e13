"""The referee's stages in a row: speech, hearing, reading, ruling. A passage in doubt goes through again."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from trainer.core.verdict import AnswerKey, Verdict
from trainer.judge.doubt import Calibration
from trainer.judge.sighted import Sighted
from trainer.judge.spoken import Weighing, doubtful_passages, rule, weigh_up
from trainer.judge.transcript import Hearing, Transcript
from trainer.speech.recognition.activity import Passage
from trainer.speech.recognition.sound_ear import SoundEar
from trainer.speech.recognition.word_times import timed_words


class Recognizer(Protocol):
    @property
    def ways(self) -> int:
        """In how many ways it can hear the same speech, each with errors of its own."""

    def hear(self, passage: Passage, way: int = 0, mend: Callable[[str], str] = str) -> Hearing:
        """A passage lasts at most about 20 s. `mend` is applied to its text before anything else is."""


class Hearings:
    """Those of one passage. Any thread may ask for one, and none repeats the work of another."""

    def __init__(self, referee: "Referee", passage: Passage, key: AnswerKey | None) -> None:
        self._referee = referee
        self._passage = passage
        self._key = key
        self._locks = [threading.Lock() for _ in range(referee.recognizer.ways)]
        self._heard: dict[int, Hearing] = {}
        self._sighted: Sighted | None = None

    def hear(self, way: int = 0) -> Hearing:
        with self._locks[way]:
            if way not in self._heard:
                self._heard[way] = self._hear(way)
            return self._heard[way]

    def _hear(self, way: int) -> Hearing:
        recognizer, sound_ear = self._referee.recognizer, self._referee.sound_ear
        if sound_ear is None or self._key is None:
            return recognizer.hear(self._passage, way)
        if self._sighted is None:
            self._sighted = Sighted(
                sound_ear.hear(self._passage.samples), self._key, self._referee.calibration
            )
        if text := self._sighted.sure_text():
            return Hearing(text, timed_words(text, self._passage), noisy=self._passage.is_noisy)
        hearing = recognizer.hear(self._passage, way, self._sighted.merged)
        return replace(
            hearing, examiner=partial(self._sighted.opinion, hearing.text), noisy=self._passage.is_noisy
        )


def first_transcript(passages: Sequence[Hearings]) -> Transcript:
    # The last first, because another thread may still be at the one before it.
    return Transcript([passage.hear() for passage in reversed(passages)][::-1])


@dataclass(frozen=True, slots=True)
class Referee:
    recognizer: Recognizer
    calibration: Calibration
    sound_ear: SoundEar | None = None
    name: str = ""
    """Of the models that it hears with."""

    def take(self, passage: Passage, key: AnswerKey | None = None) -> Hearings:
        """With no `key` it is only decoded, and no card is looked for among its sounds."""
        return Hearings(self, passage, key)

    def judge(
        self, passages: Sequence[Hearings], key: AnswerKey, recital_of: Callable[[str], str] = str
    ) -> Verdict:
        verdict = rule(self.weighings(passages, key, recital_of), key, self.calibration)
        return replace(verdict, judged_by=self.name)

    def weighings(
        self, passages: Sequence[Hearings], key: AnswerKey, recital_of: Callable[[str], str] = str
    ) -> list[Weighing]:
        ways = [0] * len(passages)
        weighings = [weigh_up(first_transcript(passages), key, self.calibration, recital_of)]
        while again := [
            at for at in doubtful_passages(weighings, key) if passages and ways[at] + 1 < self.recognizer.ways
        ]:
            for at in again:
                ways[at] += 1
            transcript = Transcript([passage.hear(way) for passage, way in zip(passages, ways, strict=True)])
            weighings.append(weigh_up(transcript, key, self.calibration, recital_of))
        return weighings
