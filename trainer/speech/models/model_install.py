"""Installs a model. It is built aside and moved into place, so it is never seen half made."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from trainer.core.errors import BaouloError
from trainer.core.lexicon import message
from trainer.core.paths import models_home
from trainer.speech.models import model_folders, model_sources
from trainer.speech.models.downloads import sha256_of
from trainer.speech.models.model_catalogue import Model, Progress

_LOCK_CHECK_S = 0.5
_WORTH_RESUMING = ("models.no_connection", "models.refused", "models.blocked", "models.bad_download")


def install(model: Model, source: Path | str | None, progress: Progress) -> None:
    """From a folder, a zip file or its address, which replaces what is there; else from the model's own."""
    workshop = model.workshop
    try:
        workshop.parent.mkdir(parents=True, exist_ok=True)
        with _sole_access(model, workshop, progress):
            # Another process may have done it while we waited.
            if source or not model_folders.is_whole(model.folder, thorough=True):
                _install(model, source or model.source, workshop, progress)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise BaouloError("models.disk_full", name=model.name, folder=models_home()) from error
        file, cause = error.filename or models_home(), error.strerror or error
        raise BaouloError("models.file_fault", name=model.name, file=file, cause=cause) from error


def discard(model: Model) -> None:
    """Frees the room of a download that was left half done, unless another program is at it."""
    with suppress(OSError), _lock(model.workshop).acquire(blocking=False):
        shutil.rmtree(model.workshop)


def _lock(workshop: Path) -> FileLock:
    return FileLock(workshop.with_name(f"{workshop.name}.lock"))


@contextmanager
def _sole_access(model: Model, workshop: Path, progress: Progress) -> Iterator[None]:
    lock = _lock(workshop)
    while not lock.is_locked:
        try:
            lock.acquire(_LOCK_CHECK_S)
        except Timeout:
            progress(message("models.waiting", name=model.name), 0, 1)
    try:
        yield
    finally:
        lock.release()


def _install(model: Model, source: Path | str, workshop: Path, progress: Progress) -> None:
    fetched, built = workshop / "fetched", workshop / "built"
    fetched.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(built, ignore_errors=True)
    preparing = message("models.preparing", name=model.name)
    try:
        files = _gather(model, source, fetched, progress)
        progress(preparing, 0, 1)
        _build(model, files, built, ours=files.is_relative_to(fetched))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        shutil.rmtree(workshop, ignore_errors=True)
        raise BaouloError("models.bad_files", name=model.name) from error
    except BaouloError as error:
        if error.key not in _WORTH_RESUMING:
            shutil.rmtree(workshop, ignore_errors=True)
        raise
    except OSError:
        shutil.rmtree(built, ignore_errors=True)
        raise
    if model.folder.exists():
        shutil.rmtree(model.folder)
    built.rename(model.folder)
    shutil.rmtree(workshop, ignore_errors=True)
    progress(preparing, 1, 1)


def _gather(model: Model, source: Path | str, fetched: Path, progress: Progress) -> Path:
    if isinstance(source, str):
        label = message("models.downloading", name=model.name)
        files = model_sources.fetch(model, source, fetched, lambda done, total: progress(label, done, total))
    elif source.is_file():
        files = model_sources.unzip(model, source, fetched / "unzipped")
    else:
        files = source
    # A copy of a whole models folder holds several.
    found = model_folders.locate(files / model.folder.name, model.kind) or model_folders.locate(
        files, model.kind
    )
    if found is None:
        raise BaouloError("models.not_a_model", folder=source, kind=model.kind.title())
    if model_folders.has_receipt(found):
        if not model_folders.is_whole(found, thorough=True):
            raise BaouloError("models.damaged", folder=found)
        if (name := model_folders.name_on_receipt(found)) != model.name:
            raise BaouloError("models.another_model", folder=found, found=name, name=model.name)
    weights = found / "model.safetensors"
    if isinstance(source, Path) and model.sha256 and weights.exists() and sha256_of(weights) != model.sha256:
        raise BaouloError("models.other_weights", folder=found, name=model.name)
    return found


def _build(model: Model, files: Path, built: Path, *, ours: bool) -> None:
    if model_folders.needs_conversion(files):
        if model.kind == "parakeet":
            from trainer.speech.models.parakeet_conversion import convert
        else:
            from trainer.speech.models.whisper_conversion import convert

        model_sources.require_multilingual(model, files)
        built.mkdir()
        convert(files, built)
    elif ours:
        files.rename(built)
    else:
        # File by file: copytree hides a full disk in a list of errors, and copies read-only modes.
        for file in model_folders.parts(files, model.kind):
            copy = built / file.relative_to(files)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    model_folders.write_receipt(built, model.name)
