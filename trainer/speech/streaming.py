"""A streaming recogniser, such as Vosk, as the ear wants it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from trainer.core.ports import Samples
from trainer.judge.heard import Change


class Stream(Protocol):
    def feed(self, samples: Samples) -> None: ...

    def text(self) -> str:
        """All the words so far. More may be fed afterwards."""


@dataclass(frozen=True, slots=True)
class PlainHeard:
    """A text and no more, so the judge goes by its sounds alone."""

    text: str

    def weigh(self, changes: Sequence[Change]) -> None:
        return None

    def again(self) -> None:
        return None


class StreamingRecognizer:
    """A passage that has grown since the last pause costs only its new speech."""

    def __init__(self, new_stream: Callable[[], Stream]) -> None:
        self._new_stream = new_stream
        self._stream = new_stream()
        self._fed = np.zeros(0, np.float32)

    def hear(self, samples: Samples) -> PlainHeard:
        if not np.array_equal(samples[: len(self._fed)], self._fed):
            self._stream, self._fed = self._new_stream(), samples[:0]
        self._stream.feed(samples[len(self._fed) :])
        self._fed = samples
        return PlainHeard(self._stream.text())
