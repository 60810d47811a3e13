"""Whisper on CTranslate2, as a recogniser that can also weigh one wording against another."""

import os
import re
import struct
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import ctranslate2
import numpy as np
import soxr
import tokenizers
from threadpoolctl import threadpool_limits

from trainer.core.errors import BaouloError
from trainer.core.ports import HEARING_RATE, Samples
from trainer.greek.sounds import phonemes
from trainer.judge.heard import Change, Fit
from trainer.speech.greek_model import END, START, read_greek_model
from trainer.speech.spectrogram import log_mel
from trainer.speech.text_scorer import TextScorer

# Whisper was trained on 30 s. A short window is several times faster, but under this it loops.
_SHORTEST_WINDOW_S = 8.0
_LONGEST_WINDOW_S = 30.0
_FRAMES_PER_S = 50
_BEAM = 4
_TOKENS_PER_S = 14
_MOST_TOKENS = 220
_AT_ONCE = 2
_MOST_THREADS = 4
_LETTERS_AFTER = 6
_STUCK = re.compile(r"(.{1,6})\1{7}")
_LOOP = re.compile(r"(.{4,})\1\1|(.{12,})\2")
_AGAINST_LOOPS_S = 12.0

# Each hearing: the speed at which the speech is played, and the silence after it in seconds.
_HEARINGS = ((1.0, 3.0), (0.92, 5.0), (1.07, 4.0))


class Scores(NamedTuple):
    heard: float
    deaf: float


class WhisperRecognizer:
    def __init__(self, folder: Path) -> None:
        try:
            greek = read_greek_model(folder)
            self._tokenizer = tokenizers.Tokenizer.from_str(
                (folder / "tokenizer.json").read_text("utf-8")
            ).compile()
            self._model = ctranslate2.models.Whisper(
                folder.name,
                compute_type="int8",
                inter_threads=_AT_ONCE,
                intra_threads=_threads(),
                files=greek.files,
            )
        except (OSError, ValueError, KeyError, RuntimeError, struct.error) as error:
            raise BaouloError("judge.model_unusable", path=folder) from error
        self._original_ids = [self._tokenizer.token_to_id(token) for token in greek.tokens]
        self._ids = {original: own for own, original in enumerate(self._original_ids)}
        self._start = [greek.tokens.index(token) for token in START]
        self._scorer = TextScorer(greek.decoder, greek.tokens.index(END) + 1)
        # Idle BLAS threads spin, on the cores that the decoder needs next.
        threadpool_limits(1, "blas")

    def hear(self, samples: Samples) -> "WhisperHeard":
        return WhisperHeard(self, samples, 0)

    def encode(self, samples: Samples, silence_s: float) -> Any:
        window_s = min(max(_SHORTEST_WINDOW_S, len(samples) / HEARING_RATE + silence_s), _LONGEST_WINDOW_S)
        features = log_mel(samples, window_s, self._model.n_mels)
        return self._model.encode(ctranslate2.StorageView.from_array(features))

    def decode(self, encoded: Any, seconds: float) -> str:
        text = self._generate(encoded, seconds)
        return self._generate(encoded, seconds, no_repeat_ngram_size=3) if _STUCK.search(text) else text

    def _generate(self, encoded: Any, seconds: float, **options: int) -> str:
        most_tokens = min(round(seconds * _TOKENS_PER_S) + 12, _MOST_TOKENS)
        # CTranslate2 stops at half of `max_length`.
        (result,) = self._model.generate(
            encoded, [self._start], beam_size=_BEAM, max_length=2 * most_tokens, **options
        )
        text: str = self._tokenizer.decode([self._original_ids[own] for own in result.sequences_ids[0]])
        return " ".join(text.replace("\ufffd", "").split())

    def log_probabilities(self, encoded: Any, seconds: float, texts: Sequence[str]) -> list[Scores]:
        """Of the speech beginning with each text; of its being all of it, if the text ends with END."""
        audio, tokens = np.asarray(encoded)[0], [*map(self._tokens, texts)]
        # The mean of the speech keeps its voice and language, but none of its words.
        blur = audio[: max(int(seconds * _FRAMES_PER_S), 1)].mean(axis=0, keepdims=True)
        heard, deaf = self._scorer.log_probabilities([audio, blur], self._start, tokens)
        return [*map(Scores, heard, deaf)]

    def _tokens(self, text: str) -> list[int]:
        ids = self._tokenizer.encode(f" {text}", add_special_tokens=False).ids
        return [self._ids[original] for original in ids if original in self._ids][: 2 * _MOST_TOKENS]


class WhisperHeard:
    def __init__(self, recognizer: WhisperRecognizer, samples: Samples, hearing: int) -> None:
        self._recognizer = recognizer
        self._samples = samples
        self._hearing = hearing
        self._scores = {"": Scores(0.0, 0.0)}

    @cached_property
    def text(self) -> str:
        seconds = len(self._samples) / HEARING_RATE
        text = self._recognizer.decode(self._encoded, seconds)
        if _LOOP.search(phonemes(text)):
            # A loop seldom survives a longer window, and a real repetition does.
            self._encoded = self._encode(_AGAINST_LOOPS_S)
            text = self._recognizer.decode(self._encoded, seconds)
        return text

    def weigh(self, changes: Sequence[Change]) -> list[Fit]:
        rows = [self._texts(*change) for change in changes]
        if new := list(dict.fromkeys(text for row in rows for text in row if text not in self._scores)):
            scores = self._recognizer.log_probabilities(self._encoded, len(self._samples) / HEARING_RATE, new)
            self._scores.update(zip(new, scores, strict=True))
        return [_fit(*(self._scores[text] for text in row)) for row in rows]

    def _texts(self, start: int, end: int, wording: str) -> tuple[str, ...]:
        """The texts that `_fit` compares, in its order."""
        before, own = self.text[:start], self.text[start:end]
        if own[:1].isupper():
            wording = wording[:1].upper() + wording[1:]
        upto = (text.strip() for text in (before, before + wording, before + own))
        return *upto, self._changed(start, end, wording), self._changed(start, end, own)

    def _changed(self, start: int, end: int, wording: str) -> str:
        """The text up to a little past the change, which is as far as the change is felt."""
        before, after = self.text[:start], self.text[end : end + _LETTERS_AFTER]
        if start == end:
            wording = f", {wording}, " if wording else ""
        text = re.sub(r"\s*([,.!;])[\s,.!;]*", r"\1 ", " ".join((before + wording + after).split())).strip()
        text = text.lstrip(" ,.!;")
        if not before and self.text[:1].isupper():
            text = text[:1].upper() + text[1:]
        if end + _LETTERS_AFTER < len(self.text):
            return text
        return text.rstrip(" ,.!;") + re.sub(r".*\w", "", self.text) + END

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
        return self._encode(0)

    def _encode(self, more_silence_s: float) -> Any:
        speed, silence_s = _HEARINGS[self._hearing]
        samples = self._samples * (0.5 / max(float(np.abs(self._samples).max()), 1e-4))
        if speed != 1:
            samples = soxr.resample(samples, HEARING_RATE * speed, HEARING_RATE)
        return self._recognizer.encode(samples, silence_s + more_silence_s)


def _fit(before: Scores, new: Scores, own: Scores, past_new: Scores, past_own: Scores) -> Fit:
    return Fit(
        ratio=past_new.heard - past_own.heard,
        support=(new.heard - new.deaf) - (before.heard - before.deaf),
        taste=past_new.deaf - past_own.deaf,
        confidence=own.heard - before.heard,
    )


def _threads() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # The threads wait for each other, so one that shares its core with the browser stalls them all.
    return min(max(cores // 2, 1), _MOST_THREADS)
