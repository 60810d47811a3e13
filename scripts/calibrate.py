"""Fits the referee's weights and thresholds, and writes them to models/referee.json.

    python scripts/calibrate.py RECORDINGS [--work FOLDER] [--check]

RECORDINGS is the folder of clips with its `recitals.py`. What the recogniser gives is kept in the
work folder, so only the first run is slow. docs/referee.md explains the method.
"""

import argparse
import json
import random
import sys
import tempfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import soxr
from rapidfuzz.distance import Postfix, Prefix
from trainer.judge.heard import Transcript

from trainer.core.ports import HEARING_RATE, Samples
from trainer.greek.grammar import neighbours
from trainer.greek.sounds import edit_cost, phonemes
from trainer.judge.doubt import CALIBRATION_FILE, CERTAIN, Calibration
from trainer.judge.evidence import Evidence, Figures, gather
from trainer.judge.mending import mended
from trainer.judge.pieces import read
from trainer.judge.places import Place, find_places
from trainer.judge.spoken import weigh_up
from trainer.judge.vocabulary import words_near
from trainer.speech.activity import SpeechGate
from trainer.speech.audio_files import read_audio

sys.path.insert(0, str(Path(__file__).parent / "benchmarks"))
import synthetic
from recordings import Recital, rates, read_set, spliced
from remembering import RememberingRecognizer

SEEDS = (1, 2, 3)
# The targets.
FALSE_REJECTS, FALSE_ACCEPTS, UNSURE = 0.01, 0.02, 0.06
# Mistaken places are few, and one that passes does more harm than a second ask.
_MISTAKE_WEIGHT = 4.0
_UNLISTED_SHARE = 0.125
_REWORDED = "reworded"
_MISLABELLED = 0.005
# Other speakers are heard less surely, so even odds are never enough to pass.
_HIGHEST_PASS = -0.3
_FOLDS = 4
_SYNTHETIC_OF_EACH_STYLE = 6
_OTHER_VOICES = (0.82, 1.18)
_SHIFTED_RECITALS = 96


@dataclass(frozen=True, slots=True)
class Example:
    """One place of one recital."""

    fold: int
    mistaken: bool
    weight: float
    by_sound: list[Figures]
    weighed: list[Figures] | None


def passages(recital: Recital, speed: float = 1.0) -> list[Samples]:
    """`speed` moves pitch, formants and pace together, as another speaker would."""
    samples = read_audio(recital.audio)
    gate = SpeechGate()
    gate.feed(samples if speed == 1 else soxr.resample(samples, HEARING_RATE * speed, HEARING_RATE))
    frames = gate.open_frames()
    return [*gate.closed, gate.samples(frames)] if len(frames) else gate.closed


def variants(recital: Recital) -> list[Recital]:
    """The same audio against other cards.

    A mistaken recital is also a right recital of what it says. A right one is also a near miss of a
    list with one card reworded, which gives far more near pairs than the recordings have.
    """
    if not recital.right:
        return [recital, replace(recital, expected=recital.said, mistake="none")]
    rng = random.Random(recital.name)
    found = [recital]
    for source in (neighbours, _alike_words):
        at = rng.randrange(len(recital.said))
        if wordings := source(recital.said[at]):
            expected = (*recital.said[:at], rng.choice(wordings), *recital.said[at + 1 :])
            found.append(replace(recital, expected=expected, mistake=_REWORDED))
    return found


def _alike_words(wording: str) -> tuple[str, ...]:
    """The wording with its longest word changed for another that is not far from it."""
    word = max(wording.split(), key=len)
    alike = (
        other for other in words_near(word, 40) if 1.3 <= edit_cost(phonemes(word), phonemes(other)) <= 4
    )
    return tuple(wording.replace(word, other) for other in alike)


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
    if recital.mistake == _REWORDED:
        usable = [each for each in usable if each is culprit]
    weight = _MISTAKE_WEIGHT if recital.mistake != _REWORDED else 1.0
    fits = transcript.weigh([change for each in usable for change in each.changes()])
    for each in usable:
        weighed = each.explanations(fits) if each.changes()[0] in fits else None
        yield Example(
            _fold(each.place),
            each is culprit,
            weight if each is culprit else 1.0,
            each.explanations(),
            weighed,
        )


def _is_suspect(evidence: Evidence, recital: Recital) -> bool:
    expected, said, place = recital.expected, recital.said, evidence.place
    first = Prefix.similarity(expected, said)
    end = len(expected) - Postfix.similarity(expected, said)
    if recital.right:
        return False
    if len(said) > len(expected):
        return first - 1 <= place.position <= end
    return first <= place.position < end + (place.card is None)


def fit(cases: Sequence[tuple[Example, list[Figures]]], names: Sequence[str]) -> dict[str, float]:
    """Logistic regression in which a place's odds are the sum over its explanations."""
    rows = [(example.mistaken, figures, example.weight) for example, figures in cases]
    # Other players will say words that are in no list, so each mistake also counts without its rivals.
    rows += [(True, figures[-1:], _UNLISTED_SHARE * weight) for mistaken, figures, weight in rows if mistaken]
    table = np.array(
        [[each.get(name, 0) for name in names] for _, figures, _ in rows for each in figures], float
    )
    owners = np.repeat(np.arange(len(rows)), [len(figures) for _, figures, _ in rows])
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    labels, counts = (np.array([row[column] for row in rows], float) for column in (0, 2))
    slopes = np.array([name.startswith("+") for name in names])
    prior, pull = np.where(slopes, 0.5, -8.0), np.where(slopes, 2.0, 0.05)

    weights = prior.copy()
    for step_number in range(200):
        scores = np.einsum("rn,n->r", table, weights)
        doubt = np.logaddexp.reduceat(scores, firsts)
        chance = 1 / (1 + np.exp(-np.clip(doubt, -40, 40)))
        slope = np.add.reduceat(table * np.exp(scores - doubt[owners])[:, None], firsts)
        # Once the fit is near, a place that flatly contradicts it is probably mislabelled.
        agrees = np.abs(1 - labels - chance)
        trust = counts * (agrees / (agrees + _MISLABELLED) if step_number > 100 else 1)
        gradient = (trust * (chance - labels)) @ slope + pull * (weights - prior)
        curvature = (slope.T * (trust * chance * (1 - chance))) @ slope + np.diag(pull + 0.3)
        free = ~(slopes & (weights <= 0) & (gradient > 0))
        step = np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
        weights[free] -= 0.3 * step / max(1.0, np.abs(step).max())
        weights[slopes] = np.maximum(weights[slopes], 0)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def fit_both(found: Sequence[Example]) -> tuple[dict[str, float], dict[str, float]]:
    names = sorted({name for example in found for figures in example.by_sound for name in figures})
    by_sound = fit([(example, example.by_sound) for example in found], names)
    return by_sound, fit([(example, example.weighed) for example in found if example.weighed], names)


def worst_doubts(heard: Mapping[Recital, Transcript], calibration: Calibration) -> dict[Recital, float]:
    return {
        recital: max(weigh_up(transcript, recital.key, calibration).doubts)
        for recital, transcript in heard.items()
    }


def thresholds(worst: Mapping[Recital, float]) -> tuple[float, float]:
    """The pair that leaves the most room under all three targets."""
    doubts = np.array(list(worst.values()))
    right = np.array([recital.right for recital in worst])

    def shares_of_targets(pair: tuple[float, float]) -> list[float]:
        low, high = pair
        errors = (
            (doubts[right] > high, FALSE_REJECTS),
            (doubts[~right] < low, FALSE_ACCEPTS),
            ((low <= doubts) & (doubts <= high), UNSURE),
        )
        # A small count may be low by luck, so each is raised by its standard error.
        shares = [(each.sum() + np.sqrt(each.sum() + 1)) / len(each) / target for each, target in errors]
        return sorted(shares, reverse=True)

    pairs = ((low / 10, high / 10) for low in range(-20, 1) for high in range(10, 31))
    return min((pair for pair in pairs if pair[0] <= _HIGHEST_PASS), key=shares_of_targets)


def report(title: str, worst: Mapping[Recital, float], calibration: Calibration) -> None:
    low, high = calibration.correct_below, calibration.wrong_above
    verdicts = {
        recital.name: "correct" if doubt < low else "wrong" if doubt > high else "unsure"
        for recital, doubt in worst.items()
    }
    print(f"{title}: {rates(worst, verdicts)}", flush=True)


def on_unseen_words(
    heard: Mapping[Recital, Transcript], found: Sequence[Example], calibration: Calibration
) -> dict[Recital, float]:
    """Each place is judged with weights that were fitted without its card."""
    worst = dict.fromkeys(heard, -CERTAIN)
    for fold in range(_FOLDS):
        by_sound, weighed = fit_both([example for example in found if example.fold != fold])
        others = replace(calibration, by_sound=by_sound, weighed=weighed)
        for recital, transcript in heard.items():
            hearing = weigh_up(transcript, recital.key, others)
            own = (
                doubt
                for place, doubt in zip(hearing.places, hearing.doubts, strict=True)
                if _fold(place) == fold
            )
            worst[recital] = max([worst[recital], *own])
    return worst


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "baoulo-referee")
    parser.add_argument("--check", action="store_true", help="also judge unseen words and shifted voices")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    recognizer = RememberingRecognizer(args.work)

    def hear(recitals: Sequence[Recital], speed: float = 1.0) -> dict[Recital, Transcript]:
        return {each: Transcript([*map(recognizer.hear, passages(each, speed))]) for each in recitals}

    recorded = hear([recital for seed in SEEDS for recital in spliced(args.recordings, args.work, seed)])
    synthetic.make(args.work / "synthetic-1", seed=1, count=_SYNTHETIC_OF_EACH_STYLE)
    heard = recorded | hear(read_set(args.work / "synthetic-1"))
    found = [
        example
        for recital, transcript in heard.items()
        for twin in variants(recital)
        for example in examples(twin, transcript)
    ]
    calibration = Calibration(*fit_both(found), correct_below=-1.0, wrong_above=2.0)
    low, high = thresholds(worst_doubts(recorded, calibration))
    calibration = replace(calibration, correct_below=low, wrong_above=high)
    method = (
        f"Written by scripts/calibrate.py. Weights: logistic regression on {len(found)} places of "
        f"{len(heard)} recitals (seeds {SEEDS} and a synthetic set), heard by whisper-base. Thresholds: "
        f"those that leave most room on those seeds under {FALSE_REJECTS:.0%} false rejects, "
        f"{FALSE_ACCEPTS:.0%} false accepts and {UNSURE:.0%} unsure."
    )
    content = json.dumps({"method": method, "calibration": asdict(calibration)}, indent=2)
    CALIBRATION_FILE.write_text(content + "\n", encoding="utf-8")
    report("fitted recitals", worst_doubts(recorded, calibration), calibration)
    if args.check:
        report("unseen words", on_unseen_words(recorded, found, calibration), calibration)
        for speed in _OTHER_VOICES:
            shifted = hear(list(recorded)[:_SHIFTED_RECITALS], speed)
            report(f"voice at {speed:.0%} speed and pitch", worst_doubts(shifted, calibration), calibration)


def _fold(place: Place) -> int:
    return zlib.crc32(place.card.text.encode()) % _FOLDS if place.card else place.position % _FOLDS


if __name__ == "__main__":
    main()
