"""Sets everything up on first use, then runs `baoulo` with the same arguments."""

import python_version  # noqa: F401

# isort: split
import sys

import environment

if __name__ == "__main__":
    environment.hand_over([environment.prepare(), "-P", "-m", "trainer"] + sys.argv[1:])  # noqa: RUF005
