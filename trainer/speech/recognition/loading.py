"""Loading a model, on as many threads as suit this laptop."""

import os
import struct
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ctranslate2
from threadpoolctl import threadpool_limits

from trainer.core.errors import BaouloError
from trainer.speech.native_paths import plain_path
from trainer.speech.recognition.greek_model import GreekModel, read_greek_model

_AT_ONCE = 2
_MOST_THREADS = 4


@contextmanager
def unusable_if_it_fails(folder: Path, *more_errors: type[Exception]) -> Iterator[None]:
    errors: tuple[type[Exception], ...] = (
        OSError,
        ValueError,
        KeyError,
        RuntimeError,
        struct.error,
        *more_errors,
    )
    try:
        yield
    except errors as error:
        raise BaouloError("judge.model_unusable", path=folder) from error


def load_whisper(folder: Path, encoder_layers: int | None = None) -> tuple[Any, GreekModel]:
    with unusable_if_it_fails(folder):
        greek = read_greek_model(folder, encoder_layers)
    with _on_disk(greek, folder.name) as cut_down, unusable_if_it_fails(folder):
        model = ctranslate2.models.Whisper(
            str(plain_path(cut_down)),
            compute_type="int8",
            inter_threads=_AT_ONCE,
            # The threads wait for each other, so one that shares its core with the browser stalls them all.
            intra_threads=threads(2),
        )
    # Idle BLAS threads spin, on the cores that the model needs next.
    threadpool_limits(1, "blas")
    return model, greek


@contextmanager
def _on_disk(greek: GreekModel, name: str) -> Iterator[Path]:
    """CTranslate2 keeps a second copy of any model that it is given in memory."""
    try:
        with tempfile.TemporaryDirectory(prefix="baoulo-", ignore_cleanup_errors=True) as folder:
            for file, content in greek.files.items():
                Path(folder, file).write_bytes(content.getbuffer())
            yield Path(folder)
    except OSError as error:
        cause = error.strerror or error
        raise BaouloError(
            "models.not_opened", name=name, folder=tempfile.gettempdir(), cause=cause
        ) from error


def threads(cores_for_each: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(max(cores // cores_for_each, 1), _MOST_THREADS)
