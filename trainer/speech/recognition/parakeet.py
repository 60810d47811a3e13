"""Parakeet on ONNX Runtime, as a recogniser that can also weigh one wording against another."""

import re
import threading
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path

import numpy as np
import soxr
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidGraph, InvalidProtobuf, NoSuchFile
from rapidfuzz.distance import Levenshtein

from trainer.core.lexicon import MODELS
from trainer.core.ports import HEARING_RATE, Samples
from trainer.greek.numbers import spell_digits
from trainer.greek.sounds import edit_cost, phonemes
from trainer.judge.transcript import Change, Fit, Hearing
from trainer.judge.vocabulary import is_greek
from trainer.speech.recognition.activity import Passage
from trainer.speech.recognition.change_scorer import ChangeScorer
from trainer.speech.recognition.lattice import Lattice, letters_of
from trainer.speech.recognition.loading import threads, unusable_if_it_fails
from trainer.speech.recognition.sessions import open_session
from trainer.speech.recognition.spectrogram import levelled, standard_mel
from trainer.speech.recognition.transducer import Floats, Step, Transducer
from trainer.speech.recognition.word_times import timed_words

STEERING = MODELS / "steering" / "parakeet.npy"
"""It has no way to be told the language, and takes short Greek for another. Written by scripts/steer.py."""

_BANDS, _FRAMES_IN_A_ROW = 128, 8
_SPEEDS = (1.0, 0.92, 1.07)
_FELT_AFTER_A_CHANGE = r"\W*\w*"
# A step is trusted after so many letters in common, and if it is this far before the change.
_LETTERS_KEPT, _LEAD = 3, 3
# In logs: about what a sound changed costs, for where that cannot be weighed.
_FOR_EACH_SOUND = -8.0
_STRAY_SIGMA = re.compile(r"(?<!\w)ς+")


class ParakeetRecognizer:
    ways = len(_SPEEDS)

    def __init__(self, folder: Path, steering: Floats | None = None) -> None:
        self._steering = np.load(STEERING).astype(np.float32) if steering is None else steering
        with unusable_if_it_fails(folder, Fail, InvalidGraph, InvalidProtobuf, NoSuchFile):
            self._transducer = Transducer(folder / "decoder.npz")
            self._encoder = open_session(folder / "encoder.onnx", threads(1))
        # One passage keeps every core busy, so a second would only add its memory.
        self._encoding = threading.Lock()

    def hear(self, passage: Passage, way: int = 0, mend: Callable[[str], str] = str) -> Hearing:
        samples = passage.samples
        if _SPEEDS[way] != 1:
            samples = soxr.resample(samples, HEARING_RATE * _SPEEDS[way], HEARING_RATE)
        audio = self.encode(samples)
        steps = self._transducer.decode(audio)
        text = mend(_text_of(steps))
        return Hearing(
            text, timed_words(text, passage), _Scorer(text, steps, partial(Lattice, self._transducer, audio))
        )

    def encode(self, samples: Samples) -> Floats:
        return self.encode_with_means(samples)[0]

    def encode_with_means(self, samples: Samples) -> tuple[Floats, Floats]:
        """The rows that the decoder takes, and the mean of each layer."""
        mel = standard_mel(levelled(samples), _BANDS)
        rows = np.arange(-(-len(mel) // _FRAMES_IN_A_ROW), dtype=np.int64)
        inputs = {"mel": mel[None, None], "apart": rows[:, None] - rows, "steering": self._steering}
        with self._encoding:
            audio, means = self._encoder.run(["encoded", "means"], inputs)
        return audio, means

    def decode(self, audio: Floats) -> str:
        return _text_of(self._transducer.decode(audio))


class _Scorer:
    """Weighs each change from the last step before it that the text kept, so its cost is its own length."""

    def __init__(self, text: str, steps: Sequence[Step], lattice: Callable[[Step], Lattice]) -> None:
        self._text = text
        own = [letters_of(step.token) for step in steps]
        ending_at = dict(zip(accumulate(map(len, own)), steps, strict=True))
        places = [at for at, letter in enumerate(text) if letters_of(letter)]
        origins = {0: steps[0]}
        edits = Levenshtein.opcodes("".join(own), letters_of(text))
        # It writes numbers as digits, and finds any spelling of one as unlikely as the next.
        self._numbers = [
            places[min(edit.dest_start, len(places) - 1)]
            for edit in edits
            if places
            and edit.tag != "equal"
            and re.search(r"\d", "".join(own)[edit.src_start : edit.src_end])
        ]
        for same in edits.as_matching_blocks():
            for kept in range(_LETTERS_KEPT, same.size + 1):
                if step := ending_at.get(same.a + kept):
                    origins[places[same.b + kept - 1] + 1] = step
        self._scorers = {
            at: ChangeScorer(text[at:], lattice(step), _FELT_AFTER_A_CHANGE) for at, step in origins.items()
        }

    def __call__(self, changes: Sequence[Change]) -> list[Fit]:
        origins = [max(at for at in self._scorers if at <= max(start - _LEAD, 0)) for start, _, _ in changes]
        fits: dict[Change, Fit] = {}
        for origin in set(origins):
            own = [change for change, at in zip(changes, origins, strict=True) if at == origin]
            if any(origin <= at < end for at in self._numbers for _, end, _ in own):
                fits.update((change, self._by_sound(*change)) for change in own)
                continue
            moved = [(start - origin, end - origin, wording) for start, end, wording in own]
            fits.update(zip(own, self._scorers[origin](moved), strict=True))
        return [fits[change] for change in changes]

    def _by_sound(self, start: int, end: int, wording: str) -> Fit:
        return Fit(_FOR_EACH_SOUND * edit_cost(phonemes(self._text[start:end]), phonemes(wording)))


def _text_of(steps: Sequence[Step]) -> str:
    text = _STRAY_SIGMA.sub("", "".join(step.token for step in steps))
    text = spell_digits(re.sub(r"(?<=[^\W\d])(?=\d)", " ", text))
    return " ".join(re.sub(r"\w+", lambda word: _with_its_sigma(word[0]), text).split()).lstrip(" ,.;!?")


def _with_its_sigma(word: str) -> str:
    word = re.sub(r"ς+(?=\w)", "", word)
    return word + "ς" if not is_greek(word) and is_greek(word + "ς") else word
