"""Whole games played by bots."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from trainer.bots.bench import Bench
from trainer.bots.bot import Named, Recital
from trainer.core import chance
from trainer.core.machine import NAME, RECITE, TABLE, TIMEOUT, Event, Machine, Move, Setup
from trainer.games.registry import GAMES
from trainer.judge.marking import mark_cards

MOST_MOVES = 20_000
"""A game still going after this many moves counts as unfinished."""


@dataclass(frozen=True, slots=True)
class Tally:
    games: int
    finished: int
    wins: list[int]
    """In turn order, from whoever started. A shared win counts for each sharer."""
    wins_by_seat: list[int]
    shared: int
    mean_turns: float


def bot_move(machine: Machine[Any], state: Any, bench: Bench, revision: int) -> Move:
    answer = bench.reply(machine.asks(state), partial(machine.view, state), revision)
    if answer is None:
        return Move(TABLE, TIMEOUT, revision=revision)
    ask, reply = answer
    if isinstance(reply, Recital):
        verdict = mark_cards(reply.said, machine.answer_key(state, ask))
        return Move(ask.seat, RECITE, verdict=verdict, revision=revision)
    if isinstance(reply, Named):
        return Move(ask.seat, NAME, {"text": reply.text}, revision=revision)
    return Move(ask.seat, reply.action, reply.args, revision=revision)


def play_out(setup: Setup) -> Iterator[tuple[Any, Sequence[Event]]]:
    """Each state of a game between bots, with the events that led to it."""
    machine, bench = GAMES[setup.game], Bench(setup)
    state, events = machine.start(setup)
    for revision in range(MOST_MOVES):
        yield state, events
        if not machine.asks(state):
            return
        bench.observe(events)
        state, events = machine.apply(state, bot_move(machine, state, bench, revision))


def nth_game(setup: Setup, nth: int) -> Setup:
    """Runs with neighbouring seeds share no games."""
    return replace(setup, seed=chance.below(2**48, setup.seed, "game", nth))


def simulate(setup: Setup, games: int) -> Tally:
    seats = len(setup.players)
    wins, wins_by_seat = [0] * seats, [0] * seats
    finished = shared = turns = 0
    for nth in range(games):
        *_, (state, _) = play_out(nth_game(setup, nth))
        result = GAMES[setup.game].result(state)
        turns += result["turns"]
        if result["winners"] is not None:
            finished += 1
            shared += len(result["winners"]) > 1
            for seat in result["winners"]:
                wins[(seat - result["first"]) % seats] += 1
                wins_by_seat[seat] += 1
    return Tally(games, finished, wins, wins_by_seat, shared, round(turns / games, 2))
