"""The contract between the loop and every game or drill."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntFlag, StrEnum, auto
from typing import Any, Protocol, TypeVar

from trainer.core.cards import Card, Face
from trainer.core.materials import Materials
from trainer.core.verdict import AnswerKey, Outcome, Review, Ruling, Verdict

Facts = Mapping[str, Any]
"""Named values for narration: numbers, text, faces, verdicts and tuples of them. Never prose."""

EDITION = 3
"""Of the rules. A change that would make a stored sitting replay otherwise takes a new one."""

TABLE = -1
"""The seat of "the people present": whoever answers speaks for all."""
THERAPIST = -2
"""A seat that acts by keys only, and whose asks, events and view the client never sees."""

# Actions that no option names.
RECITE = "recite"
NAME = "name"
TIMEOUT = "timeout"
SILENT = "silent"
INTERRUPTED = "interrupted"
"""A break came between some words and the question about them."""


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    bot_level: int = 0
    """1 to 3 for a bot, 0 for a person."""
    patience_s: float = 8.0
    """How long a pause may last before it counts as silence."""
    lenient: bool = False
    accepted: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For a card's text, the pronunciations that count for this player."""


@dataclass(frozen=True, slots=True)
class Past:
    """What these people had done in this game before. It changes what the narrator says, never a rule."""

    games: int = 0
    """How many the least practised of them had played."""
    bests: tuple[int, ...] = ()
    """Each seat's longest right recital, if any seat has one."""


@dataclass(frozen=True, slots=True)
class Setup:
    """All that a sitting starts from. It is stored whole, so it must stay plain data."""

    game: str
    players: tuple[Player, ...]
    seed: int
    deck: tuple[Card, ...]
    minutes: float | None = None
    """A time limit, which machines check against `Move.at_s`."""
    cards: int | None = None
    """A shorter deck: how many cards to keep after shuffling."""
    options: Mapping[str, Any] = field(default_factory=dict)
    materials: Materials = field(default_factory=Materials)
    edition: int = EDITION
    past: Past = field(default_factory=Past)


@dataclass(frozen=True, slots=True)
class Option:
    """One thing a seat may do. `args` hold only numbers and text."""

    action: str
    args: Facts = field(default_factory=dict)
    facts: Facts = field(default_factory=dict)
    """More for its label and spoken forms, such as the face in a hand's slot."""
    secret: bool = False
    """Whether `facts` are shown only while their owner peeks."""
    lasting: bool = False
    """Whether it answers no question, and so means the same whenever it is taken."""


class AskKind(StrEnum):
    CHOOSE = "choose"
    """Answered by an option, or by SILENT."""
    RECITE = "recite"
    """Answered by RECITE with a verdict, by an option, or by SILENT."""
    NAME = "name"
    """Answered by NAME with `args["text"]` (already confirmed aloud), by an option, or by SILENT."""
    WINDOW = "window"
    """Answered by an option, or by one TIMEOUT from the TABLE after `seconds`. May have no options."""


@dataclass(frozen=True, slots=True)
class Ask:
    """What a seat may do now. Never the answer. Of several open asks, the first leads."""

    seat: int
    kind: AskKind
    topic: str
    """Names its prompt and help in the narration."""
    options: tuple[Option, ...] = ()
    facts: Facts = field(default_factory=dict)
    seconds: float = 0.0
    words: int = 0
    """NAME: how many words the object has."""
    shouts: tuple["Ask", ...] = ()
    """RECITE: the WINDOW asks that will open after it. Taking one early cuts the recital short:
    the loop commits the part that was said, then the shout."""
    second_ask: bool = False
    """RECITE: whether an unsure verdict asks once more for the doubtful place."""
    sealed: bool = False
    """RECITE: whether the verdict stays secret for now, so that the wait must not depend on it."""
    picks: int = 1
    """CHOOSE: how many options may be named in one breath."""
    fleeting: bool = False
    """Whether the answer rests on words presented just now, so that a break must bring new ones."""
    pause_on_silence: bool = False
    due_s: float | None = None
    """WINDOW: the `Move.elapsed_s` at which it lapses, whatever happens meanwhile."""
    by_hand: bool = False
    """Whether it is answered on the screen alone, so that nothing is listened for and no time runs out."""


class Means(StrEnum):
    """How an answer was given."""

    UNKNOWN = ""
    SPOKEN = "spoken"
    TYPED = "typed"
    TOUCHED = "touched"
    HAND = "hand"
    """A person heard it and scored it."""


@dataclass(frozen=True, slots=True)
class Move:
    """A seat's action. An option such as «Δε θυμάμαι», taken midway, carries the verdict so far."""

    seat: int
    action: str
    args: Facts = field(default_factory=dict)
    verdict: Verdict | None = None
    revision: int = 0
    """How many moves came before it."""
    at_s: float = 0.0
    """Playing time so far, pauses left out."""
    first_verdict: Verdict | None = None
    """The first attempt's verdict, where a second ask followed."""
    ruling: Ruling | None = None
    paused_s: float | None = None
    """The time so far that was not playing time: pauses and a closed laptop. The first release kept none."""
    means: Means = field(default=Means.UNKNOWN, compare=False)
    listened_s: float = field(default=0.0, compare=False)
    """From the first listening for its question to the one that its verdict's spans count from."""

    @property
    def elapsed_s(self) -> float:
        return self.at_s + (self.paused_s or 0.0)

    @property
    def outcome(self) -> Outcome | None:
        """Of its recital: a person's ruling, or else the judge's."""
        decided = self.ruling or self.verdict
        return decided.outcome if decided else None

    @property
    def recorded_verdict(self) -> Verdict | None:
        """When one card was asked for again, the recording is still that of the first try."""
        mended = self.verdict and any(mark.heard and not mark.span for mark in self.verdict.marks)
        return (self.first_verdict if mended else None) or self.verdict


class Staging(IntFlag):
    """What the table shows while an event is told. A view is the state after a whole move, ending and all."""

    PLAIN = 0
    STACKS = auto()
    """The stacks now show what the move left."""
    EMPTIED = auto()
    SUSPENSE = auto()
    """Scores and pawns stay as they were."""


@dataclass(frozen=True, slots=True)
class Event:
    """A fact, and who may know it."""

    kind: str
    facts: Facts = field(default_factory=dict)
    audience: tuple[int, ...] | None = None
    """The seats that may know; None for everyone."""
    seconds: float = 0.0
    """The least time for which it is shown."""
    review: Review | None = None
    """The verdict that it makes known."""
    replays: int | None = None
    """The revision of the recital whose recording may follow it."""
    floor: int | None = field(default=None, compare=False)
    """The seat that now has the table's attention."""
    staging: Staging = field(default=Staging.PLAIN, compare=False)
    turn: int = field(default=0, compare=False)
    """Only the events of the latest turn may be repeated."""


@dataclass(frozen=True, slots=True)
class SeatView:
    scores: Mapping[str, int] = field(default_factory=dict)
    """Any of `lives`, `best`, `catches`, `penalties`, `points`, `mistakes`, `cards`."""
    hand: tuple[Face, ...] | None = None
    """None unless this audience may see it."""
    out: bool = False


@dataclass(frozen=True, slots=True)
class View:
    """What one audience may see. Built field by field, so that new state is secret by default."""

    turn: int | None
    seats: tuple[SeatView, ...]
    stacks: tuple[int, ...] = ()
    """How many cards lie face down in the trunk, or in each pile."""
    draw_pile: int = 0
    winners: tuple[int, ...] | None = None
    """None until the end."""
    extra: Facts = field(default_factory=dict)
    """What only this game, or a drill, has to draw."""
    max_lives: int = 0


class IllegalMoveError(ValueError):
    """A move that no open ask allows."""


State = TypeVar("State")


class Machine(Protocol[State]):
    """A game or drill: pure functions over a state that `apply` never changes in place."""

    @property
    def narration(self) -> tuple[str, ...]:
        """Its files in `lexicon/narration/`, most specific first; `table` is searched last."""

    def start(self, setup: Setup) -> tuple[State, Sequence[Event]]:
        """Raises BaouloError for a set-up that cannot be played."""

    def asks(self, state: State) -> Sequence[Ask]:
        """Empty once it is over."""

    def apply(self, state: State, move: Move) -> tuple[State, Sequence[Event]]:
        """Raises IllegalMoveError, leaving `state` as it was."""

    def view(self, state: State, audience: int) -> View: ...

    def answer_key(self, state: State, ask: Ask) -> AnswerKey: ...

    def result(self, state: State) -> Facts:
        """The standing as plain JSON data, stored with every move so that it outlives the rules."""


def answered_ask(asks: Sequence[Ask], move: Move) -> Ask:
    """The open ask that allows `move`."""
    for ask in asks:
        if _allows(ask, move):
            return ask
    raise IllegalMoveError(f"seat {move.seat} may not {move.action} now")


def _allows(ask: Ask, move: Move) -> bool:
    if move.action == TIMEOUT:
        return ask.kind is AskKind.WINDOW
    if move.seat != ask.seat:
        return False
    if move.action in (SILENT, INTERRUPTED):
        return ask.kind is not AskKind.WINDOW
    if move.action == RECITE:
        return ask.kind is AskKind.RECITE and move.verdict is not None
    if move.action == NAME:
        return ask.kind is AskKind.NAME and bool(move.args.get("text"))
    return any(option.action == move.action and option.args == move.args for option in ask.options)
