"""Finds a model on this machine."""

from collections.abc import Callable
from pathlib import Path

from trainer.core.paths import models_home

Progress = Callable[[str, int, int], None]


def _folder(name: str) -> Path:
    return models_home() / f"whisper-{name.removeprefix('openai/').removeprefix('whisper-')}"


def is_present(name: str) -> bool:
    return (_folder(name) / "model.bin").is_file()


def ensure_model(name_or_folder: str, progress: Progress | None = None) -> Path:
    return Path(name_or_folder) if Path(name_or_folder).is_dir() else _folder(name_or_folder)
