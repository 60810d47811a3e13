"""The referee's stages in a row: speech, hearing, reading, ruling. A passage in doubt goes through again."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from trainer.core.verdict import AnswerKey, Verdict
from trainer.judge.doubt import Calibration
from trainer.judge.spoken import Weighing, doubtful_passages, rule, weigh_up
from trainer.judge.transcript import Hearing, Transcript
from trainer.speech.recognition.activity import Passage


class Recognizer(Protocol):
    @property
    def ways(self) -> int:
        """In how many ways it can hear the same speech, each with errors of its own."""

    def hear(self, passage: Passage, way: int = 0) -> Hearing:
        """A passage lasts at most about 20 s."""


class Hearings:
    """Those of one passage. Any thread may ask for one, and none repeats the work of another."""

    def __init__(self, recognizer: Recognizer, passage: Passage) -> None:
        self._recognizer = recognizer
        self._passage = passage
        self._locks = [threading.Lock() for _ in range(recognizer.ways)]
        self._heard: dict[int, Hearing] = {}

    def hear(self, way: int = 0) -> Hearing:
        with self._locks[way]:
            if way not in self._heard:
                self._heard[way] = self._recognizer.hear(self._passage, way)
            return self._heard[way]


def first_transcript(passages: Sequence[Hearings]) -> Transcript:
    # The last first, because another thread may still be at the one before it.
    return Transcript([passage.hear() for passage in reversed(passages)][::-1])


@dataclass(frozen=True, slots=True)
class Referee:
    recognizer: Recognizer
    calibration: Calibration

    def take(self, passage: Passage) -> Hearings:
        return Hearings(self.recognizer, passage)

    def judge(
        self, passages: Sequence[Hearings], key: AnswerKey, recital_of: Callable[[str], str] = str
    ) -> Verdict:
        return rule(self.weighings(passages, key, recital_of), key, self.calibration)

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
