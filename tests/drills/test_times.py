"""How an answer was given, and how long it took."""

from dataclasses import replace

from tests.support.clinic import database_fixture  # noqa: F401
from tests.support.drilling import drill, visit
from tests.support.virtual_table import VirtualTable
from trainer.app.clinic_reports import record_of
from trainer.app.clinic_sittings import button_for
from trainer.core.machine import RECITE, Means, Move
from trainer.table.scene import Status


def answer(sitting, spans, means=Means.SPOKEN, **more):
    """The right words, each said in its span."""
    verdict = sitting.judged(*sitting.target[: len(spans)])
    marks = [replace(mark, span=span) for mark, span in zip(verdict.marks, spans, strict=False)]
    verdict = replace(verdict, marks=(*marks, *verdict.marks[len(spans) :]))
    sitting.history.play(Move(0, RECITE, verdict=verdict, means=means, **more))
    return sitting.trials[-1]


def test_times_follow_the_order_of_speech_and_count_from_the_first_listening():
    sitting = drill("list")
    first = answer(sitting, [(4.0, 4.5), (1.0, 1.6), (2.0, 2.5)])
    after_a_reminder = answer(sitting, [(0.5, 1.0), (1.2, 1.8)], listened_s=14.0)
    assert (first.onset_s, first.gaps_s) == (1.0, (0.4, 1.5))
    assert (after_a_reminder.onset_s, after_a_reminder.gaps_s) == (14.5, (0.2,))
    answer(sitting, [(2.0, 2.5)])
    assert (sitting.figures()["onset_s"], sitting.figures()["gap_s"]) == (2.0, 0.4)
    sitting.press("amend", trial=2, ruling="void")
    assert (sitting.figures()["onset_s"], sitting.figures()["gap_s"]) == (1.5, 0.95)


def test_a_run_is_typed_if_most_of_its_answers_were():
    sitting = drill("list", typed=False, attended=False)
    protocols = []
    for means in (Means.TYPED, Means.SPOKEN, Means.SPOKEN):
        assert answer(sitting, [(1.0, 1.5)], means).onset_s == (1.0 if means is Means.SPOKEN else None)
        protocols.append(sitting.result["steps"][0]["protocol"]["typed"])
    assert protocols == [True, False, False]


def test_a_stored_trial_names_what_judged_it(database):
    sitting = visit(database, "Κ01", "span")
    sitting.play(0, RECITE, verdict=replace(sitting.judged(*sitting.target), judged_by="whisper-base"))
    sitting.answer()
    assert [trial.judged_by for trial in record_of(database, "Κ01").runs[0].trials] == ["whisper-base", ""]


def at_the_table(database, step):
    return VirtualTable(
        database, visit(database, "Κ01", step, typed=False, check_words=False).sitting_id
    ).settle()


def test_a_reminder_restarts_neither_the_clock_nor_the_trial_that_a_key_means(database):
    table = at_the_table(database, "span")
    table.hear(" ".join(table.target))
    table.until(lambda scene: scene.event and scene.event.kind == "word")
    assert button_for(table.panel, "right").args == {"trial": 1, "ruling": "right"}
    table.settle().until(lambda scene: scene.status is Status.SPEAKING)
    assert button_for(table.panel, "right").action == "right"
    table.settle().hear(" ".join(table.target))
    first, *_, second = (move for move in table.history.moves if move.verdict)
    assert (first.listened_s, second.listened_s, second.means) == (0, 12, Means.SPOKEN)


def test_an_answer_that_follows_the_cue_key_says_how_it_was_given(database):
    table = at_the_table(database, "trunk")
    table.press(button_for(table.panel, "cue").id)
    table.until(lambda scene: scene.status is Status.SPEAKING).settle().type(table.target[0])
    assert table.history.standing["trials"][0]["means"] == "typed"
