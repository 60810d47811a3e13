"""A sitting's moves and the states that they lead to. It is a value: every change gives a new one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from trainer.core.changes import Change, ChangeKind
from trainer.core.errors import BaouloError
from trainer.core.machine import (
    EDITION,
    INTERRUPTED,
    RECITE,
    TABLE,
    TIMEOUT,
    Ask,
    AskKind,
    Event,
    Facts,
    IllegalMoveError,
    Machine,
    Move,
    Setup,
    View,
    answered_ask,
)
from trainer.core.verdict import AnswerKey, Review, Ruling
from trainer.greek.sounds import phonemes


@dataclass(frozen=True)
class Position:
    """Where the machine stood after so many moves, and what the last of them caused."""

    machine: Machine[Any]
    state: Any
    events: Sequence[Event]

    @cached_property
    def asks(self) -> Sequence[Ask]:
        return self.machine.asks(self.state)

    def after(self, move: Move) -> "Position":
        return Position(self.machine, *self.machine.apply(self.state, move))

    def asks_the_same_as(self, other: "Position") -> bool:
        return list(self.asks) == list(other.asks) and self._cards_wanted() == other._cards_wanted()

    def _cards_wanted(self) -> list[str]:
        recitals = (ask for ask in self.asks if ask.kind is AskKind.RECITE)
        return [card.text for ask in recitals for card in self.machine.answer_key(self.state, ask).cards]


@dataclass(frozen=True, slots=True)
class _BeforeOverrule:
    moves: tuple[Move, ...]
    moves_after: int


@dataclass(frozen=True)
class History:
    setup: Setup
    positions: tuple[Position, ...]
    """The opening, then one after each move."""
    moves: tuple[Move, ...] = ()
    changes: int = 0
    """Grows with every change, undo included."""
    last_change: Change | None = None
    overruled: tuple[_BeforeOverrule, ...] = ()

    @property
    def machine(self) -> Machine[Any]:
        return self.positions[0].machine

    @property
    def revision(self) -> int:
        return len(self.moves)

    def asks(self) -> Sequence[Ask]:
        return self.positions[-1].asks

    def view(self, audience: int = TABLE, revision: int = -1) -> View:
        return self.machine.view(self.positions[revision].state, audience)

    @cached_property
    def standing(self) -> Facts:
        return self.machine.result(self.positions[-1].state)

    def answer_key(self, ask: Ask) -> AnswerKey:
        """The key as it holds for this player."""
        key = self.machine.answer_key(self.positions[-1].state, ask)
        player = self.setup.players[ask.seat]
        forms = {phonemes(text): forms for text, forms in player.accepted.items()}
        cards = tuple(replace(c, accepted=(*c.accepted, *forms.get(phonemes(c.text), ()))) for c in key.cards)
        return replace(key, cards=cards, lenient=key.lenient or player.lenient)

    def events(self, first_position: int) -> list[Event]:
        return [event for position in self.positions[first_position:] for event in position.events]

    def is_person(self, seat: int) -> bool:
        return seat < 0 or not self.setup.players[seat].bot_level

    def played(self, move: Move) -> "History":
        return self.changed(Change(ChangeKind.MOVE, self.revision, (move,)))

    def changed(self, change: Change) -> "History":
        """Raises IllegalMoveError."""
        moves, overruled = _moves_after(self.moves, self.overruled, change)
        positions = _advanced(self.positions[: change.keep + 1], change.moves)
        return History(self.setup, positions, moves, self.changes + 1, change, overruled)

    def undone(self) -> "History | None":
        """Without a person's last deed: an overrule, or a move and all that followed by itself."""
        made = next((move.revision for move in reversed(self.moves) if self._is_deed(move)), -1)
        if self.overruled and self.overruled[-1].moves_after > made:
            earlier = self.overruled[-1].moves
            differing = (
                at for at, pair in enumerate(zip(earlier, self.moves, strict=False)) if pair[0] != pair[1]
            )
            keep = next(differing, min(len(earlier), self.revision))
            return self.changed(Change(ChangeKind.UNDO_OVERRULE, keep, earlier[keep:]))
        return self.changed(Change(ChangeKind.UNDO, made)) if made >= 0 else None

    def can_undo(self) -> bool:
        return any(map(self._is_deed, reversed(self.moves)))

    def reviews(self, audience: int) -> list[Review]:
        """Of a person's last answer, then of the one that it challenged, as far as `audience` knows them."""
        found = (self._revelation(move, audience) for move in self._last_answers)
        return [review for _, review in filter(None, found)]

    def with_ruling(self, recital: int, ruling: Ruling) -> "History":
        """Play goes on from the ruling. Of what came later, only the calls made on that recital stand."""
        moves = [replace(self.moves[recital], ruling=ruling)]
        position = self.positions[recital].after(moves[0])
        for move in self.moves[recital + 1 :]:
            if not self._in_window(move):
                break
            try:
                position = position.after(move)
            except IllegalMoveError:
                break
            moves.append(move)
        return self.changed(Change(ChangeKind.OVERRULE, recital, tuple(moves)))

    def with_ruling_in_place(self, recital: int, ruling: Ruling) -> "History | None":
        """Keeps all later moves. None unless the same questions follow as did before."""
        moves = (replace(self.moves[recital], ruling=ruling), *self.moves[recital + 1 :])
        try:
            ruled = self.changed(Change(ChangeKind.OVERRULE, recital, moves))
        except IllegalMoveError:
            return None
        pairs = zip(ruled.positions[recital + 1 :], self.positions[recital + 1 :], strict=True)
        return ruled if all(new.asks_the_same_as(old) for new, old in pairs) else None

    def played_on_after(self, recital: int, audience: int) -> bool:
        """Whether a person has moved since the turn of that recital was settled."""
        known = (self._revelation(move, audience) for move in self._last_answers if move.revision >= recital)
        settled = max([self._last_answers[0].revision + 1, *(at for at, _ in filter(None, known))])
        return any(self._is_deed(move) and not self._in_window(move) for move in self.moves[settled:])

    @cached_property
    def _last_answers(self) -> list[Move]:
        answers: list[Move] = []
        challenged = False
        for move in reversed(self.moves):
            if self._answers_recital(move):
                if answers and not challenged:
                    break
                answers.append(move)
                challenged = False
            elif answers:
                challenged = move.action != TIMEOUT and self._in_window(move)
                if not challenged:
                    break
        return answers

    def _answers_recital(self, move: Move) -> bool:
        """«Δε θυμάμαι», silence and a therapist's ruling answer it too, and so close the review before."""
        asks = self.positions[move.revision].asks
        if (
            asks[0].kind is not AskKind.RECITE
            or not self.is_person(asks[0].seat)
            or move.action == INTERRUPTED
        ):
            return False
        options = answered_ask(asks, move).options
        return not any(option.lasting and option.action == move.action for option in options)

    def _is_deed(self, move: Move) -> bool:
        return move.action not in (TIMEOUT, INTERRUPTED) and self.is_person(move.seat)

    def _in_window(self, move: Move) -> bool:
        """Whether it answered a window with something to call, rather than a plain wait."""
        ask = answered_ask(self.positions[move.revision].asks, move)
        return ask.kind is AskKind.WINDOW and bool(ask.options)

    def _revelation(self, move: Move, audience: int) -> tuple[int, Review] | None:
        """The latest that `audience` was told of this move's verdict, and at which position."""
        for at in range(self.revision, move.revision, -1) if move.action == RECITE else ():
            for event in reversed(self.positions[at].events):
                known = event.audience is None or audience in event.audience
                if known and event.review and event.review.recital == move.revision:
                    return at, event.review
        return None


def replayed(machine: Machine[Any], setup: Setup, changes: Sequence[Change] = ()) -> History:
    """It calls no recogniser, judge or bot."""
    moves: tuple[Move, ...] = ()
    overruled: tuple[_BeforeOverrule, ...] = ()
    for change in changes:
        moves, overruled = _moves_after(moves, overruled, change)
    if setup.edition > EDITION:
        raise BaouloError("table.cannot_resume")
    try:
        positions = _advanced((Position(machine, *machine.start(setup)),), moves)
    except IllegalMoveError as error:
        raise BaouloError("table.cannot_resume") from error
    return History(setup, positions, moves, len(changes), changes[-1] if changes else None, overruled)


def _advanced(positions: Sequence[Position], moves: Iterable[Move]) -> tuple[Position, ...]:
    reached = list(positions)
    for move in moves:
        reached.append(reached[-1].after(move))
    return tuple(reached)


def _moves_after(
    moves: tuple[Move, ...], overruled: tuple[_BeforeOverrule, ...], change: Change
) -> tuple[tuple[Move, ...], tuple[_BeforeOverrule, ...]]:
    after = (*moves[: change.keep], *change.moves)
    match change.kind:
        case ChangeKind.OVERRULE:
            overruled = (*overruled, _BeforeOverrule(moves, len(after)))
        case ChangeKind.UNDO_OVERRULE:
            overruled = overruled[:-1]
        case ChangeKind.UNDO:
            # In the first release an undo took the overrule together with its recital.
            while overruled and overruled[-1].moves_after > change.keep:
                overruled = overruled[:-1]
    return after, overruled
