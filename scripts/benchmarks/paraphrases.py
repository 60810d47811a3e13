"""Commands in other words, and table talk, each put to a real game at its moment.

python scripts/benchmarks/paraphrases.py FILE.tsv... [--path typed|heard|voice] [--every N] [--show]

A file has the columns game, moment, said and meant. `meant` is a fixed form of the command,
`last position`, or `-` for table talk. `heard` gives the text to the spoken path as if a recogniser
had written it; `voice` has espeak-ng say it to the real recogniser.
"""

import argparse
import csv
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from moments import Moment, moment

from trainer.core.hearing import Answer, Expectation
from trainer.core.verdict import AnswerKey, Verdict
from trainer.judge.calibration import load_calibration
from trainer.judge.intents import OPPOSITES
from trainer.judge.spoken import rule, weigh_up
from trainer.judge.transcript import Hearing, Transcript
from trainer.judge.turn import Turn
from trainer.judge.typed import understand

Hear = Callable[[str, Expectation], Answer]
TALK = "-"
_OF_COMMANDS = ("understood", "asked", "missed", "wrong", "opposite")


@dataclass(frozen=True, slots=True)
class Row:
    game: str
    moment: str
    said: str
    meant: str


def rows_of(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return [Row(**row) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


def heard_turn(said: str, expectation: Expectation) -> Turn:
    """As if a recogniser that gives only text had written it."""
    transcript, calibration = Transcript([Hearing(said)]), load_calibration("whisper-base")

    def judge(key: AnswerKey, recital_of: Callable[[str], str]) -> Verdict:
        return rule([weigh_up(transcript, key, calibration, recital_of)], key, calibration)

    return Turn(transcript, expectation, judge)


def as_heard(said: str, expectation: Expectation) -> Answer:
    return heard_turn(said, expectation).answer()


def by_voice(model: str | None, seed: int) -> Hear:
    from synthetic_speech import Player, hear, recording, silence

    from trainer.app.hearing import open_ear

    ear, rng = open_ear(model=model), random.Random(seed)
    return lambda said, expectation: hear(
        ear, expectation, recording([Player.drawn(rng).say(said), silence(1.0)], rng)
    )


def result(row: Row, answer: Answer) -> str:
    """`asked` is a question about the right command. One about another command is `wrong`."""
    if row.meant == TALK:
        return "triggered" if answer.phrase else "ignored"
    if answer.phrase is None:
        return "missed"
    now = moment(row.game, row.moment)
    meant = _meant(row, now)
    if _effect(answer.phrase, now) == _effect(meant, now) and not answer.more:
        return "asked" if answer.unconfirmed else "understood"
    senses = now.expectation.senses
    actions = {senses[phrase].action for phrase in (meant, answer.phrase) if phrase in senses}
    return "opposite" if actions in OPPOSITES and not answer.unconfirmed else "wrong"


def _meant(row: Row, now: Moment) -> str:
    if row.meant == "last position":
        return now.menu.choices[-1].id
    phrase = understand(row.meant, now.expectation).phrase
    if phrase is None:
        raise SystemExit(f"«{row.meant}» is no command at {row.game} {row.moment}")
    return phrase


def _effect(phrase: str, now: Moment) -> object:
    return now.menu.meaning(phrase) or phrase


def table(results: Counter[str]) -> str:
    commands, talk = sum(results[name] for name in _OF_COMMANDS), results["triggered"] + results["ignored"]
    figures = [(name, results[name], commands) for name in _OF_COMMANDS]
    figures.append(("talk triggers", results["triggered"], talk))
    return "\n".join(f"{name:14}{n:5}/{among:<5}{n / among:7.1%}" for name, n, among in figures if among)


def run(rows: Sequence[Row], hear: Hear, *, show: bool = False) -> Counter[str]:
    results = Counter[str]()
    for row in rows:
        answer = hear(row.said, moment(row.game, row.moment).expectation)
        found = result(row, answer)
        results[found] += 1
        if show and found not in ("understood", "ignored"):
            heard = f" heard as «{answer.text}»" if answer.text != row.said else ""
            print(f"{found:10}{row.moment:10}«{row.said}»{heard}: {answer.phrase} for «{row.meant}»")
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--path", choices=("typed", "heard", "voice"), default="typed")
    parser.add_argument("--every", type=int, default=1, help="take every Nth row")
    parser.add_argument("--show", action="store_true", help="list the rows that went amiss")
    parser.add_argument("--seed", type=int, default=101)
    parser.add_argument("--model")
    args = parser.parse_args()
    hear: Hear = understand if args.path == "typed" else as_heard
    if args.path == "voice":
        hear = by_voice(args.model, args.seed)
    rows = [row for path in args.files for row in rows_of(path)][:: args.every]
    print(table(run(rows, hear, show=args.show)))


if __name__ == "__main__":
    main()
