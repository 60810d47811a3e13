"""The whole database, out as a download and back in from an upload."""

from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from trainer.core.errors import BaouloError
from trainer.store import backups
from trainer.store.database import check_database
from trainer.web.guards import MAX_UPLOAD_BYTES, UPLOAD_TYPE, read_upload
from trainer.web.hub import Hub
from trainer.web.routing import TheHub

router = APIRouter()


def _private_folder(live: Path) -> TemporaryDirectory[str]:
    """Beside the database, so that no copy of the records strays into a shared folder."""
    try:
        return TemporaryDirectory(prefix=".baoulo-", dir=live.parent)
    except OSError as error:
        raise BaouloError("store.unwritable", path=live) from error


def restore_upload(live: Path, data: bytes, filename: str) -> Path | None:
    """Returns where the records that were there have been set aside."""
    with _private_folder(live) as folder:
        upload = Path(folder) / "upload.sqlite3"
        with backups.private_file(upload) as partial:
            partial.write_bytes(data)
        try:
            return backups.restore(live, upload)
        except BaouloError as error:
            if error.key in ("clinic.bad_backup", "clinic.newer_backup"):
                raise BaouloError(error.key, path=f"«{filename[:100]}»") from error
            raise


def _check_live(hub: Hub) -> None:
    """A damaged file is no backup, and cannot be swapped while this process holds it open."""
    try:
        check_database(hub.database.path)
    except BaouloError as error:
        if error.key == "store.busy":
            raise
        raise BaouloError("workbench.reopen", fault=error) from error


@router.get("/backup")
def back_up(hub: TheHub) -> Response:
    _check_live(hub)
    with _private_folder(hub.database.path) as folder:
        copy = Path(folder) / "backup.sqlite3"
        backups.back_up(hub.database.path, copy)
        return Response(copy.read_bytes(), media_type=UPLOAD_TYPE)


@router.put("/backup")
async def restore(hub: TheHub, request: Request, filename: str = "") -> dict[str, str]:
    def put_back(data: bytes) -> Path | None:
        _check_live(hub)
        hub.stop()
        return restore_upload(hub.database.path, data, filename)

    return {"aside": str(await run_in_threadpool(put_back, await read_upload(request, MAX_UPLOAD_BYTES)))}
