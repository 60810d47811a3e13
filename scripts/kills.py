"""Kills the real process at random moments of a sitting, resuming it each time."""

import gzip
import os
import random
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from typed_player import TypedProcess, next_line, read_history

from trainer.app.sittings import history_of
from trainer.store.clients import list_clients
from trainer.store.database import STEPS, check_database, database_path, open_database
from trainer.store.journal import Journal, list_sittings
from trainer.store.visits import load_visits

# A move takes a few milliseconds from its line to the end of its narration.
_LATEST_KILL_S = 0.012
_MOST_MOVES_BETWEEN = 3
_FORMAT_1 = Path(__file__).parents[1] / "tests" / "fixtures" / "midway-1" / "baoulo.sqlite3.gz"


@dataclass(frozen=True)
class Survival:
    kills: int
    losses: int
    """How often the journal lacked a move or a trial that the process had already answered."""


def _stored(home: Path) -> list[object]:
    with open_database(home / database_path().name) as database:
        visits = [visit for client, _ in list_clients(database) for visit in load_visits(database, client.id)]
        sittings = [each.id for kind in ("game", "drill") for each in list_sittings(database, kind=kind)]
        moves = [move for each in sorted(sittings) for move in history_of(Journal(database, each)).moves]
    return [*moves, *(trial for visit in visits for run in visit.runs for trial in run.trials)]


def _rows(home: Path) -> set[tuple[object, ...]]:
    """Every move, trial and ruling as it was written. A cue adds a row to a trial, and changes none."""
    with open_database(home / database_path().name) as database, database.reading() as connection:
        tables = ("records", "trials", "rulings")
        return {(table, *row) for table in tables for row in connection.execute(f"SELECT * FROM {table}")}


def migrate_with_kills(home: Path, kills: int, seed: int) -> Survival:
    """Only a kill that left the upgrade half written counts. After each, the next start must finish it."""
    luck, path = random.Random(seed), home / database_path().name
    unfinished = path.with_name(f"{path.name}-journal")
    home.mkdir(parents=True, exist_ok=True)
    original = gzip.decompress(_FORMAT_1.read_bytes())
    path.write_bytes(original)
    began = time.monotonic()
    open_database(path).close()
    upgrade_s, whole = time.monotonic() - began, _stored(home)
    done = losses = 0
    while done < kills:
        path.write_bytes(original)
        command = [sys.executable, "-m", "trainer", "resume", "--list"]
        with subprocess.Popen(
            command, env=os.environ | {"BAOULO_HOME": str(home)}, stdout=subprocess.DEVNULL
        ) as process:
            while process.poll() is None and not unfinished.exists():
                time.sleep(0.001)
            time.sleep(luck.uniform(0, upgrade_s))
            process.kill()
        done += unfinished.exists()
        losses += check_database(path) not in (1, len(STEPS)) or _stored(home) != whole
    return Survival(done, losses)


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
            acknowledged: set[tuple[object, ...]] = set()
            # A drill with no answer in it is started afresh, not resumed.
            for _ in range(luck.randint(1, _MOST_MOVES_BETWEEN) + (kills == 0)):
                if not game.await_prompt():
                    if game.process.returncode:
                        raise RuntimeError("\n".join(game.transcript[-20:]))
                    return Survival(kills, losses)
                acknowledged = _rows(home)
                game.type(next_line(read_history(home)))
            time.sleep(luck.uniform(0, _LATEST_KILL_S))
        kills += 1
        losses += not acknowledged <= _rows(home)
        if not read_history(home).asks():
            return Survival(kills, losses)
        arguments = resume
