"""The lower layers of Whisper's encoder, which know the sounds of speech and little of its words."""

from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray

from trainer.core.ports import HEARING_RATE, Samples
from trainer.speech.recognition.loading import load_whisper
from trainer.speech.recognition.spectrogram import levelled, log_mel

STEP = 320
"""Samples to each row of features."""

LAYERS = {"whisper-base": 4, "whisper-small": 8}
"""How many of each model's layers are run. The later ones hear sounds no better."""

_SILENCE_AFTER_S = 0.1


class Encoder:
    def __init__(self, folder: Path, layers: int) -> None:
        self._model, _ = load_whisper(folder, layers)

    def features(self, samples: Samples) -> NDArray[np.float32]:
        mel = log_mel(levelled(samples), len(samples) / HEARING_RATE + _SILENCE_AFTER_S, self._model.n_mels)
        rows = np.array(self._model.encode(ctranslate2.StorageView.from_array(mel)), np.float32)
        return rows[0, : -(-len(samples) // STEP)]
