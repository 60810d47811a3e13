"""Whisper on CTranslate2, as a recogniser that can also weigh one wording against another."""

import re
from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any, Self

import ctranslate2
import numpy as np
import soxr
import tokenizers

from trainer.core.ports import HEARING_RATE, Samples
from trainer.greek.sounds import phonemes
from trainer.judge.transcript import Hearing
from trainer.speech.recognition.activity import Passage
from trainer.speech.recognition.change_scorer import ChangeScorer, Scores
from trainer.speech.recognition.greek_model import END, START
from trainer.speech.recognition.loading import load_whisper, unusable_if_it_fails
from trainer.speech.recognition.spectrogram import levelled, log_mel
from trainer.speech.recognition.text_scorer import TextScorer
from trainer.speech.recognition.word_times import timed_words

# Whisper was trained on 30 s. A short window is several times faster, but under this it loops.
_SHORTEST_WINDOW_S = 8.0
# One word or command is too short to loop on, and is waited for the most impatiently.
_ONE_WORD_S = 1.6
_ONE_WORD_WINDOW_S = 5.5
_LONGEST_WINDOW_S = 30.0
_FRAMES_PER_S = 50
_BEAM = 4
_TOKENS_PER_S = 14
_MOST_TOKENS = 220
_FELT_AFTER_A_CHANGE = ".{0,6}"
_STUCK = re.compile(r"(.{1,6})\1{7}")
_ONLY_MARKS = re.compile(r"(?:[,.;]\s*){5}")
_LOOP = re.compile(r"(.{4,})\1\1|(.{12,})\2")
_AGAINST_LOOPS_S = 12.0

# Each way of hearing: the speed at which the speech is played, and the silence after it in seconds.
_WAYS = ((1.0, 3.0), (0.92, 5.0), (1.07, 4.0))


class WhisperRecognizer:
    ways = len(_WAYS)

    def __init__(self, folder: Path) -> None:
        self._model, greek = load_whisper(folder)
        with unusable_if_it_fails(folder):
            self._tokenizer: Any = tokenizers.Tokenizer.from_str(
                (folder / "tokenizer.json").read_text("utf-8")
            ).compile()
        self._ids = {self._tokenizer.token_to_id(token): own for own, token in enumerate(greek.tokens)}
        self._writer = _writer_of(greek.tokens)
        self._start = [greek.tokens.index(token) for token in START]
        self._marks = [own for own, token in enumerate(greek.tokens) if re.fullmatch("Ġ?[,.;]+", token)]
        self._scorer: TextScorer | None = TextScorer(greek.decoder, greek.tokens.index(END) + 1)

    def hear(self, passage: Passage, way: int = 0, mend: Callable[[str], str] = str) -> Hearing:
        encoded = self._encode_passage(passage, way, 0)
        text = self.decode(encoded, passage.seconds)
        if _LOOP.search(phonemes(text)):
            # A loop seldom survives a longer window, and a real repetition does.
            encoded = self._encode_passage(passage, way, _AGAINST_LOOPS_S)
            text = self.decode(encoded, passage.seconds)
        text = mend(text)
        score = partial(self.log_probabilities, encoded, passage.seconds)
        scorer = ChangeScorer(text, score, _FELT_AFTER_A_CHANGE) if self._scorer else None
        return Hearing(text, timed_words(text, passage), scorer)

    def only_writing(self) -> Self:
        """One that weighs no wordings, and so needs less memory."""
        lighter = copy(self)
        lighter._scorer = lighter._tokenizer = None
        return lighter

    def _encode_passage(self, passage: Passage, way: int, more_silence_s: float) -> Any:
        speed, silence_s = _WAYS[way]
        samples = levelled(passage.samples)
        if speed != 1:
            samples = soxr.resample(samples, HEARING_RATE * speed, HEARING_RATE)
        quick = way == 0 and passage.seconds < _ONE_WORD_S
        shortest_s = _ONE_WORD_WINDOW_S if quick else _SHORTEST_WINDOW_S
        window_s = max(shortest_s, len(samples) / HEARING_RATE + silence_s + more_silence_s)
        return self.encode(samples, min(window_s, _LONGEST_WINDOW_S))

    def encode(self, samples: Samples, window_s: float) -> Any:
        features = log_mel(samples, window_s, self._model.n_mels)
        return self._model.encode(ctranslate2.StorageView.from_array(features))

    def decode(self, encoded: Any, seconds: float) -> str:
        text = self._generate(encoded, seconds)
        if _ONLY_MARKS.search(text):
            # It wrote punctuation in place of speech.
            text = self._generate(encoded, seconds, suppress_tokens=[-1, *self._marks])
        return self._generate(encoded, seconds, no_repeat_ngram_size=3) if _STUCK.search(text) else text

    def _generate(self, encoded: Any, seconds: float, **options: object) -> str:
        most_tokens = min(round(seconds * _TOKENS_PER_S) + 12, _MOST_TOKENS)
        # CTranslate2 stops at half of `max_length`.
        (result,) = self._model.generate(
            encoded, [self._start], beam_size=_BEAM, max_length=2 * most_tokens, **options
        )
        text: str = self._writer.decode(result.sequences_ids[0])
        return " ".join(text.replace("\ufffd", "").split())

    def log_probabilities(self, encoded: Any, seconds: float, texts: Sequence[str]) -> list[Scores]:
        audio, tokens = np.asarray(encoded)[0], [*map(self._tokens, texts)]
        # The mean of the speech keeps its voice and language, but none of its words.
        blur = audio[: max(int(seconds * _FRAMES_PER_S), 1)].mean(axis=0, keepdims=True)
        assert self._scorer
        heard, deaf = self._scorer.log_probabilities([audio, blur], self._start, tokens)
        return [*map(Scores, heard, deaf)]

    def _tokens(self, text: str) -> list[int]:
        ids = self._tokenizer.encode(f" {text}", add_special_tokens=False).ids
        return [self._ids[original] for original in ids if original in self._ids][: 2 * _MOST_TOKENS]


def _writer_of(tokens: Sequence[str]) -> Any:
    """A tokenizer that can only turn these tokens into text. The whole one takes 20 MB."""
    writer = tokenizers.Tokenizer(tokenizers.models.BPE({token: at for at, token in enumerate(tokens)}, []))
    writer.decoder = tokenizers.decoders.ByteLevel()
    return writer.compile()
