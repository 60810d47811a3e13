"""Trains the sound heads, and writes them to models/sounds/.

    python scripts/train_sounds.py RECORDINGS [--work FOLDER] [--model NAME] [--without SPEAKER]

It needs PyTorch, sox, espeak-ng and Debian's apt-get. A head trained without a speaker goes to the work
folder, where scripts/calibrate.py looks for it. docs/referee.md explains the method.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from trainer.speech.models import ensure_model
from trainer.speech.recognition.encoder import LAYERS, Encoder
from trainer.speech.recognition.sound_ear import HEADS

sys.path.insert(0, str(Path(__file__).parent / "sounds"))
import corpus
import rooms
from head_fitting import Example, fitted

_GREEKS = ("woman", "man")
# In how many rooms each speaker's clips are heard. The Greek ones matter most, and are the fewest.
_GREEK_ROOMS, _OTHER_ROOMS = 6, 2


def _encoded(encoder: Encoder, passages: Callable[[], Iterable[corpus.Clip]]) -> Iterator[Example]:
    return ((encoder.features(each.samples).astype(np.float16), each.sounds) for each in passages())


def examples(recordings: Path, work: Path, model: str, without: str | None) -> Iterator[Example]:
    encoder, folder = Encoder(ensure_model(model), LAYERS[model]), work / "sounds"
    for name in (name for name in corpus.speakers(recordings, work) if name != without):
        for seed in range(_GREEK_ROOMS if name in _GREEKS else _OTHER_ROOMS):
            passages = partial(rooms.of_speaker, recordings, work, name, seed)
            yield from corpus.kept(
                folder / f"{model}-{name}-{seed}.pickle", partial(_encoded, encoder, passages)
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "baoulo-referee")
    parser.add_argument("--model", choices=LAYERS, help="both by default")
    parser.add_argument("--without", choices=_GREEKS)
    args = parser.parse_args()
    folder = args.work / f"without-{args.without}" if args.without else HEADS
    folder.mkdir(parents=True, exist_ok=True)
    for model in [args.model] if args.model else LAYERS:
        weights = fitted([*examples(args.recordings, args.work, model, args.without)])
        np.savez(folder / f"{model}.npz", allow_pickle=False, **weights)


if __name__ == "__main__":
    main()
