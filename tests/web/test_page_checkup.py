"""The check-up, the log of failures, the natural voice's download, and quitting."""

import logging

import pytest
from playwright.sync_api import expect

from tests.support.model_server import local_hub
from tests.support.page import assert_accessible
from tests.support.workbench import button, link
from trainer.app.faults import fault_log
from trainer.speech.models.model_catalogue import catalogue
from trainer.web import sound_routes


@pytest.fixture
def hub_server(monkeypatch, tmp_path):
    with local_hub(monkeypatch, tmp_path / "models") as server:
        yield server


def test_from_the_checkup_to_a_natural_voice_by_way_of_each_failure(served, open_page, hub_server):
    piper = catalogue()["piper-el"]
    hub_server.publish(piper.source, {piper.file: bytes(50_000), f"{piper.file}.json": b"{}"})
    page = open_page(served)
    link(page, "Έλεγχος").click()
    expect(page.locator(".checkup .advice")).to_contain_text("Λήψη φυσικής φωνής")
    expect(page.locator(".checkup .fault", has_text="Μοντέλα").first).to_contain_text("δεν έχει κατέβει")
    assert "γράψτε" not in page.locator(".checkup").inner_text().lower()
    assert_accessible(page)

    link(page, "Ήχος και φωνή").click()
    fetch, narrator = button(page, "Λήψη φυσικής φωνής"), page.locator(".step", has_text="Ο αφηγητής")
    hub_server.status = 403
    fetch.click()
    expect(narrator).to_contain_text("εμποδίζει τη λήψη")
    hub_server.status = None
    hub_server.drop_after(20_000)
    fetch.click()
    expect(narrator).to_contain_text("η σύνδεση κόπηκε")
    hub_server.mend()
    fetch.click()
    expect(page.get_by_role("option").first).to_have_text("Φυσική φωνή (Piper)")
    expect(fetch).to_have_count(0)
    assert hub_server.large_bytes_sent == 50_000


def test_an_unexpected_failure_offers_a_log_that_quotes_nothing(served, open_page, monkeypatch):
    def fail(text, **_):
        raise KeyError(text)

    monkeypatch.setattr(sound_routes, "Speech", fail)
    monkeypatch.setattr(logging.getLogger(), "handlers", [fault_log])
    page = open_page(served, "settings")
    button(page, "Ακούστε").click()
    with page.expect_download() as download:
        link(page, "Αποθήκευση αρχείου σφαλμάτων").click()
    log = download.value.path().read_text(encoding="utf-8")
    assert "KeyError" in log and "trainer.web.sound_routes" in log and log.isascii()
    assert "status of 500" in page.watch.errors.pop()

    for file in ("app/main.js", "Maria.js"):
        served.http.post("/api/faults", json={"file": file, "line": 3}).raise_for_status()
    log = served.http.get("/api/faults/log").text
    assert "page app/main.js:3" in log and "Maria" not in log


def test_the_page_quits_and_no_other_site_can_make_it(served, open_page):
    assert served.http.post("/api/quit", headers={"Origin": "http://example.invalid"}).status_code == 403
    page = open_page(served)
    button(page, "Έξοδος").click()
    button(page, "Όχι").click()
    button(page, "Έξοδος").click()
    with page.expect_websocket():  # The next one, as the page looks for the server that has gone.
        button(page, "Ναι, να κλείσει").click()
    expect(page.get_by_role("dialog")).to_contain_text("Το Μπαούλο έκλεισε")
