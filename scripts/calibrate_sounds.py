"""Fits the weights of a sound head's evidence, and of its pool with the decoder's.

    python scripts/calibrate_sounds.py RECORDINGS [--work FOLDER] [--model NAME] [--aside CAPTION...]

Each speaker is heard by a head that was trained without them, so run `train_sounds.py --without` first.
Beside each such head goes a calibration that leaves the same speaker out, for the benchmark.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from trainer.judge.calibration import CALIBRATIONS
from trainer.speech.models import BETTER_DECODER

sys.path.insert(0, str(Path(__file__).parent / "benchmarks"))
from examples import Example
from fitting import fit
from left_out import MODELS, referee_without
from recordings import Recital, at_home, by_the_man, spliced, unspliced
from remembering import passages
from sound_examples import pool_examples, sound_examples

_SEED = 1
_HALF = 144
_THRESHOLDS = {"sure_below": -2.5, "correct_below": -0.3, "wrong_above": 1.8}
_WITH_THE_BETTER_DECODER = {
    "by_rival": True,
    "patchy": True,
    "sure_below": -3.0,
    "correct_below": 0.0,
    "wrong_above": 2.5,
    "leans_to_it": 0.0,
    "more_in_noise": 1.5,
}


def sources(recordings: Path, work: Path) -> dict[str, list[Recital]]:
    hers, his = spliced(recordings, work, _SEED), by_the_man(recordings, work, _SEED)
    clean_and_noisy = [[*each[:_HALF], *at_home(recordings, each, _SEED)[_HALF:]] for each in (hers, his)]
    return {"woman": clean_and_noisy[0], "man": clean_and_noisy[1] + unspliced(recordings, work, _SEED)}


def weights(found: Sequence[Example]) -> dict[str, float]:
    names = sorted({name for example in found for figures in example.by_sound for name in figures})
    return fit([(example, example.by_sound) for example in found], names)


def settings(model: str) -> dict[str, Any]:
    return _THRESHOLDS | _WITH_THE_BETTER_DECODER if model == BETTER_DECODER else _THRESHOLDS


def write(file: Path, model: str, cards: Sequence[Example], doubtful: Sequence[Example]) -> None:
    method = (
        f"Written by scripts/calibrate_sounds.py: logistic regression on {len(cards)} cards heard by the "
        f"sound head, and on {len(doubtful)} doubtful ones heard by the decoder too ({model})."
    )
    calibration = {"sounds": weights(cards), "pool": weights(doubtful), **settings(model)}
    file.write_text(json.dumps({"method": method, "calibration": calibration}, indent=2) + "\n", "utf-8")


def calibrate(recordings: Path, work: Path, model: str, aside: Sequence[str]) -> None:
    all_cards: list[Example] = []
    all_doubtful: list[Example] = []
    for (speaker, recitals), other in zip(sources(recordings, work).items(), ("man", "woman"), strict=True):
        referee = referee_without(speaker, model, work, calibrated=False)
        assert referee.sound_ear
        speech = {each: passages(each.audio, work) for each in recitals if not {*each.said} & {*aside}}
        cards = [
            example
            for recital, own in speech.items()
            for example in sound_examples(recital, [referee.sound_ear.hear(each.samples) for each in own])
        ]
        so_far = replace(referee.calibration, sounds=weights(cards), **settings(model))
        referee = replace(referee, calibration=so_far)
        doubtful = [each for recital, own in speech.items() for each in pool_examples(recital, own, referee)]
        write(work / f"without-{other}" / f"sounds-{model}.json", model, cards, doubtful)
        all_cards += cards
        all_doubtful += doubtful
    write(CALIBRATIONS / f"sounds-{model}.json", model, all_cards, all_doubtful)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "baoulo-referee")
    parser.add_argument("--model", choices=MODELS, help="the best that is used; each in turn by default")
    parser.add_argument("--aside", nargs="+", default=(), metavar="CAPTION", help="of clips to leave out")
    args = parser.parse_args()
    for model in [args.model] if args.model else MODELS:
        calibrate(args.recordings, args.work.absolute(), model, args.aside)


if __name__ == "__main__":
    main()
