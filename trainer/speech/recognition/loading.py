"""Loading a Whisper model into CTranslate2."""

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
def unusable_if_it_fails(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, RuntimeError, struct.error) as error:
        raise BaouloError("judge.model_unusable", path=folder) from error


def load_whisper(folder: Path, encoder_layers: int | None = None) -> tuple[Any, GreekModel]:
    with unusable_if_it_fails(folder):
        greek = read_greek_model(folder, encoder_layers)
        model = ctranslate2.models.Whisper(
            folder.name,
            compute_type="int8",
            inter_threads=_AT_ONCE,
            intra_threads=_threads(),
            files=greek.files,
        )
    # Idle BLAS threads spin, on the cores that the model needs next.
    threadpool_limits(1, "blas")
    return model, greek


def _threads() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # The threads wait for each other, so one that shares its core with the browser stalls them all.
    return min(max(cores // 2, 1), _MOST_THREADS)
