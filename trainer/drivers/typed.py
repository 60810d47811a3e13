"""Play by typed lines, with no sound, no model and no threads."""

from collections.abc import Callable, Iterable

from trainer.drivers.runner import Screen
from trainer.table.effects import Cancel, DriverEffect, Say, Show, StartTimer
from trainer.table.inputs import Input, Leave, Spoken, TimerDone, Typed


class TypedDriver:
    """A line is read only when one is wanted. `wait` gets the seconds for which a card may be seen."""

    def __init__(
        self,
        screen: Screen,
        lines: Iterable[str],
        wait: Callable[[float], None] = lambda _: None,
    ) -> None:
        self._screen = screen
        self._lines = iter(lines)
        self._wait = wait
        self._serial = 0
        self._task: Say | StartTimer | None = None

    def carry_out(self, effect: DriverEffect) -> None:
        match effect:
            case Show(_, scene):
                self._serial = scene.serial
                self._screen(effect)
            case Say() | StartTimer():
                self._task = effect
            case Cancel():
                self._task = None

    def next_input(self) -> Input:
        task, self._task = self._task, None
        match task:
            case Say(serial):
                return Spoken(serial)
            case StartTimer(serial, seconds):
                self._wait(seconds)
                return TimerDone(serial)
        line = next(self._lines, None)
        return Leave() if line is None else Typed(line.strip(), self._serial)
