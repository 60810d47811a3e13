"""Fits the two models of what talk does, and writes them to models/talk.json.

    python scripts/train_talk.py

It prints each model's accuracy on a fifth of the examples that a trial fit left out.
"""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from trainer.core.lexicon import LEXICON
from trainer.judge.mentions import clause_round
from trainer.judge.pieces import Kind, Piece
from trainer.judge.talk_model import LABELS, WEIGHTS_FILE, mention_features, remark_features
from trainer.judge.words import words_of

_SAME_AS = {"aside": "passing", "describing": "passing", "restarts": "mends"}
_PULL_TO_ZERO = 0.35
_STEPS = 150
_SMALLEST_WEIGHT = 0.03
_LEFT_OUT = 5
_SHORT_TALK_WORDS = 5

Line = tuple[str, str]
Row = tuple[str, list[str]]


def lines(task: str) -> list[Line]:
    rows = (
        line.split("\t") for line in (LEXICON / "examples" / f"{task}.tsv").read_text("utf-8").splitlines()
    )
    return [(_SAME_AS.get(row[0], row[0]), row[1]) for row in rows if not row[0].startswith("#")]


def _run_on(text: str) -> str:
    return re.sub(r"[,.!;…:]", "", text)


def mention_rows(examples: Sequence[Line], talk: Sequence[str], rng: random.Random) -> Iterator[Row]:
    """Each is also run into other talk, as it is when the punctuation is missing."""
    for label, text in examples:
        other = _run_on(rng.choice(talk))
        joined = rng.choice((f"{other} {_run_on(text)}", f"{_run_on(text)} {other}", *[_run_on(text)] * 2))
        bare = [("offered", rng.choice((f"{other} [α]", f"[α] {other}")))] if rng.random() < 0.1 else []
        for own, wording in ((label, text), (label, joined), *bare):
            piece = Piece(wording.index("["), wording.index("]") + 1, Kind.CARD)
            words = words_of(wording, [piece], frozenset(), typed=True)
            at = next(at for at, word in enumerate(words) if word.piece)
            before, after, asked = clause_round(words, at, at, 0, len(words))
            if before or after:
                yield own, mention_features(before, after, asked=asked)


def remark_rows(examples: Sequence[Line], talk: Sequence[str], rng: random.Random) -> Iterator[Row]:
    """Each is also followed by other talk, or loses its punctuation."""
    for label, text in examples:
        for wording in (text, rng.choice((f"{text}, {rng.choice(talk)}", _run_on(text)))):
            if words := words_of(wording, [], frozenset(), typed=True):
                yield label, remark_features(words)


def fit(rows: Sequence[Row], labels: Sequence[str]) -> dict[str, list[float]]:
    """Softmax regression, by Adam."""
    counts = Counter(feature for _, features in rows for feature in features)
    index = {feature: at for at, feature in enumerate(sorted(name for name, n in counts.items() if n > 2))}
    cells = [
        (row, index[name]) for row, (_, features) in enumerate(rows) for name in features if name in index
    ]
    of_row, of_feature = np.array(cells).T
    wanted = np.eye(len(labels))[[labels.index(label) for label, _ in rows]]
    weights, pace, spread = np.zeros((3, len(index), len(labels)))
    for step in range(_STEPS):
        scores = np.stack([np.bincount(of_row, each[of_feature], len(rows)) for each in weights.T], axis=1)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        error = odds / odds.sum(axis=1, keepdims=True) - wanted
        pulls = np.stack([np.bincount(of_feature, each[of_row], len(index)) for each in error.T], axis=1)
        slope = pulls + weights / _PULL_TO_ZERO**2
        pace, spread = 0.9 * pace + 0.1 * slope, 0.99 * spread + 0.01 * slope**2
        weights -= 0.08 * (1 - step / _STEPS) * pace / (np.sqrt(spread) + 1e-8)
    return {
        feature: [round(float(weight), 2) for weight in weights[at]]
        for feature, at in index.items()
        if np.abs(weights[at]).max() >= _SMALLEST_WEIGHT or feature == "bias"
    }


def accuracy(weights: dict[str, list[float]], rows: Sequence[Row], labels: Sequence[str]) -> float:
    best = (
        np.sum([weights[name] for name in features if name in weights], axis=0).argmax()
        for _, features in rows
    )
    return float(np.mean([labels[at] == label for at, (label, _) in zip(best, rows, strict=True)]))


def main() -> None:
    talk = [
        text for label, text in lines("remarks") if label == "talk" and len(text.split()) <= _SHORT_TALK_WORDS
    ]
    models = {}
    for task, rows_of in (("mentions", mention_rows), ("remarks", remark_rows)):
        rng, examples, labels = random.Random(1), lines(task), LABELS[task]
        rng.shuffle(examples)
        cut = len(examples) // _LEFT_OUT
        left_out, rest = (list(rows_of(part, talk, rng)) for part in (examples[:cut], examples[cut:]))
        print(f"{task}: {accuracy(fit(rest, labels), left_out, labels):.1%} of {len(left_out)} left out")
        models[task] = fit(left_out + rest, labels)
    WEIGHTS_FILE.write_text(
        json.dumps(models, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    main()
