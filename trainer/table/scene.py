"""What a front end is given to draw."""

from dataclasses import dataclass, field
from enum import StrEnum

from trainer.core.cards import Card
from trainer.core.machine import AskKind, Event, Facts, View
from trainer.core.verdict import Review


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
class Draft:
    picks: tuple[str, ...] = ()
    typed: str = ""


@dataclass(frozen=True, slots=True)
class Scene:
    """All that one audience may see at one moment. Each scene replaces the one before, whole."""

    serial: int
    status: Status
    view: View
    """As far as the story has come. It is a seat's own while `private_to` names it."""
    caption: str = ""
    event: Event | None = None
    """What is being narrated: its cards show with the caption and vanish with it."""
    task: int = 0
    """The same in two scenes of one line, or of one wait."""
    changes: int = 0
    """How many the journal has."""
    private_to: int | None = None
    asking: AskKind | None = None
    asked_seat: int | None = None
    seconds: float = 0.0
    """What is left of the open window."""
    buttons: tuple[Button, ...] = ()
    controls: tuple[Control, ...] = ()
    draft: Draft | None = None
    tapped: tuple[str, ...] = ()
    """In a window: the recital that may be challenged, if it was given by hand."""
    tiles: tuple[Card, ...] = ()
    """What may be tapped besides the deck."""
    words: int = 0
    """How many the object that is to be named has."""
    paused: bool = False
    """Also while the narrator speaks within a pause."""
    notice: str = ""
    """What has gone wrong with the sound, and how to mend it."""
    review: Review | None = None
    """The last verdict made known, for as long as it can be overruled."""
    reviewing: bool = False
