"""The therapist's part of the page. It is imported when first used, so that the page starts sooner."""

import threading

from fastapi import FastAPI
from starlette.concurrency import run_in_threadpool
from starlette.types import Receive, Scope, Send


class Workbench:
    """Its routes, as an application to mount. `app` is an empty one to hold them."""

    def __init__(self, app: FastAPI) -> None:
        self._app = app
        self._built = False
        self._building = threading.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._built:
            await run_in_threadpool(self._build)
        await self._app(scope, receive, send)

    def _build(self) -> None:
        from trainer.web.workbench import (
            backup_routes,
            client_routes,
            drill_routes,
            list_routes,
            report_routes,
        )

        with self._building:
            if not self._built:
                for routes in (backup_routes, client_routes, drill_routes, list_routes, report_routes):
                    self._app.include_router(routes.router)
                self._built = True
