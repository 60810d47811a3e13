"""A streaming recogniser, such as Vosk, as the ear wants it."""

import threading
from collections.abc import Callable
from typing import Protocol

import numpy as np

from trainer.core.ports import Samples
from trainer.judge.transcript import Hearing
from trainer.speech.recognition.activity import Passage
from trainer.speech.recognition.word_times import timed_words


class Stream(Protocol):
    def feed(self, samples: Samples) -> None: ...

    def text(self) -> str:
        """All the words so far. More may be fed afterwards."""


class StreamingRecognizer:
    """A passage that has grown since the last pause costs only its new speech."""

    ways = 1

    def __init__(self, new_stream: Callable[[], Stream]) -> None:
        self._new_stream = new_stream
        self._stream = new_stream()
        self._fed = np.zeros(0, np.float32)
        self._feeding = threading.Lock()

    def hear(self, passage: Passage, way: int = 0, mend: Callable[[str], str] = str) -> Hearing:
        with self._feeding:
            text = mend(self._text(passage.samples))
        return Hearing(text, timed_words(text, passage))

    def _text(self, samples: Samples) -> str:
        if not np.array_equal(samples[: len(self._fed)], self._fed):
            self._stream, self._fed = self._new_stream(), samples[:0]
        self._stream.feed(samples[len(self._fed) :])
        self._fed = samples
        return self._stream.text()
