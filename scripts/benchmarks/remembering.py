"""The recogniser with its work kept on disk, for scripts that judge the same audio many times."""

import hashlib
import json
import os
import pickle
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from numpy.typing import NDArray

from trainer.core.ports import Samples
from trainer.speech.audio_files import read_audio
from trainer.speech.models import BETTER_DECODER, ensure_model
from trainer.speech.recognition.activity import Passage, SpeechGate
from trainer.speech.recognition.change_scorer import Scores
from trainer.speech.recognition.encoder import LAYERS, Encoder
from trainer.speech.recognition.parakeet import STEERING, ParakeetRecognizer
from trainer.speech.recognition.transducer import Floats
from trainer.speech.recognition.whisper import WhisperRecognizer


def passages(audio: Path, work: Path) -> list[Passage]:
    """The speech of a recording."""
    kept = work / "passages" / hashlib.md5(audio.read_bytes()).hexdigest()
    if not kept.is_file():
        gate = SpeechGate()
        gate.feed(read_audio(audio))
        frames = gate.open_frames()
        kept.parent.mkdir(exist_ok=True)
        kept.write_bytes(pickle.dumps([*gate.closed, gate.passage(frames)] if len(frames) else gate.closed))
    return list(pickle.loads(kept.read_bytes()))


class RememberingEncoder(Encoder):
    def __init__(self, model: str, work: Path) -> None:
        super().__init__(ensure_model(model), LAYERS[model])
        self._folder = work / "features" / model
        self._folder.mkdir(parents=True, exist_ok=True)

    def features(self, samples: Samples) -> NDArray[np.float32]:
        return _remembered(self._folder, super().features, samples)


def _remembered(folder: Path, encode: Callable[[Samples], Floats], samples: Samples) -> Floats:
    file = folder / f"{hashlib.md5(samples.tobytes()).hexdigest()}.npy"
    if not file.is_file():
        _save(file, encode(samples).astype(np.float16))
    return np.asarray(np.load(file), np.float32)


def _save(file: Path, array: NDArray[Any]) -> None:
    """Whole or not at all, since two scripts may share the folder."""
    part = file.with_suffix(f".{os.getpid()}.npy")
    np.save(part, array)
    part.replace(file)


class RememberingParakeet(ParakeetRecognizer):
    """Steered as if one speaker had played no part."""

    def __init__(self, work: Path, without: str) -> None:
        steering = np.load(work / f"without-{without}" / STEERING.name).astype(np.float32)
        super().__init__(ensure_model(BETTER_DECODER), steering)
        self._folder = work / "features" / f"parakeet-{hashlib.md5(steering.tobytes()).hexdigest()[:8]}"
        self._folder.mkdir(parents=True, exist_ok=True)

    def encode(self, samples: Samples) -> Floats:
        return _remembered(self._folder, super().encode, samples)


class RememberingRecognizer(WhisperRecognizer):
    def __init__(self, work: Path) -> None:
        super().__init__(ensure_model(None, None))
        self._folder = work / "encoded"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._memory = sqlite3.connect(
            work / "cache.db", isolation_level=None, timeout=60, check_same_thread=False
        )
        self._memory.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS kept (name PRIMARY KEY, value)"
        )

    def encode(self, samples: Samples, window_s: float) -> Path:
        file = self._folder / f"{hashlib.md5(samples.tobytes()).hexdigest()[:16]}-{window_s:.2f}.npy"
        if not file.is_file():
            _save(file, np.asarray(super().encode(samples, window_s)))
        return file

    def decode(self, encoded: Path, seconds: float) -> str:
        if self._recall(encoded.name) is None:
            output = np.load(encoded)
            self._keep(encoded.name, super().decode(ctranslate2.StorageView.from_array(output), seconds))
        return str(self._recall(encoded.name))

    def log_probabilities(self, encoded: Path, seconds: float, texts: Sequence[str]) -> list[Scores]:
        names = {text: f"{encoded.name} {text}" for text in texts}
        if new := [text for text in texts if self._recall(names[text]) is None]:
            for text, scores in zip(
                new, super().log_probabilities(np.load(encoded), seconds, new), strict=True
            ):
                self._keep(names[text], json.dumps(scores))
        return [Scores(*json.loads(self._recall(names[text]))) for text in texts]

    def _recall(self, name: str) -> Any:
        rows = self._memory.execute("SELECT value FROM kept WHERE name = ?", (name,))
        return next((value for (value,) in rows), None)

    def _keep(self, name: str, value: str) -> None:
        self._memory.execute("INSERT OR REPLACE INTO kept VALUES (?, ?)", (name, value))
