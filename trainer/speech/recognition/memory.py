"""Handing freed memory back to the system."""

import ctypes
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def release_freed_memory() -> None:
    """Each passage needs buffers of a new size, and glibc would keep the holes that they leave."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def share_freed_memory() -> None:
    """glibc would give each thread a heap of its own, and each heap would grow to that thread's peak.

    It must come before any thread starts.
    """
    if sys.platform == "linux" and (tune := getattr(ctypes.CDLL(None), "mallopt", None)):
        tune(_M_ARENA_MAX, 1)
        tune(_M_MMAP_THRESHOLD, 4_000_000)
        tune(_M_TRIM_THRESHOLD, 8_000_000)
