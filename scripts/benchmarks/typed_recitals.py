"""Recitals typed as people say them, judged under each of the rules.

python scripts/benchmarks/typed_recitals.py FILE.jsonl... [--path typed|heard] [--show]

A line has `expected`, `text`, and `due`: the verdict under each rule where it is beyond dispute.
`heard` gives the text to the spoken path as if a recogniser had written it, with no audio to go by.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from recordings import read_lines

from trainer.app.cases import answer_key
from trainer.core.verdict import AnswerKey, Outcome, Rules, Verdict
from trainer.decks.builtin import builtin_deck
from trainer.judge.calibration import load_calibration
from trainer.judge.spoken import rule, weigh_up
from trainer.judge.transcript import Hearing, Transcript
from trainer.judge.typed import judge_text

Row = dict[str, Any]
Judge = Callable[[str, AnswerKey], Verdict]


def as_heard(text: str, key: AnswerKey) -> Verdict:
    calibration = load_calibration("whisper-base")
    return rule([weigh_up(Transcript([Hearing(text)]), key, calibration)], key, calibration)


PATHS: dict[str, Judge] = {"typed": judge_text, "heard": as_heard}


def verdicts(rows: Sequence[Row], judge: Judge) -> Iterator[tuple[Row, Rules, Verdict]]:
    for row in rows:
        key = answer_key(row["expected"], builtin_deck())
        for rules in map(Rules, row["due"]):
            yield row, rules, judge(row["text"], replace(key, rules=rules))


def table(rows: Sequence[Row], judge: Judge, *, show: bool = False) -> str:
    counts = {(rules, due): Counter[Outcome]() for rules in Rules for due in ("correct", "wrong")}
    for row, rules, verdict in verdicts(rows, judge):
        counts[rules, row["due"][rules]][verdict.outcome] += 1
        if show and verdict.outcome != row["due"][rules]:
            print(f"{rules} {verdict.outcome} for {row['due'][rules]}: «{row['text']}» {verdict.heard}")
    return "\n".join(
        f"{rules:7}{'right' if due == 'correct' else 'mistaken':9}{found.total():4}: "
        + ", ".join(f"{found[outcome]} {outcome}" for outcome in Outcome)
        for (rules, due), found in counts.items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--path", choices=PATHS, default="typed")
    parser.add_argument("--show", action="store_true", help="list the recitals that went amiss")
    args = parser.parse_args()
    print(table([row for file in args.files for row in read_lines(file)], PATHS[args.path], show=args.show))


if __name__ == "__main__":
    main()
