"""Where a sitting takes place, as the loop sees it: aloud in a `Room`, or typed at a `Desk`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from trainer.core.hearing import Answer, Expectation
from trainer.core.ports import Sound, Speech
from trainer.table.inbox import Test
from trainer.table.screen import Input, Scene, Status


@dataclass(frozen=True, slots=True)
class Heard:
    answer: Answer
    recording: Sound


@dataclass(frozen=True, slots=True)
class Silence:
    dead: bool = False
    """Whether the microphone gave only zeros, as a muted one does."""


class Place(Protocol):
    """`speak`, `play` and `hold` end early once an input passes `urgent`, and leave it waiting."""

    @property
    def timed(self) -> bool:
        """Whether time passes here; if not, `listen` always waits for a line."""

    def show(self, scene: Scene) -> None: ...

    def prepare(self, speeches: Iterable[Speech]) -> None: ...

    def speak(self, speech: Speech, urgent: Test) -> None:
        """Raises BaouloError if it cannot be heard."""

    def play(self, sound: Sound, urgent: Test) -> None: ...

    def hold(self, seconds: float, urgent: Test) -> None: ...

    def take(self, urgent: Test) -> Input | None:
        """The oldest such input, if one is waiting."""

    def listen(
        self,
        expectation: Expectation,
        wait_s: float,
        report: Callable[[Status], None],
        *,
        window: bool = False,
    ) -> Heard | Silence | Input:
        """Waits `wait_s` for someone to begin. A window ignores all but phrases, and lapses even with no
        microphone. Called again with an equal expectation after an input, it goes on with the same answer.
        """

    def heard_so_far(self, *, partial: bool) -> Heard | None:
        """The answer that the last input broke into, if one had begun."""


def reading_time_s(text: str) -> float:
    return 1.0 + 0.06 * len(text)
