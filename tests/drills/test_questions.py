"""Several spaced-retrieval questions for one client."""

import pytest

from tests.support.clinic import database_fixture  # noqa: F401
from tests.support.drilling import visit
from trainer.app import clinic
from trainer.app.clinic_reports import record_of
from trainer.app.drill_choices import drop_question, keep_question
from trainer.app.drill_outlook import question_rows
from trainer.core.errors import BaouloError
from trainer.drills.trial import Part
from trainer.reports.progress import series_of

KEYS, DAUGHTER = "Πού είναι τα κλειδιά;", "Πώς λένε την κόρη σας;"


@pytest.fixture(autouse=True)
def two_questions(database):
    """The first is set as the one question was."""
    clinic.open_client(database, "Κ01")
    clinic.change_settings(database, "Κ01", {"question": KEYS, "answer": "Στο συρτάρι"})
    keep_question(database, "Κ01", "Πώς λένε την κόρη σας?", "Ευτέρπη")


def opening(sitting):
    return sitting.task.facts["question"], sitting.task.part, sitting.task.level


def test_questions_take_turns_and_each_goes_on_from_its_own_interval(database):
    assert visit(database, "Κ01", "spaced").follow("++++") == "0+ 15+ 30+ 60+"
    second = visit(database, "Κ01", "spaced")
    assert opening(second) == (DAUGHTER, Part.TEACH, 0)
    second.follow("++")
    assert opening(visit(database, "Κ01", "spaced")) == (KEYS, Part.PROBE, 120)
    for name in ("2", "πως λενε την κορη σας"):
        assert opening(visit(database, "Κ01", {"drill": "spaced", "question": name})) == (
            DAUGHTER,
            Part.PROBE,
            30,
        )
    assert [row["history"][-9:] for row in question_rows(database, "Κ01")] == ["120 δευτ.", " 30 δευτ."]
    assert len(series_of(record_of(database, "Κ01"))) == 2


def test_two_questions_interleave_in_one_sitting(database):
    sitting = visit(
        database, "Κ01", {"drill": "spaced", "minutes": 2}, {"drill": "spaced", "minutes": 2}
    ).finish()
    assert [trial.step for trial in sitting.trials[:4]] == [0, 1, 0, 1]
    runs = record_of(database, "Κ01").runs
    assert [(run.protocol["question"], {trial.target[0] for trial in run.trials}) for run in runs] == [
        (KEYS, {"Στο συρτάρι"}),
        (DAUGHTER, {"Ευτέρπη"}),
    ]


def test_a_removed_question_keeps_its_history_and_a_new_answer_starts_afresh(database):
    visit(database, "Κ01", "spaced").follow("++")
    drop_question(database, "Κ01", "1")
    assert opening(visit(database, "Κ01", "spaced"))[0] == DAUGHTER
    for answer, part in (("Στο συρτάρι", Part.PROBE), ("Στην τσάντα", Part.TEACH)):
        keep_question(database, "Κ01", KEYS, answer)
        assert opening(visit(database, "Κ01", {"drill": "spaced", "question": KEYS}))[1] is part
    assert [row["answer"] for row in question_rows(database, "Κ01")] == ["Ευτέρπη", "Στην τσάντα"]


@pytest.mark.parametrize(
    ("questions", "cause"),
    [(["", "", ""], "θέλει 3"), (["1", KEYS], "θέλει 2"), (["Πότε;"], "Πότε"), (["3"], "«3»")],
)
def test_a_plan_without_its_questions_is_refused(database, questions, cause):
    with pytest.raises(BaouloError, match=cause):
        visit(database, "Κ01", *({"drill": "spaced", "question": name} for name in questions))
