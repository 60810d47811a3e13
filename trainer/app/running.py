"""The page that is already being served from these records, so that a second start opens that one."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from trainer.core.errors import BaouloError
from trainer.core.paths import home

_PATIENCE_S = 10.0
_GLANCE_S = 0.05


class Post:
    """Held by the first server. The system frees its lock if that one is killed."""

    def __init__(self, *, is_ours: bool, other_port: int | None) -> None:
        self._is_ours = is_ours
        self.other_port = other_port

    def announce(self, port: int) -> None:
        if self._is_ours:
            with suppress(OSError):
                _port_file().write_text(f"{port}\n", encoding="ascii")


@contextmanager
def take_post() -> Iterator[Post]:
    """Where nothing can be written, every start is on its own."""
    with ExitStack() as held:
        try:
            home().mkdir(mode=0o700, parents=True, exist_ok=True)
            post = _take(held)
        except OSError:
            post = Post(is_ours=False, other_port=None)
        yield post


def _take(held: ExitStack) -> Post:
    deadline = time.monotonic() + _PATIENCE_S
    while time.monotonic() < deadline:
        with suppress(Timeout):
            held.enter_context(_lock().acquire(blocking=False))
            _port_file().unlink(missing_ok=True)
            return Post(is_ours=True, other_port=None)
        # The other may be just starting, or just ending.
        time.sleep(_GLANCE_S)
        if (port := _announced_port()) and _is_listening(port):
            return Post(is_ours=False, other_port=port)
    return Post(is_ours=False, other_port=None)


def quit_running() -> bool:
    """False if none was running. It returns once that one has saved and ended."""
    from http.client import HTTPConnection, HTTPException

    if not os.access(_port_file(), os.F_OK):
        return False
    with take_post() as post:
        port = post.other_port
    if port is None:
        return False
    try:
        connection = HTTPConnection("127.0.0.1", port, timeout=_PATIENCE_S)
        connection.request("POST", "/api/quit", headers={"Origin": f"http://127.0.0.1:{port}"})
        connection.getresponse().read()
        connection.close()
        with _lock().acquire(2 * _PATIENCE_S):
            return True
    except (OSError, HTTPException) as error:
        raise BaouloError("page.will_not_quit") from error


def _lock() -> FileLock:
    return FileLock(home() / "serving.lock")


def _port_file() -> Path:
    return home() / "serving.port"


def _announced_port() -> int | None:
    try:
        return int(_port_file().read_bytes())
    except (OSError, ValueError):
        return None


def _is_listening(port: int) -> bool:
    import socket

    with socket.socket() as probe:
        probe.settimeout(1)
        return probe.connect_ex(("127.0.0.1", port)) == 0
