"""What passes between the loop and a front end."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from trainer.core.machine import AskKind, Event, Facts, View
from trainer.core.verdict import Outcome


class Control(StrEnum):
    """What can be asked of the loop itself, in every game and drill."""

    PAUSE = "pause"
    GO_ON = "go_on"
    """Ends a pause, a peek or a demonstration, and closes a window early."""
    AGAIN = "again"
    HELP = "help"
    UNDO = "undo"
    SAID_RIGHT = "said_right"
    SAID_WRONG = "said_wrong"
    REPLAY = "replay"
    """Plays the recording of the last verdict shown."""
    PEEK = "peek"
    SCORE = "score"
    DONE = "done"
    """Ends a recital now."""
    STOP = "stop"


class Status(StrEnum):
    SPEAKING = "speaking"
    LISTENING = "listening"
    THINKING = "thinking"
    WAITING = "waiting"
    """For a key or a typed line, with no microphone in use."""
    PAUSED = "paused"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Button:
    id: str
    label: str
    seat: int
    action: str
    args: Facts = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Scene:
    """All that a front end may show at one moment. Each scene replaces the one before, whole."""

    revision: int
    status: Status
    view: View
    """The table's view, or a seat's own while `private_to` names it."""
    caption: str = ""
    event: Event | None = None
    """What is being narrated: its cards show with the caption and vanish with it."""
    private_to: int | None = None
    asking: AskKind | None = None
    asked_seat: int | None = None
    seconds: float = 0.0
    """How long the open window lasts."""
    buttons: tuple[Button, ...] = ()
    controls: tuple[Control, ...] = ()
    notice: str = ""
    """Why it is paused, and how to mend that."""
    review: Event | None = None
    """The last verdict made public, for as long as it can be overruled."""
    therapist_view: View | None = None
    """Only in a drill, and never for the client's screen."""


class Screen(Protocol):
    def show(self, scene: Scene) -> None:
        """Called on the loop's thread; must not block."""


@dataclass(frozen=True, slots=True)
class Press:
    """A `Button.id`, ignored unless `revision` is current, or a `Control`, which needs none."""

    id: str
    revision: int | None = None


@dataclass(frozen=True, slots=True)
class Typed:
    """A recital, an object's name or a command, from a keyboard or from tapped cards."""

    text: str
    revision: int | None = None


@dataclass(frozen=True, slots=True)
class Overrule:
    """A person's verdict on the recital made at `revision`."""

    revision: int
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Leave:
    """The front end is going away: stop without a word. Everything is already saved."""


Input = Press | Typed | Overrule | Leave
