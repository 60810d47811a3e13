"""Where the table stands. All of it is data, so a reload loses nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from trainer.core.cards import Card
from trainer.core.changes import Bookmark
from trainer.core.clock import Instant
from trainer.core.hearing import Answer, Expectation
from trainer.core.machine import TABLE, Ask, Event, Means, View
from trainer.core.ports import Sound
from trainer.core.verdict import Verdict
from trainer.dialogue.menu import Choice, Menu
from trainer.dialogue.narration import Line, Moment, Narration
from trainer.drills.steps import GAME_PREFIX
from trainer.table.effects import Effect, Remember
from trainer.table.history import History
from trainer.table.inputs import Overrule, PersonInput, Press, Typed
from trainer.table.scene import Draft, Status


@dataclass(frozen=True, slots=True)
class Telling:
    """One thing that the narrator says, shows or plays."""

    line: Line = field(default_factory=Line)
    event: Event | None = None
    """None for one of the table's own remarks."""
    seconds: float = 0.0
    private_to: int | None = None
    recording: Sound | None = None
    demo: bool = False


@dataclass(frozen=True, slots=True)
class Reply:
    """What a question came to. All empty for silence, or for a window that lapsed."""

    choices: tuple[Choice, ...] = ()
    """More than one when it is not known who spoke."""
    later: tuple[Choice, ...] = ()
    """Further picks said in the same breath."""
    verdict: Verdict | None = None
    first_verdict: Verdict | None = None
    text: str = ""
    recording: Sound | None = None
    """None unless it was spoken."""
    tired: bool = False
    """Whether a pause is to be offered once the move is made."""


# The four phases


@dataclass(frozen=True, slots=True)
class Narrating:
    lines: tuple[Telling, ...]
    then: "Next" = None
    began_s: float | None = None
    """When its first line began."""


@dataclass(frozen=True, slots=True)
class Asking:
    """The first ask leads; the others may be answered instead."""

    asks: tuple[Ask, ...]
    menu: Menu
    expectation: Expectation
    prompt: Line
    purpose: "Purpose" = None
    status: Status = Status.SPEAKING
    """SPEAKING until its prompt has been said."""
    silences: int = 0
    misunderstood: int = 0
    naming_tries: int = 0
    peeking: int | None = None
    pressed: Press | None = None
    """A key that waits for the verdict on what was said before it."""

    @property
    def lead(self) -> Ask:
        return self.asks[0]


@dataclass(frozen=True, slots=True)
class Paused:
    interrupted: "Next"
    notice: str = ""
    until_mended: bool = False
    """Whether it ends by itself once the microphone is back."""
    reviewing: bool = False


@dataclass(frozen=True, slots=True)
class Over:
    last_word: bool = False
    """Whether the verdict that ended it can still be overruled by voice."""


# Why the table asks a question of its own


@dataclass(frozen=True, slots=True)
class WhoSaid:
    asked: Asking
    reply: Reply


@dataclass(frozen=True, slots=True)
class SecondTry:
    asked: Asking
    reply: Reply
    """With the verdict as it stands so far."""
    places: tuple[int, ...]
    """Those still in doubt, the first being asked for. None of them means the whole recital."""


@dataclass(frozen=True, slots=True)
class ConfirmObject:
    asked: Asking
    wording: str


@dataclass(frozen=True, slots=True)
class Confirming:
    """Whether something costly was meant. Silence is a no."""

    interrupted: "Next"
    deed: Answer | Overrule | Remember
    recording: Sound | None = None
    sender: int = TABLE


# What may follow some lines, besides a phase


@dataclass(frozen=True, slots=True)
class BotRecital:
    """Also the purpose of the gaps in which a person may shout at it."""

    ask: Ask
    cards: tuple[Card, ...]
    said: int = 0
    gap_left: bool = False


@dataclass(frozen=True, slots=True)
class Lapsed:
    """The people have let a window pass."""


@dataclass(frozen=True, slots=True)
class Leaving:
    pass


Phase = Narrating | Asking | Paused | Over
Purpose = WhoSaid | SecondTry | ConfirmObject | Confirming | BotRecital | None
Next = Phase | BotRecital | Lapsed | Leaving | None
"""None is whatever the machine asks next."""


@dataclass
class Table:
    """Every field holds an immutable value, and only the fresh copy that `step` makes is ever changed."""

    history: History
    narration: Narration
    bookmark: Bookmark
    timed: bool
    """False for typed play, where no window lapses and nothing is heard."""
    linger: bool
    """Whether the result stays open to undo and overrule until the front end leaves."""
    phase: Next = None
    """Between steps it is a `Phase`, unless the table is closed."""
    begun: bool = False
    """Whether the phase has been given its task."""

    now: Instant | None = None
    played_s: float = 0.0
    elapsed_s: float = 0.0
    left_s: float | None = 0.0
    """The `elapsed_s` at which the front end went; None while one is there."""

    serial: int = 0
    task: int = 0
    # The first serial that showed the line being said; the open question; the last deed; the open shouts.
    line_at: int = 0
    asked_at: int = 0
    acted_at: int = 0
    shouts_at: int = 0
    taken: tuple[PersonInput, ...] = ()
    """The latest inputs of people, so that a double is known."""
    remembered_at: int = 0
    """The first serial from which all of them are still there."""

    early: tuple[Press | Typed, ...] = ()
    """Given during a story, and kept for its end so that no card goes unheard."""
    typed_ahead: str = ""
    later_picks: tuple[Choice, ...] = ()
    tired: bool = False
    draft: Draft | None = None
    tapped: tuple[str, ...] = ()
    """A recital that nobody heard, for as long as it can be challenged."""
    by_touch: bool = False
    """Whether no microphone listens. A drill's client answers aloud all the same."""
    means: Means = Means.UNKNOWN
    """Of the last answer."""
    listening_at: tuple[float, float] | None = None
    """The `played_s` of the first and of the latest listening for the open question."""
    silent_seats: frozenset[int] = frozenset()
    wordings_used: Mapping[Moment, int] = field(default_factory=dict)
    recordings: Mapping[int, Sound] = field(default_factory=dict)
    """The latest, by the revision of their move."""
    remembered: Mapping[tuple[str, str], bool] | None = None
    """By player and card, whether they want their way of saying it kept. None where that is not offered."""
    sound_fault: str = ""
    shown: View | None = None
    effects: tuple[Effect, ...] = ()
    """What the last input caused."""

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.history.setup.players) if not player.bot_level]

    @property
    def is_drill(self) -> bool:
        return self.history.setup.game.startswith(GAME_PREFIX)

    @property
    def pause(self) -> Paused | None:
        """The pause that the table is in, even while something is said or asked within it."""
        phase = self.phase
        while True:
            match phase:
                case Narrating(then=beneath) | Asking(purpose=Confirming(interrupted=beneath)):
                    phase = beneath
                case _:
                    return phase if isinstance(phase, Paused) else None

    def go(self, phase: Next) -> None:
        """Drops whatever is being said or listened for."""
        self.phase, self.begun = phase, False

    def narrate(self, *lines: Telling, then: Next = None) -> None:
        self.go(Narrating(lines, then))

    def emit(self, effect: Effect) -> None:
        self.effects += (effect,)

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial

    def close_question(self) -> None:
        """What people send from the scenes so far no longer answers anything."""
        self.asked_at = self.serial + 1
