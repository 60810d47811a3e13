"""Fits the referee's weights and thresholds, and writes them to models/referee.json.

    python scripts/calibrate.py RECORDINGS [--work FOLDER]

RECORDINGS is the folder of clips with its `recitals.py`. What the recogniser gives is kept in the
work folder, so only the first run is slow. docs/referee.md explains the method.
"""

import hashlib
import sqlite3
import sys
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from os.path import commonprefix
from pathlib import Path
from typing import Any

import numpy as np
import soxr
from numpy.typing import NDArray

from trainer.core.ports import HEARING_RATE, Samples
from trainer.judge.evidence import Evidence, Figures, gather
from trainer.judge.heard import Transcript
from trainer.judge.mending import mended
from trainer.judge.pieces import read
from trainer.judge.places import find_places
from trainer.speech.activity import SpeechGate
from trainer.speech.audio_files import read_audio
from trainer.speech.models import ensure_model
from trainer.speech.whisper import WhisperRecognizer

sys.path.insert(0, str(Path(__file__).parent / "benchmarks"))
from recordings import Recital

SEEDS = (1, 2, 3)
FALSE_ACCEPTS = 0.01
FALSE_REJECTS = 0.004
# Mistaken places are few, and one that passes does more harm than a second ask.
_MISTAKE_WEIGHT = 4.0
_UNLISTED_WEIGHT = 0.5
_FOLDS = 4

Vector = NDArray[np.float64]


@dataclass(frozen=True)
class _Encoding:
    samples: Samples
    silence_s: float
    compute: "partial[Any]"

    @cached_property
    def name(self) -> str:
        return hashlib.md5(self.samples.tobytes()).hexdigest()[:16] + str(self.silence_s)

    @cached_property
    def output(self) -> Any:
        return self.compute()


class RememberingRecognizer(WhisperRecognizer):
    def __init__(self, file: Path) -> None:
        super().__init__(ensure_model(None, None))
        self._memory = sqlite3.connect(file, isolation_level=None, timeout=60)
        self._memory.executescript(
            "PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS c (k PRIMARY KEY, v)"
        )

    def encode(self, samples: Samples, silence_s: float) -> _Encoding:
        return _Encoding(samples, silence_s, partial(super().encode, samples, silence_s))

    def decode(self, encoded: _Encoding, seconds: float) -> str:
        if self._recall(encoded.name) is None:
            self._keep(encoded.name, super().decode(encoded.output, seconds))
        return str(self._recall(encoded.name))

    def log_probabilities(self, encoded: _Encoding, texts: Sequence[str]) -> list[float]:
        if new := [text for text in texts if self._recall(encoded.name + text) is None]:
            for text, value in zip(new, super().log_probabilities(encoded.output, new), strict=True):
                self._keep(encoded.name + text, value)
        return [self._recall(encoded.name + text) for text in texts]

    def _recall(self, name: str) -> Any:
        return next(
            (value for (value,) in self._memory.execute("SELECT v FROM c WHERE k = ?", (name,))), None
        )

    def _keep(self, name: str, value: str | float) -> None:
        self._memory.execute("INSERT OR REPLACE INTO c VALUES (?, ?)", (name, value))


@dataclass(frozen=True, slots=True)
class Example:
    """One place of one recital."""

    recital: str
    fold: int
    mistaken: bool
    by_sound: list[Figures]
    weighed: list[Figures] | None


def passages(recital: Recital, speed: float = 1.0) -> list[Samples]:
    """`speed` moves pitch, formants and pace together, as another speaker would."""
    samples = read_audio(recital.audio)
    gate = SpeechGate()
    gate.feed(samples if speed == 1 else soxr.resample(samples, HEARING_RATE * speed, HEARING_RATE))
    frames = gate.open_frames()
    return [*gate.closed, gate.samples(frames)] if len(frames) else gate.closed


def with_right_twins(recital: Recital) -> list[Recital]:
    """A mistaken recital is also a right recital of what it says."""
    twin = replace(recital, name=f"{recital.name}+", expected=recital.said, mistake="none")
    return [recital] if recital.right else [recital, twin]


def examples(recital: Recital, transcript: Transcript) -> Iterator[Example]:
    key = recital.key
    reading = read(transcript.text, key, typed=False)
    evidence = [
        each for each in gather(reading.text, mended(reading, find_places(reading, key)), key) if each
    ]
    suspects = [each for each in evidence if _is_suspect(each, recital)]
    # An omission needs no weights, and which of a swapped pair is out of place is a matter of taste.
    culprit = max(suspects, key=lambda each: each.cost, default=None)
    if recital.mistake == "omit" or (culprit and not culprit.cost):
        culprit = None
    usable = [each for each in evidence if each.cost and (each is culprit or each not in suspects)]
    fits = transcript.weigh([change for each in usable for change in each.changes()])
    for each in usable:
        fold = zlib.crc32((each.place.card.text if each.place.card else each.words).encode()) % _FOLDS
        weighed = each.explanations(fits) if each.changes()[0] in fits else None
        yield Example(recital.name, fold, each is culprit, each.explanations(), weighed)


def _is_suspect(evidence: Evidence, recital: Recital) -> bool:
    expected, said, place = recital.expected, recital.said, evidence.place
    first = len(commonprefix([expected, said]))
    end = len(expected) - len(commonprefix([expected[::-1], said[::-1]]))
    if recital.right:
        return False
    if len(said) > len(expected):
        return first - 1 <= place.position <= end
    return first <= place.position < end + (place.card is None)


def fit(cases: Sequence[tuple[bool, list[Figures]]], names: Sequence[str]) -> dict[str, float]:
    """Logistic regression in which a place's odds are the sum over its explanations."""
    rows = [(mistaken, figures, _MISTAKE_WEIGHT if mistaken else 1.0) for mistaken, figures in cases]
    # Other players will say words that are in no list, so each mistake also counts without its rivals.
    rows += [(True, figures[-1:], _UNLISTED_WEIGHT) for mistaken, figures in cases if mistaken]
    table = np.array(
        [[each.get(name, 0) for name in names] for _, figures, _ in rows for each in figures], float
    )
    owners = np.repeat(np.arange(len(rows)), [len(figures) for _, figures, _ in rows])
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    labels, counts = (np.array([row[column] for row in rows], float) for column in (0, 2))
    slopes = np.array([name.startswith("+") for name in names])
    prior, pull = np.where(slopes, 0.5, -8.0), np.where(slopes, 2.0, 0.05)

    weights = prior.copy()
    for _ in range(200):
        scores = np.einsum("rn,n->r", table, weights)
        doubt = np.logaddexp.reduceat(scores, firsts)
        chance = 1 / (1 + np.exp(-np.clip(doubt, -40, 40)))
        slope = np.add.reduceat(table * np.exp(scores - doubt[owners])[:, None], firsts)
        gradient = np.einsum("p,pn->n", counts * (chance - labels), slope) + pull * (weights - prior)
        curvature = np.einsum("p,pn,pm->nm", counts * chance * (1 - chance), slope, slope) + np.diag(
            pull + 0.3
        )
        free = ~(slopes & (weights <= 0) & (gradient > 0))
        step = np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
        weights[free] -= 0.3 * step / max(1.0, np.abs(step).max())
        weights[slopes] = np.maximum(weights[slopes], 0)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def fit_both(found: Sequence[Example]) -> tuple[dict[str, float], dict[str, float]]:
    names = sorted({name for example in found for figures in example.by_sound for name in figures})
    by_sound = fit([(example.mistaken, example.by_sound) for example in found], names)
    return by_sound, fit([(example.mistaken, example.weighed) for example in found if example.weighed], names)


def thresholds(worst: Mapping[Recital, float]) -> tuple[float, float]:
    right = [doubt for recital, doubt in worst.items() if recital.right]
    mistaken = [doubt for recital, doubt in worst.items() if not recital.right]
    return float(np.quantile(mistaken, FALSE_ACCEPTS)), float(np.quantile(right, 1 - FALSE_REJECTS))
