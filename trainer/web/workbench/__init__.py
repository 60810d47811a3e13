"""The therapist's part of the page."""

from functools import partial

from fastapi import FastAPI

from trainer.web.hub import Hub
from trainer.web.workbench import backup_routes, client_routes, drill_routes, list_routes, report_routes
from trainer.web.workbench.live import Clinic, Drill


def register(app: FastAPI, hub: Hub) -> None:
    app.state.clinic = clinic = Clinic()
    hub.openers["drill"] = partial(Drill, hub, clinic)
    for routes in (backup_routes, client_routes, drill_routes, list_routes, report_routes):
        app.include_router(routes.router, prefix="/api")
