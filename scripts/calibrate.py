"""Fits the referee's weights, and writes them to models/calibration/.

    python scripts/calibrate.py RECORDINGS [--work FOLDER] [--model NAME] [--check]

RECORDINGS is the folder of clips with its `recitals.py`. What the recogniser gives is kept in the
work folder, so only the first run is slow.
For Parakeet, run steer.py first. docs/referee.md explains the method.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from trainer.judge.calibration import CALIBRATIONS, Calibration
from trainer.speech.models import BETTER_DECODER, DEFAULT_WHISPER
from trainer.speech.recognition.referee import Referee, first_transcript

sys.path.insert(0, str(Path(__file__).parent / "benchmarks"))
import synthetic
from examples import Example, examples
from fitting import fit_both
from recordings import Recital, rates, read_set, spliced, with_other_talk, with_talk
from remembering import RememberingParakeet, RememberingRecognizer, passages

# Other speakers are heard less surely, so even odds are never enough to pass.
_CORRECT_BELOW, _WRONG_ABOVE = -0.3, 2.2
_SYNTHETIC_OF_EACH_STYLE = 6
_FITTED_HERE = ("by_sound", "weighed", "correct_below", "wrong_above")
_WOMAN, _MAN, _SYNTHETIC = "woman", "man", "espeak-ng"


@dataclass(frozen=True, slots=True)
class Source:
    speaker: str
    recitals: list[Recital]
    names_things: bool


def sources(recordings: Path, work: Path) -> Iterator[Source]:
    for seed in (1, 2):
        yield Source(_WOMAN, spliced(recordings, work, seed), names_things=True)
    yield Source(_WOMAN, with_other_talk(recordings, work, 3, ".", 144), names_things=True)
    yield Source(_MAN, with_other_talk(recordings, work, 2, "course", 288), names_things=False)
    synthetic.make(work / "synthetic-1", seed=1, count=_SYNTHETIC_OF_EACH_STYLE)
    yield Source(_SYNTHETIC, read_set(work / "synthetic-1"), names_things=True)


def unfitted(model: str, speaker: str, work: Path) -> Referee:
    without = _WOMAN if speaker == _WOMAN else _MAN
    recognizer = (
        RememberingParakeet(work, without) if model == BETTER_DECODER else RememberingRecognizer(work)
    )
    return Referee(recognizer, Calibration({}, {}, _CORRECT_BELOW, _WRONG_ABOVE))


def labelled(source: Source, referee: Referee, work: Path) -> Iterator[Example]:
    for recital in source.recitals:
        transcript = first_transcript([*map(referee.take, passages(recital.audio, work))])
        yield from examples(recital, transcript, names_things=source.names_things)


def fitted(found: Sequence[Example]) -> Calibration:
    return Calibration(*fit_both(found), _CORRECT_BELOW, _WRONG_ABOVE)


def write(file: Path, method: str, calibration: Calibration) -> None:
    own = {name: value for name, value in asdict(calibration).items() if name in _FITTED_HERE}
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps({"method": method, "calibration": own}, indent=2) + "\n", encoding="utf-8")


def measured(recitals: Sequence[Recital], referee: Referee, work: Path) -> str:
    verdicts = {
        each.name: referee.judge([*map(referee.take, passages(each.audio, work))], each.key).outcome.value
        for each in recitals
    }
    return rates(recitals, verdicts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "baoulo-referee")
    parser.add_argument("--model", choices=(DEFAULT_WHISPER, BETTER_DECODER), default=DEFAULT_WHISPER)
    parser.add_argument("--check", action="store_true", help="also judge each speaker, fitted without them")
    args = parser.parse_args()
    recordings, work = args.recordings, args.work.absolute()
    work.mkdir(parents=True, exist_ok=True)
    referees = {speaker: unfitted(args.model, speaker, work) for speaker in (_WOMAN, _MAN, _SYNTHETIC)}
    used = [*sources(recordings, work)]
    found = [
        (source.speaker, example)
        for source in used
        for example in labelled(source, referees[source.speaker], work)
    ]
    method = (
        f"Written by scripts/calibrate.py: logistic regression on {len(found)} places of "
        f"{sum(len(source.recitals) for source in used)} recitals, heard by {args.model}."
    )
    write(CALIBRATIONS / f"{args.model}.json", method, fitted([example for _, example in found]))
    print(method)
    for speaker, make in ((_WOMAN, spliced), (_MAN, with_talk)):
        without = fitted([example for other, example in found if other != speaker])
        write(work / f"without-{speaker}" / f"{args.model}.json", method, without)
        if args.check:
            referee = replace(referees[speaker], calibration=without)
            print(f"{speaker}, left out of the fit: {measured(make(recordings, work, 101), referee, work)}")


if __name__ == "__main__":
    main()
