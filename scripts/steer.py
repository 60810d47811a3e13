"""Finds what to add to Parakeet's encoder to make it hear Greek, and writes it to models/steering/.

    python scripts/steer.py RECORDINGS [--work FOLDER]

It needs sox. The direction runs from the short passages that it made nothing of to those that it wrote well.
One that leaves each speaker out goes to the work folder, for the benchmark.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from trainer.core.ports import HEARING_RATE
from trainer.greek.sounds import phonemes
from trainer.speech.models import BETTER_DECODER, ensure_model
from trainer.speech.recognition.parakeet import STEERING, ParakeetRecognizer
from trainer.speech.recognition.transducer import Floats

sys.path.insert(0, str(Path(__file__).parent / "sounds"))
import corpus
import rooms

_SHAPE = (24, 1024)
# The language is settled about two thirds of the way up. Much more than this spoils the sounds.
_LAYER, _STRENGTH = 15, 2.0
_ROOMS = 3
_SHORT_S = 2.8
_WELL, _NOT_AT_ALL = 0.25, 0.8


def heard(recognizer: ParakeetRecognizer, passages: list[corpus.Clip]) -> Iterator[tuple[float, Floats]]:
    """Of each short one: the share of its sounds that are written wrongly, and its mean."""
    for each in passages:
        if len(each.samples) < _SHORT_S * HEARING_RATE:
            audio, means = recognizer.encode_with_means(each.samples)
            errors = Levenshtein.distance(phonemes(recognizer.decode(audio)), each.sounds.lower())
            yield errors / len(each.sounds), means[_LAYER]


def direction(recordings: Path, work: Path, speaker: str) -> Floats:
    recognizer = ParakeetRecognizer(ensure_model(BETTER_DECODER), np.zeros(_SHAPE, np.float32))
    passages = [each for seed in range(_ROOMS) for each in rooms.of_speaker(recordings, work, speaker, seed)]
    errors, means = map(np.array, zip(*heard(recognizer, passages), strict=True))
    steering = np.zeros(_SHAPE, np.float32)
    steering[_LAYER] = _STRENGTH * (means[errors < _WELL].mean(0) - means[errors > _NOT_AT_ALL].mean(0))
    return steering


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "baoulo-referee")
    args = parser.parse_args()
    hers, his = (direction(args.recordings, args.work, speaker) for speaker in ("woman", "man"))
    files = [args.work / f"without-{speaker}" / STEERING.name for speaker in ("man", "woman")]
    for file, steering in zip((*files, STEERING), (hers, his, (hers + his) / 2), strict=True):
        file.parent.mkdir(parents=True, exist_ok=True)
        np.save(file, steering.astype(np.float16))


if __name__ == "__main__":
    main()
