"""Running a sitting in the terminal, by voice or by typed lines."""

import queue
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

from rich.console import Console

from trainer.app.sittings import LiveSitting
from trainer.cli.progress import better_ear_notices, download_bar
from trainer.cli.terminal_screen import Display, Printout
from trainer.core.hearing import Expectation
from trainer.core.machine import TABLE, THERAPIST
from trainer.dialogue.narration import control_forms
from trainer.drivers.runner import Driver, run
from trainer.drivers.typed import TypedDriver
from trainer.judge.typed import understand
from trainer.table.effects import DriverEffect, Show
from trainer.table.inputs import Input, Press, Typed
from trainer.table.scene import Control

Wait = Callable[[float], None]


def run_in_terminal(
    open_sitting: Callable[[], LiveSitting],
    typed: bool,
    recognizer: str = "whisper",
    model: str | None = None,
) -> bool:
    """True if the sitting ended. `open_sitting` is called only once the devices and the model are there."""
    console = Console(highlight=False)
    interactive = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    screen = Display(console, typed=typed) if interactive else Printout()
    finished = False
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        driver: Driver
        look: Wait = _no_wait
        if typed:
            lines, look = _typed_lines(screen) if interactive else (iter(sys.stdin or ()), look)
            sitting, driver = open_sitting(), TypedDriver(screen, lines, look)
        else:
            sitting, driver = stack.enter_context(_aloud(screen, open_sitting, recognizer, model))
        table = sitting.table(timed=not typed)
        driver = _Keyboard(driver, THERAPIST if table.is_drill else TABLE)
        if table.is_drill:
            from trainer.cli.drill_keys import DrillKeys

            driver = DrillKeys(driver, look)
        screen.players = table.history.setup.players
        if interactive:
            stack.enter_context(console.screen(hide_cursor=False))
        finished = not run(table, sitting, driver).history.asks()
    if finished and isinstance(screen, Display):
        print(*screen.lines, sep="\n")
    return finished


class _Keyboard:
    """A terminal draws each scene before it reads on, so a line always answers the latest."""

    def __init__(self, driver: Driver, sender: int) -> None:
        self._driver = driver
        self._sender = sender
        self._serial = 0

    def carry_out(self, effect: DriverEffect) -> None:
        if isinstance(effect, Show):
            self._serial = effect.scene.serial
        self._driver.carry_out(effect)

    def next_input(self) -> Input:
        given = self._driver.next_input()
        return (
            replace(given, serial=self._serial, sender=self._sender)
            if isinstance(given, Press | Typed)
            else given
        )


def _no_wait(seconds: float) -> None:
    return None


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


def _typed_lines(screen: Printout) -> tuple[Iterator[str], Wait]:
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

    return lines(), look


@contextmanager
def _aloud(
    screen: Printout, open_sitting: Callable[[], LiveSitting], recognizer: str, model: str | None
) -> Iterator[tuple[LiveSitting, Driver]]:
    from trainer.app.better_ear import BetterEar
    from trainer.app.hearing import open_first_ear
    from trainer.app.voices import open_voice, set_up_voice
    from trainer.drivers.audio import AudioDriver, Connect, Inbox
    from trainer.speech.devices import DeviceMicrophone, DeviceSpeaker

    inbox = Inbox()
    urgent = Expectation({control: control_forms(control) for control in (Control.STOP, Control.PAUSE)})

    def deliver(line: str | None) -> None:
        if line is not None:
            # As a key, a typed «σταμάτα» need not wait for the narrator to finish.
            control = understand(line, urgent).phrase if line else Control.DONE
            inbox.put(Press(control, 0) if control else Typed(line, 0))

    with DeviceMicrophone() as microphone, DeviceSpeaker() as speaker:
        with download_bar() as progress:
            ear = open_first_ear(recognizer, model, progress)
            notice = set_up_voice(progress)
        if notice:
            print(notice, file=sys.stderr)
        BetterEar(ear, better_ear_notices()).start()
        sitting = open_sitting()
        voice, pace = sitting.narrator(open_voice)
        driver = AudioDriver(screen, inbox, voice, speaker, pace, Connect(microphone, sitting.knowing(ear)))
        _read_lines(deliver)
        try:
            yield sitting, driver
        finally:
            driver.close(wait=True)
