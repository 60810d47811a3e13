"""Whisper on CTranslate2, as a recogniser that can also weigh one wording against another."""

import os
import re
import struct
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import soxr
import tokenizers

from trainer.core.errors import BaouloError
from trainer.core.ports import HEARING_RATE, Samples
from trainer.speech.greek_model import START, read_greek_model
from trainer.speech.spectrogram import log_mel

# Whisper was trained on 30 s. A short window is several times faster, but under this it loops.
_SHORTEST_WINDOW_S = 8.0
_LONGEST_WINDOW_S = 30.0
_BEAM = 4
_TOKENS_PER_S = 14
_MOST_TOKENS = 220
_MOST_THREADS = 4
_REPEAT = re.compile(r"(.{3,})\1\1|(.{8,})\2")

# Each hearing: the speed at which the speech is played, and the silence after it in seconds.
_HEARINGS = ((1.0, 3.0), (0.92, 5.0), (1.07, 4.0), (0.96, 2.0), (1.03, 6.0))


class WhisperRecognizer:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        try:
            greek = read_greek_model(folder)
            self._tokenizer = tokenizers.Tokenizer.from_str(
                (folder / "tokenizer.json").read_text("utf-8")
            ).compile()
            self._model = ctranslate2.models.Whisper(
                folder.name,
                compute_type="int8",
                intra_threads=threads or _default_threads(),
                files=greek.files,
            )
        except (OSError, ValueError, KeyError, RuntimeError, struct.error) as error:
            raise BaouloError("judge.model_unusable", path=folder) from error
        self._original_ids = [self._tokenizer.token_to_id(token) for token in greek.tokens]
        self._ids = {original: own for own, original in enumerate(self._original_ids)}
        self._start = [greek.tokens.index(token) for token in START]

    def hear(self, samples: Samples) -> "WhisperHeard":
        return WhisperHeard(self, samples, 0)

    def encode(self, samples: Samples, silence_s: float) -> Any:
        window_s = min(max(_SHORTEST_WINDOW_S, len(samples) / HEARING_RATE + silence_s), _LONGEST_WINDOW_S)
        features = log_mel(samples, window_s, self._model.n_mels)
        return self._model.encode(ctranslate2.StorageView.from_array(features))

    def decode(self, encoded: Any, seconds: float) -> str:
        most_tokens = min(round(seconds * _TOKENS_PER_S) + 12, _MOST_TOKENS)
        # CTranslate2 stops at half of `max_length`.
        result = self._model.generate(encoded, [self._start], beam_size=_BEAM, max_length=2 * most_tokens)
        text: str = self._tokenizer.decode([self._original_ids[own] for own in result[0].sequences_ids[0]])
        return " ".join(text.replace("\ufffd", "").split())

    def log_probabilities(self, encoded: Any, texts: Sequence[str]) -> list[float]:
        """Of each text being what was said."""
        batch = ctranslate2.StorageView.from_array(np.repeat(np.asarray(encoded), len(texts), axis=0))
        # Only the tokens' probabilities are wanted, so their timing gets as few frames as it can.
        results = self._model.align(
            batch, self._start[:-1], [*map(self._tokens, texts)], 4, median_filter_width=1
        )
        return [float(np.log(np.maximum(result.text_token_probs, 1e-12)).sum()) for result in results]

    def _tokens(self, text: str) -> list[int]:
        ids = self._tokenizer.encode(f" {text}", add_special_tokens=False).ids
        return [self._ids[original] for original in ids if original in self._ids][: 2 * _MOST_TOKENS]


class WhisperHeard:
    def __init__(self, recognizer: WhisperRecognizer, samples: Samples, hearing: int) -> None:
        self._recognizer = recognizer
        self._samples = samples
        self._hearing = hearing
        self._scores: dict[str, float] = {}

    @cached_property
    def text(self) -> str:
        return self._recognizer.decode(self._encoded, len(self._samples) / HEARING_RATE)

    def weigh(self, start: int, end: int, wordings: Sequence[str]) -> list[float]:
        own, *texts = (
            _tidy(self.text[:start] + each + self.text[end:]) for each in (self.text[start:end], *wordings)
        )
        if new := [text for text in dict.fromkeys((own, *texts)) if text not in self._scores]:
            self._scores.update(zip(new, self._recognizer.log_probabilities(self._encoded, new), strict=True))
        return [self._scores[text] - self._scores[own] for text in texts]

    def again(self) -> "WhisperHeard | None":
        return self._next

    @cached_property
    def _next(self) -> "WhisperHeard | None":
        following = self._hearing + 1
        return (
            WhisperHeard(self._recognizer, self._samples, following) if following < len(_HEARINGS) else None
        )

    @cached_property
    def _encoded(self) -> Any:
        speed, silence_s = _HEARINGS[self._hearing]
        samples = self._samples * (0.5 / max(float(np.abs(self._samples).max()), 1e-4))
        if speed != 1:
            samples = soxr.resample(samples, HEARING_RATE * speed, HEARING_RATE)
        return self._recognizer.encode(samples, silence_s)


def _tidy(text: str) -> str:
    """Mends the punctuation that a change has left, and closes the text so that its last word is whole."""
    text = re.sub(r"\s*([,.!;])[\s,.!;]*", r"\1 ", " ".join(text.split())).strip(" ,.!;")
    return f"{text[:1].upper()}{text[1:]}."


def _default_threads() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # The threads wait for each other, so one that shares its core with the browser stalls them all.
    return min(max(cores // 2, 1), _MOST_THREADS)
