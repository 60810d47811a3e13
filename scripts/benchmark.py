"""The referee's accuracy and speed, beside stock faster-whisper and plain `fuzz.ratio`.

    python scripts/benchmark.py RECORDINGS [PART...] [--model NAME] [--count N] [--work FOLDER]

RECORDINGS is the folder of clips with its `recitals.py`. The parts are accuracy, talk, typed, commands,
plain, live, speed, chains and synthetic; all run by default. `speed` installs the peer in the work folder,
and also times the heads that `train_sounds.py --without` left there.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np
from rapidfuzz import fuzz, utils

from trainer.app.hearing import open_ear
from trainer.core.hearing import Expectation
from trainer.judge.typed import understand
from trainer.speech.audio_files import read_audio
from trainer.speech.models import ensure_model

sys.path.insert(0, str(Path(__file__).parent / "benchmarks"))
import paraphrases
import synthetic
import synthetic_commands
import typed_recitals
from left_out import waits_without
from recordings import (
    Recital,
    cut_short,
    of_length,
    rates,
    read_lines,
    read_set,
    spliced,
    unspliced,
    with_talk,
)
from synthetic_speech import hear

SEEDS = (101, 102, 103)
_HELD_OUT = Path(__file__).parent / "benchmarks" / "held_out"
_TIMED_RECITALS = 36
_SPEAKERS = {"spliced": "woman", "unspliced": "man"}
_CHAINS = 8
_PEER = "faster-whisper>=1.2,<2"


@dataclass(frozen=True, slots=True)
class Run:
    verdicts: dict[str, str]
    seconds: dict[str, float]
    wall_s: float


@dataclass(frozen=True, slots=True)
class Bench:
    recordings: Path
    work: Path
    model: str | None
    count: int | None

    def recitals(self, at_most: int | None = None) -> list[Recital]:
        """The cases of a seed are shuffled, so the first few are a fair sample."""
        every = [recital for seed in SEEDS for recital in spliced(self.recordings, self.work, seed)]
        return every[: self.count or at_most]

    def judge(self, recitals: Sequence[Recital], *flags: str) -> Run:
        """Through the command, so that its start and the model's loading are in the time."""
        cases = self.work / f"cases-{os.getpid()}.jsonl"
        rows = (
            {"id": r.name, "audio": str(r.audio), "deck": str(r.deck), "expected": r.expected}
            for r in recitals
        )
        cases.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        command = [sys.executable, "-m", "trainer", "judge", "--batch", str(cases), *flags]
        command += ["--model", self.model] if self.model else []
        began = time.perf_counter()
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
        wall_s = time.perf_counter() - began
        cases.unlink()
        answers = [json.loads(line) for line in output.splitlines()]
        return Run({a["id"]: a["verdict"] for a in answers}, {a["id"]: a["seconds"] for a in answers}, wall_s)


def accuracy(bench: Bench) -> None:
    _by_kind(bench, bench.recitals())


def talk(bench: Bench) -> None:
    every = [recital for seed in SEEDS for recital in with_talk(bench.recordings, bench.work, seed)]
    _by_kind(bench, every[: bench.count])


def typed(_: Bench) -> None:
    for path, judge in typed_recitals.PATHS.items():
        print(f"{path}:\n{typed_recitals.table(read_lines(_HELD_OUT / 'recitals.jsonl'), judge)}")


def commands(bench: Bench) -> None:
    rows = paraphrases.rows_of(_HELD_OUT / "commands.tsv")
    paths = {"typed": understand, "heard": paraphrases.as_heard}
    for path, hear_it in {**paths, "voice": paraphrases.by_voice(bench.model, SEEDS[0])}.items():
        print(f"{path}:\n{paraphrases.table(paraphrases.run(rows, hear_it))}", flush=True)


def _by_kind(bench: Bench, recitals: Sequence[Recital]) -> None:
    verdicts = bench.judge(recitals).verdicts
    print(f"batch: {rates(recitals, verdicts)}")
    for field in ("style", "mistake"):
        for value in sorted({getattr(recital, field) for recital in recitals}):
            print(f"  {value:9} {rates([r for r in recitals if getattr(r, field) == value], verdicts)}")


def live(bench: Bench) -> None:
    """Listening counts time in samples, so its verdicts can be measured without waiting for them."""
    ear, recitals = open_ear(model=bench.model), bench.recitals()
    verdicts = {}
    for recital in recitals:
        answer = hear(ear, Expectation(key=recital.key, patience_s=math.inf), read_audio(recital.audio))
        verdicts[recital.name] = answer.verdict.outcome.value if answer.verdict else "unsure"
    print(f"live: {rates(recitals, verdicts)}")


def speed(bench: Bench) -> None:
    """Each recording is cut soon after its last word, so that no silence hides the wait."""
    sentences = unspliced(bench.recordings, bench.work, SEEDS[0])[: bench.count or _TIMED_RECITALS]
    sets = {"spliced": bench.recitals(_TIMED_RECITALS), "unspliced": sentences}
    sets = {name: [cut_short(each, bench.work) for each in recitals] for name, recitals in sets.items()}
    runs = {name: (bench.judge(recitals), bench.judge(recitals, "--live")) for name, recitals in sets.items()}
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        print(f"peak memory: {peak * (1 if sys.platform == 'darwin' else 1024) / 1e6:.0f} MB")
    for name, recitals in sets.items():
        batch, paced = runs[name]
        texts, peer_s, peer_wall_s = peer(recitals, bench.work)
        ratio = peer_wall_s / batch.wall_s
        print(f"{len(recitals)} {name}: peer {peer_wall_s:.1f} s, batch {batch.wall_s:.1f} s: {ratio:.1f}x")
        _print_waits("live", [*paced.seconds.values()], [*peer_s.values()])
        if not bench.model and (unheard := waits_without(_SPEAKERS[name], recitals, bench.work)):
            _print_waits("with the speaker left out", unheard, [*peer_s.values()])
        print(f"  batch: {rates(recitals, batch.verdicts)}\n  live:  {rates(recitals, paced.verdicts)}")
        print(f"  peer's transcript and fuzz.ratio: {rates(recitals, by_ratio(recitals, texts))}", flush=True)


def _print_waits(name: str, waits: Sequence[float], peer_waits: Sequence[float]) -> None:
    print(f"  {name}: {' '.join(f'{each:.2f}' for each in sorted(waits))}")
    for share in (0.5, 0.9):
        theirs, ours = np.quantile([peer_waits, waits], share, axis=1)
        print(f"    wait for {share:.0%}: peer {theirs:.2f} s, ours {ours:.2f} s: {theirs / ours:.1f}x")


def _spread(seconds: Sequence[float]) -> str:
    return f"nine in ten under {np.quantile(seconds, 0.9):.2f} s, longest {max(seconds):.2f} s"


def peer(recitals: Sequence[Recital], work: Path) -> tuple[dict[str, str], dict[str, float], float]:
    """It needs an older `tokenizers` than Baoulo does, so it is installed apart."""
    python = work / "peer" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    if not python.parent.is_dir():
        venv.create(work / "peer", with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", _PEER], check=True)
    script = Path(__file__).parent / "benchmarks" / "peer.py"
    command = [python, script, ensure_model("small", None), *(recital.audio for recital in recitals)]
    began = time.perf_counter()
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    wall_s = time.perf_counter() - began
    rows = {each.name: json.loads(line) for each, line in zip(recitals, output.splitlines(), strict=True)}
    return (
        {name: row["text"] for name, row in rows.items()},
        {name: row["seconds"] for name, row in rows.items()},
        wall_s,
    )


def by_ratio(recitals: Sequence[Recital], texts: Mapping[str, str]) -> dict[str, str]:
    """With the threshold that makes fewest errors on these very recitals, which flatters it."""
    ratios = {
        each: fuzz.ratio(
            *(
                " ".join(utils.default_process(text).split())
                for text in (texts[each.name], " ".join(each.expected))
            )
        )
        for each in recitals
    }
    best = min(
        ratios.values(),
        key=lambda limit: sum((ratio >= limit) != each.right for each, ratio in ratios.items()),
    )
    return {each.name: "correct" if ratio >= best else "wrong" for each, ratio in ratios.items()}


def plain(bench: Bench) -> None:
    ear, recitals = open_ear(model=bench.model), bench.recitals()
    texts = {}
    for recital in recitals:
        listening = ear.listen(Expectation(open_text=True, patience_s=math.inf))
        listening.feed(read_audio(recital.audio))
        texts[recital.name] = listening.finish().text
    print(f"own transcript and fuzz.ratio: {rates(recitals, by_ratio(recitals, texts))}")


def chains(bench: Bench) -> None:
    """The wait after 25 cards beside the wait after 3."""
    for cards in (3, 25):
        recitals = of_length(bench.recordings, bench.work, SEEDS[0], cards)
        fluent = [cut_short(each, bench.work) for each in recitals if each.style == "fluent"]
        waits = [*bench.judge(fluent[: bench.count or _CHAINS], "--live").seconds.values()]
        print(f"{cards} cards: median wait {median(waits):.2f} s; {_spread(waits)}", flush=True)


def synthetic_sets(bench: Bench) -> None:
    folder = bench.work / f"synthetic-{SEEDS[0]}"
    synthetic.make(folder, seed=SEEDS[0])
    print(synthetic.table(synthetic.score(folder, bench.judge(read_set(folder)).verdicts)))
    print(synthetic_commands.table(synthetic_commands.run(open_ear(model=bench.model), SEEDS[0])))


PARTS = {
    "accuracy": accuracy,
    "talk": talk,
    "typed": typed,
    "commands": commands,
    "plain": plain,
    "live": live,
    "speed": speed,
    "chains": chains,
    "synthetic": synthetic_sets,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--model")
    parser.add_argument("--count", type=int, help="use only the first N recitals")
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "baoulo-referee")
    args = parser.parse_args()
    if not set(args.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    args.work.mkdir(parents=True, exist_ok=True)
    for name in args.parts or PARTS:
        print(f"== {name}", flush=True)
        PARTS[name](Bench(args.recordings, args.work.absolute(), args.model, args.count))


if __name__ == "__main__":
    main()
