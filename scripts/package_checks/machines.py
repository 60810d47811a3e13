"""Runs a package's programs, on this system or under Wine."""

import json
import os
import subprocess
import sys
import time
import urllib.request
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

PATIENCE_S = 180
LONG_JOB_S = 1200


def require(holds: object, claim: str, evidence: object = "") -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}\n{evidence}")
    print(f"ok: {claim}", flush=True)


def soon(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        with suppress(OSError, ValueError):
            if condition():
                return True
        time.sleep(0.3)
    return False


def unzip(file: Path, folder: Path) -> Path:
    """The one folder in it."""
    folder.mkdir()
    if sys.platform == "win32":
        with zipfile.ZipFile(file) as archive:
            archive.extractall(folder)
    else:  # zipfile drops links and the permission to run.
        subprocess.run(["unzip", "-q", file, "-d", folder], check=True)
    return next(folder.iterdir())


def ask(port: int, path: str, body: object = None) -> bytes:
    """As the page does. With a body it is a POST."""
    origin = f"http://127.0.0.1:{port}"
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(
        origin + path, data, {"Origin": origin, "Content-Type": "application/json"}
    )
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(request, timeout=PATIENCE_S) as reply:
        return bytes(reply.read())


@dataclass
class Machine:
    variables: dict[str, str]
    is_wine: bool = False

    def path(self, path: Path) -> str:
        return "Z:" + str(path.absolute()).replace("/", "\\") if self.is_wine else str(path.absolute())

    def start(self, program: Path, *arguments: str) -> subprocess.Popen[bytes]:
        """What it prints is a few lines, left unread. Python under Wine cannot start on a plain file."""
        command, pipe = self._command(program, *arguments), subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=self.variables)

    def output(self, program: Path, *arguments: str, typed: str = "") -> str:
        command = self._command(program, *arguments)
        done = subprocess.run(
            command, input=typed.encode(), capture_output=True, env=self.variables, timeout=LONG_JOB_S
        )
        output, errors = (stream.decode("utf-8", "replace") for stream in (done.stdout, done.stderr))
        if done.returncode:
            sys.exit(f"FAILED with status {done.returncode}: {command}\n{output}{errors}")
        return output

    def _command(self, program: Path, *arguments: str) -> list[str]:
        return [*(["wine"] if self.is_wine else []), str(program), *arguments]


@contextmanager
def open_machine(work: Path, wine_prefix: Path | None) -> Iterator[Machine]:
    ours = ("BAOULO_", "PYTHON")
    variables = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    if sys.platform != "linux":
        yield Machine(variables)
        return
    variables |= {
        "WINEPREFIX": str((wine_prefix or work / "wine").absolute()),
        "WINEDEBUG": "-all",
        # Wine 8 lacks functions that numpy calls in the C runtime.
        # It must not fetch Mono, make menus, or wait in its debugger.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        "LC_ALL": "C.UTF-8",
    }
    machine = Machine(variables, is_wine=True)
    try:
        # Started here and kept, Wine's own processes hold none of the later pipes open.
        Path(variables["WINEPREFIX"]).mkdir(exist_ok=True)
        for command in ("wineserver --persistent", "wine winecfg -v win10"):
            quiet = subprocess.DEVNULL
            subprocess.run(
                command.split(), env=variables, stdin=quiet, stdout=quiet, stderr=quiet, check=True
            )
        _complete_wine(Path(variables["WINEPREFIX"]))
        yield machine
    finally:
        subprocess.run(["wineserver", "--kill"], env=variables, check=False)  # Only this prefix's.


def _complete_wine(prefix: Path) -> None:
    """Wine 8 lacks the part of Windows 10 from which Rust takes random bytes. The package is not touched."""
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        print(f"This Wine has no {library.name}, so it gets one that forwards to advapi32.", file=sys.stderr)
        exports = prefix / "forward.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        subprocess.run(["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports], check=True)
