"""The therapist's part of the page. It is imported when first used, so that the page starts sooner."""

import threading
from importlib import import_module

from fastapi import FastAPI
from starlette.concurrency import run_in_threadpool
from starlette.types import Receive, Scope, Send

_LOCKED_ROUTES = ("backup", "client", "drill", "goal", "list", "photograph", "report", "take")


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
        from trainer.web.workbench import gate, lock_routes

        routers = [import_module(f"{__name__}.{name}_routes").router for name in _LOCKED_ROUTES]
        with self._building:
            if not self._built:
                gate.fit_lock(self._app, self._app.state.hub.lock)
                self._app.include_router(lock_routes.router)
                for router in (lock_routes.locked_router, *routers):
                    self._app.include_router(router, dependencies=[gate.ADMIT])
                self._built = True
