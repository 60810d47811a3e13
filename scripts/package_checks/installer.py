"""Installs, upgrades and uninstalls silently. It uses the account's real folders, so it needs a fresh one."""

import subprocess
import sys
from pathlib import Path

from package_checks.machines import LONG_JOB_S, Machine, ask, require, soon
from package_checks.playing import Package, free_port, is_closed

_STORE_FOLDER = "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/baoulo"


def check_all(machine: Machine, setup: Path) -> None:
    profile = _profile(machine)
    local = profile / "AppData/Local"
    folder, records = local / "Programs/Baoulo", local / "baoulo" / "baoulo.sqlite3"
    shortcut = profile / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Μπαούλο.lnk"
    used = [folder, records.parent, *profile.glob(".baoulo*"), local / "baoulo-models"]
    if any(path.exists() for path in used) or any(local.glob("Packages/Python*/LocalCache/Local/baoulo*")):
        sys.exit("This account has used Baoulo, and the check would delete its records. Use a fresh one.")

    _run_to_end(machine, setup, "/S")
    require((folder / "Baoulo.exe").is_file() and shortcut.is_file(), "it installs, with a Start menu entry")
    package = Package(machine, folder)

    machine.variables["BAOULO_HOME"] = machine.path(local / _STORE_FOLDER)
    package.drill("Κ01")
    del machine.variables["BAOULO_HOME"]
    found = "Κ01" in package.baoulo("client", "list")
    require(found and records.is_file(), "records in the Microsoft Store's folder are found and moved out")

    leftover = folder / "python" / "from-an-earlier-version.txt"
    leftover.touch()
    port = free_port()
    with machine.start(package.launcher, "--no-browser", "--port", str(port)) as running:
        try:
            require(soon(lambda: ask(port, "/api/settings")), "the installed one serves the page")
            _run_to_end(machine, setup, "/S")
            require(is_closed(port) and not leftover.exists(), "an upgrade closes and replaces the old one")
        finally:
            running.kill()
    require("Κ01" in package.baoulo("client", "list"), "the upgrade keeps the records")

    uninstaller = (folder / "Uninstall.exe").read_bytes()
    _run_to_end(machine, folder / "Uninstall.exe", "/S")
    require(soon(lambda: not folder.exists() and not shortcut.exists()), "it uninstalls")
    require(records.is_file(), "uninstalling keeps the records")

    folder.mkdir()
    (folder / "Uninstall.exe").write_bytes(uninstaller)
    _run_to_end(machine, folder / "Uninstall.exe", "/S", "/DELETERECORDS")
    require(soon(lambda: not records.parent.exists()), "uninstalling deletes the records when asked")


def _profile(machine: Machine) -> Path:
    if not machine.is_wine:
        return Path.home()
    users = Path(machine.variables["WINEPREFIX"], "drive_c/users")
    return next(user for user in users.iterdir() if user.name != "Public")


def _run_to_end(machine: Machine, program: Path, *arguments: str) -> None:
    if status := machine.start(program, *arguments).wait(LONG_JOB_S):
        raise subprocess.CalledProcessError(status, program)
