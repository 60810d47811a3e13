"""The manifest, and what a model's name stands for."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

from trainer.core.lexicon import MODELS
from trainer.core.paths import bundled_models, models_home

Kind: TypeAlias = Literal["whisper", "parakeet", "vosk", "piper"]
Progress: TypeAlias = Callable[[str, int, int], None]
"""Takes a label, the bytes done and their total. A step that has no size counts to 1."""

_WHISPER_SIZE = re.compile(
    r"(?:openai/)?(?:whisper-)?((?:tiny|base|small|medium|large|turbo)(?:[-.][-\w]+)?)"
)
_HUB_ID = re.compile(r"[a-z\d][-\w.]{0,95}/[a-z\d][-\w.]{0,95}", re.ASCII | re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    kind: Kind
    source: str
    megabytes: int = 0
    licence: str = ""
    sha256: str | None = None
    file: str = ""
    revision: str = "main"

    @property
    def folder(self) -> Path:
        """A package's own copy serves, unless one has been downloaded."""
        own, bundled = models_home() / self.name.replace("/", "--"), bundled_models()
        return bundled / own.name if bundled and (bundled / own.name).is_dir() and not own.exists() else own

    @property
    def workshop(self) -> Path:
        """Where it is downloaded and built."""
        return models_home() / ".unfinished" / self.folder.name


@cache
def catalogue() -> dict[str, Model]:
    manifest = tomllib.loads((MODELS / "manifest.toml").read_text(encoding="utf-8"))
    return {name: Model(name, **entry) for name, entry in manifest.items()}


def find_model(name: str) -> Model | None:
    """A listed name wins over a folder of that name, and a folder wins over a name on the hub."""
    listed = name.lower()
    size = _WHISPER_SIZE.fullmatch(listed)
    if size:
        listed = "whisper-large-v3-turbo" if size[1] == "turbo" else f"whisper-{size[1]}"
    if listed in catalogue():
        return catalogue()[listed]
    if (size or _HUB_ID.fullmatch(name)) and not Path(name).exists():
        return Model(listed, "whisper", f"openai/{listed}") if size else Model(name, "whisper", name)
    return None
