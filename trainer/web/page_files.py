"""The page's own files. They need none of the slow imports, so they are served while those go on."""

import asyncio
import mimetypes
from concurrent.futures import Future
from pathlib import Path

from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from trainer.web.guards import Guards

STATIC = Path(__file__).parent / "static"

# Windows takes these from its registry, where a wrong one would stop the page's modules loading.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


def page_files() -> ASGIApp:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    return StaticFiles(directory=STATIC, html=True)


def files_first(application: Future[ASGIApp], port: int) -> ASGIApp:
    """Serves the files until `application` is ready, and holds every other request for it."""
    files = Guards(ExceptionMiddleware(page_files()), port)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if application.done():
            await application.result()(scope, receive, send)
        elif scope["type"] == "http" and not scope["path"].startswith("/api"):
            await files(scope, receive, send)
        else:
            ready = await asyncio.shield(asyncio.wrap_future(application))
            await ready(scope, receive, send)

    return serve
