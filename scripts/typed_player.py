"""A scripted player for the real `baoulo --typed` process. It knows the answers from the journal."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Self

from trainer.app.sittings import history_of
from trainer.core import chance
from trainer.core.machine import AskKind, Move
from trainer.dialogue.narration import Narration
from trainer.store.database import database_path, open_database
from trainer.store.journal import Journal
from trainer.table.history import History

_SLIPS = 0.2
_SHOUTS = 0.15
_OBJECTS = ("καρότσι", "κουτάλι", "μαντίλι", "σεντόνι", "τηγάνι", "φλιτζάνι", "γραφείο")


def read_history(home: Path, sitting_id: int = 1) -> History:
    with open_database(home / database_path().name) as database:
        journal = Journal(database, sitting_id)
    return history_of(journal)


def next_line(history: History) -> str:
    """Mostly right, and always the same at the same point of the same sitting."""
    ask = next(ask for ask in history.asks() if history.is_person(ask.seat))
    luck = chance.fraction(history.setup.seed, "typed player", history.revision)
    if ask.kind is AskKind.RECITE:
        cards = [card.text for card in history.answer_key(ask).cards]
        return ", ".join(["λαχανόρυζο", *cards[1:]] if luck < _SLIPS else cards)
    if ask.kind is AskKind.NAME:
        # An object already in the trunk is refused, so the next try differs.
        return "παλιό " * (ask.words - 1) + _OBJECTS[history.revision % len(_OBJECTS)]
    window = ask.kind is AskKind.WINDOW
    if window and luck >= _SHOUTS and ask.topic != "claim":
        return ""
    option = ask.options[chance.below(len(ask.options), history.setup.seed, "option", history.revision)]
    form = Narration(history.setup, history.machine.narration).forms(ask, option)[0]
    return f"{form}, {history.setup.players[ask.seat].name}" if window else form


def untimed(moves: list[Move]) -> list[tuple[object, ...]]:
    return [(move.seat, move.action, dict(move.args), move.verdict) for move in moves]


class TypedProcess:
    def __init__(self, home: Path, *arguments: str) -> None:
        self.home = home
        self.transcript: list[str] = []
        self.process = subprocess.Popen(
            [sys.executable, "-m", "trainer", *arguments, "--typed"],
            env=os.environ | {"BAOULO_HOME": str(home)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def await_prompt(self) -> bool:
        """False if the process ended instead."""
        assert self.process.stdout
        for line in self.process.stdout:
            self.transcript.append(line.rstrip())
            if line.startswith(">"):
                return True
        self.process.wait()
        return False

    def type(self, line: str) -> None:
        assert self.process.stdin
        print(line, file=self.process.stdin, flush=True)

    def play_to_the_end(self, sitting_id: int = 1) -> None:
        while self.await_prompt():
            self.type(next_line(read_history(self.home, sitting_id)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.__exit__(None, None, None)
