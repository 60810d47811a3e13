"""Stands before every route of the workbench. One that is not named here needs the passcode."""

from fastapi import Depends, FastAPI, Request
from fastapi.responses import JSONResponse

from trainer.core.lexicon import message
from trainer.web.hub import Hub
from trainer.web.lock import Lock, token_of


class LockedError(Exception):
    pass


def _is_practice(request: Request, client_id: int) -> bool:
    """Whether it is one of the few requests that this client's own screen makes."""
    hub: Hub = request.app.state.hub
    match request.method, request.scope["path"].split("/")[2:]:
        case "GET", ["drills"]:
            return True
        case "GET", ["drill"]:
            play = hub.play
            return play is None or hub.lock.may_sit(token_of(request), play.wanted.sitting)
        case "GET" | "POST", ["clients", number, "practice"]:
            return bool(number == str(client_id))
        case "GET", ["photographs", _]:
            request.state.only_client = client_id
            return True
    return False


def _admit(request: Request) -> None:
    lock: Lock = request.app.state.lock
    token = token_of(request)
    if lock.is_open(token):
        return
    client_id = lock.practising(token)
    if client_id is None or not _is_practice(request, client_id):
        raise LockedError


ADMIT = Depends(_admit)


def fit_lock(app: FastAPI, lock: Lock) -> None:
    async def refuse(_request: Request, _error: Exception) -> JSONResponse:
        return JSONResponse({"error": message("workbench.locked")}, 401)

    app.state.lock = lock
    app.add_exception_handler(LockedError, refuse)
