"""The pointing span, naming and the choices made for them, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.clinic import photograph
from tests.support.page import TABLET, assert_accessible
from tests.support.workbench import asked, button, link, start
from trainer.app import clinic, clinic_lists
from trainer.app.clinic_reports import record_of
from trainer.core.cards import Card


@pytest.fixture
def bench(served, brisk):
    clinic.open_client(served.database, "Κ01")
    return served


def test_pictures_are_touched_in_order_through_a_slip_and_a_reload(bench, open_page):
    page = open_page(
        bench, f"therapist/client/1/drill/{start(bench, {'drill': 'pointing'}, manual=True)}", viewport=TABLET
    )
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
    page.reload()
    button(page, "Πίνακας θεραπευτή").click()
    # A slow reload brings new words, and then nothing is picked.
    for word in asked(page, 3):
        board.get_by_role("button", name=word).click()
    expect(board.locator("[aria-pressed=true]")).to_have_count(2)
    button(page, "Τέλος").click()
    for word in asked(page, 4)[::-1]:
        button(board, word).click()
    button(page, "Τέλος").click()
    asked(page, 5)
    (run,) = record_of(bench.database, "Κ01").runs
    assert [(trial.passed, trial.means) for trial in run.trials] == [(True, "touched")] * 3 + [
        (False, "touched")
    ]
    assert run.trials[3].errors == ("order",) and not run.protocol["typed"]


@pytest.mark.long
def test_pictures_and_questions_are_chosen_and_an_error_is_classed(bench, open_page):
    page = open_page(bench, "therapist/client/1/settings")
    for question, answer in (("Πού είναι τα κλειδιά", "Στο συρτάρι"), ("Τι μέρα έχει λαϊκή;", "Τρίτη")):
        button(page, "Νέα ερώτηση").click()
        page.get_by_label("Ερώτηση", exact=True).fill(question)
        page.get_by_label("Απάντηση").fill(answer)
        page.keyboard.press("Enter")
        expect(page.get_by_role("listitem").filter(has_text=answer)).to_be_visible()
    button(page, "Αφαίρεση: Πού είναι τα κλειδιά;").click()
    button(page, "Αφαίρεση").click()
    expect(page.get_by_role("dialog")).to_have_count(0)

    link(page, "Συνεδρία").click()
    expect(page.get_by_role("listitem").filter(has_text="Ανάκληση σε διαστήματα")).to_contain_text("λαϊκή")
    button(page, "Επιλογή εικόνων").click()
    roles = page.locator(".picture-roles")
    expect(page.get_by_text("Εξασκούνται: 10 · Δεν εξασκούνται: 10")).to_be_visible()
    roles.locator(".untreated select").first.select_option(label="Εξασκείται")
    roles.locator(".unused select").first.select_option(label="Εξασκείται")
    button(page, "Αποθήκευση").click()
    button(page, "Έναρξη: Κατονομασία εικόνων").dblclick()
    button(page, "Πίνακας θεραπευτή").click()
    asked(page, 1)
    page.keyboard.press("2")
    asked(page, 2)
    page.get_by_label("Είδος λάθους").select_option(label="περίφραση")
    expect(page.locator(".trial .said > .aside")).to_contain_text("περίφραση")
    assert_accessible(page)
    page.get_by_label("Είδος λάθους").press("1")
    asked(page, 3)
    link(page, "Έξοδος").click()
    button(page, "Δοκιμές").click()
    page.get_by_label("Είδος λάθους").select_option(label="εμμονή")
    expect(page.locator(".trial .said > .aside").first).to_contain_text("εμμονή")

    settings = clinic.open_client(bench.database, "Κ01").settings
    assert (len(settings.naming_words), len(settings.untreated), len(settings.questions)) == (21, 9, 1)
    assert record_of(bench.database, "Κ01").runs[0].trials[0].errors == ("perseveration",)


def test_the_family_is_named_from_its_photographs(bench, open_page):
    picture = clinic_lists.add_photograph(bench.database, photograph(size=(900, 600)), "Κ01")
    daughter = Card("Ευτέρπη", category="οικογένεια", picture=picture, cue="η κόρη σας")
    clinic_lists.save_list(bench.database, "Οικογένεια", [daughter], "Κ01")
    page = open_page(bench, "therapist/client/1")
    page.get_by_label("Αυτόματη").check()
    button(page, "Έναρξη: Κατονομασία: Οικογένεια").click()
    expect(page.locator(".to-name img")).to_have_js_property("naturalWidth", 900)
    expect(page.locator(".to-name")).to_be_visible()
    assert daughter.text not in page.content() + str(page.watch.scenes)
    expect(page.locator(".room")).to_have_attribute("data-status", "waiting")
    page.keyboard.press("4")
    button(page, "Πίνακας θεραπευτή").click()
    expect(page.locator(".current")).to_contain_text("βοήθημα")
    asked(page, 1)
    page.get_by_label("Γράψτε τι ειπώθηκε").fill("η Ευτέρπη")
    page.keyboard.press("Enter")
    link(page, "Στα αποτελέσματα").click()
    assert any("η κόρη σας" in scene["caption"] for scene in page.watch.scenes)
    assert record_of(bench.database, "Κ01").runs[0].trials[0].result == "cued"
