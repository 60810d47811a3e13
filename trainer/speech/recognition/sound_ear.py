"""Hearing a passage as sounds, by a small head on Whisper's encoder. It favours no word."""

import threading
from collections.abc import Mapping
from concurrent.futures import Future
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from trainer.core.lexicon import MODELS
from trainer.core.ports import Samples
from trainer.judge.soundtrack import SYMBOLS, Soundtrack
from trainer.speech.recognition.encoder import STEP, Encoder

HEADS = MODELS / "sounds"
SHAPINGS = MODELS / "shapes"

Floats = NDArray[np.float32]

# Speech is heard a window at a time, so all but the last is done before the speaker stops.
_HOP_ROWS = 150
_CONTEXT_ROWS = 25
_SEAM_ROWS = 6
_WINDOWS_KEPT = 16


class SoundHead:
    """Written by scripts/train_sounds.py, which has the same three layers."""

    def __init__(self, file: Path) -> None:
        with np.load(file) as stored:
            self._weights: Mapping[str, Floats] = {name: stored[name].astype(np.float32) for name in stored}

    def chances(self, features: Floats) -> Floats:
        state = np.maximum(
            self._linear("first", (features - self._weights["mean"]) / self._weights["spread"]), 0
        )
        state += np.maximum(self._linear("middle", _with_neighbours(state, 2)), 0)
        # The last column is for the sounds of other languages.
        scores = self._linear("last", _with_neighbours(state, 1))[:, :-1]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances: Floats = odds / odds.sum(axis=1, keepdims=True)
        return chances

    def _linear(self, name: str, inputs: Floats) -> Floats:
        return inputs @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]


def _with_neighbours(rows: Floats, apart: int) -> Floats:
    padded = np.pad(rows, ((apart, apart), (0, 0)))
    return np.hstack((padded[: -2 * apart], rows, padded[2 * apart :]))


class Shaping:
    """Keeps of the encoder's features what a room, a pitch or a pace changes least.

    Written by scripts/calibrate_voice.py.
    """

    def __init__(self, file: Path) -> None:
        with np.load(file) as stored:
            self._mean: Floats = stored["mean"].astype(np.float32)
            self._axes: Floats = stored["axes"].astype(np.float32)

    def shapes(self, features: Floats) -> Floats:
        return (features - self._mean) @ self._axes


class SoundEar:
    """Any thread may use it, and none repeats the work of another."""

    def __init__(self, encoder: Encoder, head: SoundHead, shaping: Shaping) -> None:
        self._encoder = encoder
        self._head = head
        self._shaping = shaping
        self._lately: dict[int, Future[Floats]] = {}
        self._lock = threading.Lock()

    def hear(self, samples: Samples) -> Soundtrack:
        return Soundtrack(self._rows(samples)[:, : len(SYMBOLS)])

    def shapes(self, samples: Samples) -> Floats:
        """What a person's own takes are compared by."""
        return self._rows(samples)[:, len(SYMBOLS) :]

    def _rows(self, samples: Samples) -> Floats:
        # The last first, because another thread may still be at the one before it.
        first, *rest = [self._window_rows(window) for window in reversed(_windows(samples))][::-1]
        for following in rest:
            first = _stitched(first, following)
        return first

    def hear_ahead(self, samples: Samples) -> None:
        """Does the part of `hear` that more speech will not change."""
        for window in _windows(samples)[:-1]:
            self._window_rows(window)

    def _window_rows(self, window: Samples) -> Floats:
        mine: Future[Floats] = Future()
        with self._lock:
            kept = self._lately.setdefault(hash(window.tobytes()), mine)
            if len(self._lately) > _WINDOWS_KEPT:
                del self._lately[next(iter(self._lately))]
        if kept is mine:
            try:
                features = self._encoder.features(window)
                mine.set_result(np.hstack((self._head.chances(features), self._shaping.shapes(features))))
            except BaseException as error:
                mine.set_exception(error)
        return kept.result()


def whole_windows(samples: int) -> int:
    """How many windows of so much speech are complete."""
    return max((samples // STEP - 2 * _CONTEXT_ROWS - _SEAM_ROWS) // _HOP_ROWS, 0)


def _windows(samples: Samples) -> list[Samples]:
    hop, whole = _HOP_ROWS * STEP, whole_windows(len(samples))
    size = hop + 2 * _CONTEXT_ROWS * STEP
    return [*(samples[at * hop : at * hop + size] for at in range(whole)), samples[whole * hop :]]


def _stitched(before: Floats, after: Floats) -> Floats:
    """Joined where both have a blank, since two hearings may put one peak a row apart."""
    shared = 2 * _CONTEXT_ROWS
    near = slice(_CONTEXT_ROWS - _SEAM_ROWS, _CONTEXT_ROWS + _SEAM_ROWS)
    seam = near.start + int(np.argmax(np.minimum(before[-shared:][near, 0], after[near, 0])))
    return np.concatenate((before[: seam - shared], after[seam:]))
