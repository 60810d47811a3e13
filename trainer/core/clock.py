"""Clocks that nobody can set. The date may be wrong or be changed, so no duration is taken from it alone."""

import sys
import time
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Instant:
    awake_s: float
    """Stands still while the laptop sleeps, so a closed lid uses up no time limit."""
    uptime_s: float
    """Goes on while it sleeps, as forgetting does."""


def uptime_s() -> float:
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


def instant() -> Instant:
    return Instant(time.monotonic(), uptime_s())
