"""Sets everything up on first use, then runs `baoulo` with the same arguments."""

import python_version  # noqa: F401

# isort: split
import os
import sys

import environment

if __name__ == "__main__":
    # Messages suggest commands, and `baoulo` is not on this user's PATH.
    os.environ["BAOULO_COMMAND"] = ("python" if os.name == "nt" else "python3") + " scripts/run.py"
    environment.hand_over([environment.prepare(), "-P", "-m", "trainer"] + sys.argv[1:])  # noqa: RUF005
