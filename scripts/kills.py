"""Kills the real process at random moments of a sitting, resuming it each time."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from typed_player import TypedProcess, next_line, read_history, untimed

# A move takes a few milliseconds from its line to the end of its narration.
_LATEST_KILL_S = 0.012
_MOST_MOVES_BETWEEN = 3


@dataclass(frozen=True)
class Survival:
    kills: int
    losses: int
    """How often the journal lacked a move that the process had already answered."""


def play_with_kills(
    home: Path, start: Sequence[str], resume: Sequence[str], most: int, seed: int
) -> Survival:
    """Plays to the end, with at most `most` kills on the way."""
    luck = random.Random(seed)
    kills = losses = 0
    arguments = start
    while True:
        with TypedProcess(home, *arguments) as game:
            if kills == most:
                game.play_to_the_end()
            acknowledged: list[tuple[object, ...]] = []
            for _ in range(luck.randint(1, _MOST_MOVES_BETWEEN)):
                if not game.await_prompt():
                    if game.process.returncode:
                        raise RuntimeError("\n".join(game.transcript[-20:]))
                    return Survival(kills, losses)
                history = read_history(home)
                acknowledged = untimed(history.ledger.moves)
                game.type(next_line(history))
            time.sleep(luck.uniform(0, _LATEST_KILL_S))
        kills += 1
        history = read_history(home)
        losses += untimed(history.ledger.moves)[: len(acknowledged)] != acknowledged
        if not history.asks():
            return Survival(kills, losses)
        arguments = resume
