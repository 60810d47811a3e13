"""Fits what a person's own takes are compared by, and the weights of that comparison.

    python scripts/calibrate_voice.py RECORDINGS [--work FOLDER] [--model NAME]

It needs sox, espeak-ng and Debian's apt-get. For the benchmark, weights that leave out each speaker go to
the work folder. docs/own-voice.md explains the method.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from trainer.judge.calibration import CALIBRATIONS
from trainer.judge.evidence import Figures
from trainer.speech.recognition.encoder import LAYERS, Encoder
from trainer.speech.recognition.sound_ear import SHAPINGS

sys.path.insert(0, str(Path(__file__).parent / "benchmarks"))
sys.path.insert(0, str(Path(__file__).parent / "sounds"))
import corpus
import rooms
from left_out import sound_ear_of
from own_examples import examples
from remembering import RememberingEncoder

_CLIPS_EACH = 130
_AXES = 96
_RIDGE = 0.01


def pairs(encoder: Encoder, recordings: Path, work: Path) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Speech in other languages, row for row with itself in another voice, pace and room."""
    rng = np.random.default_rng(0)
    sources = corpus.speakers(recordings, work)
    names = [name for name in sources if name.startswith(("stamps", "prompts"))]
    clips = {name: corpus.kept(work / "sounds" / f"clips-{name}.pickle", sources[name]) for name in names}
    for own in clips.values():
        for at in rng.permutation(len(own))[:_CLIPS_EACH]:
            speech = np.pad(own[at].samples[:48_000], 2000)
            clean = encoder.features(speech + 3e-4 * rng.standard_normal(len(speech), np.float32))
            spoilt = encoder.features(rooms.spoilt(speech, clips["stamps-ro"], rng))
            yield clean[np.linspace(0, len(clean) - 1, len(spoilt)).round().astype(int)][4:-4], spoilt[4:-4]


def write_shaping(model: str, recordings: Path, work: Path) -> None:
    """The axes along which speech varies most, compared with how much a spoilt copy of it does."""
    clean, spoilt = map(
        np.concatenate, zip(*pairs(RememberingEncoder(model, work), recordings, work), strict=True)
    )
    both = np.concatenate((clean, spoilt))
    mean, spread = both.mean(axis=0), both.std(axis=0) + 1e-3
    scaled, harm = (both - mean) / spread, (clean - spoilt) / spread
    sizes, axes = np.linalg.eigh(harm.T @ harm / len(harm) / 2 + _RIDGE * np.eye(len(mean)))
    even = axes / np.sqrt(sizes)
    _, widest = np.linalg.eigh(even.T @ (scaled.T @ scaled / len(scaled)) @ even)
    axes = even @ widest[:, -_AXES:] / spread[:, None]
    SHAPINGS.mkdir(exist_ok=True)
    np.savez(SHAPINGS / f"{model}.npz", mean=mean.astype(np.float16), axes=axes.astype(np.float16))


def fitted(found: Sequence[tuple[Figures, bool]]) -> dict[str, float]:
    names = sorted(found[0][0])
    table = np.array([[figures[name] for name in names] for figures, _ in found])
    mistaken, weights = np.array([label for _, label in found]), np.zeros(len(names))
    pull = np.diag([0.001 if name == "any" else 1.0 for name in names])
    for _ in range(30):
        chance = 1 / (1 + np.exp(-np.clip(table @ weights, -30, 30)))
        curvature = (table.T * (chance * (1 - chance))) @ table + pull
        weights -= np.linalg.solve(curvature, table.T @ (chance - mistaken) + pull @ weights)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def write(file: Path, model: str, found: Sequence[tuple[Figures, bool]]) -> None:
    method = (
        f"Written by scripts/calibrate_voice.py: logistic regression on {len(found)} comparisons of a "
        f"stretch of speech with a word's takes, by the encoder of {model}."
    )
    file.parent.mkdir(exist_ok=True)
    text = json.dumps({"method": method, "calibration": {"own": fitted(found)}}, indent=2)
    file.write_text(text + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "baoulo-referee")
    parser.add_argument("--model", choices=LAYERS, help="both by default")
    args = parser.parse_args()
    for model in [args.model] if args.model else LAYERS:
        write_shaping(model, args.recordings, args.work)
        found = [*examples(args.recordings, sound_ear_of(model, args.work))]
        for speaker in {speaker for speaker, _ in found}:
            others = [example for whose, example in found if whose != speaker]
            write(args.work / f"without-{speaker}" / f"voice-{model}.json", model, others)
        write(CALIBRATIONS / f"voice-{model}.json", model, [example for _, example in found])


if __name__ == "__main__":
    main()
