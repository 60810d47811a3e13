"""Builds, on Linux, a download that holds its own Python. It needs micromamba and a network."""

import python_version  # noqa: F401

# isort: split
import argparse
import subprocess
import sys
from pathlib import Path

from bundling import macos, windows
from bundling.layout import Order
from bundling.tools import BuildError

BUILDERS = {"windows": windows.build, "macos": macos.build}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=BUILDERS)
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--with-models", action="store_true", help="One that never needs a network.")
    parser.add_argument("--quick", action="store_true", help="Compress lightly, for trying a change.")
    arguments = parser.parse_args()
    order = Order(arguments.out.absolute(), arguments.with_models, arguments.quick)
    try:
        order.out.mkdir(parents=True, exist_ok=True)
        for file in BUILDERS[arguments.system](order):
            print(f"{file}\t{file.stat().st_size / 10**6:.0f} MB", flush=True)
    except (BuildError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The build stopped: {error}\nThe same command goes on from what was already fetched.")
    except KeyboardInterrupt:
        sys.exit("Interrupted. The same command goes on from what was already fetched.")


if __name__ == "__main__":
    main()
