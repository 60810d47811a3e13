"""Fits the referee's weights, and writes them to models/calibration/.

    python scripts/calibrate.py RECORDINGS [--work FOLDER] [--check]

RECORDINGS is the folder of clips with its `recitals.py`. What the recogniser gives is kept in the
work folder, so only the first run is slow. docs/referee.md explains the method.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from trainer.judge.doubt import CALIBRATIONS, Calibration
from trainer.speech.recognition.referee import Referee, first_transcript

sys.path.insert(0, str(Path(__file__).parent / "benchmarks"))
import synthetic
from examples import Example, examples
from fitting import fit_both
from recordings import Recital, rates, read_set, spliced, with_other_talk, with_talk
from remembering import RememberingRecognizer, passages

# Other speakers are heard less surely, so even odds are never enough to pass.
_CORRECT_BELOW, _WRONG_ABOVE = -0.3, 2.2
_SYNTHETIC_OF_EACH_STYLE = 6
_WOMAN, _MAN, _SYNTHETIC = "the woman", "the man", "espeak-ng"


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


def labelled(source: Source, referee: Referee, work: Path) -> Iterator[Example]:
    for recital in source.recitals:
        transcript = first_transcript([*map(referee.take, passages(recital.audio, work))])
        yield from examples(recital, transcript, names_things=source.names_things)


def fitted(found: Sequence[Example]) -> Calibration:
    return Calibration(*fit_both(found), _CORRECT_BELOW, _WRONG_ABOVE)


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
    parser.add_argument("--check", action="store_true", help="also judge each speaker, fitted without them")
    args = parser.parse_args()
    recordings, work = args.recordings, args.work.absolute()
    work.mkdir(parents=True, exist_ok=True)
    referee = Referee(RememberingRecognizer(work), Calibration({}, {}, _CORRECT_BELOW, _WRONG_ABOVE))
    used = [*sources(recordings, work)]
    found = [(source.speaker, example) for source in used for example in labelled(source, referee, work)]
    method = (
        f"Written by scripts/calibrate.py: logistic regression on {len(found)} places of "
        f"{sum(len(source.recitals) for source in used)} recitals, heard by whisper-base."
    )
    content = {"method": method, "calibration": asdict(fitted([example for _, example in found]))}
    (CALIBRATIONS / "whisper-base.json").write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")
    print(method)
    for speaker, make in ((_WOMAN, spliced), (_MAN, with_talk)) if args.check else ():
        without = fitted([example for other, example in found if other != speaker])
        figures = measured(make(recordings, work, 101), replace(referee, calibration=without), work)
        print(f"{speaker}, left out of the fit: {figures}", flush=True)


if __name__ == "__main__":
    main()
