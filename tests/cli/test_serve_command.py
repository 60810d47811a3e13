import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor

import httpx
import pytest
from starlette.responses import PlainTextResponse
from websockets.sync.client import connect

from trainer.web import server
from trainer.web.page_files import files_first


def baoulo(*arguments):
    return subprocess.Popen(
        [sys.executable, "-m", "trainer", "--no-browser", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


def test_it_serves_the_page_though_the_model_is_no_good_and_stops_quietly(tmp_path):
    with server.listen(0) as free:
        port = free.getsockname()[1]
    with baoulo("--port", str(port), "--model", str(tmp_path)) as process:
        try:
            assert process.stdout.readline() == f"http://127.0.0.1:{port}/\n"
            page = httpx.get(f"http://127.0.0.1:{port}/", timeout=60, trust_env=False)
            assert '<html lang="el">' in page.text
            with connect(
                f"ws://127.0.0.1:{port}/socket", origin=f"http://127.0.0.1:{port}", proxy=None
            ) as window:
                assert tmp_path.name in next(frame for frame in window if "failed" in frame)
            assert any(tmp_path.name in line for line in process.stderr)
        finally:
            process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        assert "Traceback" not in process.communicate(timeout=60)[1]
        assert process.returncode == 0 or os.name != "posix"


def test_a_port_that_was_asked_for_and_is_busy_is_named(busy_port):
    process = baoulo("--port", str(busy_port))
    output, errors = process.communicate(timeout=60)
    assert (process.returncode, output) == (1, "")
    assert f"Η θύρα {busy_port} χρησιμοποιείται ήδη" in errors and "Traceback" not in errors


def test_with_no_port_asked_for_a_busy_one_is_passed_over(busy_port, monkeypatch):
    monkeypatch.setattr(server, "USUAL_PORTS", [busy_port])
    with server.listen(None) as listener:
        host, port = listener.getsockname()
    assert host == "127.0.0.1" and port != busy_port


def test_an_unknown_recogniser_is_refused_at_once():
    process = baoulo("--recognizer", "parrot")
    assert "parrot" in process.communicate(timeout=60)[1] and process.returncode == 1


def test_files_are_served_and_guarded_while_the_rest_waits_for_the_application():
    application = Future()
    with server.listen(0) as listener, ThreadPoolExecutor() as threads:
        port = listener.getsockname()[1]
        running = server.server_for(files_first(application, port))
        threads.submit(running.run, [listener])
        try:
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as http:
                early = threads.submit(http.get, "/api/anything")
                page = http.get("/")
                assert '<html lang="el">' in page.text and "Content-Security-Policy" in page.headers
                assert http.get("/", headers={"Host": "example.invalid"}).status_code == 403
                assert http.get("/absent.js").status_code == 404
                assert not early.done()
                application.set_result(PlainTextResponse("ready"))
                assert early.result().text == http.get("/").text == "ready"
        finally:
            running.should_exit = True


def test_a_second_start_finds_the_first_unless_it_was_killed_and_quit_ends_it():
    with baoulo() as killed:
        killed.stdout.readline()
        killed.kill()
    with baoulo() as first:
        try:
            address = first.stdout.readline()
            second = baoulo()
            output, errors = second.communicate(timeout=60)
            assert (second.returncode, output) == (0, address) and "ήδη ανοιχτό" in errors
            assert first.poll() is None
            assert "έκλεισε" in baoulo("quit").communicate(timeout=60)[0]
            assert first.wait(60) == 0
        finally:
            first.kill()
    assert "δεν είναι ανοιχτό" in baoulo("quit").communicate(timeout=60)[0]
