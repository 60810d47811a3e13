"""When the database will not open: a page that says why, and can put a backup in its place."""

import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn
from fastapi import Request
from fastapi.responses import FileResponse
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp

from trainer.core.errors import BaouloError
from trainer.store.database import UNUSABLE, Database, database_path, open_database
from trainer.web.application import bare_app, with_page
from trainer.web.guards import MAX_UPLOAD_BYTES, read_upload
from trainer.web.lock import Lock
from trainer.web.page_files import STATIC
from trainer.web.workbench import lock_routes
from trainer.web.workbench.backup_routes import restore_upload
from trainer.web.workbench.gate import ADMIT, fit_lock


def open_or_rescue(listener: socket.socket, server_for: Callable[[ASGIApp], uvicorn.Server]) -> Database:
    """Serves on `listener` until a backup has been restored. Interrupted before that, it raises the fault."""
    try:
        return open_database()
    except BaouloError as error:
        if error.key not in UNUSABLE:
            raise
        fault = str(error)
    print(fault, file=sys.stderr, flush=True)
    app = bare_app()
    fit_lock(app, Lock(database_path().parent))
    app.include_router(lock_routes.router, prefix="/api")

    @app.get("/")
    def page() -> FileResponse:
        return FileResponse(STATIC / "workbench" / "rescue.html")

    @app.get("/api/fault")
    def tell() -> str:
        return fault

    @app.put("/api/backup", dependencies=[ADMIT])
    async def restore(request: Request, filename: str = "") -> Path | None:
        data = await read_upload(request, MAX_UPLOAD_BYTES)
        aside = await run_in_threadpool(restore_upload, database_path(), data, filename)
        server.should_exit = True
        return aside

    server = server_for(with_page(app, listener.getsockname()[1]))
    # The server closes its socket, and the port must stay ours for the real page.
    with listener.dup() as twin, suppress(KeyboardInterrupt):
        server.run([twin])
    return open_database()
