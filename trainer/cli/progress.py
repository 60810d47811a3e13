"""A progress bar on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from trainer.core.lexicon import message

if TYPE_CHECKING:
    from rich.progress import Progress

    from trainer.app.better_ear import BetterEarState

_STEPS_IN_A_LOG = 10
_STEPS_DURING_A_GAME = 4


class _Bar:
    def __init__(self) -> None:
        self._display: Progress | None = None
        self._logged: tuple[str, int] | None = None

    def show(self, label: str, done: int, total: int) -> None:
        size = f"{done / 1e6:.0f}/{total / 1e6:.0f} MB" if total > 1 else ""
        if sys.stderr.isatty():
            display = self._display or self._start()
            display.update(display.task_ids[0], description=label, completed=done, total=total, size=size)
        elif (step := (label, done * _STEPS_IN_A_LOG // total if size else 0)) != self._logged:
            self._logged = step
            print(label, f"{100 * done // total}% {size}" if size else "…", file=sys.stderr, flush=True)
        # The terminal is handed back as soon as a model is ready.
        if done == total == 1:
            self.stop()

    def _start(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

        self._display = Progress(
            SpinnerColumn(),
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TextColumn("{task.fields[size]}"),
            console=Console(stderr=True),
            redirect_stdout=False,
        )
        self._display.add_task("", size="")
        self._display.start()
        return self._display

    def stop(self) -> None:
        if self._display:
            self._display.stop()
            self._display = None


@contextmanager
def download_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Gives a callback for `ensure_model`. Nothing is drawn unless it is called."""
    bar = _Bar()
    try:
        yield bar.show
    finally:
        bar.stop()


def better_ear_notices() -> Callable[["BetterEarState"], None]:
    """A few lines in all, since a game is being shown in the same terminal."""
    said: set[tuple[str, int]] = set()

    def notify(state: "BetterEarState") -> None:
        notices = {
            "downloading": message(
                "models.better_downloading", done_mb=state.done_mb, total_mb=state.total_mb
            ),
            "failed": message("models.better_failed", cause=state.cause),
            "unfit": state.cause,
        }
        step = state.stage, state.done_mb * _STEPS_DURING_A_GAME // max(state.total_mb, 1)
        if state.stage in notices and step not in said:
            said.add(step)
            print(notices[state.stage], file=sys.stderr, flush=True)

    return notify
