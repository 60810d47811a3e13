"""Giving the passcode, and setting, changing, removing and recovering it."""

import hashlib
from typing import Any

from fastapi import APIRouter, Request, Response

from trainer.core.errors import BaouloError
from trainer.store.passcode import check_length
from trainer.web.lock import COOKIE, Lock, token_of
from trainer.web.routing import Body
from trainer.web.workbench.routing import Code

router = APIRouter(prefix="/lock")
"""Open to all. Each change asks for the present passcode itself, even in an open workbench."""
locked_router = APIRouter()

_PRACTICE_KEPT_S = 400 * 24 * 3600


class Given(Body):
    passcode: str


class Change(Body):
    """With the present passcode, or else the recovery code, if there is a passcode."""

    new: str
    passcode: str = ""
    recovery: str | None = None


def _lock(request: Request) -> Lock:
    lock: Lock = request.app.state.lock
    return lock


def _give(request: Request, response: Response, token: str, max_age: int | None = None) -> None:
    response.set_cookie(COOKIE, token, max_age=max_age, httponly=True, samesite="strict")
    if hub := getattr(request.app.state, "hub", None):  # The rescue page has none.
        hub.enforce_lock()


@router.get("")
def standing(request: Request) -> dict[str, Any]:
    """`mark` changes with the cookie, which the page cannot read."""
    lock, token = _lock(request), token_of(request)
    return {
        "set": lock.passcode.edition() is not None,
        "open": lock.is_open(token, using=False),
        "practice": lock.practising(token),
        "mark": token and hashlib.sha256(token.encode(errors="replace")).hexdigest()[:8],
    }


@router.post("/key")
def unlock(request: Request, response: Response, given: Given) -> None:
    lock = _lock(request)
    if lock.passcode.edition() is not None:
        lock.passcode.check(given.passcode)
        _give(request, response, lock.open())


@locked_router.delete("/lock/key")
def lock_now(request: Request, response: Response) -> None:
    _lock(request).close()
    _give(request, response, "", 0)


@router.put("")
def set_passcode(request: Request, response: Response, change: Change) -> dict[str, str]:
    lock = _lock(request)
    check_length(change.new)
    if lock.passcode.edition() is not None:
        lock.passcode.check(change.recovery or change.passcode, recovery=change.recovery is not None)
    recovery = lock.passcode.set(change.new)
    _give(request, response, lock.open())
    return {"recovery": recovery}


@router.delete("")
def remove_passcode(request: Request, given: Given) -> None:
    passcode = _lock(request).passcode
    if passcode.edition() is not None:
        passcode.check(given.passcode)
        passcode.remove()


@locked_router.post("/clients/{client}/hand-over")
def hand_over(request: Request, response: Response, client: int, _: Code) -> None:
    """From now on this browser opens only that client's daily practice."""
    lock = _lock(request)
    if lock.passcode.edition() is None:
        raise BaouloError("workbench.no_passcode")
    _give(request, response, lock.hand_over(client), _PRACTICE_KEPT_S)
