import http.client

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from trainer.web.guards import MAX_JSON_BYTES, MAX_MESSAGE_BYTES, MAX_UPLOAD_BYTES, UPLOAD_TYPE

PATHS = ["/", "/app/main.js", "/api/games", "/api/settings", "/no/such/thing"]


def answer(served, method, path, headers):
    """The status for exactly these headers, with no body sent."""
    connection = http.client.HTTPConnection("127.0.0.1", served.port, timeout=10)
    connection.request(method, path, headers=headers)
    status = connection.getresponse().status
    connection.close()
    return status


def test_another_host_or_origin_is_refused_on_every_kind_of_route(served):
    for path in PATHS:
        for header in (
            {"Host": "example.invalid"},
            {"Host": f"example.invalid:{served.port}"},
            {"Host": "127.0.0.1:1"},
            {"Origin": "http://example.invalid"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
        ):
            assert answer(served, "GET", path, header) == 403, (path, header)


def test_localhost_is_its_own_name_too(served):
    own = f"localhost:{served.port}"
    assert answer(served, "GET", "/api/games", {"Host": own, "Origin": f"http://{own}"}) == 200


def test_a_change_needs_the_pages_origin(served):
    assert answer(served, "POST", "/api/hearing", {}) == 403
    assert answer(served, "POST", "/api/hearing", {"Origin": served.url}) == 200


def test_another_site_may_link_to_the_page_and_read_nothing(served):
    for site in ("cross-site", "same-site"):
        assert answer(served, "GET", "/", {"Sec-Fetch-Site": site}) == 200
        assert answer(served, "GET", "/api/games", {"Sec-Fetch-Site": site}) == 403


def test_every_answer_allows_only_the_pages_own_content(served):
    for path in PATHS:
        policy = served.http.get(path).headers["Content-Security-Policy"]
        sources = {source for directive in policy.split(";") for source in directive.split()[1:]}
        assert "default-src 'self'" in policy
        assert sources == {"'self'", "'none'"}
    assert served.http.get("/api/games").headers["Cache-Control"] == "no-store"


def test_too_much_is_refused_before_it_is_sent(served):
    for media_type, limit in (("application/json", MAX_JSON_BYTES), (UPLOAD_TYPE, MAX_UPLOAD_BYTES)):
        headers = {"Origin": served.url, "Content-Type": media_type, "Content-Length": str(limit + 1)}
        assert answer(served, "POST", "/api/games", headers) == 413
    assert answer(served, "POST", "/api/games", {"Origin": served.url, "Transfer-Encoding": "chunked"}) == 411


def test_only_the_static_folder_is_served(served):
    assert answer(served, "GET", "/../guards.py", {}) == 404
    assert answer(served, "GET", "/%2e%2e/guards.py", {}) == 404


@pytest.mark.parametrize("origin", [None, "http://example.invalid"])
def test_the_socket_needs_the_pages_origin(served, origin):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{served.port}/socket", origin=origin, proxy=None)


def test_an_oversized_message_closes_the_socket(served):
    with connect(f"ws://127.0.0.1:{served.port}/socket", origin=served.url, proxy=None) as socket:
        socket.send(bytes(MAX_MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosed):
            while True:
                socket.recv(10)
    assert served.http.get("/api/games").status_code == 200
