"""Feeds the step function its inputs, and hands out its effects in order."""

from collections.abc import Callable
from typing import Protocol

from trainer.core.changes import Bookmark
from trainer.core.clock import instant
from trainer.table.effects import Cancel, Close, Commit, DriverEffect, KeepPlace, Remember, Show
from trainer.table.inputs import Arrive, Input
from trainer.table.state import Table
from trainer.table.step import step

Screen = Callable[[Show], None]
"""Called on the runner's thread; must not block."""


class Driver(Protocol):
    def carry_out(self, effect: DriverEffect) -> None: ...

    def next_input(self) -> Input:
        """Waits for one."""


class Ledger(Protocol):
    def commit(self, commit: Commit) -> None:
        """Durably, or raises BaouloError."""

    def keep_place(self, bookmark: Bookmark) -> None: ...

    def remember(self, wanted: Remember) -> None: ...


def run(table: Table, ledger: Ledger, driver: Driver) -> Table:
    """Until the table closes. One that was only left can be run again, with another driver."""
    given: Input = Arrive()
    try:
        while True:
            table, effects = step(table, given, instant())
            for effect in effects:
                match effect:
                    case Commit():
                        ledger.commit(effect)
                    case KeepPlace(bookmark):
                        ledger.keep_place(bookmark)
                    case Remember():
                        ledger.remember(effect)
                    case Close():
                        return table
                    case _:
                        driver.carry_out(effect)
            given = driver.next_input()
    finally:
        driver.carry_out(Cancel())
