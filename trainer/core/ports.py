"""The sound adapters, as the loop sees them."""

from collections.abc import Iterable
from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING, Protocol, TypeAlias

from trainer.core.hearing import Answer, Expectation, Takes

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Samples: TypeAlias = "NDArray[np.float32]"
"""Mono, in [-1, 1]."""

HEARING_RATE = 16_000


@dataclass(frozen=True, slots=True)
class Sound:
    samples: Samples
    rate: int
    starts_s: float = 0.0
    """Of an answer's recording, how long after the listening began."""


@dataclass(frozen=True, slots=True)
class Speech:
    """Something for the narrator to say. Pitch and pace are ratios to the voice's own."""

    text: str
    pitch: float = 1.0
    pace: float = 1.0
    jingle: str = ""
    """The name of a short sound that comes before the words."""


class Microphone(Protocol):
    def read(self, timeout_s: float) -> "Samples | None":
        """What has arrived, at HEARING_RATE; None if nothing did in time.

        Raises MicrophoneError while the device is lost. A later call tries it again.
        """

    def discard(self) -> None:
        """Drops what has arrived and not been read."""


class Speaker(Protocol):
    def play(self, sound: Sound, cancel: Event) -> None:
        """Returns when the sound has been heard to its end, or soon after `cancel` is set."""


class Voice(Protocol):
    def prepare(self, speeches: Iterable[Speech]) -> None:
        """Starts rendering in the background; returns at once."""

    def render(self, speech: Speech) -> Sound: ...


class Listening(Protocol):
    """One answer being listened to. It counts time in samples, so it has no clock."""

    @property
    def begun(self) -> bool:
        """Whether someone is speaking or has begun an answer. A cough or a lone filler resets it."""

    def feed(self, samples: Samples) -> Answer | None:
        """The answer, once the speaker has finished. Decoding happens here, at pauses."""

    def finish(self, *, partial: bool = False) -> Answer:
        """The answer as it stands, when a key or the end of a file ends it."""


class Ear(Protocol):
    def listen(self, expectation: Expectation) -> Listening: ...

    def learn(self, takes: Takes, *, wait: bool) -> None:
        """Hears a person's takes ahead of the answers that they are for. That may take seconds."""
