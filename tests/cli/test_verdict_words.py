"""The rules on their way to the judge, and its talk on the way out."""

import json

import pytest

from tests.support.talking import SLIP, self_corrected, spoken
from trainer import BaouloError, judge_recital
from trainer.app import cases
from trainer.cli.judge_command import judge
from trainer.cli.terminal_screen import Printout
from trainer.cli.verdict_words import in_words
from trainer.core.cards import Card
from trainer.core.machine import Event, View
from trainer.core.verdict import AnswerKey, Outcome, Review, Rules, Talk, Verdict
from trainer.table.scene import Scene, Status

CARDS = (Card("Πεταλούδα"), Card("Σοκολάτα"))
TALK = [("κάτι γλυκό\x1b ήταν", 1), ("αυτά", 2)]


@pytest.fixture
def telling(monkeypatch):
    """A judge whose only talk is the rules that it was given."""

    def judge_text(_, key):
        return spoken(key, talk=[(key.rules.value, 0)])

    monkeypatch.setattr(cases, "judge_text", judge_text)
    monkeypatch.setattr("trainer.judge.typed.judge_text", judge_text)


def test_the_keyword_reaches_the_judge(telling):
    assert judge_recital(["Μήλο"], text="μήλο").talk[0].text == "exact"
    assert judge_recital(["Μήλο"], text="μήλο", rules="gentle").talk[0].text == "gentle"
    with pytest.raises(BaouloError, match=r"«kind».*exact, game, gentle"):
        judge_recital(["Μήλο"], text="μήλο", rules="kind")


def test_the_flag_is_the_default_of_a_batch_and_a_bad_field_fails_alone(telling, tmp_path, capsys):
    fields = [{}, {"rules": "kind"}, {"rules": ["game"]}, {"rules": ""}, {"rules": "exact"}, {"rules": None}]
    lines = [json.dumps({"text": "μήλο", "expected": ["Μήλο"], **field}) for field in fields]
    (tmp_path / "cases.jsonl").write_text("\n".join(lines))
    judge(batch=tmp_path / "cases.jsonl", rules="game")
    judge(expect=["Μήλο"], text="μήλο", as_json=True, rules="gentle")
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    talk = [answer.get("talk") for answer in answers]
    assert talk == [["game"], None, None, None, ["exact"], ["game"], ["gentle"]]
    assert (
        answers[1]["error"] == "Δεν υπάρχουν κανόνες «kind». Η επιλογή «rules» δέχεται: exact, game, gentle."
    )


def test_talk_stands_in_its_place_and_a_late_correction_is_explained():
    assert in_words(self_corrected(AnswerKey(CARDS), TALK)) == [
        "Λάθος",
        "  ✓ Πεταλούδα",
        "  · «κάτι γλυκό ήταν»: σχόλιο, δεν μετράει",
        f"  ✗ Σοκολάτα: στη θέση της κάρτας ακούστηκε «{SLIP}»",
        "  · «αυτά»: σχόλιο, δεν μετράει",
        "Η διόρθωση δεν μέτρησε: εδώ μετράει η πρώτη απάντηση.",
        "Μετά τη διόρθωση: Πεταλούδα, Σοκολάτα",
    ]


def test_talk_alone_is_shown_as_no_answer():
    assert in_words(Verdict(Outcome.UNSURE, talk=(Talk("χαχαχα"),))) == [
        "Αβέβαιο",
        "  · «χαχαχα»: σχόλιο, δεν μετράει",
        "Δεν ακούστηκε καμία κάρτα.",
    ]


def test_the_json_has_the_talk_and_the_attempt_that_did_not_count():
    verdict = self_corrected(AnswerKey(CARDS, rules=Rules.GENTLE), TALK[1:])
    error = {"kind": "replacement", "position": 2, "expected": "Σοκολάτα", "heard": SLIP}
    assert cases.as_answer(verdict, 0.5) == {
        "verdict": "correct",
        "heard": ["Πεταλούδα", "Σοκολάτα"],
        "errors": [],
        "talk": ["αυτά"],
        "first_attempt": {"verdict": "wrong", "heard": ["Πεταλούδα", SLIP], "errors": [error]},
        "seconds": 0.5,
    }


def test_a_game_in_the_terminal_prints_them_under_the_narrators_line(capsys):
    review = Review(0, 0, spoken(AnswerKey(CARDS), talk=TALK), Outcome.CORRECT, correction="counted")
    event = Event("verdict", review=review)
    Printout().show(Scene(0, Status.SPEAKING, View(0, ()), "Σωστά!", event))
    assert capsys.readouterr().out.splitlines() == [
        "Σωστά!",
        "  Σχόλια που δεν μέτρησαν: «κάτι γλυκό ήταν», «αυτά»",
        "  Η διόρθωση μέτρησε.",
    ]
