"""All that the table can ask for. A task has a serial, which the input that answers it gives back."""

from dataclasses import dataclass, field

from trainer.core.changes import Bookmark, Change
from trainer.core.hearing import Expectation
from trainer.core.machine import Facts
from trainer.core.ports import Sound, Speech
from trainer.core.verdict import Verdict
from trainer.table.scene import Scene


@dataclass(frozen=True, slots=True)
class Commit:
    """To be stored before any later effect is carried out."""

    change: Change
    standing_before: Facts
    standing: Facts
    over: bool
    recording: Sound | None = None


@dataclass(frozen=True, slots=True)
class KeepPlace:
    bookmark: Bookmark


@dataclass(frozen=True, slots=True)
class Remember:
    """How a player says a card, from a recital that they had ruled right; or that they would rather not."""

    player: str
    card: str
    recital: int
    recording: Sound = field(compare=False)
    verdict: Verdict
    agreed: bool = True


@dataclass(frozen=True, slots=True)
class Show:
    audience: int
    scene: Scene


@dataclass(frozen=True, slots=True)
class Prepare:
    """What may be said soon."""

    speeches: tuple[Speech, ...]


@dataclass(frozen=True, slots=True)
class Say:
    """A task, answered by `Spoken`."""

    serial: int
    what: Speech | Sound


@dataclass(frozen=True, slots=True)
class Listen:
    """A task, answered by `Attending` and then by `Heard`, `Silence` or `MicrophoneFault`."""

    serial: int
    expectation: Expectation
    wait_s: float
    """For someone to begin."""
    window: bool = False
    """A window ignores all but phrases, and lapses even with no microphone."""


@dataclass(frozen=True, slots=True)
class Conclude:
    """The open `Listen` is to be answered now, with what has been said so far."""

    partial: bool


@dataclass(frozen=True, slots=True)
class StartTimer:
    """A task, answered by `TimerDone`."""

    serial: int
    seconds: float


@dataclass(frozen=True, slots=True)
class Cancel:
    """Drops the open task. If it is answered all the same, the answer is stale."""


@dataclass(frozen=True, slots=True)
class Close:
    """Nothing more will happen until a front end arrives."""


DriverEffect = Show | Prepare | Say | Listen | Conclude | StartTimer | Cancel
Effect = Commit | KeepPlace | Remember | DriverEffect | Close
