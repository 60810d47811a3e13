"""Vosk, which decodes as the audio arrives. It is given no grammar: it would hear what it was told to."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from trainer.core.errors import BaouloError
from trainer.core.ports import HEARING_RATE, Samples
from trainer.speech.models import Progress, ensure_model
from trainer.speech.native_paths import plain_path

_DEFAULT_MODEL = "vosk-el"
_UNKNOWN_WORDS = ("[unk]", "<unk>")


def vosk_folder(model: str | None = None, progress: Progress | None = None) -> Path:
    return ensure_model(model or _DEFAULT_MODEL, progress, kind="vosk")


class VoskStream:
    """One turn of speech."""

    def __init__(self, recognizer: Any) -> None:
        self._recognizer = recognizer
        self._words: list[str] = []
        self._pending = False

    def feed(self, samples: Samples) -> None:
        if not len(samples):
            return
        self._pending = True
        if self._recognizer.AcceptWaveform((samples.clip(-1, 1) * 32767).astype(np.int16).tobytes()):
            self._keep(self._recognizer.Result())

    def text(self) -> str:
        """Every word so far. More audio may follow."""
        if self._pending:
            self._pending = False
            self._keep(self._recognizer.FinalResult())
        return " ".join(self._words)

    def _keep(self, result: str) -> None:
        words = json.loads(result).get("text", "").split()
        self._words += [word for word in words if word.lower() not in _UNKNOWN_WORDS]


class VoskRecognizer:
    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-2)
        try:
            self._model = vosk.Model(str(plain_path(folder)))
        except Exception as error:  # Vosk raises nothing more exact.
            raise BaouloError("models.damaged", folder=folder) from error

    def stream(self) -> VoskStream:
        return VoskStream(vosk.KaldiRecognizer(self._model, HEARING_RATE))
