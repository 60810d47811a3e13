"""With a passcode set, nothing clinical leaves the server without it."""

import re
import threading
from contextlib import contextmanager
from functools import partial
from itertools import product

import httpx
import pytest
from fastapi.routing import iter_route_contexts
from playwright.sync_api import expect
from starlette.routing import Mount

from tests.support.clinic import FAMILY, full_client
from tests.support.page import assert_accessible
from tests.support.page_socket import window
from tests.support.workbench import button, link, start
from trainer.app import clinic, clinic_lists
from trainer.store import list_drafts, photographs
from trainer.store.database import database_path
from trainer.store.passcode import Passcode
from trainer.web import server
from trainer.web.application import create_application
from trainer.web.lock import COOKIE
from trainer.web.workbench.rescue import open_or_rescue

SECRET, CODE = "καλημέρα 7", "ΖΩΗ-77"
CLINICAL = [CODE, *FAMILY, "Καστελλόριζο", "Κόπωση", "Πρωινό", "Μισή", "photo:", "JFIF", "fLaC", "SQLite"]
RAW = {"Content-Type": "application/octet-stream"}


@pytest.fixture
def locked(served):
    """`served.http` has the passcode, and `served.stranger` has not."""
    full_client(served.database, CODE)
    clinic.open_client(served.database, "Κ02")
    list_drafts.keep(served.database, 1, None, '{"name": "Μισή"}')
    served.recovery = served.http.put("/api/lock", json={"new": SECRET}).json()["recovery"]
    with httpx.Client(
        base_url=served.url, headers={"Origin": served.url}, trust_env=False
    ) as served.stranger:
        yield served


def routes_of(app, prefix=""):
    """(method, path) of all that the application serves, through every wrapper and mount."""
    if hasattr(app, "_build"):
        app._build()
    if not hasattr(app, "routes"):
        yield from routes_of(app._app, prefix) if hasattr(app, "_app") else ()
        return
    for route in iter_route_contexts(app.routes):
        if isinstance(route.original_route, Mount):
            yield from routes_of(route.original_route.app, prefix + route.path)
        else:
            yield from ((method, prefix + route.path) for method in route.methods or ["SOCKET"])


def walk(served, http, only=lambda method: True):
    """Asks each route for the first client's things. Yields (method, path, response)."""
    (picture,) = photographs.names_in(clinic_lists.word_list(served.database, "Οικογένεια", CODE).cards)
    values = {"name": [picture], "kind": ["pdf", "xlsx", "csv", "txt"], "number": ["2"]}
    for method, path in routes_of(create_application(served.hub, served.port)):
        if method != "SOCKET" and only(method):
            for filling in product(*(values.get(blank, ["1"]) for blank in re.findall(r"{(\w+)", path))):
                address = re.sub(r"{[^}]*}", "{}", path).format(*filling)
                query = {"client": 1} | ({} if "draft" in path else {"name": "Οικογένεια"})
                body = None if method == "GET" else {"code": CODE}
                yield method, path, http.request(method, address, params=query, json=body)


def leaks(data):
    return [word for word in CLINICAL if word.encode() in data]


def is_workbench(path):
    return bool(re.match("/api/(backup|clients|drill|lists|photographs)", path))


def test_no_route_gives_or_changes_anything_clinical_without_the_passcode(locked):
    with_it = {path: reply for _, path, reply in walk(locked, locked.http, lambda method: method == "GET")}
    assert {word for reply in with_it.values() for word in leaks(reply.content)} == set(CLINICAL)
    assert with_it["/api/clients/{client}/visits/{visit}/trials/{number}/sound"].status_code == 200
    before = clinic.export_client(locked.database, CODE)
    locked.stranger.cookies.set(COOKIE, "made-up")
    walked = list(walk(locked, locked.stranger))
    assert len(walked) > 60
    for method, path, reply in walked:
        assert not leaks(reply.content), (method, path)
        assert reply.status_code == 401 or not is_workbench(path), (method, path)
    assert clinic.export_client(locked.database, CODE) == before


def test_daily_practice_opens_only_that_clients_own_screen(locked, brisk):
    attended = locked.http.post("/api/clients/2/drills", json={"steps": [{"drill": "trunk"}]}).json()["id"]
    others = locked.http.post("/api/clients/1/practice").json()["id"]
    therapist = locked.http.cookies[COOKIE]
    locked.http.post("/api/clients/2/hand-over").raise_for_status()
    assert locked.stranger.get("/api/clients", headers={"Cookie": f"{COOKIE}={therapist}"}).status_code == 401
    walked = [entry for entry in walk(locked, locked.http) if is_workbench(entry[1])]
    assert not any(leaks(reply.content) for _, _, reply in walked)
    assert {path for _, path, reply in walked if reply.status_code == 200} == {"/api/drills", "/api/drill"}
    assert locked.http.get("/api/clients/2").status_code == 401
    own = locked.http.post("/api/clients/2/practice").json()["id"]
    with window(locked, locked.http.cookies[COOKIE]) as socket:
        for refused in (others, attended):
            socket.sit(refused, "drill")
            assert "κλειδωμένες" in socket.until("left")["error"]
        socket.sit(own, "drill")
        socket.question()
        socket.send("panel", open=True)
        assert socket.until("panel") is None
    Passcode(locked.database.path.parent).set(SECRET)
    assert locked.http.get("/api/clients/2/practice").status_code == 401


def test_a_running_drill_is_kept_from_a_socket_without_it_and_ends_when_locked(locked, brisk):
    sitting = start(locked, {"drill": "trunk"}, manual=True)
    with window(locked, locked.http.cookies[COOKIE]) as own, window(locked) as other:
        own.sit(sitting, "drill")
        first = own.question()
        other.send("panel", open=True)
        assert other.until("panel") is None
        other.send("press", id="right", serial=first["serial"])
        assert locked.stranger.get("/api/drill").status_code == 401
        locked.http.post("/api/drill/keys", json={"key": "wrong"}).raise_for_status()
        own.question(after=first)
        assert leaks(str(own.frames).encode())
        locked.http.delete("/api/lock/key").raise_for_status()
        assert "κλειδωμένες" in own.until("left")["error"]
        for kind in ("drill", "game"):
            other.send("claim", take=True)
            other.sit(sitting, kind)
            other.until("left")
        assert {frame["type"] for frame in other.frames} <= {"hearing", "panel", "holder", "left"}
        assert not leaks(str(other.frames).encode()) and not other.sounds
    exported = clinic.export_client(locked.database, CODE).decode()
    assert '"decision":"wrong"' in exported and '"decision":"right"' not in exported


def test_it_is_changed_only_with_itself_and_outlives_a_restore(locked):
    backup = locked.http.get("/api/backup").content
    assert locked.http.put("/api/lock", json={"new": "άλλο ένα"}).status_code == 400
    assert locked.http.request("DELETE", "/api/lock", json={"passcode": "όχι"}).status_code == 400
    locked.http.put("/api/backup", content=backup, headers=RAW).raise_for_status()
    assert locked.stranger.get("/api/clients").status_code == 401
    locked.http.request("DELETE", "/api/lock", json={"passcode": SECRET}).raise_for_status()
    assert locked.stranger.get("/api/clients").status_code == 200


@contextmanager
def rescuing():
    made = []

    def server_for(application):
        made.append((application, server.server_for(application)))
        ready.set()
        return made[0][1]

    ready = threading.Event()
    with server.listen(0) as listener:
        thread = threading.Thread(target=lambda: open_or_rescue(listener, server_for).close(), daemon=True)
        thread.start()
        ready.wait()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        with httpx.Client(base_url=url, headers={"Origin": url}, trust_env=False) as http:
            yield made[0][0], http
        thread.join()


def test_the_rescue_page_restores_nothing_without_it(locked):
    backup = locked.http.get("/api/backup").content
    database_path().write_bytes(damaged := backup[:9000])
    with rescuing() as (application, http):
        for method, path in routes_of(application):
            assert not leaks(http.request(method, path).content), path
        restore = partial(http.put, "/api/backup", content=backup, headers=RAW)
        assert restore().status_code == 401 and database_path().read_bytes() == damaged
        http.post("/api/lock/key", json={"passcode": SECRET}).raise_for_status()
        restore().raise_for_status()


def test_on_the_page_it_is_set_given_handed_over_and_recovered(open_page, served, brisk):
    full_client(served.database, CODE)
    page = open_page(served, "therapist/passcode")
    expect(page.get_by_text("δεν είναι κρυπτογράφηση")).to_be_visible()

    def choose(passcode):
        page.get_by_label("Νέο συνθηματικό (").fill(passcode)
        page.get_by_label("Ξανά").fill(passcode)
        page.keyboard.press("Enter")
        recovery = page.locator(".recovery").inner_text()
        page.keyboard.press("Enter")
        return recovery

    button(page, "Ορισμός συνθηματικού").click()
    recovery = choose(SECRET)
    button(page, "Κλείδωμα").click()
    field = page.get_by_label("Συνθηματικό", exact=True)
    expect(field).to_be_focused()
    page.goto(f"{served.url}/#/therapist/client/1/appointment")
    for guess in ("λάθος λάθος", SECRET):
        expect(field).to_be_empty()
        assert CODE not in page.content()
        page.keyboard.insert_text(guess)
        page.keyboard.press("Enter")
    button(page, "Έναρξη: Το μπαούλο που γεμίζει").click()
    expect(page.locator(".room")).to_have_attribute("data-status", "waiting")
    link(page, "Έξοδος").click()

    page.goto(f"{served.url}/#/therapist/client/1/practice")
    expect(button(page, "Ξεκινάμε")).to_be_visible()
    served.hub.lock.close()  # As after a restart.
    page.reload()
    button(page, "Ξεκινάμε").click()
    expect(page.get_by_label("Γράψτε την απάντησή σας")).to_be_visible()
    page.goto(f"{served.url}/#/therapist/client/1/history")
    expect(field).to_be_visible()
    assert_accessible(page)
    button(page, "Ξέχασα το συνθηματικό").click()
    page.get_by_label("Αριθμός ανάκτησης").fill(recovery)
    assert choose("καινούργιο") != recovery
    expect(page.locator(".whose b")).to_have_text(CODE)
