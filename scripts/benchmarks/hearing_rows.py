"""The referee's accuracy on each kind of speech, with the speaker left out of its sound head and weights.

    python scripts/benchmarks/hearing_rows.py RECORDINGS [ROW...] [--model NAME] [--count N] [--seeds N...]

Run `train_sounds.py --without` for both speakers, `steer.py`, `calibrate.py --model parakeet`
and `calibrate_sounds.py` in the same work folder first.
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from left_out import MODELS, referee_without
from recordings import (
    Recital,
    at_home,
    by_the_man,
    near_words,
    of_length,
    rates,
    spliced,
    unspliced,
    with_talk,
)

from trainer.app.hearing import judge_recording
from trainer.speech.audio_files import read_audio
from trainer.speech.recognition.ear import RecognizerEar

SEEDS = (101, 102, 103)

ROWS: dict[str, tuple[str, Callable[[Path, Path, int], list[Recital]]]] = {
    "clean": ("woman", spliced),
    "his": ("man", by_the_man),
    "twins": ("woman", lambda clips, work, seed: near_words(clips, spliced(clips, work, seed), seed)),
    "sentences": ("man", unspliced),
    "homes": ("woman", lambda clips, work, seed: at_home(clips, spliced(clips, work, seed), seed)),
    "talk": ("man", with_talk),
    "chains": ("woman", lambda clips, work, seed: of_length(clips, work, seed, 25)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--model", choices=MODELS, default=MODELS[-1], help="the best that is used")
    parser.add_argument("--count", type=int, help="use only the first N recitals of each seed")
    parser.add_argument("--seeds", type=int, nargs="+", default=SEEDS, metavar="N")
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "baoulo-referee")
    parser.add_argument(
        "--aside", nargs="+", default=(), metavar="CAPTION", help="also count without the clips so captioned"
    )
    args = parser.parse_args()
    for row in args.rows or ROWS:
        speaker, make = ROWS[row]
        # The woman's recitals have too little talk to fit its weights on.
        ear = RecognizerEar(referee_without(speaker, args.model, args.work, but_the_decoder=row == "talk"))
        sets = (make(args.recordings, args.work, seed)[: args.count] for seed in args.seeds)
        recitals = [each for own in sets for each in own]
        verdicts = {
            each.name: judge_recording(ear, read_audio(each.audio), each.key).outcome for each in recitals
        }
        print(f"{row}, {args.model}: {rates(recitals, verdicts)}", flush=True)
        if len(rest := [each for each in recitals if not {*each.said} & {*args.aside}]) < len(recitals):
            print(f"  without those clips: {rates(rest, verdicts)}", flush=True)


if __name__ == "__main__":
    main()
