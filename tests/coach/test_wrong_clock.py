"""A wrong date is named, and costs no history."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.training import Day
from trainer.app import trainees
from trainer.coach.days import timeline
from trainer.coach.things import Thing


@pytest.mark.parametrize(
    ("dates", "days"),
    [
        ([10, 11, 11, 15], [10, 11, 11, 15]),
        ([10, 11, 2, 13], [10, 11, 11, 13]),
        ([10, 11, 900, 13], [10, 11, 11, 13]),
        ([10, 11, 12, 1, 2], [10, 11, 12, 12, 13]),
        ([900, 10, 11], [10, 10, 11]),
    ],
)
def test_the_dates_that_agree_are_believed(dates, days):
    assert timeline(dates) == days


@given(st.lists(st.integers(700_000, 760_000), min_size=1, max_size=12))
def test_days_never_go_back(dates):
    days = timeline(dates)

    assert days == sorted(days) and len(days) == len(dates)


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        (datetime(2001, 1, 1, 12, tzinfo=UTC), "01/01/2001"),
        (datetime(2027, 2, 10, 12, tzinfo=UTC), "10/02/2027"),
        (datetime(2037, 3, 3, 12, tzinfo=UTC), "03/03/2037"),
    ],
)
def test_training_goes_on_under_a_wrong_clock_and_after_it_is_mended(database, clock, wrong, named):
    trainees.add_things(database, "Μαρία", [Thing("Πού είναι τα κλειδιά;", ("Στο συρτάρι",))])
    for number in range(2):
        clock(day=number)
        Day.begun(database, minutes=1).play()
    before = trainees.overview(database, "Μαρία")
    assert before["clock_notice"] == ""

    clock(moment=wrong)
    during = trainees.overview(database, "Μαρία")
    assert named in during["clock_notice"]
    assert all(during[field] == before[field] for field in ("days", "level", "bests", "sittings"))
    assert "ημερομηνία" in Day.begun(database, minutes=1).play()

    clock(day=3)
    day = Day.begun(database, minutes=1)
    day.play()
    after = trainees.overview(database, "Μαρία")
    assert (after["completed"], len(after["days"]), after["clock_notice"]) == (4, 4, "")
    assert not day.state.briefing.ease and day.state.briefing.kept
    assert 0 < after["things"][0]["due_in_days"] < 10
