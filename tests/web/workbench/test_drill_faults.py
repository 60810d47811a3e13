"""What went wrong on the page in a therapist's first month."""

import pytest
from playwright.sync_api import expect

from tests.support.workbench import WORDS, asked, button, link, start
from trainer.app import clinic, clinic_lists
from trainer.app.clinic_reports import record_of
from trainer.core.cards import Card

RIGHT, WRONG, VOID = "1", "2", "3"


@pytest.fixture
def bench(served, brisk):
    clinic.open_client(served.database, "Κ01")
    return served


def open_drill(open_page, served, *steps, **choices):
    page = open_page(served, f"therapist/client/1/drill/{start(served, *steps, **choices)}")
    button(page, "Πίνακας θεραπευτή").click()
    return page


def row(page, number):
    return page.get_by_role("listitem", name=f"Δοκιμή {number}", exact=True)


def type_answer(page, words):
    page.get_by_label("Γράψτε τι ειπώθηκε").fill(", ".join(words))
    page.keyboard.press("Enter")


def runs(served):
    return record_of(served.database, "Κ01").runs


def give_list(served, words):
    clinic_lists.save_list(served.database, "Δική του", map(Card, words), "Κ01")
    clinic.change_settings(served.database, "Κ01", {"word_list": "Δική του"})


def test_ticks_and_scores_follow_each_ruling(bench, open_page):
    page = open_drill(open_page, bench, {"drill": "list"})
    type_answer(page, asked(page, 1))
    ticked = row(page, 1).locator(".word.ticked")
    expect(ticked).to_have_count(10)
    for ruling, count in (("Λάθος", 0), ("Σωστό", 10), ("Λάθος", 0)):
        button(row(page, 1), ruling).click()
        expect(ticked).to_have_count(count)
        assert runs(bench)[0].figures["by_trial"] == (count,)
    row(page, 1).locator(".word").nth(3).click()
    expect(ticked).to_have_count(1)
    assert runs(bench)[0].figures["by_trial"] == (1,)
    button(row(page, 1), "Άκυρο").click()
    expect(ticked).to_have_count(0)


def test_a_span_trial_is_overruled_after_the_next_drill_has_begun_and_from_the_history(bench, open_page):
    page = open_drill(open_page, bench, {"drill": "span"}, {"drill": "span-back"}, manual=True)
    for number, key in enumerate((WRONG, WRONG, RIGHT), 1):
        asked(page, number)
        page.keyboard.press(key)
    asked(page, 4)
    button(row(page, 2), "Σωστό").click()
    expect(page.locator(".current .word")).to_have_count(3)

    link(page, "Έξοδος").click()
    button(page, "Δοκιμές").click()
    button(row(page, 2), "Λάθος").click()
    expect(row(page, 2).locator(".result")).to_have_text("λάθος")
    link(page, "Συνεδρία").click()
    link(page, "Συνέχεια").click()
    button(page, "Πίνακας θεραπευτή").click()
    expect(row(page, 2).locator(".result")).to_have_text("λάθος")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Αντίστροφο")


def test_each_trial_says_how_it_was_answered(bench, open_page):
    page = open_drill(open_page, bench, {"drill": "span"})
    type_answer(page, asked(page, 1))
    type_answer(page, asked(page, 2))
    asked(page, 3)
    assert runs(bench)[0].protocol["typed"]
    page.keyboard.press(RIGHT)
    expect(row(page, 3)).to_contain_text("με το χέρι")
    expect(row(page, 1)).to_contain_text("με πληκτρολόγηση")
    assert [(trial.means, trial.onset_s) for trial in runs(bench)[0].trials] == [
        ("typed", None),
        ("typed", None),
        ("hand", None),
    ]


def test_daily_practice_goes_on_where_it_stopped(bench, open_page):
    page = open_page(bench, "therapist/client/1/practice")
    page.locator(".button.huge").click()
    page.get_by_role("textbox").fill("καρέκλα")
    page.keyboard.press("Enter")
    expect(page.locator(".told")).not_to_have_text("Τι έχει το μπαούλο;")
    address = page.url
    link(page, "Έξοδος").click()
    page.locator(".button.huge").click()
    expect(page.locator(".drilling")).to_be_visible()
    assert page.url == address


def test_a_list_that_is_too_short_says_so_before_the_drill(bench, open_page):
    give_list(bench, WORDS[:3])
    page = open_page(bench, "therapist/client/1")
    line = page.get_by_role("listitem").filter(has_text="Το μπαούλο που γεμίζει")
    expect(line).to_contain_text("τουλάχιστον 5 κάρτες")
    link(page, "Άνοιγμα της οθόνης").click()
    expect(page.get_by_role("alert")).to_contain_text("τουλάχιστον 5 κάρτες")
    expect(page.locator(".button.huge")).to_be_disabled()


def tab_to(page, target, key="Enter", tab="Tab"):
    """Tab alone must lead there, and the focus must never have been dropped."""
    expect(target).to_be_visible()
    expect(page.locator(":focus")).to_have_count(1)
    for _ in range(120):
        if target.evaluate("element => element === document.activeElement"):
            return page.keyboard.press(key)
        page.keyboard.press(tab)
    raise AssertionError("Tab never got there")


@pytest.mark.long
def test_a_whole_visit_from_the_keyboard(bench, open_page):
    page = open_page(bench, "therapist/client/1")
    press = page.keyboard.press
    for title in ("Επανάληψη προτάσεων", "Εύρος λέξεων", "Εκμάθηση λίστας"):
        tab_to(page, button(page, f"Προσθήκη στο πρόγραμμα: {title}"))
    tab_to(page, button(page, "Αφαίρεση: Επανάληψη προτάσεων"))
    tab_to(page, page.get_by_label("Πριν από μια μέτρηση"), "Space")
    tab_to(page, button(page, "Έναρξη όλων"))
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    expect(page.locator(".strip")).to_be_visible()
    press("t")
    asked(page, 1)
    press(RIGHT)

    # A pause, and one answer typed.
    asked(page, 2)
    press("p")
    expect(button(page.locator(".interlude"), "Συνέχεια")).to_be_focused()
    press("Enter")
    expect(page.locator(".interlude")).to_have_count(0)
    press("m")
    field = page.get_by_label("Γράψτε τι ειπώθηκε")
    expect(field).to_be_visible()
    press("Enter")
    expect(field).to_be_focused()
    page.keyboard.insert_text("καρέκλα")
    press("Enter")
    expect(row(page, 2)).to_be_visible()
    press("m")
    expect(page.get_by_label("Χειροκίνητη")).to_be_checked()
    asked(page, 3)
    press(WRONG)

    for number, count in enumerate((0, 1, 2, 3, 2), 4):
        asked(page, number)
        for ticked in range(count):
            press("ArrowRight")
            press("Space")
            expect(page.locator(".current .ticked")).to_have_count(ticked + 1)
        press(WRONG)
    for number in range(9, 29):
        asked(page, number)
        press(RIGHT)
    expect(link(page, "Στα αποτελέσματα")).to_be_focused()
    press("Enter")
    tab_to(page, button(page, "Δοκιμές"))
    tab_to(page, button(row(page, 3), "Σωστό"))
    expect(row(page, 3).locator(".result")).to_have_text("σωστό")
    tab_to(page, link(page, "Στην αναφορά"), tab="Shift+Tab")
    with page.expect_download():
        tab_to(page, button(page, "Αναφορά PDF"))

    span, learning = runs(bench)
    assert [trial.means for trial in span.trials] == ["hand", "typed", "hand"]
    assert [learning.figures[name] for name in ("by_trial", "delayed", "hits")] == [(0, 1, 2, 3), 2, 10]
