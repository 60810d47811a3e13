"""Core types as plain JSON data."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from trainer.core.cards import Blank, Card, Special

_FACES = {Card: "card", Blank: "blank", Special: "special"}


def plain(value: Any) -> Any:
    """Dataclasses become objects, and a face says which it is under `face`."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if is_dataclass(value):
        data = {field.name: plain(getattr(value, field.name)) for field in fields(value)}
        face = _FACES.get(type(value))
        return {"face": face, **data} if face else data
    return [plain(item) for item in value]
