"""Judging people against their own takes.

    python scripts/benchmarks/own_voice.py RECORDINGS [ROW...] [--model NAME] [--seeds N...] [--work FOLDER]

Run `calibrate_voice.py` in the same work folder first. `clear` also needs what `hearing_rows.py` does.
"""

import argparse
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
import psutil
from left_out import referee_without, sound_ear_of, with_voices
from recordings import Recital, at_home, by_takes, cut_short, near_words, rates, read_lines, spliced
from remembering import RememberingRecognizer

from trainer.app.hearing import judge_at_speaking_pace, judge_recording, open_ear
from trainer.app.voice_files import read_voice
from trainer.core.hearing import Takes
from trainer.core.ports import HEARING_RATE, Ear
from trainer.core.verdict import Verdict
from trainer.judge.calibration import load_calibration
from trainer.speech.audio_files import read_audio
from trainer.speech.recognition.ear import RecognizerEar
from trainer.speech.recognition.encoder import LAYERS
from trainer.speech.recognition.referee import Referee
from trainer.speech.takes import as_take

sys.path.insert(0, str(Path(__file__).parents[1] / "sounds"))
from rooms import placed

_CLEAR_RECITALS = 120
_TIMED_RECITALS, _TIMED_WORDS = 10, 100


def judged(recitals: Sequence[Recital], model: str, work: Path) -> dict[str, Verdict]:
    """Each speaker with weights that were fitted without him."""
    calibration = load_calibration("whisper-base", f"sounds-{model}")
    referee = Referee(RememberingRecognizer(work), calibration, sound_ear_of(model, work))

    @cache
    def listener(voice: Path) -> tuple[Ear, Takes]:
        weights = work / f"without-{voice.stem}" / f"voice-{model}.json"
        return RecognizerEar(with_voices(referee, weights)), read_voice(voice)

    folders = {each.audio.parent for each in recitals}
    voices = {
        case["id"]: folder / case["voice"]
        for folder in folders
        for case in read_lines(folder / "cases.jsonl")
    }
    verdicts = {}
    for each in recitals:
        ear, takes = listener(voices[each.name])
        verdicts[each.name] = judge_recording(ear, read_audio(each.audio), each.key, takes)
    return verdicts


def stand_ins(args: argparse.Namespace, *, noisy: bool) -> str:
    sets = [(by_takes(args.recordings, args.work, seed), seed) for seed in args.seeds]
    recitals = [
        each for own, seed in sets for each in (at_home(args.recordings, own, seed) if noisy else own)
    ]
    verdicts = judged(recitals, args.model, args.work)
    return rates(recitals, {name: verdict.outcome for name, verdict in verdicts.items()})


def her_takes(recordings: Path) -> dict[str, Takes]:
    """She said each word once, so its takes are that clip in two made-up rooms."""
    rng = np.random.default_rng(0)
    takes = {}
    for line in (recordings / "clips.tsv").read_text(encoding="utf-8").splitlines():
        file, text = line.split("\t")[:2]
        clip = np.pad(read_audio(recordings / file), HEARING_RATE // 3)
        takes[text] = tuple((text, as_take(placed(clip, (), rng, 20))) for _ in range(2))
    return takes


def _for_the_deck(takes: dict[str, Takes], recital: Recital) -> Takes:
    words = {card.text for card in (*recital.key.cards, *recital.key.deck)}
    return tuple(take for word in sorted(words) for take in takes.get(word, ()))


def clear(args: argparse.Namespace) -> str:
    """The woman's lists and near words, with and without takes of the whole deck."""
    referee = referee_without("woman", args.model, args.work)
    ear = RecognizerEar(with_voices(referee, args.work / "without-man" / f"voice-{args.model}.json"))
    takes, lists = her_takes(args.recordings), spliced(args.recordings, args.work, args.seeds[0])
    lines = []
    for name, recitals in (("lists", lists), ("twins", near_words(args.recordings, lists, args.seeds[0]))):
        recitals = recitals[:_CLEAR_RECITALS]
        for given in (False, True):
            verdicts = {
                each.name: judge_recording(
                    ear, read_audio(each.audio), each.key, _for_the_deck(takes, each) * given
                ).outcome
                for each in recitals
            }
            lines.append(f"\n  {name}, {'with' if given else 'no'} takes: {rates(recitals, verdicts)}")
    return "".join(lines)


def cost(args: argparse.Namespace) -> str:
    """The wait and the memory, with the models that are installed, for takes of 100 words."""
    ear, hers = open_ear(), her_takes(args.recordings)
    recitals = [
        cut_short(each, args.work)
        for each in spliced(args.recordings, args.work, args.seeds[0])[:_TIMED_RECITALS]
    ]
    words = [
        *islice(dict.fromkeys([*(text for each in recitals for text in each.expected), *hers]), _TIMED_WORDS)
    ]
    own = tuple(take for word in words for take in hers[word])

    def median_wait(takes: Takes) -> float:
        waits = (judge_at_speaking_pace(ear, read_audio(each.audio), each.key, takes)[1] for each in recitals)
        return statistics.median(waits)

    without_s, before = median_wait(()), psutil.Process().memory_info().rss
    began = psutil.Process().cpu_times().user
    ear.learn(own, wait=True)
    learning_s = psutil.Process().cpu_times().user - began
    with_s, after = median_wait(own), psutil.Process().memory_info().rss
    return (
        f"median wait {without_s:.2f} s without takes and {with_s:.2f} s with {len(own)}; "
        f"{(after - before) / 1e6:.0f} MB more; {learning_s:.0f} s of a core to hear the takes"
    )


ROWS: dict[str, Callable[[argparse.Namespace], str]] = {
    "takes": lambda args: stand_ins(args, noisy=False),
    "homes": lambda args: stand_ins(args, noisy=True),
    "clear": clear,
    "cost": cost,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--model", choices=LAYERS, default="whisper-small")
    parser.add_argument("--seeds", type=int, nargs="+", default=[101, 102, 103])
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "baoulo-referee")
    args = parser.parse_args()
    for row in args.rows or ROWS:
        print(f"{row}, {args.model}: {ROWS[row](args)}", flush=True)


if __name__ == "__main__":
    main()
