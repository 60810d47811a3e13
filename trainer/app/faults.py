"""The log of unexpected failures, and what to tell the user of one.

An exception's text and a log's arguments may quote a name or a word, and a path names the user. So an entry
is built only from the program's own source: kinds of error, modules, lines and functions.
"""

import errno
import logging
import os
import re
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from trainer.core.errors import BaouloError
from trainer.core.paths import home
from trainer.speech.remedies import remedy

_MOST_CHARACTERS = 100_000
_MOST_FRAMES = 40
_MOST_CAUSES = 5
_LIBRARY = re.compile(r"[\w.+-]+\.(?:dll|dylib|so(?:\.\d+)*)\b", re.ASCII | re.IGNORECASE)
# Windows' codes for a library that is missing, of another version, or of another kind of processor.
_NOT_LOADED = (126, 127, 193)


class FaultLog(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.count = 0
        """Since this start."""
        self._unwritten = ""

    def emit(self, record: logging.LogRecord) -> None:
        self.add(f"{record.name}:{record.lineno}", record.exc_info[1] if record.exc_info else None)

    def add(self, place: str, error: BaseException | None = None) -> None:
        lines = [f"{time.strftime('%Y-%m-%d %H:%M:%S')} {place}", *_describe(error)]
        with _writing:
            self.count += 1
            self._unwritten = (self._unwritten + "\n".join(lines) + "\n\n")[-_MOST_CHARACTERS:]
            # On a full disk it waits in memory, from where the page can still save it.
            with suppress(OSError):
                log_path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                draft = log_path().with_suffix(".part")
                draft.write_text(self._entries(), encoding="utf-8")
                draft.replace(log_path())
                self._unwritten = ""

    def report(self) -> str:
        """The entries, under the versions that whoever mends them will ask for."""
        import platform
        from importlib.metadata import distributions

        system = f"{platform.system()} {platform.release()} {platform.machine()}, {os.cpu_count()} cores"
        libraries = sorted({f"{each.name} {each.version}" for each in distributions()}, key=str.lower)
        heading = f"{system}, Python {platform.python_version()}\n{', '.join(libraries)}\n\n"
        with _writing:
            return heading + (self._entries() or "No failures.\n")

    def _entries(self) -> str:
        written = ""
        with suppress(OSError):
            written = log_path().read_text(encoding="utf-8", errors="replace")
        return (written + self._unwritten)[-_MOST_CHARACTERS:]


_writing = threading.RLock()
fault_log = FaultLog()


def log_path() -> Path:
    return home() / "faults.log"


def keep_fault_log() -> None:
    """From now on, whatever any thread or library fails with is entered."""
    root = logging.getLogger()
    if fault_log in root.handlers:
        return
    # Python shows records on standard error only while there is no handler.
    for handler in (fault_log, logging.lastResort or logging.NullHandler()):
        root.addHandler(handler)
    show = threading.excepthook

    def on_thread_failure(failure: threading.ExceptHookArgs) -> None:
        if failure.exc_type is not SystemExit:
            fault_log.add("thread", failure.exc_value)
        show(failure)

    threading.excepthook = on_thread_failure


def known_cause(error: BaseException) -> BaouloError | None:
    """A failure that is the laptop's, and that its user can mend."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return BaouloError("faults.disk_full")
    if library := _missing_library(error):
        is_packaged = "BAOULO_PACKAGE" in os.environ
        key = "faults.library_in_package" if is_packaged else "faults.library"
        return BaouloError(key, library=library, remedy=remedy("engine"))
    if isinstance(error, MemoryError):
        return BaouloError("faults.no_memory")
    return None


def _missing_library(error: BaseException) -> str | None:
    """The file if the loader names it, else the module that needs it."""
    if isinstance(error, OSError):
        # ctypes gives no errno, unlike a failure to open a user's file.
        if error.errno is not None and getattr(error, "winerror", None) not in _NOT_LOADED:
            return None
    elif not isinstance(error, ImportError):
        return None
    files = _LIBRARY.findall(str(error))
    return files[0] if files else getattr(error, "name", None)


def _describe(error: BaseException | None) -> list[str]:
    lines: list[str] = []
    for _ in range(_MOST_CAUSES):
        if error is None:
            break
        lines += [_kind(error), *_frames(error.__traceback__)]
        grouped = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else None
        error = grouped or error.__cause__ or error.__context__
    return lines


def _kind(error: BaseException) -> str:
    facts = [type(error).__qualname__, _missing_library(error), getattr(error, "sqlite_errorname", None)]
    if isinstance(error, BaouloError):
        facts.append(error.key)
    if isinstance(error, OSError) and isinstance(error.errno, int):
        facts.append(errno.errorcode.get(error.errno, str(error.errno)))
    if sys.platform == "win32" and isinstance(error, OSError) and error.winerror:
        facts.append(f"WinError {error.winerror}")
    return " ".join(filter(None, facts))


def _frames(trace: TracebackType | None) -> list[str]:
    steps = list(traceback.walk_tb(trace))[-_MOST_FRAMES:]
    return [f"  {frame.f_globals.get('__name__')}:{line} {frame.f_code.co_qualname}" for frame, line in steps]
