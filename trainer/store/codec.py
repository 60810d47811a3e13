"""Types to and from the JSON in which they are stored."""

import json
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from trainer.core.plain import plain

T = TypeVar("T")


def dumps(value: Any) -> str:
    return json.dumps(plain(value), ensure_ascii=False, separators=(",", ":"))


@cache
def _adapter(kind: type[Any]) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def from_json(kind: type[T], text: str | bytes) -> T:
    """Raises pydantic's ValidationError, which is a ValueError."""
    value: T = _adapter(kind).validate_json(text)  # type: ignore[arg-type]
    return value


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def local_time(stamp: str) -> datetime:
    return datetime.fromisoformat(stamp).astimezone()
