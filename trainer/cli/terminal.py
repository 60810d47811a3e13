"""Running a sitting in the terminal, by voice or by typed lines."""

import queue
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from rich.console import Console

from trainer.cli.progress import download_bar
from trainer.cli.terminal_screen import Display, Transcript
from trainer.core.hearing import Expectation
from trainer.core.lexicon import message
from trainer.core.ports import Voice
from trainer.dialogue.narration import control_forms
from trainer.judge.typed import understand
from trainer.store.database import Database
from trainer.store.settings import get_setting
from trainer.table.desk import Desk
from trainer.table.loop import Table
from trainer.table.place import Place
from trainer.table.screen import Control, Press, Typed


def run_in_terminal(
    open_table: Callable[[Place], Table],
    database: Database,
    typed: bool,
    recognizer: str = "whisper",
    model: str | None = None,
    voice: Voice | None = None,
    pace: float | None = None,
) -> bool:
    """True if the sitting ended. `open_table` is called only once the devices and the model are there."""
    console = Console(highlight=False)
    interactive = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    screen = Display(console, typed=typed) if interactive else Transcript()
    finished = False
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        place: Place
        if typed:
            place = _desk(screen) if interactive else Desk(screen, sys.stdin or ())
        else:
            pace = pace or get_setting(database, "pace", 1.0)
            place = stack.enter_context(_room(screen, database, recognizer, model, voice, pace))
        table = open_table(place)
        screen.players = table.setup.players
        if interactive:
            stack.enter_context(console.screen(hide_cursor=False))
        finished = table.run()
    if finished and isinstance(screen, Display):
        print(*screen.lines, sep="\n")
    return finished


def say_how_to_resume() -> None:
    print(message("terminal.saved"), flush=True)


def _read_lines(deliver: Callable[[str | None], None]) -> None:
    """Hands over each line of standard input from another thread, then None."""

    def read() -> None:
        # Unbuffered: a thread blocked in a buffered read would abort the interpreter at exit.
        with suppress(OSError, ValueError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as raw:
            for line in raw:
                deliver(line.decode(errors="replace").strip())
        deliver(None)

    if sys.stdin is not None:
        threading.Thread(target=read, daemon=True).start()


def _desk(screen: Transcript) -> Desk:
    typed: queue.Queue[str | None] = queue.Queue()
    _read_lines(typed.put)

    def lines() -> Iterator[str]:
        while True:
            with suppress(queue.Empty):  # A wait with no timeout cannot be interrupted on Windows.
                line = typed.get(timeout=0.5)
                if line is None:
                    return
                screen.wipe()
                yield line

    def look(seconds: float) -> None:
        """Enter cuts it short."""
        with suppress(queue.Empty):
            if (line := typed.get(timeout=seconds)) != "":
                typed.put(line)
        screen.wipe()

    return Desk(screen, lines(), look)


@contextmanager
def _room(
    screen: Transcript,
    database: Database,
    recognizer: str,
    model: str | None,
    voice: Voice | None,
    pace: float,
) -> Iterator[Place]:
    from trainer.app.hearing import open_ear
    from trainer.app.voices import open_voice, set_up_voice
    from trainer.speech.devices import DeviceMicrophone, DeviceSpeaker
    from trainer.table.room import Room

    with DeviceMicrophone() as microphone, DeviceSpeaker() as speaker:
        with download_bar() as progress:
            ear = open_ear(recognizer, model, progress)
            notice = set_up_voice(progress)
        if notice:
            print(notice, file=sys.stderr)
        room = Room(
            screen, voice or open_voice(get_setting(database, "voice")), speaker, microphone, ear, pace
        )

        urgent = Expectation({control: control_forms(control) for control in (Control.STOP, Control.PAUSE)})

        def deliver(line: str | None) -> None:
            if line is not None:
                # As a key, a typed «σταμάτα» need not wait for the narrator to finish.
                control = understand(line, urgent).phrase if line else Control.DONE
                room.send(Press(control) if control else Typed(line))

        _read_lines(deliver)
        yield room
