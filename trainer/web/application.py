"""Puts the routes, the static page and the guards together."""

from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp

from trainer.app.faults import known_cause
from trainer.core.errors import BaouloError
from trainer.core.lexicon import LEXICON, load, message
from trainer.web import checkup_routes, game_routes, socket_route, sound_routes, training_routes
from trainer.web.guards import Guards
from trainer.web.hub import Hub
from trainer.web.page_files import STATIC, page_files
from trainer.web.workbench import Workbench


def bare_app() -> FastAPI:
    return FastAPI(
        openapi_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
        exception_handlers={BaouloError: _explain, RequestValidationError: _explain, Exception: _apologise},
    )


def create_application(hub: Hub, port: int) -> ASGIApp:
    app, clinic_app = bare_app(), bare_app()
    app.state.hub = clinic_app.state.hub = hub
    app.include_router(socket_route.router)
    app.include_router(checkup_routes.router)
    app.include_router(game_routes.router)
    app.include_router(sound_routes.router)
    app.include_router(training_routes.router)
    return with_page(app, port, Workbench(clinic_app))


def with_page(app: FastAPI, port: int, rest_of_api: ASGIApp | None = None) -> ASGIApp:
    """Adds the page's files and text, and the guards."""
    app.add_api_route("/api/page", _page_data)
    if rest_of_api:
        app.mount("/api", rest_of_api)
    app.mount("/", page_files())
    return Guards(app, port)


def _page_data() -> dict[str, Any]:
    """The page's Greek, by file, and the pictures that it has."""
    text = {path.stem: load(f"page/{path.stem}") for path in (LEXICON / "page").glob("*.toml")}
    return {
        "text": {**text, "messages": load("messages/page")},
        "pictures": [path.name for path in (STATIC / "pictures").glob("*.svg")],
    }


async def _explain(_request: Request, error: Exception) -> JSONResponse:
    text = str(error) if isinstance(error, BaouloError) else message("page.bad_request")
    return JSONResponse({"error": text}, 400)


async def _apologise(_request: Request, error: Exception) -> JSONResponse:
    """The error is raised again after this, and so reaches the log of failures."""
    return JSONResponse({"error": str(known_cause(error) or message("faults.on_page"))}, 500)
