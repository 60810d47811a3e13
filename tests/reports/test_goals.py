import subprocess
import sys
from dataclasses import replace
from datetime import date, datetime
from xml.etree import ElementTree

import pytest

from tests.support.clinic import database_fixture, full_client  # noqa: F401
from tests.support.drilling import drill
from tests.support.paperwork import record, span
from trainer.app import clinic
from trainer.app.clinic_goals import add_goal, typed_goal
from trainer.app.clinic_reports import record_of
from trainer.core.errors import BaouloError
from trainer.reports.charts import charts_of
from trainer.reports.goals import standings
from trainer.reports.progress import series_of
from trainer.reports.records import Goal, SetGoal
from trainer.store import transfer

FIVE_TWICE = Goal("span", "longest", 5, 2)


def aiming(goal, *sittings):
    return replace(record(*sittings), goals=(SetGoal(1, datetime(2026, 3, 1), goal),))


@pytest.mark.parametrize(
    ("spans", "met", "detail"),
    [
        ((), False, "Δεν υπάρχει ακόμη αποτέλεσμα."),
        ((5, 4, 5), False, "Ως τώρα σε 1 από 2 συνεδρίες. Τελευταία τιμή: 5 (συνεδρία 3)."),
        ((4, 5, 6, 3), True, "Στις συνεδρίες 2 και 3 (03/03/2026). Τελευταία τιμή: 3 (συνεδρία 4)."),
    ],
)
def test_a_goal_needs_its_visits_running(spans, met, detail):
    (goal,) = standings(aiming(FIVE_TWICE, *map(span, spans)))
    assert goal.text == "Εύρος λέξεων: μέγιστο εύρος τουλάχιστον 5, σε 2 συνεχόμενες συνεδρίες"
    assert (goal.met, goal.detail) == (met, detail)


def test_different_protocols_never_add_up_to_a_goal():
    assert not standings(aiming(FIVE_TWICE, span(5), span(5, step={"pace_s": 3})))[0].met


def test_a_period_sees_the_visits_before_it_and_none_after_it():
    whole = aiming(FIVE_TWICE, span(5), span(5), span(3))
    assert not standings(whole.between(None, date(2026, 3, 1)))[0].met
    later = whole.between(date(2026, 3, 3), None)
    assert standings(later)[0].met
    assert "στόχος 5 ×2: επιτεύχθηκε" in charts_of(series_of(later)[0], later)[0].svg


def test_the_chart_draws_the_goal_at_its_height():
    history = aiming(FIVE_TWICE, span(3), span(5))
    drawing = ElementTree.fromstring(charts_of(series_of(history)[0], history)[0].svg)
    line = next(line for line in drawing.findall("{*}polyline") if line.get("stroke-dasharray"))
    assert line.get("points").endswith("," + drawing.findall("{*}circle")[1].get("cy"))
    assert "στόχος 5 ×2: δεν έχει επιτευχθεί" in "".join(drawing.itertext())


@pytest.mark.parametrize(("value", "met"), [("75%", True), ("80 %", False)])
def test_a_cued_answer_does_not_count_towards_a_goal_with_no_cue(value, met):
    sitting = drill({"drill": "trunk", "level": 6})
    sitting.follow("+++")
    sitting.say(*sitting.target[:-1])
    sitting.answer()
    history = aiming(typed_goal("trunk", "", value), sitting)
    assert standings(history)[0].met == met
    assert any(
        "στόχος" in chart.svg and "75%" in chart.description
        for chart in charts_of(series_of(history)[0], history)
    )


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        (Goal("check", "checked", 5), "Οι ασκήσεις είναι"),
        (Goal("span", "total", 5), "longest, mean_span"),
        (Goal("span", "longest", 13), "έως 12"),
        (Goal("span", "longest", 5, 0), "συνεχόμενες"),
        (Goal("spaced", "interval_s", 60, 1, "Ποιος;"), "δεν έχει την ερώτηση"),
    ],
)
def test_a_goal_that_cannot_be_met_is_refused_with_the_cause(database, goal, cause):
    clinic.open_client(database, "Κ01")
    with pytest.raises(BaouloError, match=cause):
        add_goal(database, "Κ01", goal)


def test_goals_are_set_and_deleted_in_the_terminal_and_go_with_an_export(database):
    def baoulo(*words):
        command = [sys.executable, "-m", "trainer", "client", "goal", "Κ01", *words]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout

    full_client(database, "Κ01")
    assert "2. Ανάκληση σε διαστήματα «Πού γεννηθήκατε;»" in baoulo(
        "spaced", "15", "--question", "που γεννηθηκατε"
    )
    assert "Εύρος" not in baoulo("--delete", "1")
    transfer.import_client(database, clinic.export_client(database, "Κ01"), "Κ02")
    (goal,) = standings(record_of(database, "Κ02"))
    assert goal.met and "15 δευτ." in goal.text
