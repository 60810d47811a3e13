"""Downloads that go on from where they stopped, even in a later run. The hub's client starts afresh."""

import errno
import hashlib
import shutil
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import httpx2
from huggingface_hub import constants, get_session

_ATTEMPTS = 4


class ChecksumError(Exception):
    pass


def require_space(folder: Path, needed_bytes: int) -> None:
    if shutil.disk_usage(folder).free < needed_bytes:
        raise OSError(errno.ENOSPC, "No space left on device")


def download(url: str, file: Path, report: Callable[[int, int], None], sha256: str | None = None) -> None:
    """`file` appears only when whole. Raises httpx2.HTTPError, OSError or ChecksumError."""
    if file.exists():
        return
    part = file.with_name(f"{file.name}.part")
    resumed = _size(part) > 0
    for attempt in range(1, _ATTEMPTS + 1):
        size_before = _size(part)
        try:
            _fetch_rest(url, part, report)
            break
        except httpx2.TransportError:
            if attempt == _ATTEMPTS or _size(part) <= size_before:
                raise
    if sha256 and sha256_of(part) != sha256:
        part.unlink()
        if not resumed:
            raise ChecksumError(file.name)
        download(url, file, report, sha256)
    else:
        part.replace(file)
        part.with_suffix(".version").unlink(missing_ok=True)


def _fetch_rest(url: str, part: Path, report: Callable[[int, int], None]) -> None:
    version_file = part.with_suffix(".version")
    done = _size(part)
    headers = {"Accept-Encoding": "identity"}
    if done:
        headers["Range"] = f"bytes={done}-"
        # If the file has changed meanwhile, the server sends all of the new one.
        if version := _size(version_file) and version_file.read_text(encoding="latin-1"):
            headers["If-Range"] = version
    timeout = constants.HF_HUB_DOWNLOAD_TIMEOUT
    with get_session().stream("GET", url, headers=headers, timeout=timeout, follow_redirects=True) as reply:
        if done and reply.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            if reply.headers.get("Content-Range") != f"bytes */{done}":
                part.unlink()
                _fetch_rest(url, part, report)
            return
        reply.raise_for_status()
        if reply.status_code != HTTPStatus.PARTIAL_CONTENT:
            done = 0
        version = reply.headers.get("ETag") or reply.headers.get("Last-Modified", "")
        version_file.write_text(version, encoding="latin-1", errors="replace")
        total = done + int(reply.headers.get("Content-Length", 0))
        require_space(part.parent, total - done)
        with part.open("ab" if done else "wb") as stream:
            for block in reply.iter_bytes():
                done += stream.write(block)
                report(done, max(done, total))


def _size(file: Path) -> int:
    return file.stat().st_size if file.exists() else 0


def sha256_of(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
