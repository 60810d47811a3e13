"""All that can reach the table. Each input names the serial of the scene, or of the task, that it answers."""

from dataclasses import dataclass

from trainer.core.hearing import Answer
from trainer.core.machine import TABLE
from trainer.core.ports import Sound
from trainer.core.verdict import Decision
from trainer.table.scene import Draft


@dataclass(frozen=True, slots=True)
class Press:
    """A `Button.id` or a `Control`."""

    id: str
    serial: int
    sender: int = TABLE
    """The shared screen, the THERAPIST, or a seat with a screen of its own."""


@dataclass(frozen=True, slots=True)
class Typed:
    """A recital, an object's name or a command, from a keyboard or from tapped cards."""

    text: str
    serial: int
    sender: int = TABLE


@dataclass(frozen=True, slots=True)
class Drafted:
    """An answer being made by hand; None once it is given up."""

    draft: Draft | None
    serial: int
    sender: int = TABLE


@dataclass(frozen=True, slots=True)
class OpenReview:
    """Pauses for a look at the last verdict."""

    serial: int
    sender: int = TABLE


@dataclass(frozen=True, slots=True)
class Overrule:
    recital: int
    decision: Decision
    serial: int
    sender: int = TABLE


@dataclass(frozen=True, slots=True)
class Spoken:
    serial: int
    fault: str = ""
    """Why it could not be heard. Its caption has then been up for long enough to read."""


@dataclass(frozen=True, slots=True)
class Attending:
    """The listening has begun; or with no microphone, the wait for a key."""

    serial: int
    microphone: bool


@dataclass(frozen=True, slots=True)
class Heard:
    serial: int
    answer: Answer
    recording: Sound | None


@dataclass(frozen=True, slots=True)
class Silence:
    serial: int
    dead: bool = False
    """Whether the microphone gave only zeros, as a muted one does."""


@dataclass(frozen=True, slots=True)
class MicrophoneFault:
    serial: int
    notice: str


@dataclass(frozen=True, slots=True)
class TimerDone:
    serial: int


@dataclass(frozen=True, slots=True)
class Equipped:
    """Whether answers can be heard from now on."""

    microphone: bool


@dataclass(frozen=True, slots=True)
class Arrive:
    """A front end is there, for the first time or after a reload."""


@dataclass(frozen=True, slots=True)
class Leave:
    """The front end is going: stop without a word. Everything is already saved."""

    returning: bool = False
    """Whether nobody chose to leave, so that a pause must still be there afterwards."""


PersonInput = Press | Typed | Drafted | OpenReview | Overrule
DriverInput = Spoken | Attending | Heard | Silence | MicrophoneFault | TimerDone
Input = PersonInput | DriverInput | Equipped | Arrive | Leave
