"""Clinical records to and from JSON, checked against their types."""

from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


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
