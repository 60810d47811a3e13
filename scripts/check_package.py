"""Uses a built package as its owner would: under Wine on Linux, or on the real system.

It takes a zip or a Windows installer from `scripts/package.py`. The recogniser is downloaded if it is needed.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from package_checks import installer, libraries, playing
from package_checks.machines import Machine, open_machine, require, unzip


def check_zip(file: Path, work: Path, arguments: argparse.Namespace) -> None:
    folder = unzip(file, work / "Οι λήψεις μου")
    is_windows = (folder / "Baoulo.exe").exists()
    missing = libraries.missing_dlls(folder) if is_windows else libraries.missing_dylibs(folder)
    require(not missing, "every library that is imported is in the package or the system", missing)
    if not is_windows and sys.platform != "darwin":
        print("A Mac app cannot be run here.")
        return
    with open_machine(work, arguments.wine_prefix) as machine:
        _share_models(machine, folder)
        playing.check_all(machine, folder, work, arguments.recording, arguments.says)


def _share_models(machine: Machine, folder: Path) -> None:
    """A package with its own models must do without any others."""
    if not any(folder.glob("**/models/whisper-base")):
        shared = os.environ.get("BAOULO_MODELS") or Path.home() / ".local/share/baoulo-models"
        machine.variables["BAOULO_MODELS"] = machine.path(Path(shared))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--recording", type=Path, help="A person saying one card. Default: the narrator.")
    parser.add_argument("--says", default=playing.CARD, metavar="CARD", help="What the recording says.")
    parser.add_argument("--wine-prefix", type=Path, help="One kept for this check, to save making it.")
    arguments = parser.parse_args()
    for file in arguments.files:
        print(f"== {file.name}", flush=True)
        with tempfile.TemporaryDirectory(prefix="Το Μπαούλο ", ignore_cleanup_errors=True) as name:
            if file.suffix == ".zip":
                check_zip(file.absolute(), Path(name), arguments)
            else:
                with open_machine(Path(name), arguments.wine_prefix) as machine:
                    installer.check_all(machine, file.absolute())


if __name__ == "__main__":
    main()
