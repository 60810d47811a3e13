"""A sitting's moves and the states they lead to. Every change is stored before it counts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from trainer.core.errors import BaouloError
from trainer.core.machine import (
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
from trainer.core.verdict import AnswerKey, Outcome, Verdict
from trainer.greek.sounds import phonemes


class Ledger(Protocol):
    setup: Setup
    moves: list[Move]
    records: int
    """Grows with every change, undo included."""
    unseen_from: int | None
    """The first step not yet narrated in full. Step 0 is the opening; step n follows n moves."""

    def append(self, kind: str, keep: int, moves: Sequence[Move], result: Facts, *, over: bool) -> None:
        """Keeps the first `keep` moves and adds `moves`, durably."""

    def mark_seen(self) -> None: ...


@dataclass(frozen=True, slots=True)
class _Step:
    state: Any
    events: Sequence[Event]


class History:
    def __init__(self, machine: Machine[Any], ledger: Ledger) -> None:
        self.machine = machine
        self.ledger = ledger
        self.setup = ledger.setup
        self._steps = [_Step(*machine.start(self.setup))]
        try:
            for move in ledger.moves:
                self._steps.append(_Step(*machine.apply(self._steps[-1].state, move)))
        except IllegalMoveError as error:
            raise BaouloError("table.cannot_resume") from error

    @property
    def revision(self) -> int:
        return len(self._steps) - 1

    def asks(self) -> Sequence[Ask]:
        return self.machine.asks(self._steps[-1].state)

    def view(self, audience: int = TABLE) -> View:
        return self.machine.view(self._steps[-1].state, audience)

    def answer_key(self, ask: Ask) -> AnswerKey:
        """The key as it holds for this player."""
        key = self.machine.answer_key(self._steps[-1].state, ask)
        player = self.setup.players[ask.seat]
        forms = {phonemes(text): forms for text, forms in player.accepted.items()}
        cards = tuple(replace(c, accepted=(*c.accepted, *forms.get(phonemes(c.text), ()))) for c in key.cards)
        return replace(key, cards=cards, lenient=key.lenient or player.lenient)

    def events(self, first_step: int) -> list[Event]:
        return [event for step in self._steps[first_step:] for event in step.events]

    def events_after(self, move: Move) -> Sequence[Event]:
        """What would follow, without playing it."""
        return self.machine.apply(self._steps[-1].state, move)[1]

    def is_person(self, seat: int) -> bool:
        return seat < 0 or not self.setup.players[seat].bot_level

    def play(self, move: Move) -> None:
        self._commit("move", self.revision, [move])

    def last_undoable(self) -> int | None:
        """The revision of the last move that a person made."""
        made = (
            move
            for move in reversed(self.ledger.moves)
            if move.action != TIMEOUT and self.is_person(move.seat)
        )
        return next((move.revision for move in made), None)

    def undo(self, revision: int) -> None:
        self._commit("undo", revision, [])

    def open_to_review(self, audience: int) -> list[Move]:
        """The last recital by a person, then the one it challenged, if `audience` knows their verdicts."""
        recitals: list[Move] = []
        challenged = False
        for move in reversed(self.ledger.moves):
            if move.action == RECITE and self.is_person(move.seat):
                if recitals and not challenged:
                    break
                recitals.append(move)
                challenged = False
            elif recitals:
                challenged = move.action != TIMEOUT and self._in_window(move)
                if not challenged:
                    break
        return [move for move in recitals if self.revelation(move, audience)]

    def overrule(self, recital: Move, outcome: Outcome) -> None:
        """Play goes on from the new verdict. Calls already made on that recital stand."""
        assert recital.verdict is not None
        moves = [replace(recital, verdict=_decided(recital.verdict, outcome))]
        state = self.machine.apply(self._steps[recital.revision].state, moves[0])[0]
        for move in self.ledger.moves[recital.revision + 1 :]:
            if not self._in_window(move):
                break
            try:
                state = self.machine.apply(state, move)[0]
            except IllegalMoveError:
                break
            moves.append(move)
        self._commit("overrule", recital.revision, moves)

    def _in_window(self, move: Move) -> bool:
        """Whether it answered a window with something to call, rather than a plain wait."""
        ask = answered_ask(self.machine.asks(self._steps[move.revision].state), move)
        return ask.kind is AskKind.WINDOW and bool(ask.options)

    def revelation(self, recital: Move, audience: int) -> Event | None:
        """The latest event that told `audience` this recital's verdict."""
        told = (
            event
            for event in reversed(self.events(recital.revision + 1))
            if "verdict" in event.facts
            and event.facts.get("revision") == recital.revision
            and (event.audience is None or audience in event.audience)
        )
        return next(told, None)

    def _commit(self, kind: str, keep: int, moves: Sequence[Move]) -> None:
        added = []
        state = self._steps[keep].state
        for move in moves:
            state, events = self.machine.apply(state, move)
            added.append(_Step(state, events))
        self.ledger.append(kind, keep, moves, self.machine.result(state), over=not self.machine.asks(state))
        self._steps[keep + 1 :] = added


def _decided(verdict: Verdict, outcome: Outcome) -> Verdict:
    marks = verdict.marks
    if outcome is Outcome.CORRECT:
        marks = tuple(
            replace(mark, heard=mark.expected, outcome=outcome, mistake=None)
            for mark in marks
            if mark.expected
        )
    return replace(
        verdict, outcome=outcome, marks=marks, judge_outcome=verdict.judge_outcome or verdict.outcome
    )
