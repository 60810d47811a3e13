"""Finds a model on this machine, fetching it the first time. Once it is here, no network is used."""

import hashlib
import os
from pathlib import Path
from typing import Literal

from trainer.core.errors import BaouloError
from trainer.core.paths import models_home
from trainer.speech.models import model_folders
from trainer.speech.models.model_catalogue import Kind, Model, Progress, catalogue, find_model

__all__ = [
    "BETTER_DECODER",
    "BETTER_WHISPER",
    "DEFAULT_WHISPER",
    "Progress",
    "copy_model",
    "discard_unfinished",
    "ensure_model",
    "installed_model",
    "inventory",
    "is_present",
    "listed_name",
    "megabytes",
    "was_installed",
]

DEFAULT_WHISPER = "whisper-base"
BETTER_WHISPER = "whisper-small"
BETTER_DECODER = "parakeet"


def listed_name(name_or_folder: str | None) -> str | None:
    """None for a folder."""
    model = find_model(name_or_folder or DEFAULT_WHISPER)
    return model.name if model else None


def megabytes(name: str) -> int:
    return _named(name).megabytes


def discard_unfinished(name: str) -> None:
    from trainer.speech.models.model_install import discard

    discard(_named(name))


def is_present(name_or_folder: str | None = None) -> bool:
    """Whether `ensure_model` should need no download. Quick: it compares sizes only."""
    name = name_or_folder or DEFAULT_WHISPER
    if model := find_model(name):
        return model_folders.is_whole(model.folder, thorough=False)
    return _is_folder(name)


def was_installed(name: str) -> bool:
    """Though it may have been damaged since."""
    return _named(name).folder.exists()


def inventory() -> list[tuple[Model, Literal["present", "damaged", "absent"]]]:
    """The listed models, then any others that were installed."""
    models = {model.folder: model for model in catalogue().values()}
    for folder in sorted(models_home().glob("*")):
        if model_folders.has_receipt(folder):
            models.setdefault(folder, Model(folder.name.replace("--", "/", 1), "whisper", ""))
    return [
        (model, "present" if model_folders.is_whole(folder, thorough=True) else "damaged")
        if folder.exists()
        else (model, "absent")
        for folder, model in models.items()
    ]


def installed_model(name: str) -> Path:
    """Like `ensure_model`, but it never downloads."""
    folder = _named(name).folder
    if not model_folders.is_whole(folder, thorough=True):
        raise BaouloError("models.damaged", folder=folder)
    return folder


def ensure_model(
    name_or_folder: str | Path | None = None, progress: Progress | None = None, kind: Kind | None = None
) -> Path:
    """A folder ready to load. A damaged download is fetched again. `kind` refuses any other kind."""
    name = str(name_or_folder or DEFAULT_WHISPER)
    if not find_model(name) and _is_folder(name):
        return _from_folder(Path(name).expanduser().absolute(), progress, kind)
    model = _named(name)
    if kind not in (None, model.kind):
        raise BaouloError("models.wrong_kind", name=name, kind=str(kind).title())
    if not model_folders.is_whole(model.folder, thorough=True):
        damaged = model_folders.has_receipt(model.folder)
        try:
            _install(model, None, progress)
        except BaouloError as error:
            if damaged:
                raise BaouloError("models.not_mended", name=model.name, cause=error) from error
            raise
    return model.folder


def copy_model(name: str, source: str, progress: Progress | None = None) -> Path:
    """Installs `name` from a folder, a zip file or a zip file's address."""
    from trainer.speech.models.model_sources import is_address

    model = _named(name)
    if is_address(source):
        _install(model, source, progress)
    elif os.path.exists(path := os.path.expanduser(source)):  # noqa: PTH110, PTH111 (pathlib raises on odd names)
        _install(model, Path(path), progress)
    else:
        raise BaouloError("models.no_source", source=source)
    return model.folder


def _is_folder(name: str) -> bool:
    return os.path.isdir(os.path.expanduser(name))  # noqa: PTH111, PTH112


def _named(name: str) -> Model:
    if model := find_model(name):
        return model
    raise BaouloError("models.unknown", name=name)


def _from_folder(folder: Path, progress: Progress | None, kind: Kind | None) -> Path:
    kinds: tuple[Kind, ...] = (kind,) if kind else ("whisper", "vosk")
    found = next(filter(None, (model_folders.locate(folder, each) for each in kinds)), None)
    if found is None:
        raise BaouloError("models.not_a_model", folder=folder, kind=" / ".join(kinds).title())
    if model_folders.has_receipt(found) and not model_folders.is_whole(found, thorough=True):
        raise BaouloError("models.damaged", folder=found)
    if not model_folders.needs_conversion(found):
        return found
    # The user's folder is left as it is. Its conversion is kept until the weights change.
    weights = [
        (file, file.stat().st_size, file.stat().st_mtime_ns) for file in sorted(found.glob("*.safetensors"))
    ]
    model = Model(f"{found.name}-{hashlib.sha256(ascii(weights).encode()).hexdigest()[:8]}", "whisper", "")
    if not model_folders.is_whole(model.folder, thorough=True):
        _install(model, found, progress)
    return model.folder


def _install(model: Model, source: Path | str | None, progress: Progress | None) -> None:
    # Imported late: the network libraries are slow to load, and most starts need none of them.
    from trainer.speech.models.model_install import install

    install(model, source, progress or (lambda *_: None))
