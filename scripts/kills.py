"""Kills the real process at random moments of a sitting, resuming it each time."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from typed_player import TypedProcess, next_line, read_history

from trainer.store.clients import list_clients
from trainer.store.database import database_path, open_database
from trainer.store.visits import load_visits

# A move takes a few milliseconds from its line to the end of its narration.
_LATEST_KILL_S = 0.012
_MOST_MOVES_BETWEEN = 3


@dataclass(frozen=True)
class Survival:
    kills: int
    losses: int
    """How often the journal lacked a move or a trial that the process had already answered."""


def _stored(home: Path) -> list[object]:
    with open_database(home / database_path().name) as database:
        visits = [visit for client, _ in list_clients(database) for visit in load_visits(database, client.id)]
    trials = [trial for visit in visits for run in visit.runs for trial in run.trials]
    return [*read_history(home).moves, *trials]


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
            acknowledged: list[object] = []
            # A drill with no answer in it is started afresh, not resumed.
            for _ in range(luck.randint(1, _MOST_MOVES_BETWEEN) + (kills == 0)):
                if not game.await_prompt():
                    if game.process.returncode:
                        raise RuntimeError("\n".join(game.transcript[-20:]))
                    return Survival(kills, losses)
                acknowledged = _stored(home)
                game.type(next_line(read_history(home)))
            time.sleep(luck.uniform(0, _LATEST_KILL_S))
        kills += 1
        kept = _stored(home)
        losses += any(record not in kept for record in acknowledged)
        if not read_history(home).asks():
            return Survival(kills, losses)
        arguments = resume
