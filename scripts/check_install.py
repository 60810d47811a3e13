"""Installs the project afresh, then plays a game and loads the page from outside the checkout.

`wheel` builds the working tree; `git` has pip clone the last commit.
"""

import argparse
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from urllib.parse import urljoin

from environment import ROOT, python_in

_SERVER_START_S = 60


def install(source: str, folder: Path) -> Path:
    """The installed `baoulo` command."""
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    python = python_in(folder / "venv")
    pip = [str(python), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        package = str(next(folder.glob("baoulo-*.whl")))
    else:
        package = f"git+{ROOT.as_uri()}"
    constraints = ROOT / "constraints.txt"
    subprocess.run([*pip, "install", "--no-compile", "--constraint", constraints, package], check=True)
    return python.with_name("baoulo")


def output_of(baoulo: Path, *arguments: str, typed: str = "") -> str:
    command = [str(baoulo), *arguments]
    return subprocess.run(command, input=typed, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def check_commands(baoulo: Path) -> None:
    giving_up = "δε θυμάμαι\nδιάλεξε εσύ\n\n" * 100
    game = output_of(baoulo, "play", "solo", "--players", "Μαρία", "--seed", "1", "--typed", typed=giving_up)
    require("μπαούλο" in game.lower() and "baoulo resume" not in game, "a typed game is played to its end")
    require("whisper-base" in output_of(baoulo, "models", "list"), "the manifest is installed")
    output_of(baoulo, "drill", "span", "--client", "A1", "--seed", "1", "--typed", typed="μήλο\n" * 30)
    output_of(baoulo, "report", "--client", "A1", "--out", "report.pdf")
    require(Path("report.pdf").read_bytes().startswith(b"%PDF"), "a drill is reported")
    # Every module, so that a dependency missing from pyproject.toml shows.
    walk = "import pkgutil, trainer\nfor m in pkgutil.walk_packages(trainer.__path__, 'trainer.'):\n"
    walk += "    m.name.endswith('__main__') or __import__(m.name)"
    require(not subprocess.call([python_in(baoulo.parent.parent), "-c", walk]), "every module imports")


def check_page(baoulo: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"http://127.0.0.1:{port}/"
    with subprocess.Popen([baoulo, "--port", str(port), "--no-browser"]) as server:
        try:
            page = await_page(address)
            require('lang="el"' in page, "the page is served")
            parts = re.findall(r'(?:src|href)="([^"#:]+)"', page)
            require(
                bool(parts) and all(fetch(urljoin(address, part)) for part in parts), "its parts are served"
            )
        finally:
            server.terminate()


def await_page(address: str) -> str:
    deadline = time.monotonic() + _SERVER_START_S
    while True:
        try:
            return fetch(address).decode()
        except OSError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)


def fetch(address: str) -> bytes:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=10) as reply:
        return bytes(reply.read())


def require(holds: bool, claim: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=["wheel", "git"])
    source = parser.parse_args().source
    with tempfile.TemporaryDirectory(prefix="Το Μπαούλο ") as name:
        folder = Path(name)
        baoulo = install(source, folder)
        os.environ.pop("PYTHONPATH", None)
        os.environ["BAOULO_HOME"] = str(folder / "home")
        os.chdir(folder)
        try:
            check_commands(baoulo)
            check_page(baoulo)
        finally:
            os.chdir(ROOT)


if __name__ == "__main__":
    main()
