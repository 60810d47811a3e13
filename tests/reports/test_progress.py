from dataclasses import replace
from datetime import date
from xml.etree import ElementTree

import pytest

from tests.support.drilling import drill
from tests.support.paperwork import record, span
from trainer.drills.trial import Result
from trainer.reports.charts import charts_of
from trainer.reports.paragraph import paragraph
from trainer.reports.progress import series_of, tally


def test_only_like_protocols_share_a_chart():
    unlike = (
        span(5, step={"pace_s": 2}),
        span(5, typed=False),
        span(5, list_name="Ζώα"),
        span(5, attended=False),
    )
    series = series_of(record(span(2), *unlike, span(3)))
    assert [[value for _, value in one.points] for one in series] == [[2, 3], [5], [5], [5], [5]]


def test_an_unfinished_measure_is_not_drawn_as_a_low_score():
    stopped = drill("span")
    stopped.follow("++")
    (series,) = series_of(record(span(4), stopped))
    assert (series.points, series.change) == ([(date(2026, 3, 1), 4)], "")


@pytest.mark.parametrize(("later", "words"), [(4, "Όπως και"), (5, "Υψηλότερα"), (3, "Χαμηλότερα")])
def test_a_difference_is_stated_and_never_called_reliable_or_usual(later, words):
    (series,) = series_of(record(span(4), span(later)))
    assert words in series.change
    assert "διακύμανση" not in series.change + charts_of(series)[0].svg


def test_serial_position_never_pools_lengths_and_follows_the_order_of_presentation():
    def last_two_heard(sitting):
        while sitting.asks:
            sitting.say(*sitting.target[: 2 if sitting.task.level > 3 else 3])
        return sitting

    (series,) = series_of(record(*(last_two_heard(drill("span-back", seed=seed)) for seed in (1, 2))))
    assert series.curves == {3: (1, 1, 1), 4: (0, 0, 1, 1)}


def test_cued_answers_are_counted_apart_from_independent_ones():
    sitting = drill({"drill": "trunk", "level": 5})
    sitting.follow("++")
    sitting.say(*sitting.target[:-1])
    sitting.answer()
    sitting.unsure()
    (series,) = series_of(record(sitting))
    assert series.independence == {1: {Result.RIGHT: 2, Result.CUED: 1}}
    assert series.errors() == {"omission": 1}
    assert [chart.kind for chart in charts_of(series)] == ["progress", "errors", "independence"]


def test_the_progress_chart_puts_each_result_at_its_height():
    (series,) = series_of(record(span(2), span(4), span(6)))
    chart = charts_of(series)[0]
    dots = ElementTree.fromstring(chart.svg).findall("{*}circle")
    low, middle, high = (float(dot.get("cy")) for dot in dots)
    assert low > middle and low - middle == pytest.approx(middle - high, abs=0.2)
    assert (
        chart.description
        == "συνεδρία 1 (01/03/2026): 2, συνεδρία 2 (02/03/2026): 4, συνεδρία 3 (03/03/2026): 6"
    )
    assert "style" not in chart.svg


def test_the_tally_tells_overrules_from_manual_scoring():
    sitting = drill("staircase")
    sitting.answer(False)
    sitting.press("amend", trial=1, ruling="right")
    sitting.press("wrong")
    sitting.press("void")
    sitting.unsure()
    assert tally(record(sitting).runs) == (
        "Δοκιμές: 4. Διορθώσεις της αυτόματης κρίσης από τον θεραπευτή: 1. "
        "Κρίθηκαν μόνο από τον θεραπευτή: 1. Άκυρες: 1. Περιμένουν έλεγχο: 1."
    )


def test_the_paragraph_is_about_the_last_day():
    history = record(drill("sentences").finish(), span(3), span(5))
    text = paragraph(history)
    assert text.startswith("Κωδικός: Κ01. 03/03/2026, 1 συνεδρία, 1 λεπτό. Εύρος λέξεων (μέτρηση")
    assert (
        "Μέγιστο εύρος: 5. Μέσο εύρος: 5,5." in text
        and "συνεδρία 2 (02/03/2026), όταν ο βασικός δείκτης ήταν 3" in text
    )
    assert "προτάσε" not in text and "σταθμισμένη" in text
    assert "Δεν υπάρχουν" in paragraph(replace(history, visits=()))
