"""The list editor, in Chromium: no work is lost, and no list gets a twin."""

import io

import av
import docx
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.clinic import TONE, photograph
from tests.support.page import assert_accessible
from tests.support.workbench import WORDS, button, choose_file, link
from trainer.app import clinic, clinic_lists
from trainer.core.cards import Card

SHARE = "Να προσφέρεται και στις άλλες καρτέλες και στα παιχνίδια"


@pytest.fixture
def shelf(served):
    clinic.open_client(served.database, "Κ01")
    clinic_lists.save_list(served.database, "Κοινή", map(Card, WORDS))
    return served


def cell(page, row):
    return page.get_by_label(f"Λέξη ή φράση, γραμμή {row}", exact=True)


def saved(served, code="Κ01"):
    return [(one.name, one.private) for one in clinic_lists.all_lists(served.database, code) if one.saved_id]


def kept(page):
    expect(page.get_by_text("Το πρόχειρο φυλάχτηκε")).to_be_visible()


def test_a_draft_outlives_a_reload_and_the_browser(open_page, shelf):
    page = open_page(shelf, "therapist/list/named/Κοινή")
    cell(page, 1).fill("Ραδιόφωνο")
    kept(page)
    page.reload()
    expect(cell(page, 1)).to_have_value("Ραδιόφωνο")
    later = open_page(shelf, "therapist/lists")
    link(later, "με πρόχειρο").click()
    expect(cell(later, 1)).to_have_value("Ραδιόφωνο")
    button(later, "Απόρριψη αλλαγών").click()
    with later.expect_response("**/lists/draft*"):
        button(later, "Απόρριψη").click()
    expect(cell(later, 1)).to_have_value(WORDS[0])
    assert shelf.http.get("/api/lists/draft", params={"name": "Κοινή"}).json() is None


def test_what_is_typed_while_saving_and_rows_that_were_refused_stay(open_page, shelf):
    page = open_page(shelf, "therapist/list/named/Κοινή")
    cell(page, 1).fill("Maria")
    held = []
    page.route("**/api/lists/one?", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/lists/one?"):
        button(page, "Αποθήκευση").click()
    cell(page, 2).fill("Ραδιόφωνο")
    held[0].continue_()
    expect(page.get_by_text("5 κάρτες. Κοινή λίστα")).to_be_visible()
    assert [cell(page, row).input_value() for row in (1, 2)] == ["Maria", "Ραδιόφωνο"]


def test_a_copy_asks_before_it_replaces_a_new_list_and_pasted_words_outlive_escape(open_page, shelf):
    page = open_page(shelf, "therapist/list")
    button(page, "Επικόλληση").click()
    page.locator("textarea").fill("κουτάλι")
    page.keyboard.press("Escape")
    button(page, "Επικόλληση").click()
    expect(page.locator("textarea")).to_have_value("κουτάλι")
    button(page, "Προεπισκόπηση").click()
    button(page, "Προσθήκη 1 κάρτας").click()
    link(page, "Λίστες λέξεων").click()
    link(page, "Κοινή").click()
    button(page, "Αντίγραφο").click()
    button(page, "Ακύρωση").click()
    link(page, "Λίστες λέξεων").click()
    link(page, "Νέα λίστα").click()
    expect(cell(page, 1)).to_have_value("κουτάλι")


def test_a_list_made_private_is_one_list_and_can_be_shared_again(open_page, shelf):
    page = open_page(shelf, "therapist/client/1/list/named/Κοινή")
    page.get_by_label(SHARE).uncheck()
    button(page, "Αποθήκευση").click()
    expect(page.get_by_text("Προσωπική λίστα")).to_be_visible()
    assert (saved(shelf), saved(shelf, None)) == ([("Κοινή", True)], [])
    page.get_by_label(SHARE).check()
    button(page, "Αποθήκευση").click()
    expect(page.get_by_text("Κοινή λίστα")).to_be_visible()
    assert saved(shelf) == [("Κοινή", False)]


def test_family_photographs_are_turned_stripped_named_and_saved_past_a_damaged_one(
    open_page, shelf, tmp_path
):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "PhoneMaker"
    files = {
        "Ελένη.jpg": photograph("red", (3000, 2000), exif=exif),
        "κομμένη.jpg": photograph()[:300],
        "IMG_0042.png": photograph("blue", format="PNG"),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    page = open_page(shelf, "therapist/client/1/words")
    link(page, "Φωτογραφίες οικογένειας").click()
    choose_file(page, "Φωτογραφίες", [tmp_path / name for name in files])
    expect(page.get_by_role("alert")).to_contain_text("«κομμένη.jpg»")
    expect(page.locator("img.photograph")).to_have_count(2)
    button(page, "Αποθήκευση").click()
    expect(page.get_by_text("1 κάρτα. Προσωπική λίστα")).to_be_visible()
    cell(page, 2).fill("Νίκος")
    assert_accessible(page)
    button(page, "Αποθήκευση").click()
    expect(page.get_by_text("2 κάρτες. Προσωπική λίστα")).to_be_visible()
    cards = clinic_lists.word_list(shelf.database, "Οικογένεια", "Κ01").cards
    assert [(card.text, card.category) for card in cards] == [
        ("Ελένη", "οικογένεια"),
        ("Νίκος", "οικογένεια"),
    ]
    jpeg = shelf.http.get("/" + page.locator("img.photograph").first.get_attribute("src")).content
    width, height = Image.open(io.BytesIO(jpeg)).size
    assert width < height == 1024 and b"PhoneMaker" not in jpeg
    assert page.locator("img.photograph").first.evaluate("image => image.naturalHeight") == 1024

    button(page, "Αφαίρεση της γραμμής 1").press("Enter")
    expect(cell(page, 1)).to_be_focused()


def test_a_word_document_is_imported_and_a_phones_recording_kept(open_page, shelf, tmp_path):
    document = docx.Document()
    for word in ("κουτάλι", "πιάτο"):
        document.add_paragraph(word)
    document.save(tmp_path / "λέξεις.docx")
    page = open_page(shelf, "therapist/list/named/Κοινή")
    choose_file(page, "Από αρχείο", tmp_path / "λέξεις.docx")
    button(page, "Προσθήκη 2 καρτών").click()
    expect(cell(page, 8)).to_have_value("πιάτο")
    button(page, f"Ηχογράφηση: {WORDS[0]}").click()
    for suffix, codec in (("m4a", "aac"), ("webm", "libopus")):
        with av.open(tmp_path / f"word.{suffix}", "w") as file:
            stream = file.add_stream(codec, rate=16_000, layout="mono")
            frame = av.AudioFrame.from_ndarray(TONE.samples[None], format="flt", layout="mono")
            frame.sample_rate = 16_000
            file.mux([*stream.encode(frame), *stream.encode()])
        with page.expect_response("**/lists/sound*") as played:
            page.get_by_role("dialog").locator("[type=file]").set_input_files(tmp_path / f"word.{suffix}")
        assert int(played.value.headers["content-length"]) > 2 * len(TONE.samples)
        page.get_by_role("dialog").get_by_role("button", name="Διαγραφή").click()
        expect(page.get_by_role("dialog")).to_contain_text("πείτε τη λέξη")
