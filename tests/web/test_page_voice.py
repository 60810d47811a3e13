"""Speech from a WAV, through Chromium's capture device, to the real recogniser."""

import threading

from playwright.sync_api import expect

from tests.support.page import assert_accessible, serving
from tests.support.page_player import PagePlayer
from tests.support.spoken_page import real_ear, spoken_wav
from trainer.app.voices import open_voice
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.verdict import Outcome


def test_the_first_run_downloads_retries_checks_the_microphone_and_picks_a_voice(open_page, tmp_path):
    cut_off = threading.Event()

    def flaky_download(progress):
        if cut_off.is_set():
            return real_ear(progress)
        progress("whisper", 30_000_000, 120_000_000)
        cut_off.wait()
        raise BaouloError("page.hearing_failed")

    with serving(flaky_download, open_voice()) as served:
        page = open_page(served, wav=spoken_wav(tmp_path / "phrase.wav", "Τρία καλαμάκια.", after_s=3))
        expect(page.get_by_role("progressbar", name="Λήψη: 30 από 120 MB")).to_be_visible()
        assert_accessible(page)
        cut_off.set()
        page.get_by_role("button", name="Δοκιμάστε ξανά").click()
        expect(page.get_by_text("Η αναγνώριση ομιλίας είναι έτοιμη.")).to_be_visible()

        page.get_by_role("button", name="Άνοιγμα μικροφώνου").click()
        page.get_by_role("button", name="Δοκιμή με μια φράση").click()
        page.wait_for_function("() => document.querySelector('[role=meter]').ariaValueNow > 60")
        expect(page.get_by_text("Σας άκουσα καθαρά!")).to_be_visible()

        lengths = []
        for pace in ("Γρήγορος", "Αργός"):
            with page.expect_response("**/api/speech") as sample:
                page.get_by_label(pace).check()
            lengths.append(int(sample.value.headers["content-length"]))
        assert lengths[1] > 1.2 * lengths[0]
        page.get_by_role("combobox").select_option(label="Απλή γυναικεία φωνή")
        page.get_by_role("button", name="Πάμε να παίξουμε").click()
        expect(page.locator(".door")).to_have_count(3)
        settings = served.http.get("/api/settings").json()
        assert settings == {"welcomed": True, "microphone": True, "voice": "espeak-female", "pace": 0.8}
        page.get_by_role("link", name="Παίζουμε μαζί").click()
        expect(page.locator(".box")).to_have_count(5)
        assert_accessible(page)


def test_a_spoken_recital_is_judged_and_can_be_heard_again(open_page, tmp_path):
    deck = [Card(text) for text in ("Τηλεόραση", "Μικρόφωνο", "Φράουλα", "Λεωφορείο", "Σοκολάτα")]
    with serving(real_ear) as served:
        rehearsal = PagePlayer.start(open_page, served.settle(), "trunk-kids", ["Μαρία"], deck=deck, seed=1)
        cards = rehearsal.play_until_recital_of(2)
        route = rehearsal.page.url.split("#/")[1]
        rehearsal.page.close()

        page = open_page(served, route, wav=spoken_wav(tmp_path / "recital.wav", ", ".join(cards) + "."))
        player = PagePlayer(page, served)
        player.play_until("recite")
        moves = len(player.history().ledger.moves)
        expect(page.locator(".answer")).to_be_visible()
        page.get_by_label("Μικρόφωνο", exact=True).click()
        expect(page.locator(".lamp")).to_contain_text("Ακούω")
        player.moved()
        verdict = player.history().ledger.moves[moves].verdict
        assert (verdict.outcome, verdict.heard) == (Outcome.CORRECT, tuple(cards))

        page.get_by_role("button", name="Τι ακούστηκε;").click()
        expect(page.get_by_role("dialog")).to_contain_text("Σωστά!")
