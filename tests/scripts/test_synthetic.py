import importlib
import json
from pathlib import Path

import pytest
import soundfile

from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey, Outcome
from trainer.decks.builtin import builtin_deck
from trainer.judge.typed import judge_text


@pytest.fixture
def synthetic(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts" / "benchmarks")
    return importlib.import_module("synthetic")


def rows(path):
    return {row["id"]: row for row in map(json.loads, path.read_text(encoding="utf-8").splitlines())}


def test_the_sets_truths_hold_and_are_scored_by_style(synthetic, tmp_path):
    synthetic.make(tmp_path, seed=1, count=2)
    cases, truths = rows(tmp_path / "cases.jsonl"), rows(tmp_path / "truth.jsonl")
    assert {truth["mistake"] for truth in truths.values()} == {"none", *synthetic.MISTAKES}
    for name, truth in truths.items():
        key = AnswerKey(tuple(map(Card, cases[name]["expected"])), builtin_deck())
        outcome = judge_text(", ".join(truth["said"]), key).outcome
        assert (outcome is Outcome.CORRECT) == (truth["mistake"] == "none")
        if truth["length"] >= 15:
            assert soundfile.info(tmp_path / cases[name]["audio"]).duration > 30
    tallies = synthetic.score(tmp_path, dict.fromkeys(cases, "correct"))
    assert tallies["quiet"].mistaken == {"correct": 1}
    assert synthetic.table(tallies).splitlines()[-1].split() == ["all", "0/10", "10/10", "0/20"]
