"""Daily training in a browser: by touch, by one sentence, and the person's own record."""

import io
import json

from benchmarks.training import trained
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.page import assert_accessible, wait_until
from tests.support.sitting import Sitting
from tests.support.spoken_page import spoken_wav
from tests.support.training import Day
from trainer.app.sittings import history_of
from trainer.app.trainees import overview
from trainer.app.training import todays_training
from trainer.coach import TRAINING
from trainer.coach.levels import SCALES
from trainer.core.verdict import Rules
from trainer.store.codec import dumps
from trainer.store.journal import Journal, list_sittings

PHONE = {"width": 390, "height": 780}


def tap_through(page, history):
    """Every answer right, with the narrator hurried along."""
    while (scene := page.watch.scenes[-1])["status"] != "over":
        if scene["status"] == "waiting" and (now := history()).changes == scene["changes"]:
            for card in now.answer_key(now.asks()[0]).cards:
                page.locator(".tiles").get_by_role("button", name=card.text, exact=True).click()
            page.get_by_role("button", name="Αυτά!").click()
            wait_until(page, lambda: page.watch.scenes[-1]["changes"] > scene["changes"])
        elif scene["event"]:
            page.keyboard.press("ArrowRight")
        page.wait_for_timeout(20)


def test_the_second_door_needs_a_name_and_one_button_and_keeps_the_solo_game(served, open_page):
    page = open_page(served, viewport=PHONE)
    page.locator(".door").nth(1).click()
    expect(page.get_by_role("link", name="Παιχνίδι με τον αφηγητή")).to_have_attribute("href", "#/solo")
    page.get_by_role("button", name="Ξεκίνα!").click()
    expect(page.get_by_role("alert")).to_contain_text("Λείπει το όνομα")
    page.get_by_label("Πώς σε λένε;").fill("Ελένη")
    page.get_by_role("button", name="Ξεκίνα!").dblclick()
    wait_until(page, lambda: any("Ελένη" in scene["caption"] for scene in page.watch.scenes))

    page.go_back()

    expect(page.get_by_role("button", name="Συνέχεια")).to_be_visible()
    assert len(list_sittings(served.database, kind=TRAINING)) == 1
    assert_accessible(page)


def test_a_short_day_by_touch_ends_on_the_progress_page(served, open_page):
    sitting = todays_training(served.database, "Ελένη", seed=1, minutes=1)
    page = open_page(served, f"training/{sitting}", viewport=PHONE)
    wait_until(page, lambda: page.watch.scenes)
    tap_through(page, lambda: history_of(Journal(served.database, sitting)))
    assert_accessible(page)

    page.get_by_role("link", name="Η πρόοδός σου").click()

    record = overview(served.database, "Ελένη")
    figures = [1, record["level"], record["bests"]["trunk"]]
    expect(page.locator(".big-figures b")).to_have_text(list(map(str, figures)))
    expect(page.locator(".calendar .trained.today")).to_have_count(1)
    assert_accessible(page)


def test_a_full_record_prints_on_one_sheet(served, open_page):
    record = trained("strong", seed=1, days=13)
    for entry in record.entries:
        sitting = todays_training(served.database, "Ελένη")
        with served.database.transaction() as connection:
            stored = (dumps(entry.standing), sitting)
            connection.execute("UPDATE sittings SET result = ?, ended_at = played_at WHERE id = ?", stored)
    for rules in Rules:
        solo = Sitting("solo", ["Ελένη"], options={"rules": rules.value})
        solo.type(solo.right for _ in range(1))
    page = open_page(served, "train/progress/Ελένη")
    expect(page.locator(".best-list dd")).to_have_count(len(SCALES) + len(Rules))

    margin = dict.fromkeys(("top", "bottom", "left", "right"), "1cm")
    [sheet] = PdfReader(io.BytesIO(page.pdf(format="A4", margin=margin))).pages

    assert "υγεία" in sheet.extract_text() and "Διαγραφή" not in sheet.extract_text()


def test_own_things_renaming_exporting_and_deleting(served, open_page):
    Day.begun(served.database, "Ελένη", minutes=1).play()
    page = open_page(served, "train/things/Ελένη")
    page.get_by_label("Ερώτηση ή τίτλος").fill("Πού είναι τα <b>κλειδιά</b>;")
    page.get_by_label("Απάντηση").fill("στο συρτάρι")
    page.get_by_role("button", name="Προσθήκη").click()
    kept = page.locator(".kept-things li b")
    expect(kept).to_have_text(["Πού είναι τα <b>κλειδιά</b>;"])
    for name, data in (("ψώνια.txt", "γάλα\nψωμί".encode("utf-16")), ("a.pdf", b"%PDF-1.7")):
        with page.expect_response("**/things/file*"):
            page.set_input_files("[type=file]", {"name": name, "mimeType": "text/plain", "buffer": data})
    expect(page.get_by_role("alert")).to_be_visible()
    expect(kept).to_have_text(["Ψώνια", "Πού είναι τα <b>κλειδιά</b>;"])
    page.get_by_label("Σβήσε: Πού").click()
    expect(kept).to_have_text(["Ψώνια"])

    page.get_by_role("link", name="Πίσω").click()
    page.get_by_role("link", name="Η πρόοδός σου").click()
    page.get_by_role("button", name="Αλλαγή ονόματος").click()
    page.get_by_label("Το νέο όνομα").fill("Λένα / Ε.")
    page.keyboard.press("Enter")
    expect(page.locator(".sheet-owner")).to_contain_text("Λένα / Ε.")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Εξαγωγή").click()
    assert json.loads(saved.value.path().read_bytes())["things"][0]["answers"] == ["Γάλα", "Ψωμί"]
    page.get_by_role("button", name="Διαγραφή").click()
    page.get_by_role("button", name="Ναι, σβήσε τα").click()
    expect(page.get_by_label("Πώς σε λένε;")).to_be_visible()
    assert list_sittings(served.database, kind=TRAINING) == []
    page.goto(f"{served.url}/#/train/progress/Ελένη")
    expect(page.get_by_role("alert").first).to_contain_text("Δεν υπάρχει προπόνηση με το όνομα «Ελένη»")


def test_one_sentence_begins_the_training_of_the_person_it_names(served_with_ear, open_page, tmp_path):
    served = served_with_ear.settle(microphone=True)
    wanted = todays_training(served.database, "Μαρία")
    todays_training(served.database, "Νίκος")

    page = open_page(served, "train", wav=spoken_wav(tmp_path / "start.wav", "Είμαι η Μαρία."))

    page.wait_for_url(f"**/training/{wanted}")
    wait_until(page, lambda: any("Μαρία" in scene["caption"] for scene in page.watch.scenes))
