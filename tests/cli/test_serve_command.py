import os
import signal
import socket
import subprocess
import sys

import httpx
import pytest
from websockets.sync.client import connect

from trainer.web import server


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
