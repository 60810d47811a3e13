"""The programs that a build runs, and the cache that spares the next build their work."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
HERE = Path(__file__).resolve().parent
PYTHON = "3.13"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "baoulo-packaging"


class BuildError(Exception):
    pass


def project() -> dict[str, Any]:
    return dict(tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"])


def texts() -> dict[str, str]:
    return tomllib.loads((ROOT / "lexicon/messages/package.toml").read_text(encoding="utf-8"))


def say(step: str) -> None:
    print(step, file=sys.stderr, flush=True)


def run(*command: str | Path, variables: Mapping[str, str] = {}, folder: Path = ROOT) -> None:
    """Its output counts as progress."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run(command, check=True, cwd=folder, env=environment | dict(variables), stdout=sys.stderr)


def cached(name: str, recipe: object, make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills, once for each `recipe`. One left half made is begun again."""
    folder = CACHE / f"{name}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:10]}"
    done = folder.with_name(f"{folder.name}.done")
    CACHE.mkdir(parents=True, exist_ok=True)
    with folder.with_name(f"{folder.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (done.exists() and folder.exists()):
            say(f"Preparing {name}")
            done.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            make(folder)
            done.touch()
    return folder


@contextmanager
def scratch() -> Iterator[Path]:
    """On the cache's disk, so that its files can be linked and not copied."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=CACHE) as folder:
        yield Path(folder)


def conda_environment(name: str, platform: str | None, *packages: str) -> Path:
    """From conda-forge, for `platform` or else for this machine."""

    def make(folder: Path) -> None:
        micromamba = shutil.which("micromamba")
        if micromamba is None:
            raise BuildError("micromamba is not on PATH. See https://mamba.readthedocs.io to install it.")
        where = ["--prefix", str(folder), *(["--platform", platform] if platform else [])]
        channel = ["--override-channels", "--channel", "conda-forge"]
        create = [micromamba, "create", "--yes", "--quiet"]
        run(*create, *where, *channel, *packages, variables={"CONDA_OVERRIDE_OSX": "13"})

    return cached(name, (platform, packages), make)


@cache
def tool(name: str) -> Path:
    """`uv`, or a `python` of the packaged version, which alone can write its bytecode."""
    return conda_environment("tools", None, f"python={PYTHON}", "uv") / "bin" / name


def makensis() -> Path:
    """Debian's makes 64-bit programs, which Wine can run without its 32-bit half."""
    return Path(shutil.which("makensis") or conda_environment("nsis", None, "nsis") / "bin" / "makensis")
