"""Child processes for libraries that can hang or crash."""

import subprocess
import sys
from pathlib import Path


def start_worker(script: str, *arguments: str) -> subprocess.Popen[bytes]:
    """Runs a script of this package, joined by pipes. The C libraries' chatter is dropped."""
    return subprocess.Popen(
        # -P: this folder's modules must not shadow the libraries that they are named after.
        [sys.executable, "-P", str(Path(__file__).parent / script), *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
