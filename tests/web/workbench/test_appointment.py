"""A whole appointment in Chromium, from a new code to the paperwork."""

import csv
import io
import unicodedata
from unittest.mock import Mock

import openpyxl
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.page import assert_accessible, serving
from tests.support.spoken_page import real_ear, spoken_wav
from tests.support.workbench import WORDS, asked, button, choose_file, downloaded, link
from trainer.app.clinic_reports import record_of
from trainer.core.verdict import Outcome

RIGHT, WRONG, VOID = "1", "2", "3"
TOO_HARD = "Σκαντζόχοιρος"


def messy_workbook(path):
    book = openpyxl.Workbook()
    for row in (
        ["Λέξεις για την Τρίτη"],
        [],
        ["Α/Α", "ΛΕΞΗ", "Κατηγορία"],
        [1, "  Tηλεόραση ", "σπίτι"],  # A Latin T.
        [2, unicodedata.normalize("NFD", "Λεωφορείο")],
        [],
        [3, "Πεταλούδα", "ζώα"],
        [4, "ΠΕΤΑΛΟΥΔΑ", "ζώα"],
        [5, "chocolate"],
        *([number, word] for number, word in enumerate([*WORDS[3:], TOO_HARD], 6)),
    ):
        book.active.append(row)
    book.save(path)
    return path


def bring_words(page, workbook):
    link(page, "Λέξεις").click()
    link(page, "Νέα λίστα").click()
    choose_file(page, "Από αρχείο", workbook)
    left_out = page.get_by_role("dialog").get_by_role("row").filter(has_text="παραλείπεται")
    expect(left_out.filter(has_text="ΠΕΤΑΛΟΥΔΑ").get_by_role("rowheader")).to_have_text("8")
    expect(left_out.filter(has_text="chocolate").get_by_role("rowheader")).to_have_text("9")
    expect(page.locator("dialog .word")).to_have_text([*WORDS, TOO_HARD])
    assert_accessible(page)
    button(page, "Προσθήκη 7 καρτών").click()
    button(page, "Αποθήκευση").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Τρίτη")


def check_words(page):
    link(page, "Λέξεις").click()
    button(page, "Έναρξη ελέγχου").click()
    button(page, "Πίνακας θεραπευτή").click()
    for number in range(1, 8):
        page.keyboard.press(WRONG if asked(page, number) == [TOO_HARD] else RIGHT)
    link(page, "Στα αποτελέσματα").click()
    link(page, "Λέξεις").click()
    expect(page.get_by_text("Εντάξει: 6 · Εξαιρούνται: 1 · Χωρίς έλεγχο: 0")).to_be_visible()


def start_two_spans(page):
    link(page, "Συνεδρία").click()
    page.get_by_label("Αυτόματη").check()
    for title in ("Εύρος λέξεων", "Αντίστροφο εύρος λέξεων"):
        button(page, f"Προσθήκη στο πρόγραμμα: {title}").click()
    button(page, "Ρυθμίσεις: Εύρος λέξεων").click()
    page.get_by_label("Ρυθμός").select_option(label="2″ ανά λέξη")
    assert_accessible(page)
    button(page, "Έναρξη όλων").click()
    button(page, "Πίνακας θεραπευτή").click()


def trial(page, number):
    return page.get_by_role("listitem", name=f"Δοκιμή {number}", exact=True)


def replay_the_spoken_answer(page, speaker):
    """The key pauses the open trial first. In the pause, the panel can play the answer too."""
    speaker.play = Mock(wraps=speaker.play)
    page.keyboard.press("r")
    expect(page.locator(".room")).to_have_attribute("data-status", "paused")
    (heard,) = [sound for (sound, _), _ in speaker.play.call_args_list if len(sound.samples)]
    with page.expect_response("**/trials/2/sound") as replayed:
        button(trial(page, 2), "Ακρόαση απάντησης").click()
    assert int(replayed.value.headers["content-length"]) == 8 + 2 * len(heard.samples) > 2 * heard.rate
    page.keyboard.press("p")


@pytest.mark.long
def test_a_whole_appointment_and_its_paperwork(open_page, tmp_path, monkeypatch, brisk):
    monkeypatch.setattr("secrets.randbits", lambda _: 1)
    speech = tmp_path / "answer.wav"
    with serving(real_ear) as served:
        page = open_page(served.settle(), "therapist", wav=spoken_wav(speech, "Δοκιμή."))
        page.get_by_label("Κωδικός").fill("Δ-07")
        page.keyboard.press("Enter")
        button(page, "Δημιουργία").click()
        bring_words(page, messy_workbook(tmp_path / "Τρίτη.xlsx"))
        check_words(page)
        start_two_spans(page)

        asked(page, 1)
        page.keyboard.press(RIGHT)
        # Chromium reads the file when the microphone is opened, and a slow server starts to listen later.
        spoken_wav(speech, ", ".join(said := asked(page, 2)) + ".", after_s=4)
        button(page, "Μικρόφωνο").click()
        expect(trial(page, 2).locator(".result")).to_have_text("σωστό")
        button(page, "Μικρόφωνο").click()
        asked(page, 3)
        replay_the_spoken_answer(page, served.hub.holder.speaker)

        asked(page, 3)
        page.get_by_label("Γράψτε τι ειπώθηκε").fill("καρέκλα")
        page.keyboard.press("Enter")
        expect(trial(page, 3).locator(".result")).to_have_text("λάθος")
        page.keyboard.press("p")
        expect(page.locator(".room")).to_have_attribute("data-status", "paused")
        expect(page.locator(".subject")).to_contain_text("προηγούμενη δοκιμή (3)")
        assert_accessible(page)
        button(trial(page, 3), "Σωστό").click()
        expect(trial(page, 3)).to_contain_text("διόρθωση θεραπευτή")
        page.keyboard.press("m")
        expect(page.get_by_label("Χειροκίνητη")).to_be_checked()
        page.keyboard.press("p")

        # Two failures end each span. The second has a practice trial first, and a void one is given again.
        for number, key in enumerate((WRONG, WRONG, RIGHT, VOID, WRONG, WRONG), 4):
            asked(page, number)
            page.keyboard.press(key)
        link(page, "Στα αποτελέσματα").click()
        link(page, "Στην αναφορά").click()
        page.get_by_label("Νέα σημείωση").fill("=Ξεκούραστη σήμερα")
        pdf = downloaded(page, "Αναφορά PDF")
        workbook = openpyxl.load_workbook(
            io.BytesIO(downloaded(page, "Δοκιμές σε Excel").path().read_bytes())
        )
        table = downloaded(page, "Δοκιμές σε CSV").path().read_text("utf-8-sig")
        paragraph = page.locator(".paragraph").inner_text()
        assert_accessible(page)
        visits = record_of(served.database, "Δ-07").visits
        assert served.http.get(f"/api/clients/1/visits/{visits[1].id}/trials/2/sound").status_code == 400

    trials = [trial for run in visits[1].runs for trial in run.trials]
    assert (trials[1].answer.outcome, trials[1].answer.heard, trials[1].person) == (
        Outcome.CORRECT,
        tuple(said),
        None,
    )
    assert not any(TOO_HARD in trial.target for trial in trials)

    header, *cells = workbook["Δοκιμές"].values
    rows = [dict(zip(header, row, strict=True)) for row in cells][7:]
    assert [row["Στόχος"] for row in rows] == [", ".join(trial.target) for trial in trials]
    assert [(row["Πλήθος"], row["Αποτέλεσμα"]) for row in rows] == [
        *[(2, "σωστό")] * 3,
        *[(3, "λάθος")] * 2,
        *[(2, result) for result in ("σωστό", "άκυρο", "λάθος", "λάθος")],
    ]
    assert (rows[2]["Αυτόματη κρίση"], rows[2]["Κρίση θεραπευτή"]) == ("λάθος", "σωστό")
    scores = {(row[2], row[4].lower()): row[5:7] for row in workbook["Βαθμολογίες"].values}
    assert scores["Εύρος λέξεων", "μέσο εύρος"][0] == 2.5
    assert scores["Εύρος λέξεων", "σωστές δοκιμές"] == (2, 4)
    assert scores["Αντίστροφο εύρος λέξεων", "σωστές δοκιμές"] == (0, 2)
    assert (workbook["Σημειώσεις"]["B2"].value, workbook["Σημειώσεις"]["B2"].data_type) == (
        "=Ξεκούραστη σήμερα",
        "s",
    )
    result = header.index("Αποτέλεσμα")
    assert [row[result] for row in csv.reader(io.StringIO(table), delimiter=";")][1:] == [
        row[result] for row in cells
    ]

    (sheet,) = PdfReader(pdf.path()).pages
    printed = " ".join(sheet.extract_text().split())
    assert pdf.suggested_filename.startswith("baoulo-Δ-07-") and "Ξεκούραστη σήμερα" in printed
    for figure in (
        "Δ-07",
        "Μέγιστο εύρος: 2. Μέσο εύρος: 2,5. Σωστές δοκιμές: 2/4.",
        "Σωστές δοκιμές: 0/2.",
        "2 δευτ. ανά λέξη",
        "από τον θεραπευτή: 1.",
        "Δεν πρόκειται για σταθμισμένη δοκιμασία",
    ):
        assert figure in printed and figure in paragraph
