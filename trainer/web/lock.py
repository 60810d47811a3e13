"""Which browser may see clinical records. A browser is known by the token in its cookie."""

import hashlib
import secrets
import time
from collections.abc import Callable
from pathlib import Path

from starlette.requests import HTTPConnection

from trainer.store.database import Database
from trainer.store.passcode import Passcode
from trainer.store.settings import get_setting, set_setting

COOKIE = "baoulo-key"
IDLE_S = 30 * 60
_PRACTICE = "practice_pass"


def token_of(connection: HTTPConnection) -> str:
    return connection.cookies.get(COOKIE, "")


class Lock:
    """With no database, as when it is damaged, there is no daily practice."""

    def __init__(
        self, folder: Path, database: Database | None = None, clock: Callable[[], float] = time.time
    ) -> None:
        self.passcode = Passcode(folder, clock)
        self._database = database
        self._clock = clock
        self._opened: dict[str, tuple[str | None, float]] = {}
        """By token, the edition of the passcode that was given, and when the token was last used."""

    def is_open(self, token: str, *, using: bool = True) -> bool:
        """Whether it may see everything. `using` puts off the locking that follows idleness."""
        edition = self.passcode.edition()
        if edition is None:
            return True
        given, used_at = self._opened.get(token, (None, 0.0))
        if given != edition or abs(self._clock() - used_at) > IDLE_S:
            return False
        if using:
            self._opened[token] = (given, self._clock())
        return True

    def open(self) -> str:
        """A token, for whoever has just given the passcode. It takes the place of a practice pass."""
        token = secrets.token_urlsafe(32)
        self._opened[token] = (self.passcode.edition(), self._clock())
        return token

    def close(self) -> None:
        """In every browser."""
        self._opened = {}

    def hand_over(self, client_id: int) -> str:
        """Locks, and returns a token for that client's daily practice alone. It outlives a restart."""
        assert self._database
        token = secrets.token_urlsafe(32)
        set_setting(self._database, _PRACTICE, {"digest": self._digest(token), "client": client_id})
        self.close()
        return token

    def practising(self, token: str) -> int | None:
        """The client to whom this token was handed over."""
        given = get_setting(self._database, _PRACTICE) if self._database and token else None
        return int(given["client"]) if given and given["digest"] == self._digest(token) else None

    def _digest(self, token: str) -> str:
        return hashlib.sha256(f"{self.passcode.edition()} {token}".encode(errors="replace")).hexdigest()

    def may_sit(self, token: str, sitting_id: int) -> bool:
        """Whether it may play this drill."""
        if self.is_open(token):
            return True
        client_id = self.practising(token)
        if client_id is None or self._database is None:
            return False
        from trainer.store.practice import is_own_practice

        return is_own_practice(self._database, client_id, sitting_id)
