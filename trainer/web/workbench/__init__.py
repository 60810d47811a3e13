"""The therapist's part of the page. It is imported when first used, so that the page starts sooner."""

import threading
from functools import partial

from fastapi import FastAPI
from starlette.concurrency import run_in_threadpool
from starlette.types import Receive, Scope, Send

from trainer.table.room import Room
from trainer.web.hub import Hub, Opener, Playable


class Workbench:
    """Its routes, as an application to mount. `app` is an empty one to hold them."""

    def __init__(self, app: FastAPI, hub: Hub) -> None:
        self._app = app
        self._hub = hub
        self._open_drill: Opener | None = None
        self._building = threading.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._open_drill is None:
            await run_in_threadpool(self._build)
        await self._app(scope, receive, send)

    def open_drill(self, sitting_id: int, room: Room) -> Playable:
        return self._build()(sitting_id, room)

    def _build(self) -> Opener:
        from trainer.web.workbench import (
            backup_routes,
            client_routes,
            drill_routes,
            list_routes,
            report_routes,
        )
        from trainer.web.workbench.live import Clinic, Drill

        with self._building:
            if self._open_drill is None:
                self._app.state.clinic = clinic = Clinic()
                for routes in (backup_routes, client_routes, drill_routes, list_routes, report_routes):
                    self._app.include_router(routes.router)
                self._open_drill = partial(Drill, self._hub, clinic)
            return self._open_drill
