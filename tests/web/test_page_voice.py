"""Speech from a WAV, through Chromium's capture device, to the real recogniser."""

import re
import threading

from playwright.sync_api import expect

from tests.support.page import assert_accessible, serving, wait_until
from tests.support.page_player import PagePlayer
from tests.support.spoken_page import real_ear, spoken_wav
from trainer.app.players import change_player
from trainer.app.sittings import new_game
from trainer.app.voices import open_voice
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.ports import HEARING_RATE
from trainer.core.verdict import Outcome


def test_the_first_run_downloads_retries_checks_the_microphone_and_picks_a_voice(open_page, tmp_path):
    cut_off = threading.Event()

    def flaky_download(progress):
        if cut_off.is_set():
            return real_ear(progress)
        progress("whisper", 30_000_000, 120_000_000)
        cut_off.wait()
        raise BaouloError("page.hearing_failed")

    real_ear(None)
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
        expect(page.locator(".box")).to_have_count(6)
        assert_accessible(page)


def test_spoken_recitals_are_judged_and_a_wrong_one_can_be_heard_again(served_with_ear, open_page, tmp_path):
    deck = [Card(text) for text in ("Τηλεόραση", "Πασχαλίτσα", "Λεωφορείο", "Λουκάνικο", "Μικρόφωνο")]
    said = ["Λουκάνικο", "Τηλεόραση"]
    served = served_with_ear
    change_player(served.database, "Μαρία", patience_s=3)
    game = new_game(served.database, "trunk-kids", ["Μαρία"], deck=deck, seed=5, cards=5)
    page = open_page(served, f"game/{game}", wav=spoken_wav(tmp_path / "recital.wav", ", ".join(said) + "."))
    player = PagePlayer(page, served)
    microphone = page.get_by_label("Μικρόφωνο", exact=True)

    def verdict_on_speaking():
        """The WAV starts over each time that the microphone is opened."""
        moves = len(player.history().moves)
        microphone.click()
        expect(page.locator(".lamp")).to_contain_text("Ακούω")
        player.moved()
        microphone.click()
        return player.history().moves[moves].verdict

    assert player.play_until_recital_of(2) == said
    right = verdict_on_speaking()
    assert (right.outcome, list(right.heard)) == (Outcome.CORRECT, said)

    forgotten = player.play_until_recital_of(3)[-1]
    assert verdict_on_speaking().outcome is Outcome.WRONG
    player.next_step()
    page.get_by_role("button", name="Τι ακούστηκε;").click()
    expect(page.locator("dialog .mark.wrong")).to_have_text(re.compile(f"{forgotten}.*Έλειπε"))
    assert HEARING_RATE not in page.watch.sound_rates
    page.get_by_role("button", name="Ακούστε το").click()
    wait_until(page, lambda: HEARING_RATE in page.watch.sound_rates)


def test_the_microphone_rests_while_an_answer_is_tapped(served_with_ear, open_page):
    served = served_with_ear
    player = PagePlayer.start(open_page, served.settle(microphone=True), "trunk-kids", ["Μαρία"], seed=33)
    lamp = player.page.locator(".lamp")
    expect(lamp).to_contain_text("Ακούω")
    player.page.get_by_role("button", name="Με κάρτες").click()
    expect(lamp).to_contain_text("Περιμένω")
    player.take(player.next_step())
    expect(lamp).to_contain_text("Ακούω")
