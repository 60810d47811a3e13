"""Paths for C libraries that cannot open long ones, or Greek ones on Windows."""

import atexit
import os
import sys
import tempfile
from functools import cache
from pathlib import Path

# espeak-ng keeps its data path, with a file name added, in 160 bytes.
_LONGEST_BYTES = 120


def _is_plain(path: Path) -> bool:
    return len(os.fsencode(path)) <= _LONGEST_BYTES and (sys.platform != "win32" or str(path).isascii())


@cache
def plain_path(folder: Path) -> Path:
    """`folder`, or a link to it that lasts as long as the process."""
    folder = folder.absolute()
    if _is_plain(folder):
        return folder
    parent = Path(tempfile.gettempdir())
    if not _is_plain(parent / "baoulo-12345678" / "link"):
        parent = Path(os.environ.get("PUBLIC", "/tmp"))
    link = Path(tempfile.mkdtemp(prefix="baoulo-", dir=parent)) / "link"
    if sys.platform == "win32":
        import _winapi

        # Unlike a symbolic link, a junction needs no administrator.
        _winapi.CreateJunction(str(folder), str(link))
    else:
        link.symlink_to(folder)
    atexit.register(_remove, link)
    return link


def _remove(link: Path) -> None:
    if link.parent.exists():
        link.unlink(missing_ok=True)
        link.parent.rmdir()
