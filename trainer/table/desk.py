"""Play by typed lines, with no sound, no model and no timers."""

from collections.abc import Callable, Iterable

from trainer.core.hearing import Expectation
from trainer.core.ports import Sound, Speech
from trainer.table.inbox import Test
from trainer.table.screen import Input, Leave, Scene, Screen, Status, Typed


class Desk:
    """A `Place` without sound. `wait` is called with the seconds for which a card may be looked at."""

    timed = False

    def __init__(
        self, screen: Screen, lines: Iterable[str], wait: Callable[[float], None] = lambda _: None
    ) -> None:
        self._screen = screen
        self._lines = iter(lines)
        self._wait = wait

    def show(self, scene: Scene) -> None:
        self._screen.show(scene)

    def prepare(self, speeches: Iterable[Speech]) -> None:
        return None

    def speak(self, speech: Speech, urgent: Test) -> None:
        return None

    def play(self, sound: Sound, urgent: Test) -> None:
        return None

    def hold(self, seconds: float, urgent: Test) -> None:
        self._wait(seconds)

    def take(self, urgent: Test) -> None:
        return None

    def listen(
        self,
        expectation: Expectation,
        wait_s: float,
        report: Callable[[Status], None],
        *,
        window: bool = False,
    ) -> Input:
        report(Status.WAITING)
        line = next(self._lines, None)
        return Leave() if line is None else Typed(line.strip())

    def heard_so_far(self, *, partial: bool) -> None:
        return None
