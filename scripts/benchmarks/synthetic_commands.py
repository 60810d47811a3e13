"""Synthetic commands, and table talk that must not be taken for one, heard as a game hears them.

python scripts/benchmarks/synthetic_commands.py [--seed N] [--model NAME]
"""

import argparse
import random
import statistics
import time
from collections.abc import Iterable
from dataclasses import dataclass

from synthetic_speech import CHATTER, Player, hear, recording, silence

from trainer.app.hearing import open_ear
from trainer.core.hearing import Answer, Expectation
from trainer.core.lexicon import load
from trainer.core.ports import Ear

_SHOUTS = {"bam": ("Μπαμ",), "wrong": ("Λάθος",), "forgot": ("Δε θυμάμαι", "Τα ξέχασα")}
_SHOUT_REPEATS = 3


@dataclass(frozen=True, slots=True)
class Trial:
    said: str
    meant: str | None
    """The command's id; None for chatter."""
    answer: Answer
    seconds: float


def commands() -> dict[str, tuple[str, ...]]:
    """Every control and the shouts, all legal at once."""
    controls = load("narration/table")["controls"]
    return {name: tuple(control["say"]) for name, control in controls.items()} | _SHOUTS


def run(ear: Ear, seed: int = 101) -> list[Trial]:
    rng = random.Random(seed)
    expectation = Expectation(phrases=commands())
    script: list[tuple[str, str | None]] = [
        (form, name)
        for name, forms in commands().items()
        for form in forms * (_SHOUT_REPEATS if name in _SHOUTS else 1)
    ]
    script += [(talk, None) for talk in CHATTER * 2]
    trials = []
    for said, meant in script:
        samples = recording([Player.drawn(rng).say(said), silence(1.0)], rng)
        started = time.perf_counter()
        answer = hear(ear, expectation, samples)
        trials.append(Trial(said, meant, answer, time.perf_counter() - started))
    return trials


def table(trials: list[Trial]) -> str:
    spoken = [trial for trial in trials if trial.meant]
    chatter = [trial for trial in trials if not trial.meant]

    def share(found: Iterable[bool], among: list[Trial]) -> str:
        return f"{sum(found)}/{len(among)}"

    figures = {
        "commands understood": share((trial.answer.phrase == trial.meant for trial in spoken), spoken),
        "taken for another": share(
            (trial.answer.phrase not in (trial.meant, None) for trial in spoken), spoken
        ),
        "chatter taken for one": share((trial.answer.phrase is not None for trial in chatter), chatter),
        "median compute, s": f"{statistics.median(trial.seconds for trial in spoken):.2f}",
    }
    return "\n".join(f"{name:24}{figure:>8}" for name, figure in figures.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=101)
    parser.add_argument("--model")
    args = parser.parse_args()
    trials = run(open_ear(model=args.model), args.seed)
    for trial in trials:
        if trial.answer.phrase != trial.meant:
            print(f"«{trial.said}» heard as «{trial.answer.text}», taken for {trial.answer.phrase}")
    print(table(trials))


if __name__ == "__main__":
    main()
