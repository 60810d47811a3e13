"""The workbench's routes, with good input and bad."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.clinic import FAMILY, full_client
from tests.support.page_socket import window
from tests.support.workbench import WORDS, start
from trainer.app import clinic
from trainer.app.clinic_reports import record_of
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.trial import Result

RAW = {"Content-Type": "application/octet-stream"}
STEP = {
    "drill": "trunk",
    "minutes": 2,
    "pace_s": 1,
    "level": 3,
    "locked": True,
    "words": 10,
    "delay_minutes": 15,
}
ROW = {
    "text": "Μήλο",
    "article": "το",
    "cue": "κόκκινο",
    "picture": "🍎",
    "accusative": "",
    "accepted": ["μήλα"],
}
SETTINGS = {
    "patience_s": 20,
    "pace": 1,
    "voice": "",
    "word_list": "",
    "levels": {"trunk": 3},
    "daily_plan": "",
}
ENTRY = {"name": "Οικογένεια", "text": FAMILY[0]}

# Each is good as it stands. The fuzzer spoils one value of it.
REQUESTS = [
    ("POST", "clients", {}, {"code": "Ν-1"}),
    ("POST", "clients/search", {}, {"code": "Κ01"}),
    ("PATCH", "clients/1", {}, {"changes": {**SETTINGS, "question": "Πού;", "answer": "Εδώ"}}),
    ("PUT", "clients/1/words", {}, {"text": FAMILY[1], "usable": True, "forms": ["Άλης"]}),
    ("PUT", "clients/1/plans", {}, {"name": "Νέο", "steps": [STEP], "minutes": 5}),
    ("DELETE", "clients/1/plans", {"name": "Πρωινό"}, None),
    ("POST", "clients/1/notes", {}, {"text": "Καλά"}),
    ("PUT", "clients/1/consent", {}, {"text": "Η ίδια"}),
    ("POST", "clients/1/drills", {}, {"steps": [STEP], "minutes": 5, "manual": True}),
    ("PUT", "clients/1/visits/1/trials/3", {}, {"ruling": "right", "ticks": [0]}),
    ("GET", "clients/1/report.csv", {"since": "2020-01-01", "until": "2999-01-01"}, None),
    ("GET", "clients/1/export", {"audio": "false"}, None),
    ("POST", "drill/keys", {}, {"key": "right", "previous": True}),
    ("GET", "lists/one", {"client": "1", "name": "Οικογένεια"}, None),
    ("PUT", "lists/one", {"client": "1"}, {"name": "Φρούτα", "rows": [ROW], "new": False}),
    ("PUT", "lists/draft", {"client": "1"}, {"name": "Φρούτα", "rows": [ROW], "shared": False}),
    ("POST", "clients/1/goals", {}, {"drill": "span", "figure": "longest", "at_least": 5, "visits": 2}),
    ("POST", "lists/check", {}, {"rows": [ROW]}),
    ("POST", "lists/sound", {"client": "1"}, ENTRY),
    ("DELETE", "lists/recording", {"client": "1"}, ENTRY),
]
ODD_TEXT = [
    "",
    " ",
    "\x00",
    "\ud800",
    "\u0301",
    "?",
    "=1",
    "{x}",
    "'",
    "α" * 499,
    "α" * 6000,
    "0001-01-01",
    "9999-12-31",
]
ODD_NUMBERS = [0, -1, 2.5, 2**31, 10**30, 1e308, float("nan"), float("inf")]
ODD = st.sampled_from([*ODD_TEXT, *ODD_NUMBERS, None, True, [], {}, [[]], {"x": 1}]) | st.text(max_size=12)


@pytest.fixture
def http(served):
    full_client(served.database, "Κ01")
    clinic.open_client(served.database, "Κ02")
    return served.http


def send(http, method, path, query, body):
    query = {name: str(value).encode(errors="replace").decode() for name, value in query.items()}
    content = None if body is None else json.dumps(body)
    headers = {"Content-Type": "application/json"}
    return http.request(method, f"/api/{path}", params=query, content=content, headers=headers)


def spoilt(value, data):
    if isinstance(value, dict) and value:
        name = data.draw(st.sampled_from(sorted(value)))
        return {**value, name: spoilt(value[name], data)}
    if isinstance(value, list) and data.draw(st.booleans()):
        return [spoilt(value[0], data)]
    return data.draw(ODD)


def press(served, key):
    return served.http.post("/api/drill/keys", json={"key": key}).json()


def refusal(response):
    assert response.status_code == 400, response.text
    return response.json()["error"]


def test_the_requests_that_are_fuzzed_are_good_until_spoilt(http):
    for request in (*REQUESTS[3:], *REQUESTS[:3]):
        assert send(http, *request).status_code == 200, request


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(request=st.sampled_from(REQUESTS), data=st.data())
def test_any_input_is_taken_or_refused_in_greek(http, request, data):
    method, path, query, body = request
    if body is None:
        query = spoilt(query, data)
    else:
        body = spoilt(body, data)
    response = send(http, method, path, query, body)
    assert response.status_code == 200 or any("α" <= letter <= "ω" for letter in refusal(response))
    if method != "GET" and response.status_code == 200:
        assert http.get("/api/clients/1").status_code == 200


@pytest.mark.parametrize(
    ("method", "path"),
    [("POST", "lists/read"), ("POST", "photographs"), ("POST", "clients/import"), ("PUT", "backup")],
)
def test_a_file_of_the_wrong_kind_changes_nothing(served, http, method, path):
    before = served.database.path.read_bytes()
    for content in (
        b"",
        b"\x00" * 99,
        b"PK\x03\x04",
        b"[" * 9999,
        b"SQLite format 3\x00",
        before[:9000],
        b"{}",
    ):
        assert refusal(http.request(method, f"/api/{path}", content=content, headers=RAW))
    assert served.database.path.read_bytes() == before
    assert list(served.database.path.parent.iterdir()) == [served.database.path]


def test_one_clients_number_opens_nothing_of_anothers(http):
    assert http.get("/api/clients/1/visits/1/trials/2/sound").status_code == 200
    assert http.get("/api/clients/2/visits/1").json() == []
    assert refusal(http.get("/api/clients/2/visits/1/trials/2/sound"))
    assert refusal(http.put("/api/clients/2/visits/1/trials/2", json={"ruling": "void"}))
    assert refusal(http.get("/api/lists/one", params={"client": 2, "name": "Οικογένεια"}))
    http.delete("/api/clients/2/notes/1")
    assert len(http.get("/api/clients/1").json()["notes"]) == 1
    for path in ("clients/2", "lists?client=2", "lists", "games"):
        text = http.get(f"/api/{path}").text
        assert "Κ01" not in text and "Οικογένεια" not in text
    for number in (0, 3, -1, 10**30, "x"):
        assert refusal(http.get(f"/api/clients/{number}"))


def test_erasing_needs_the_code_and_stops_that_clients_drill(served, http):
    for code in ("", "Κ02"):
        assert "δεν ταιριάζει" in refusal(http.request("DELETE", "/api/clients/1", json={"code": code}))
    with window(served) as socket:
        socket.sit(start(served, {"drill": "span"}), "drill")
        socket.until("scene")
        http.request("DELETE", "/api/clients/1", json={"code": "k01"}).raise_for_status()
        socket.until("left")
    assert [client["code"] for client in http.get("/api/clients").json()] == ["Κ02"]
    assert http.get("/api/drill").json() is None


def test_a_new_list_never_replaces_one_of_the_same_name(http):
    rows = [{"text": word} for word in WORDS]
    http.put("/api/lists/one", json={"name": "Τρίτη", "rows": rows, "new": True}).raise_for_status()
    again = http.put("/api/lists/one", json={"name": " ΤΡΙΤΗ", "rows": rows[:1], "new": True})
    assert "Υπάρχει ήδη" in refusal(again)
    assert len(http.get("/api/lists/one", params={"name": "Τρίτη"}).json()["cards"]) == len(WORDS)


def test_lists_past_the_limits_are_refused(http):
    assert "5.000" in refusal(http.post("/api/lists/check", json={"rows": [{"text": "μήλο"}] * 5001}))
    assert "10 MB" in refusal(http.post("/api/lists/read", content=b"a" * 11_000_000, headers=RAW))


def test_a_database_damaged_while_open_is_neither_copied_nor_replaced(served, http):
    backup = http.get("/api/backup").content
    with served.database.path.open("r+b") as file:
        file.write(b"not a database at all")
    assert "κατεστραμμένη" in refusal(http.get("/api/backup"))
    assert "ανοίξτε το ξανά" in refusal(http.put("/api/backup", content=backup, headers=RAW))


@pytest.mark.parametrize("drill", PROCEDURES)
def test_every_drill_is_scored_by_the_keys(served, brisk, drill):
    clinic.open_client(served.database, "Κ01")
    assert press(served, "right") is False
    with window(served) as socket:
        socket.sit(start(served, {"drill": drill}, manual=True), "drill")
        first = socket.question()
        assert served.http.get("/api/drill").json()["subject"] == 1
        if PROCEDURES[drill].levels:
            assert press(served, "cue")
            first = socket.question(after=first)
        elif drill != "naming":  # Its first picture may be a treated word or not.
            assert not press(served, "cue")
        assert press(served, "right")
        socket.question(after=first)
    (trial,) = record_of(served.database, "Κ01").visits[0].runs[0].trials
    assert trial.result is (Result.CUED if PROCEDURES[drill].levels else Result.RIGHT)


def test_a_key_in_a_pause_means_the_last_answer_and_not_the_open_trial(served, brisk):
    clinic.open_client(served.database, "Κ01")
    with window(served) as socket:
        socket.sit(start(served, {"drill": "trunk"}, manual=True), "drill")
        first = socket.question()
        press(served, "right")
        socket.question(after=first)
        socket.send("press", id="pause")
        paused = socket.until("scene", lambda scene: scene["status"] == "paused")
        assert not press(served, "cue") and press(served, "void")
        assert socket.until("scene", lambda scene: scene["changes"] > paused["changes"])["status"] == "paused"
    (trial,) = record_of(served.database, "Κ01").visits[0].runs[0].trials
    assert trial.result is Result.VOID
