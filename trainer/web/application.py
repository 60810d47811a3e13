"""Puts the routes, the static page and the guards together."""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from trainer.core.errors import BaouloError
from trainer.core.lexicon import LEXICON, load, message
from trainer.web import game_routes, socket_route, sound_routes, workbench
from trainer.web.guards import Guards
from trainer.web.hub import Hub

STATIC = Path(__file__).parent / "static"

# Windows takes these from its registry, where a wrong one would stop the page's modules loading.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


def bare_app() -> FastAPI:
    return FastAPI(
        openapi_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )


def create_application(hub: Hub, port: int) -> ASGIApp:
    app = bare_app()
    app.state.hub = hub
    app.include_router(socket_route.router)
    app.include_router(game_routes.router)
    app.include_router(sound_routes.router)
    workbench.register(app, hub)
    return with_page(app, port)


def with_page(app: FastAPI, port: int) -> ASGIApp:
    """Adds the page's files and text, plain error messages and the guards."""
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.add_exception_handler(BaouloError, _explain)
    app.add_exception_handler(RequestValidationError, _explain)
    app.add_api_route("/api/page", _page_data)
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    return Guards(app, port)


def _page_data() -> dict[str, Any]:
    """The page's Greek, by file, and the pictures that it has."""
    text = {path.stem: load(f"page/{path.stem}") for path in (LEXICON / "page").glob("*.toml")}
    return {
        "text": {**text, "messages": load("messages/page")},
        "pictures": [path.name for path in (STATIC / "pictures").glob("*.svg")],
    }


def _explain(_request: Request, error: Exception) -> JSONResponse:
    text = str(error) if isinstance(error, BaouloError) else message("page.bad_request")
    return JSONResponse({"error": text}, 400)
