"""A database that will not open, with nobody at a terminal."""

import threading
from functools import partial
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.page import BriefVoice, no_ear
from tests.support.workbench import button, choose_file
from trainer.app.clinic import open_client
from trainer.core.errors import BaouloError
from trainer.store.backups import back_up, copies_set_aside
from trainer.store.database import database_path, open_database
from trainer.store.settings import set_setting
from trainer.web import server
from trainer.web.application import create_application
from trainer.web.hub import Hub
from trainer.web.workbench.rescue import open_or_rescue


def kept(servers, application):
    servers.append(server.server_for(application))
    return servers[-1]


def test_a_damaged_database_is_reported_on_the_page_and_restored_from_there(open_page, tmp_path):
    with open_database() as database:
        open_client(database, "Κ01")
        set_setting(database, "welcomed", True)
    back_up(database_path(), backup := tmp_path / "backup.sqlite3")
    database_path().write_bytes(damaged := backup.read_bytes()[:5000])
    servers = []

    def serve():
        with open_or_rescue(listener, partial(kept, servers)) as database:
            hub = Hub(database, no_ear, lambda _: BriefVoice())
            kept(servers, create_application(hub, port)).run([listener])

    with server.listen(0) as listener:
        port = listener.getsockname()[1]
        (thread := threading.Thread(target=serve, daemon=True)).start()
        page = open_page(SimpleNamespace(url=f"http://127.0.0.1:{port}"), "therapist")
        expect(page.get_by_role("alert")).to_contain_text("είναι κατεστραμμένη")
        assert httpx.put(f"http://127.0.0.1:{port}/api/backup", trust_env=False).status_code == 403
        choose_file(page, "Επιλογή αντιγράφου", __file__)
        button(page, "Επαναφορά").click()
        expect(page.get_by_role("dialog")).to_contain_text("«test_rescue.py» δεν είναι αντίγραφο")
        assert database_path().read_bytes() == damaged
        button(page, "Ακύρωση").click()
        choose_file(page, "Επιλογή αντιγράφου", backup)
        button(page, "Επαναφορά").click()
        button(page, "Εμφάνιση").click()
        expect(page.locator(".folders b")).to_have_text("Κ01")
        servers[-1].should_exit = True
        thread.join()
    assert [path.read_bytes() for path in copies_set_aside(database_path())] == [damaged]


def test_a_newer_database_is_left_untouched_when_nothing_is_restored():
    with open_database() as database, database.transaction() as connection:
        connection.execute("PRAGMA user_version = 99")
    before = database_path().read_bytes()
    stopped_at_once = SimpleNamespace(run=lambda _: None)
    with server.listen(0) as listener, pytest.raises(BaouloError, match="νεότερη έκδοση"):
        open_or_rescue(listener, lambda _: stopped_at_once)
    with pytest.raises(BaouloError, match="νεότερη έκδοση"):
        server.serve_page(None, False, "whisper", None)
    assert database_path().read_bytes() == before
