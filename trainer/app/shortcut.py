"""A desktop launcher for the page. It opens a terminal window, and closing that stops the server."""

import os
import re
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path

import platformdirs

from trainer.core.errors import BaouloError
from trainer.core.lexicon import message

_ARGUMENTS = ("-P", "-m", "trainer")
_KEPT_FOLDERS = ("BAOULO_HOME", "BAOULO_MODELS")


def make_shortcut(icon: Path) -> list[Path]:
    """The files written. They start this installation, with the folders that it uses now."""
    kept = {
        name: str(Path(os.environ[name]).expanduser().absolute()) for name in _KEPT_FOLDERS if os.getenv(name)
    }
    # A checkout is found through a `.pth` file, which Python skips if macOS marks it hidden.
    kept["PYTHONPATH"] = str(Path(__file__).resolve().parents[2])
    if package := os.getenv("BAOULO_PACKAGE"):
        kept["BAOULO_PACKAGE"] = package
    desktop, name = platformdirs.user_desktop_path(), message("shortcut.name")
    if sys.platform == "win32":
        files, text = [desktop / f"{name}.cmd"], batch_file(sys.executable, kept)
    elif sys.platform == "darwin":
        files, text = [desktop / f"{name}.command"], shell_script(sys.executable, kept)
    else:
        # Some desktops show no icons, so it goes in the menu too.
        folders = (desktop, platformdirs.user_data_path("applications"))
        files, text = (
            [folder / "baoulo.desktop" for folder in folders],
            desktop_entry(sys.executable, kept, icon),
        )
    for file in files:
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode("utf-8", "surrogateescape"))
            file.chmod(0o755)
        except OSError as error:
            raise BaouloError("shortcut.failed", path=file, cause=error.strerror) from error
    return files


def batch_file(python: str, variables: Mapping[str, str]) -> str:
    lines = [
        "@echo off",
        "chcp 65001 >nul",  # The lines below are read as UTF-8.
        *(f'set "{name}={value}"' for name, value in variables.items()),
        f'"{python}" {" ".join(_ARGUMENTS)} || pause',
    ]
    return "".join(f"{line}\r\n" for line in lines).replace("%", "%%")


def shell_script(python: str, variables: Mapping[str, str]) -> str:
    exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in variables.items())
    return f"#!/bin/sh\n{exports}exec {shlex.join([python, *_ARGUMENTS])}\n"


def desktop_entry(python: str, variables: Mapping[str, str], icon: Path) -> str:
    command = ["env", *(f"{name}={value}" for name, value in variables.items()), python, *_ARGUMENTS]
    quoted = ('"' + re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%") + '"' for word in command)
    entry = {
        "Type": "Application",
        "Name": message("shortcut.name"),
        "Comment": message("shortcut.comment"),
        "Exec": " ".join(quoted),
        "Icon": str(icon),
        "Terminal": "true",
        "Categories": "Game;",
    }
    lines = (f"{key}={value}".replace("\\", "\\\\").replace("\n", "\\n") for key, value in entry.items())
    return "\n".join(["[Desktop Entry]", *lines, ""])
