"""Days as they must have followed each other, though the laptop's clock may have been wrong on some."""

from bisect import bisect_right
from collections.abc import Sequence
from enum import StrEnum

_YEAR = 366
_FIRST_POSSIBLE = 739252
"""1 January 2025, before the program was written. A flat clock battery gives earlier dates."""


class ClockFault(StrEnum):
    BEHIND = "behind"
    FAR_AHEAD = "far_ahead"
    IMPOSSIBLE = "impossible"


def timeline(dates: Sequence[int]) -> list[int]:
    """A day for each date, never going back. The most dates that agree with each other are believed."""
    believed = _longest_run(dates)
    days: list[int] = []
    for at, date in enumerate(dates):
        if at not in believed:
            # A clock that stays wrong still counts the days that pass.
            passed = date - dates[at - 1] if at and at - 1 not in believed else 0
            date = days[-1] + (passed if 0 <= passed <= _YEAR else 0) if days else date
            date = min([date, *(dates[later] for later in believed if later > at)])
        days.append(date)
    return days


def clock_fault(dates: Sequence[int], today: int) -> ClockFault | None:
    if today < _FIRST_POSSIBLE:
        return ClockFault.IMPOSSIBLE
    if not dates:
        return None
    believed = _longest_run([*dates, today])
    if today < dates[-1] or len(dates) not in believed:
        return ClockFault.BEHIND
    return ClockFault.FAR_AHEAD if _FIRST_POSSIBLE <= max(dates) < today - _YEAR else None


def _longest_run(dates: Sequence[int]) -> set[int]:
    """The places of a longest subsequence that never falls. Of equals, the one that ends latest."""
    ends: list[int] = []
    before: dict[int, int | None] = {}
    for at, date in enumerate(dates):
        length = bisect_right(ends, date, key=dates.__getitem__)
        before[at] = ends[length - 1] if length else None
        ends[length : length + 1] = [at]
    run = set()
    place = ends[-1] if ends else None
    while place is not None:
        run.add(place)
        place = before[place]
    return run
