"""Paths for C libraries that cannot open long ones, or Greek ones on Windows."""

import atexit
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

# espeak-ng keeps its data path, with a file name added, in 160 bytes.
_LONGEST_BYTES = 120


def _is_plain(path: Path) -> bool:
    return len(os.fsencode(path)) <= _LONGEST_BYTES and (sys.platform != "win32" or str(path).isascii())


@cache
def plain_path(folder: Path) -> Path:
    """`folder`, or a link to it or a copy of it that lasts as long as the process."""
    folder = folder.absolute()
    if _is_plain(folder):
        return folder
    parent = Path(tempfile.gettempdir())
    if not _is_plain(parent / "baoulo-12345678" / "link"):
        parent = Path(os.environ.get("PUBLIC", "/tmp"))
    link = Path(tempfile.mkdtemp(prefix="baoulo-", dir=parent)) / "link"
    if sys.platform == "win32":
        import _winapi

        # Unlike a symbolic link, a junction needs no administrator. It cannot lead to a network drive.
        with suppress(OSError):
            _winapi.CreateJunction(str(folder), str(link))
        if not any(link.glob("*")):
            with suppress(OSError):
                link.rmdir()
            shutil.copytree(folder, link, copy_function=shutil.copyfile)
    else:
        link.symlink_to(folder)
    # It removes a link without following it.
    atexit.register(shutil.rmtree, link.parent, ignore_errors=True)
    return link
