"""`POST /api/quit`, in front of whichever application is being served."""

from collections.abc import Callable

from starlette.background import BackgroundTask
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from trainer.web.guards import Guards


def with_quit(application: ASGIApp, stop: Callable[[], None]) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if (scope.get("method"), scope.get("path")) == ("POST", "/api/quit"):
            farewell = JSONResponse(None, background=BackgroundTask(stop))
            await Guards(farewell, port=scope["server"][1])(scope, receive, send)
        else:
            await application(scope, receive, send)

    return serve
