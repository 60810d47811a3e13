"""Loading a model, on as many threads as suit this laptop."""

import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ctranslate2
from threadpoolctl import threadpool_limits

from trainer.core.errors import BaouloError
from trainer.speech.recognition.greek_model import GreekModel, read_greek_model

_AT_ONCE = 2
_MOST_THREADS = 4


@contextmanager
def unusable_if_it_fails(folder: Path, *more_errors: type[Exception]) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, RuntimeError, struct.error, *more_errors) as error:
        raise BaouloError("judge.model_unusable", path=folder) from error


def load_whisper(folder: Path, encoder_layers: int | None = None) -> tuple[Any, GreekModel]:
    with unusable_if_it_fails(folder):
        greek = read_greek_model(folder, encoder_layers)
        model = ctranslate2.models.Whisper(
            folder.name,
            compute_type="int8",
            inter_threads=_AT_ONCE,
            # The threads wait for each other, so one that shares its core with the browser stalls them all.
            intra_threads=threads(2),
            files=greek.files,
        )
    # Idle BLAS threads spin, on the cores that the model needs next.
    threadpool_limits(1, "blas")
    return model, greek


def threads(cores_for_each: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(max(cores // cores_for_each, 1), _MOST_THREADS)
