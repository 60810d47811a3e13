"""The workbench's passcode, as slow hashes.

They are in a file beside the database, so that they hold when it is damaged, and no restore removes them.
"""

import hashlib
import hmac
import secrets
import threading
import time
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path

from trainer.core.errors import BaouloError
from trainer.store.backups import private_file
from trainer.store.codec import dumps, from_json

SHORTEST, LONGEST = 6, 100
FREE_GUESSES = 3
_FIRST_WAIT_S, _LONGEST_WAIT_S = 5, 900
_RECOVERY_GROUPS = 5


@dataclass(frozen=True, slots=True)
class _Stored:
    salt: str
    passcode: str
    recovery: str
    wrong_guesses: int = 0
    guessed_at: float = 0.0


def _hash(text: str, salt: str) -> str:
    typed = unicodedata.normalize("NFC", text).strip().encode(errors="replace")
    return hashlib.scrypt(typed, salt=salt.encode(), n=2**15, r=8, p=3, maxmem=2**26).hex()


def _digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))


def check_length(passcode: str) -> None:
    if not SHORTEST <= len(passcode.strip()) <= LONGEST:
        raise BaouloError("workbench.bad_passcode", least=SHORTEST, most=LONGEST)


class Passcode:
    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self.path = folder / "passcode.json"
        self._clock = clock
        self._guessing = threading.Lock()
        self._unwritten: _Stored | None = None

    def edition(self) -> str | None:
        """None if there is no passcode. It differs for each that is set, and a damaged file still locks."""
        try:
            return self._read().salt if self.path.exists() else None
        except BaouloError:
            return "damaged"

    def set(self, passcode: str) -> str:
        """Returns a recovery code, in digits so that no keyboard layout can spoil it."""
        check_length(passcode)
        recovery = "-".join(f"{secrets.randbelow(10_000):04}" for _ in range(_RECOVERY_GROUPS))
        salt = secrets.token_hex(16)
        self._write(_Stored(salt, _hash(passcode, salt), _hash(_digits(recovery), salt)))
        return recovery

    def remove(self) -> None:
        try:
            self.path.unlink(missing_ok=True)
        except OSError as error:
            raise BaouloError("clinic.cannot_write", path=self.path) from error

    def check(self, guess: str, *, recovery: bool = False) -> None:
        """Raises unless it is right. After a few wrong ones, each must wait twice as long as the last."""
        with self._guessing:
            stored = self._read()
            if self._unwritten and self._unwritten.salt == stored.salt:
                stored = self._unwritten
            now = self._clock()
            if stored.guessed_at > now:  # The clock was set back.
                stored = self._note(replace(stored, guessed_at=now))
            if (left := stored.guessed_at + _wait_s(stored.wrong_guesses) - now) > 0:
                raise BaouloError("workbench.wait_to_guess", seconds=max(2, ceil(left)))
            wanted, given = (stored.recovery, _digits(guess)) if recovery else (stored.passcode, guess)
            if not hmac.compare_digest(_hash(given, stored.salt).encode(), wanted.encode()):
                self._note(replace(stored, wrong_guesses=stored.wrong_guesses + 1, guessed_at=self._clock()))
                raise BaouloError("workbench.wrong_recovery" if recovery else "workbench.wrong_passcode")
            if stored.wrong_guesses:
                self._note(replace(stored, wrong_guesses=0))

    def _note(self, stored: _Stored) -> _Stored:
        """A full or read-only disk must neither free the guessing nor keep the right passcode out."""
        try:
            self._write(stored)
        except BaouloError:
            self._unwritten = stored
        return stored

    def _read(self) -> _Stored:
        try:
            return from_json(_Stored, self.path.read_bytes())
        except (OSError, ValueError) as error:
            raise BaouloError("workbench.damaged_passcode", path=self.path) from error

    def _write(self, stored: _Stored) -> None:
        with private_file(self.path) as partial:
            partial.write_text(dumps(stored), encoding="utf-8")
        self._unwritten = None


def _wait_s(wrong_guesses: int) -> float:
    if wrong_guesses < FREE_GUESSES:
        return 0
    return min(_FIRST_WAIT_S << min(wrong_guesses - FREE_GUESSES, 10), _LONGEST_WAIT_S)
