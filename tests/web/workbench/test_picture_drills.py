"""The pointing span, naming and the choices made for them, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.page import TABLET, assert_accessible
from tests.support.workbench import asked, button, link, start
from trainer.app import clinic
from trainer.app.clinic_reports import record_of


@pytest.fixture
def bench(served, brisk):
    clinic.open_client(served.database, "Κ01")
    return served


def test_pictures_are_touched_in_order_through_a_slip_and_a_reload(bench, open_page):
    page = open_page(bench, f"therapist/client/1/drill/{start(bench, {'drill': 'pointing'}, manual=True)}", viewport=TABLET)
    button(page, "Πίνακας θεραπευτή").click()
    board = page.get_by_role("list", name="Εικόνες")
    for number in (1, 2):
        (word,) = asked(page, number)
        button(board, word).dblclick()
        button(page, "Τέλος").click()
    first, second = asked(page, 3)
    button(board, second).click()
    button(page, "Σβήσιμο της τελευταίας").click()
    button(board, first).click()
    assert_accessible(page)
    page.screenshot(path="/tmp/dr/point-tablet.png")
    page.reload()
    button(page, "Πίνακας θεραπευτή").click()
    # A slow reload brings new words, and then nothing is picked.
    for word in asked(page, 3):
        board.get_by_role("button", name=word).click()
    expect(board.locator("[aria-pressed=true]")).to_have_count(2)
    button(page, "Τέλος").click()
    for word in asked(page, 4)[::-1]:
        button(board, word).click()
    page.set_viewport_size({"width":1280,"height":720}); page.keyboard.press("t"); page.wait_for_timeout(300); page.screenshot(path="/tmp/dr/point.png"); page.keyboard.press("t")
    button(page, "Τέλος").click()
    asked(page, 5)
    (run,) = record_of(bench.database, "Κ01").runs
    assert [(trial.passed, trial.means) for trial in run.trials] == [(True, "touched")] * 3 + [(False, "touched")]
    assert run.trials[3].errors == ("order",) and not run.protocol["typed"]


def test_pictures_and_questions_are_chosen_and_an_error_is_classed(bench, open_page):
    page = open_page(bench, "therapist/client/1/settings")
    for question, answer in (("Πού είναι τα κλειδιά", "Στο συρτάρι"), ("Τι μέρα έχει λαϊκή;", "Τρίτη")):
        button(page, "Νέα ερώτηση").click()
        page.get_by_label("Ερώτηση", exact=True).fill(question)
        page.get_by_label("Απάντηση").fill(answer)
        page.keyboard.press("Enter")
        expect(page.get_by_role("listitem").filter(has_text=answer)).to_be_visible()
    page.screenshot(path="/tmp/dr/settings.png", full_page=True)
    button(page, "Αφαίρεση: Πού είναι τα κλειδιά;").click()
    button(page, "Αφαίρεση").click()
    expect(page.get_by_role("dialog")).to_have_count(0)

    link(page, "Συνεδρία").click()
    expect(page.get_by_role("listitem").filter(has_text="Ανάκληση σε διαστήματα")).to_contain_text("λαϊκή")
    for t in ("Εύρος λέξεων","Εκμάθηση λίστας","Κατονομασία εικόνων"): button(page, f"Προσθήκη στο πρόγραμμα: {t}").click()
    button(page, "Ρυθμίσεις: Εύρος λέξεων").click(); page.wait_for_timeout(1500); page.screenshot(path="/tmp/dr/appointment.png", full_page=True)
    button(page, "Επιλογή εικόνων").click()
    roles = page.locator(".picture-roles")
    expect(page.get_by_text("Εξασκούνται: 10 · Δεν εξασκούνται: 10")).to_be_visible()
    page.screenshot(path="/tmp/dr/choose.png")
    roles.locator(".untreated select").first.select_option(label="Εξασκείται")
    roles.locator(".unused select").first.select_option(label="Εξασκείται")
    button(page, "Αποθήκευση").last.click()
    button(page, "Έναρξη: Κατονομασία εικόνων").dblclick()
    button(page, "Πίνακας θεραπευτή").click()
    asked(page, 1)
    page.keyboard.press("2")
    asked(page, 2)
    page.get_by_label("Είδος λάθους").select_option(label="περίφραση")
    expect(page.locator(".trial .said > .aside")).to_contain_text("περίφραση")
    assert_accessible(page)
    page.screenshot(path="/tmp/dr/naming.png")
    link(page, "Έξοδος").click()
    button(page, "Δοκιμές").click()
    page.get_by_label("Είδος λάθους").select_option(label="εμμονή")
    expect(page.locator(".trial .said > .aside")).to_contain_text("εμμονή")
    page.screenshot(path="/tmp/dr/history.png")

    settings = clinic.open_client(bench.database, "Κ01").settings
    assert (len(settings.naming_words), len(settings.untreated), len(settings.questions)) == (21, 9, 1)
    assert record_of(bench.database, "Κ01").runs[0].trials[0].errors == ("perseveration",)
