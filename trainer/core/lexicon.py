"""The data shipped with the program: Greek in `lexicon/`, the manifest in `models/`."""

import gzip
import os
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the data inside the package; a checkout keeps it beside.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

LEXICON = _ROOT / "lexicon"
MODELS = _ROOT / "models"
_COMMAND = re.compile(r"(?<![\w./-])baoulo(?![\w./-])")


@cache
def load(name: str) -> dict[str, Any]:
    """`lexicon/<name>.toml`. The result is shared, so callers must not change it."""
    return tomllib.loads((LEXICON / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def unpacked(name: str) -> bytes:
    """`lexicon/<name>.gz`, for tables too large to parse at start-up."""
    return gzip.decompress((LEXICON / f"{name}.gz").read_bytes())


def message(key: str, /, **facts: object) -> str:
    """The text `area.name` from `lexicon/messages/<area>.toml`, with its blanks filled."""
    area, name = key.split(".", 1)
    template: str = load(f"messages/{area}")[name]
    # Someone who started by `scripts/run.py` has no `baoulo` to type.
    command = os.environ.get("BAOULO_COMMAND", "baoulo").replace("{", "{{").replace("}", "}}")
    return _COMMAND.sub(lambda _: command, template).format(**facts)
