"""Keeps `.venv` in step with pyproject.toml, using the standard library alone.

Once it is ready, a start costs a few small reads, so slow imports wait until they are needed.
"""

import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn, TextIO

ROOT = Path(__file__).resolve().parent.parent
_VENV = ROOT / ".venv"
_STAMP = _VENV / "ready"
_HEARTBEAT_S = 2
_LOG_LINES_SHOWN = 12
# What pip prints for each cause. It ends in "no matching distribution" for most, so that one is last.
_PIP_CAUSES = {
    "pip_disk_full": r"no space left|not enough space|quota exceeded",
    "pip_blocked": r"certificate.verify.failed|proxyerror|(error|failed:) 40[37]|40[37] client error",
    "pip_no_network": r"newconnectionerror|nameresolution|timed? ?out|connection (broken|reset|error)",
    "pip_no_wheel": r"no matching distribution|resolutionimpossible|failed (to build|building wheel)",
}


def python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def prepare(extra: str = "") -> str:
    """The environment's interpreter, with the project and its `extra` installed."""
    if not _is_ready(extra):
        try:
            with _sole_access() as lock:
                if not _is_ready(extra):
                    _install(extra, lock)
        except KeyboardInterrupt:
            _fail("interrupted")
        except OSError as error:
            _fail("cannot_write", folder=ROOT, cause=error.strerror or error)
    # The environment's link to the project is a `.pth` file, which Python skips if macOS marks it hidden.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    return str(python_in(_VENV))


def hand_over(command: list[str]) -> NoReturn:
    if sys.platform != "win32":
        os.execv(command[0], command)
    else:
        import signal
        import subprocess

        # Windows has no exec. Ctrl+C reaches the child too, which needs time to save.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))


def _fingerprint() -> str:
    """The folder's own path is left out, so that it can be moved with no network at hand."""
    return str(zlib.crc32((ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()))


def _stamp() -> list[str]:
    """The base interpreter, the fingerprint and the extra. Empty unless an install ran to its end."""
    try:
        lines = _STAMP.read_text(encoding="utf-8", errors="surrogateescape").split("\n")
    except OSError:
        return []
    return lines if len(lines) == 3 and Path(lines[0]).exists() and python_in(_VENV).exists() else []


def _write_stamp(lines: list[str]) -> None:
    _STAMP.write_text("\n".join(lines), encoding="utf-8", errors="surrogateescape")


def _is_ready(extra: str) -> bool:
    return _stamp()[1:] in ([_fingerprint(), extra], [_fingerprint(), "dev"])


@contextmanager
def _sole_access() -> Iterator[TextIO]:
    """The system frees the lock when its holder dies, so a killed install blocks nobody."""
    with (ROOT / ".venv.lock").open("a+") as file:
        if sys.platform == "win32":
            import errno
            import msvcrt

            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError as error:
                    if error.errno != errno.EDEADLOCK:  # It gives up after ten seconds.
                        raise
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield file


def _install(extra: str, lock: TextIO) -> None:
    _say("installing")
    before = _stamp()
    _STAMP.unlink(missing_ok=True)
    # What an interrupted install left behind cannot be trusted.
    if not before and (log := _failure_of([sys.executable, "-m", "venv", "--clear", str(_VENV)], lock)):
        _fail("pip_disk_full" if _cause_of(log) == "pip_disk_full" else "no_venv", log=_end_of(log))
    project = f".[{extra}]" if extra else "."
    pip = [str(python_in(_VENV)), "-m", "pip", "install", "--disable-pip-version-check", "--no-input"]
    if log := _failure_of(
        [*pip, "--prefer-binary", "--constraint", "constraints.txt", "--editable", project], lock
    ):
        if before:
            # pip fetches everything before it changes anything, so what worked still does.
            _write_stamp(before)
        _fail(_cause_of(log), log=_end_of(log), python=_this_python())
    # Python before 3.13 reads this file in the locale's encoding, which garbles a Greek path.
    for link in _VENV.glob("[Ll]ib/**/site-packages/*baoulo*.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n", encoding="ascii")
    # pip leaves an editable project uncompiled, and not every Python may write its own bytecode later.
    _failure_of([str(python_in(_VENV)), "-m", "compileall", "-q", "trainer"], lock)
    _write_stamp([before[0] if before else os.path.realpath(sys.executable), _fingerprint(), extra])
    _say("installed")


def _failure_of(command: list[str], lock: TextIO) -> str:
    """Runs it, with a dot now and then. Gives its output if it fails."""
    import subprocess

    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=os.environ | {"PYTHONUTF8": "1", "PIP_USER": "0"},
        # An empty file, through which a child that outlives us goes on holding the lock.
        stdin=lock,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        while True:
            try:
                output = process.communicate(timeout=_HEARTBEAT_S)[0].decode("utf-8", "replace")
                break
            except subprocess.TimeoutExpired:
                print(".", end="", file=sys.stderr, flush=True)
    if not process.returncode:
        return ""
    return output or f"exit status {process.returncode}"


def _end_of(log: str) -> str:
    return "\n".join(log.splitlines()[-_LOG_LINES_SHOWN:])


def _cause_of(log: str) -> str:
    """By its end, since a warning further up may have been got over."""
    import re

    found = (key for key, signs in _PIP_CAUSES.items() if re.search(signs, _end_of(log), re.IGNORECASE))
    return next(found, "pip_failed")


def _this_python() -> str:
    import sysconfig

    return f"{sys.version_info.major}.{sys.version_info.minor}, {sysconfig.get_platform()}"


def _say(key: str, **facts: object) -> None:
    import io
    import tomllib

    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")
    messages = tomllib.loads((ROOT / "lexicon/messages/install.toml").read_text(encoding="utf-8"))
    print(messages[key].format(**facts), file=sys.stderr, flush=True)


def _fail(key: str, **facts: object) -> NoReturn:
    _say(key, **facts)
    sys.exit(1)
