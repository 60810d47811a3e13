"""Two days of `baoulo train` through the virtual microphone, with no key pressed.

    python scripts/spoken_training.py [MINUTES]

It prints all that is said. espeak-ng answers, and the recogniser hears it far worse than a person.
"""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from datetime import date, timedelta
from importlib import import_module
from pathlib import Path
from typing import Any

from typed_player import read_history

from trainer.coach import TRAINING
from trainer.core.lexicon import message
from trainer.core.machine import AskKind
from trainer.store.database import open_database
from trainer.store.journal import list_sittings
from trainer.table.history import History

NAME = "Μαρία"
_VOICES = ("el", "el+f3", "el+m3")
_TRIES = 3


def spoken_day(audio: Any, home: Path, minutes: float, tell: Callable[[str], None] = print) -> History:
    """It gives the right answer to every question, and gives up on one that is not understood."""
    command = [
        sys.executable,
        "-m",
        "trainer",
        "train",
        "--player",
        NAME,
        "--seed",
        "1",
        "--minutes",
        str(minutes),
    ]
    with subprocess.Popen(
        command, env=audio.env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        watchdog = threading.Timer(60 * minutes + 240, process.kill)
        watchdog.start()
        try:
            revision, tries = -1, 0
            for line in process.stdout or ():
                tell(line.strip())
                if line.strip() == message("terminal.listening") and (history := _latest(home)).asks():
                    revision, tries = history.revision, (tries + 1) * (history.revision == revision)
                    answer = _answer(history, tries)
                    tell(f"    «{answer}»")
                    audio.say(answer, voice=_VOICES[tries % len(_VOICES)])
            if process.wait():
                raise RuntimeError("the training did not end by itself")
        finally:
            watchdog.cancel()
            process.kill()
    return _latest(home)


def let_a_night_pass(home: Path) -> None:
    """By dating the stored sittings a day earlier."""
    with open_database(home / "baoulo.sqlite3") as database, database.transaction() as connection:
        connection.execute("UPDATE trainings SET date = ?", ((date.today() - timedelta(1)).isoformat(),))


def _latest(home: Path) -> History:
    with open_database(home / "baoulo.sqlite3") as database:
        return read_history(home, list_sittings(database, kind=TRAINING)[0].id)


def _answer(history: History, tries: int) -> str:
    ask = history.asks()[0]
    if ask.kind is AskKind.CHOOSE:
        return "ναι σωστά"
    cards = ", ".join(card.text for card in history.answer_key(ask).cards)
    return cards if tries < _TRIES else "δε θυμάμαι"


def main() -> None:
    # The tests' own devices, which are outside the typed code.
    sys.path.insert(0, str(Path(__file__).parents[1]))
    virtual_audio = import_module("tests.support.virtual_audio").virtual_audio
    with tempfile.TemporaryDirectory() as folder:
        home, os.environ["BAOULO_HOME"] = Path(folder), folder
        with virtual_audio() as audio:
            for day in (1, 2):
                standing = spoken_day(audio, home, float(sys.argv[1]) if sys.argv[1:] else 10).standing
                results = [str(each["result"]) for each in standing["rounds"]]
                counts = {result: results.count(result) for result in sorted(set(results))}
                print(f"== Day {day}: {standing['seconds'] / 60:.1f} min, {counts}", flush=True)
                let_a_night_pass(home)


if __name__ == "__main__":
    main()
