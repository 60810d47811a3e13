"""What every game stands on: a state that runs its planned steps until someone must answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self, TypeVar

from trainer.core import chance
from trainer.core.machine import (
    SILENT,
    Ask,
    AskKind,
    Event,
    Facts,
    Move,
    Option,
    SeatView,
    Setup,
    Staging,
    View,
    answered_ask,
)
from trainer.core.materials import Materials
from trainer.core.verdict import AnswerKey, Outcome, Review, Rules, Verdict
from trainer.games.reactions import Commentary
from trainer.games.staging import STAGING, TAKES_THE_FLOOR

T = TypeVar("T")
PlannedStep = Callable[[], None] | Callable[[T], None]
Handler = Callable[[Move], None] | Callable[[T, Move], None]
"""Like a step, it is one of the game's own methods, or a shared function that takes the game."""


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _unbound(rule: Callable[..., None]) -> Callable[..., None]:
    return getattr(rule, "__func__", rule)


@dataclass
class Game(ABC):
    """A game's state, with its rules as methods.

    Every field holds an immutable value, so a shallow copy is a whole snapshot. Rules only ever
    run on the fresh copy that `GameMachine` makes. Steps are kept unbound for the same reason.
    """

    setup: Setup
    turn: int = 0
    first: int = 0
    """The seat that started."""
    turns: int = 0
    at_s: float = 0.0
    winners: tuple[int, ...] | None = None
    asks: tuple[Ask, ...] = ()
    handler: Callable[..., None] | None = None
    agenda: tuple[Callable[..., None], ...] = ()
    events: tuple[Event, ...] = ()
    """What the last move caused."""
    throws: int = 0
    """How often chance has been used."""
    recital: Move | None = None
    """The last recital. It has no verdict if the player forgot or stayed silent."""
    opened: bool = False
    """Whether its cards have since been shown to everyone."""
    commentary: Commentary = field(default_factory=Commentary)

    narration: ClassVar[tuple[str, ...]]
    usual_rules: ClassVar[Rules] = Rules.GAME
    second_ask: ClassVar[bool] = False
    shortest_near_miss: ClassVar[int] = 4
    fleeting: ClassVar[bool] = False
    """Whether what is recited was heard just now, so that a break must bring something new."""
    suspenseful: ClassVar[frozenset[str]] = frozenset()
    """The kinds of event that this game, unlike others, tells with scores and pawns as they were."""

    @classmethod
    @abstractmethod
    def materials(cls) -> Materials:
        """For a new sitting. Rules read only those of their set-up."""

    @abstractmethod
    def begin(self) -> None:
        """Deals, and plans the first turn. Raises BaouloError if the deck is too small."""

    @abstractmethod
    def play_turn(self) -> None: ...

    @abstractmethod
    def scores(self, seat: int) -> dict[str, int]: ...

    @abstractmethod
    def standing(self, seat: int) -> tuple[int, ...]:
        """The highest wins, and equals share the win."""

    @abstractmethod
    def view(self, audience: int) -> View: ...

    @abstractmethod
    def answer_key(self) -> AnswerKey: ...

    @property
    def rules(self) -> Rules:
        """A stored set-up may name none."""
        return Rules(self.setup.options.get("rules", self.usual_rules))

    @property
    def seats(self) -> range:
        return range(len(self.setup.players))

    def others(self, seat: int) -> tuple[int, ...]:
        """The other seats, clockwise from this one."""
        return (*self.seats[seat + 1 :], *self.seats[:seat])

    def seat_views(self) -> tuple[SeatView, ...]:
        return tuple(SeatView(self.scores(seat)) for seat in self.seats)

    @property
    def shown_turn(self) -> int | None:
        return self.turn if self.winners is None else None

    @property
    def out_of_time(self) -> bool:
        return self.setup.minutes is not None and self.at_s >= self.setup.minutes * 60

    @property
    def reciter(self) -> int:
        assert self.recital is not None
        return self.recital.seat

    @property
    def verdict(self) -> Verdict | None:
        return self.recital.verdict if self.recital else None

    @property
    def outcome(self) -> Outcome:
        return (self.recital and self.recital.outcome) or Outcome.WRONG

    def listing(self) -> Facts:
        """The facts of an event that gives the right answer."""
        return {"cards": self.answer_key().cards}

    def recital_facts(self) -> Facts:
        """What else the request for a recital may say. It is public."""
        return {}

    def may_give_up(self, seat: int) -> bool:
        return True

    def plan(self, *steps: PlannedStep[Self]) -> None:
        """Runs these next, in order, before whatever was planned earlier."""
        self.agenda = (*map(_unbound, steps), *self.agenda)

    def run(self) -> tuple[Event, ...]:
        """Takes the planned steps until someone must answer or the game is over."""
        while self.winners is None and not self.asks:
            step, self.agenda = self.agenda[0], self.agenda[1:]
            step(self)
        return self.events

    def ask(self, handler: Handler[Self], *asks: Ask) -> None:
        """Holds up the planned steps until `handler` has had the answer."""
        self.asks, self.handler = asks, _unbound(handler)

    def choose(
        self,
        handler: Handler[Self],
        seat: int,
        topic: str,
        options: Sequence[Option],
        picks: int = 1,
        **facts: Any,
    ) -> None:
        """Asks only if there is a choice."""
        if len(options) == 1:
            _unbound(handler)(self, Move(seat, options[0].action, options[0].args))
        else:
            self.ask(handler, Ask(seat, AskKind.CHOOSE, topic, tuple(options), facts, picks=picks))

    def meaning_of_silence(self, ask: Ask) -> Option:
        """Choices list their most harmless option first."""
        return ask.options[0]

    def tell(
        self,
        kind: str,
        *,
        audience: tuple[int, ...] | None = None,
        seconds: float = 0.0,
        review: Review | None = None,
        replays: int | None = None,
        **facts: Any,
    ) -> None:
        floor = facts["seat"] if kind in TAKES_THE_FLOOR else None
        staging = Staging.SUSPENSE if kind in self.suspenseful else STAGING.get(kind, Staging.PLAIN)
        self.events += (Event(kind, facts, audience, seconds, review, replays, floor, staging, self.turns),)

    def sum_up(self, seat: int) -> None:
        scores: Facts = self.scores(seat)
        self.tell("summary", seat=seat, **scores)

    def throw(self, sides: int) -> int:
        """A number from 0 to `sides` - 1."""
        self.throws += 1
        return chance.below(sides, self.setup.seed, "throw", self.throws)

    def next_turn(self) -> None:
        self.turn = (self.turn + 1) % len(self.seats)
        self.plan(self.play_turn)

    def end(self, why: str, winner: int | None = None) -> None:
        contenders = self.seats if winner is None else (winner,)
        best = max(self.standing(seat) for seat in contenders)
        self.winners = tuple(seat for seat in contenders if self.standing(seat) == best)
        self.agenda = ()
        self.tell("ending", why=why)
        self.announce(self.winners)

    def announce(self, winners: tuple[int, ...]) -> None:
        if len(winners) == 1:
            self.tell("won", seat=winners[0])
        else:
            self.tell("tied", winners=winners)


@dataclass(frozen=True)
class GameMachine:
    """Gives a `Game` the pure face that the loop expects."""

    game: type[Game]

    @property
    def narration(self) -> tuple[str, ...]:
        return (*self.game.narration, "games")

    def start(self, setup: Setup) -> tuple[Game, Sequence[Event]]:
        state = self.game(setup)
        state.begin()
        return state, state.run()

    def asks(self, state: Game) -> Sequence[Ask]:
        return state.asks

    def apply(self, state: Game, move: Move) -> tuple[Game, Sequence[Event]]:
        ask = answered_ask(state.asks, move)
        if move.action == SILENT and ask.kind is AskKind.CHOOSE:
            meant = state.meaning_of_silence(ask)
            move = Move(move.seat, meant.action, meant.args, at_s=move.at_s)
        after = copy(state)
        after.asks, after.events, after.at_s = (), (), move.at_s
        assert state.handler
        state.handler(after, move)
        return after, after.run()

    def view(self, state: Game, audience: int) -> View:
        return state.view(audience)

    def answer_key(self, state: Game, ask: Ask) -> AnswerKey:
        return replace(state.answer_key(), rules=state.rules)

    def result(self, state: Game) -> Facts:
        return {
            "winners": None if state.winners is None else list(state.winners),
            "turns": state.turns,
            "first": state.first,
            "scores": [state.scores(seat) for seat in state.seats],
        }
