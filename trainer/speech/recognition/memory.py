"""Handing freed memory back to the system."""

import ctypes
import sys


def release_freed_memory() -> None:
    """Each passage needs buffers of a new size, and glibc would keep the holes that they leave."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
