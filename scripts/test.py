"""Sets everything up on first use, then runs the tests. Arguments go to pytest."""

import python_version  # noqa: F401

# isort: split
import os
import subprocess
import sys

import environment

if __name__ == "__main__":
    python = environment.prepare("dev")
    os.chdir(str(environment.ROOT))
    # If this fails, it says why, and the tests that need no model still run.
    subprocess.call([python, "-m", "trainer", "models", "get", "recommended"])
    environment.hand_over([python, "-m", "pytest"] + sys.argv[1:])  # noqa: RUF005
