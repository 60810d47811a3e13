"""Writes the socket's messages, as `trainer/web/messages.py` defines them, as TypeScript for the page."""

import dataclasses
import json
from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from trainer.web import messages

TARGET = Path(messages.__file__).parent / "static" / "app" / "shell" / "messages.d.ts"
_HEADING = "// Written by scripts/page_types.py from trainer/web/messages.py. Change that, not this."
_PLAIN: dict[Any, str] = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Any: "any",
}


def declarations() -> str:
    declared: dict[str, str] = {}
    for name in ("FromPage", "ToPage"):
        declared[name] = f"export type {name} = {_written(getattr(messages, name), declared)};"
    return "\n\n".join([_HEADING, *(declared[name] for name in sorted(declared))]) + "\n"


def _written(kind: Any, declared: dict[str, str]) -> str:
    """As `core.plain` sends it."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    inner = [_written(part, declared) for part in parts if part is not ...]
    if origin in (Union, UnionType):
        return " | ".join(inner)
    if origin is Mapping:
        return f"Record<{', '.join(inner)}>"
    if origin is list or ... in parts:
        return f"Array<{inner[0]}>"
    if origin is tuple:
        return f"[{', '.join(inner)}]"
    if kind in _PLAIN or issubclass(kind, int):
        return _PLAIN.get(kind, "number")
    name: str = kind.__name__
    if name not in declared:
        declared[name] = ""  # A verdict may hold another.
        declared[name] = _declaration(kind, declared)
    return name


def _declaration(kind: type[Any], declared: dict[str, str]) -> str:
    if issubclass(kind, Enum):
        return f"export type {kind.__name__} = {' | '.join(json.dumps(each.value) for each in kind)};"
    if issubclass(kind, BaseModel):
        marks = {name: "" if field.is_required() else "?" for name, field in kind.model_fields.items()}
    else:
        marks = {field.name: "" for field in dataclasses.fields(kind)}
    hints = get_type_hints(kind)
    lines = [f"  {name}{mark}: {_written(hints[name], declared)};" for name, mark in marks.items()]
    return "\n".join([f"export interface {kind.__name__} {{", *lines, "}"])


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8", newline="\n")
