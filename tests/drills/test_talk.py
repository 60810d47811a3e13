"""Talk and self-corrections in drills."""

import json
from dataclasses import replace

import pytest

from tests.support.drilling import drill
from tests.support.talking import SLIP, self_corrected, spoken
from trainer.core.machine import RECITE, TABLE, THERAPIST
from trainer.core.plain import plain
from trainer.core.verdict import Outcome, Talk, Verdict
from trainer.drills.trial import Result

QUESTION = {"text": "Πώς λένε την εγγονή σας;", "answer": "Ελένη", "taught": True}
TALK = [("για να δούμε", 0), ("δύσκολο είναι", 1)]


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        *((name, "exact") for name in ("span", "span-back", "staircase", "list", "sentences")),
        *((name, "gentle") for name in ("trunk", "updating", "spaced")),
    ],
)
def test_a_measure_is_exact_and_training_is_gentle(name, rules):
    key = drill(name, question=QUESTION).key
    assert (key.rules, key.in_a_sentence) == (rules, name == "spaced")


def test_a_cued_answer_is_judged_by_the_same_rules_and_its_talk_is_kept():
    sitting = drill("spaced", question=QUESTION)
    sitting.play(0, "hint")
    assert (sitting.key.rules, sitting.key.in_a_sentence) == ("gentle", True)
    sitting.play(0, RECITE, verdict=spoken(sitting.key, talk=[("α ναι", 0)]))
    assert (sitting.trials[0].result, sitting.trials[0].talk) == (Result.CUED, ("α ναι",))


@pytest.mark.parametrize("name", ["span", "list", "sentences", "trunk"])
def test_talk_is_kept_and_is_no_error(name):
    sitting = drill(name)
    sitting.play(0, RECITE, verdict=spoken(sitting.key, talk=TALK))
    trial = sitting.trials[0]
    assert (trial.result, trial.errors, trial.talk) == (Result.RIGHT, (), ("για να δούμε", "δύσκολο είναι"))


def test_talk_alone_is_no_failed_trial():
    sitting = drill("span")
    sitting.play(0, RECITE, verdict=Verdict(Outcome.UNSURE, talk=(Talk("δεν άκουσα"),)))
    trial = sitting.trials[0]
    assert (trial.result, trial.errors, trial.talk) == (Result.UNSURE, (), ("δεν άκουσα",))


def test_a_measure_scores_the_first_attempt_and_keeps_the_corrected_one_for_the_therapist():
    sitting = drill("span")
    one, two = sitting.target
    sitting.play(0, RECITE, verdict=self_corrected(sitting.key, TALK))
    trial = sitting.trials[0]
    correction = trial.self_correction
    assert (trial.result, trial.recalled, trial.answer.heard) == (Result.WRONG, (0,), (one, SLIP))
    assert (correction.before, correction.counted) == (trial.answer, False)
    assert (correction.after.outcome, correction.after.heard) == (Outcome.CORRECT, (one, two))

    def known_to(audience):
        events = [event for event in sitting.events if event.audience is None or audience in event.audience]
        text = json.dumps(plain([events, sitting.history.view(audience)]), ensure_ascii=False)
        return [secret for secret in (SLIP, "για να δούμε") if secret in text]

    assert (known_to(TABLE), known_to(0), known_to(THERAPIST)) == ([], [], [SLIP, "για να δούμε"])


def test_training_scores_the_corrected_attempt_and_keeps_the_first():
    sitting = drill("trunk")
    target = tuple(sitting.target)
    sitting.play(0, RECITE, verdict=self_corrected(sitting.key))
    trial = sitting.trials[0]
    correction = trial.self_correction
    assert (trial.result, trial.errors, trial.answer.heard) == (Result.RIGHT, (), target)
    assert (correction.before, correction.after, correction.counted) == (trial.first, trial.answer, True)
    assert (trial.first.outcome, trial.first.heard) == (Outcome.WRONG, (*target[:-1], SLIP))


def test_a_second_ask_loses_neither_the_correction_nor_the_talk():
    sitting = drill("trunk")
    first = replace(self_corrected(sitting.key, TALK[:1]), outcome=Outcome.UNSURE)
    sitting.play(0, RECITE, verdict=spoken(sitting.key, talk=TALK), first=first)
    trial = sitting.trials[0]
    assert (trial.result, trial.talk) == (Result.RIGHT, ("για να δούμε", "δύσκολο είναι"))
    assert trial.self_correction.before.heard[-1] == SLIP


@pytest.mark.parametrize(("edition", "result"), [(1, Result.RIGHT), (2, Result.WRONG)])
def test_spaced_follows_the_verdict_but_an_older_sitting_replays_as_it_was_played(edition, result):
    sitting = drill({"drill": "spaced", "cues": False}, question=QUESTION, edition=edition)
    sitting.play(0, RECITE, verdict=spoken(sitting.key, ["Ελένη", "Μαρία"]))
    assert sitting.trials[0].result is result
