import csv
import io
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import openpyxl
import pytest

from tests.support.clinic import database_fixture  # noqa: F401
from tests.support.drilling import drill, up_to, visit
from tests.support.paperwork import pdf_pages, pdf_text, record, span
from trainer.app import clinic
from trainer.app.clinic_lists import WordList
from trainer.app.clinic_reports import client_page, report
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.lexicon import load
from trainer.core.machine import Means
from trainer.drills.steps import POOL
from trainer.reports.charts import charts_of
from trainer.reports.pdf import write_pdf
from trainer.reports.progress import series_of
from trainer.reports.sheets import write_csv, write_xlsx


@pytest.fixture
def staircase(database):
    sitting = visit(database, "Κ01", "staircase")
    sitting.follow("++-")
    sitting.press("amend", trial=3, ruling="right")
    sitting.follow("-+--++--+--")
    return sitting


def workbook(database, code="Κ01"):
    return openpyxl.load_workbook(io.BytesIO(report(database, code, "Αναφορά.XLSX")))


def test_the_pdf_has_all_that_the_paperwork_needs(database, staircase):
    clinic.add_note(database, "Κ01", "Καλή συνεργασία <b>σήμερα</b> 😀")
    text = pdf_text(report(database, "Κ01", "a.pdf"))
    for part in (
        "Κωδικός: Κ01",
        f"{date.today():%d/%m/%Y}, 1 συνεδρία, 1 λεπτό",
        "1,5 δευτ. ανά λέξη",
        "Μέσο εύρος: 6,67. Μέγιστο εύρος: 7.",
        "Ανάκληση ανά θέση",
        "από τον θεραπευτή: 1.",
        "Καλή συνεργασία <b>σήμερα</b>",
        "Δεν πρόκειται για σταθμισμένη δοκιμασία",
    ):
        assert part in text


def test_a_crowded_record_takes_as_many_pages_as_it_needs_and_leaves_nothing_out(database):
    for tenths in range(10, 18):
        visit(database, "Κ01", {"drill": "span", "pace_s": tenths / 10}).follow("+---")
    clinic.add_note(database, "Κ01", "Μακριά σημείωση. " * 290)
    pages = pdf_pages(report(database, "Κ01", "a.pdf"))
    text = " ".join(pages)
    assert len(pages) > 2 and text.count("Μακριά") == 290
    assert all(f"Σελίδα {number} από {len(pages)}" in page for number, page in enumerate(pages, 1))
    assert all(f"1,{tenth} δευτ. ανά λέξη" in text for tenth in range(1, 8))
    assert text.count("συνεδρία (") == 8, "a chart for each protocol"


def test_what_a_user_types_stays_text_and_a_missing_glyph_is_named(database):
    clinic.open_client(database, "{nb}")
    clinic.add_note(database, "{nb}", "Σελίδες {nb} {0} **έντονα** --υπο-- [α](β) ½ € ἀγάπη Ünal")
    warnings = []
    text = pdf_text(report(database, "{nb}", "a.pdf", warn=warnings.append))
    assert "Κωδικός: {nb}" in text and "{nb} {0} **έντονα** --υπο-- [α](β) ½ € ἀγάπη Ünal" in text
    assert not warnings and "Προσοχή" not in text
    clinic.add_note(database, "{nb}", "Χαρά 😀 漢")
    text = pdf_text(report(database, "{nb}", "a.pdf", warn=warnings.append))
    assert "Χαρά \ufffd \ufffd" in text and "(U+1F600, U+6F22)" in text
    assert "(😀, 漢)" in warnings[0]


def test_visits_are_numbered_for_their_client_whatever_the_period(database):
    for code in ("Κ02", "Κ01", "Κ02", "Κ01"):
        visit(database, code, "span").follow("--")
    assert {row[1] for row in list(workbook(database)["Δοκιμές"].values)[1:]} == {1, 2}
    with database.transaction() as connection:
        connection.execute("UPDATE visits SET started_at = '2020-01-01T10:00:00+00:00' WHERE id = 2")
    rows = report(database, "Κ01", "a.csv", since=date(2021, 1, 1)).decode().splitlines()[1:]
    assert {row.split(";")[1] for row in rows} == {"2"}


def test_recalling_nothing_is_charted_as_zero(database):
    visit(database, "Κ01", "span").follow("--")
    (series,) = client_page(database, "Κ01")["progress"]
    assert series["charts"][0]["description"].endswith("): 0") and "<circle" in series["charts"][0]["svg"]
    assert "Μέγιστο εύρος: 0." in pdf_text(report(database, "Κ01", "a.pdf"))


def test_response_times_are_in_the_workbook_and_their_medians_are_charted():
    history = record(span(2, typed=False))
    (run,) = history.runs
    times = [(1.0, (0.2,)), (4.0, (0.4,)), (2.0, (0.5, 0.9)), (2.5, (0.7, 3.0))]
    trials = tuple(
        replace(trial, means=Means.SPOKEN, onset_s=onset, gaps_s=gaps)
        for trial, (onset, gaps) in zip(run.trials, times, strict=True)
    )
    timed = replace(history, visits=(replace(history.visits[0], runs=(replace(run, trials=trials),)),))
    charts = [chart.description for chart in charts_of(series_of(timed)[0]) if chart.kind == "times"]
    assert charts == ["συνεδρία 1 (01/03/2026): 2,25 δευτ.", "συνεδρία 1 (01/03/2026): 0,6 δευτ."]
    rows = list(openpyxl.load_workbook(io.BytesIO(write_xlsx(timed)))["Δοκιμές"].values)
    assert rows[3][27:31] == ("προφορικά", 2, 0.7, "0,5 | 0,9")
    assert ";2,5;" in write_csv(timed).decode()


def test_a_reused_form_is_flagged_and_stays_on_the_same_chart():
    history = record(*(drill("list").finish() for _ in range(2)))
    visits = [
        replace(visit, runs=(replace(run, protocol={**run.protocol, "form": "Α", "reused": reused}),))
        for visit, run, reused in zip(history.visits, history.runs, (False, True), strict=True)
    ]
    text = pdf_text(write_pdf(replace(history, visits=tuple(visits)), date.today()).data)
    assert (text.count("Μορφή Α."), text.count("η μορφή Α έχει ξαναδοθεί")) == (1, 1)
    assert text.count("Εκμάθηση λίστας Μέτρηση") == 1 and "λέξεις που έχουν ξαναδοθεί" in text


def test_each_question_has_its_own_chart(database):
    for question, answer in (("Πού μένετε;", "Πάτρα"), ("Πώς λένε τον γιο σας;", "Νίκος")):
        clinic.open_client(database, "Κ01")
        clinic.change_settings(database, "Κ01", {"question": question, "answer": answer})
        visit(database, "Κ01", {"drill": "spaced", "minutes": 1}).finish()
    progress = client_page(database, "Κ01")["progress"]
    assert [(one["protocol"].split("»")[0], one["charts"][0]["kind"]) for one in progress] == [
        ("«Πώς λένε τον γιο σας;", "progress"),
        ("«Πού μένετε;", "progress"),
    ]


def test_the_first_releases_visits_are_charted_apart_from_todays(database):
    clinic.import_file(database, Path(__file__).parents[1] / "fixtures" / "version-1" / "client.json")
    for word_list in ("Σπίτι", POOL):
        visit(database, "K01", {"drill": "span", "word_list": word_list}).finish(up_to(2))
    spans = [one for one in client_page(database, "K01")["progress"] if one["drill"] == "span"]
    assert [one["charts"][0]["description"][-1] for one in spans] == ["2", "2", "3"]
    assert ["λεξιλόγιο" in one["protocol"] for one in spans] == [True, False, False]
    assert ["1ης έκδοσης" in one["protocol"] for one in spans] == [False, False, True]


def test_a_falling_slope_keeps_its_sign_in_the_pdf(database):
    sitting = visit(database, "Κ01", "list")
    sitting.answer()
    while sitting.task:
        sitting.say(sitting.target[0])
    sitting.finish(lambda task: False)
    text = pdf_text(report(database, "Κ01", "a.pdf"))
    assert "Κλίση: –" in text and "\ufffd" not in text


def test_a_period_with_nothing_in_it_says_so(database, staircase):
    tomorrow = date.today() + timedelta(days=1)
    assert "Δεν υπάρχουν καταγεγραμμένες" in pdf_text(report(database, "Κ01", "a.pdf", since=tomorrow))
    with pytest.raises(BaouloError, match="μετά το τέλος"):
        report(database, "Κ01", "a.pdf", since=tomorrow, until=date.today())


def test_the_font_has_every_letter_that_reports_use():
    from fontTools.ttLib import TTFont

    from trainer.reports.paper import FONTS

    for path in FONTS.glob("*.ttf"):
        with TTFont(path) as font:
            assert set(map(ord, str(load("reports")))) <= set(font.getBestCmap())


def test_the_workbook_has_every_trial_with_both_verdicts_and_the_scores_as_numbers(database, staircase):
    book = workbook(database)
    header, *rows = book["Δοκιμές"].values
    trials = [dict(zip(header, row, strict=True)) for row in rows]
    assert [trial["Επίπεδο"] for trial in trials] == [3, 4, 5, 6, 6, 7, 7, 6, 7, 8, 8, 7, 8, 8]
    assert [trials[2][name] for name in ("Αυτόματη κρίση", "Κρίση θεραπευτή", "Αποτέλεσμα")] == [
        "λάθος",
        "σωστό",
        "σωστό",
    ]
    assert trials[0]["Ημερομηνία"].date() == date.today()
    scores = {row[4]: row[5:7] for row in book["Βαθμολογίες"].values}
    assert (scores["μέσο εύρος"], scores["σωστές δοκιμές"]) == ((6.6667, None), (7, 14))


def test_the_csv_opens_in_greek_excel(database, staircase):
    data = report(database, "Κ01", "a.csv")
    assert data.startswith(b"\xef\xbb\xbf") and data.count(b"\r\n") == 15
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=";"))
    assert [row["Στόχος"] for row in rows] == [", ".join(trial.target) for trial in staircase.trials]


@pytest.mark.parametrize("code", ["=1+1", "+30", "-5", "@SUM(A1)", "{=1}"])
def test_text_that_looks_like_a_formula_stays_text(database, code):
    deck = WordList("x", tuple(Card(f"={word}") for word in ("γάτα", "μήλο", "ρόδα", "σκάλα", "πόρτα")))
    visit(database, code, "span", words=deck).finish(up_to(0))
    clinic.add_note(database, code, '=HYPERLINK("x")')
    book = workbook(database, code)
    assert book["Δοκιμές"]["A2"].value == code and book["Σημειώσεις"]["B2"].value == '=HYPERLINK("x")'
    assert not any(cell.data_type == "f" for sheet in book for row in sheet.rows for cell in row)
    rows = csv.reader(io.StringIO(report(database, code, "a.csv").decode("utf-8-sig")), delimiter=";")
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row)
