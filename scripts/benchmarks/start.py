"""Times the starts that a player waits for. Linux; run it as

scripts/virtual-audio.sh run python scripts/benchmarks/start.py
"""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from trainer.app.sittings import LiveSitting, history_of, new_game
from trainer.core.machine import Move
from trainer.store.database import open_database
from trainer.table.effects import Commit
from trainer.table.history import History

BAOULO = [sys.executable, "-m", "trainer"]
RUNS = 5
LONG_GAME_MOVES = 2000
_PCM_SILENCE = {0, 255}


def seconds_for(*arguments: str) -> float:
    began = time.perf_counter()
    subprocess.run([*BAOULO, *arguments], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def first_words_s() -> float:
    """From the command to the first sound at the virtual speaker."""
    record = ["parec", "--device=speaker.monitor", "--latency-msec=20", "--format=s16le", "--channels=1"]
    with subprocess.Popen(record, stdout=subprocess.PIPE) as speaker:
        assert speaker.stdout
        speaker.stdout.read(2)
        began = time.perf_counter()
        with subprocess.Popen(
            [*BAOULO, "play", "solo"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
        ) as game:
            while set(speaker.stdout.read(256)[1::2]) <= _PCM_SILENCE and game.poll() is None:
                continue
            waited_s = time.perf_counter() - began
            if game.poll() is not None:
                raise SystemExit("the game did not start")
            game.terminate()
        speaker.terminate()
    return waited_s


def store_a_long_game() -> int:
    """No game lasts 2,000 moves, so this is a `key` game in which nobody enters the castle, then
    taken back and replayed until its journal holds that many. Returns how many moves stand.
    """
    with open_database() as database, database.transaction():
        sitting = new_game(database, "key", ["Μαρία", "Νίκος", "Ελένη", "Πέτρος"], seed=1)
        live = LiveSitting(database, sitting)

        def stored(after: History | None) -> History:
            assert after and after.last_change
            live.commit(Commit(after.last_change, {}, after.standing, over=not after.asks()))
            return after

        history = history_of(live.journal)
        while asks := history.asks():
            options = {option.action: option for option in asks[0].options}
            option = options.get("walk_on") or options.get("roll") or asks[0].options[-1]
            history = stored(
                history.played(Move(asks[0].seat, option.action, option.args, revision=history.revision))
            )
        history = stored(history.undone())
        for _ in range(LONG_GAME_MOVES - history.revision):
            history = stored(stored(history.undone()).played(history.moves[-1]))
        return history.revision


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["BAOULO_HOME"] = home
        print(f"--help: {median(seconds_for('--help') for _ in range(RUNS)):.2f} s")
        print(f"first words of solo: {median(first_words_s() for _ in range(RUNS)):.2f} s")
        standing = store_a_long_game()
        resume_s = median(seconds_for("resume", "--typed") for _ in range(RUNS))
        print(f"resume, {LONG_GAME_MOVES} moves stored and {standing} standing: {resume_s:.2f} s")


if __name__ == "__main__":
    main()
