"""Once set up, the commands open no internet socket at all.

An audit hook watches Python on every system. Where strace is installed, as in CI, it also watches
native code, which is where a library's telemetry would be.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys

import pytest
import soundfile

from tests.support.virtual_audio import virtual_audio
from trainer.app.voices import set_up_voice
from trainer.speech.models import ensure_model
from trainer.speech.voices.espeak import speak

HOOK = """
import os, sys

def watch(event, arguments):
    looks_up = event in ("socket.getaddrinfo", "socket.gethostbyname")
    if looks_up or (event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple)):
        with open(os.path.join(os.path.dirname(__file__), "python.log"), "a") as log:
            print(event, "AF_INET", arguments, file=log)

sys.addaudithook(watch)
"""


class Watch:
    def __init__(self, folder):
        self._folder = folder
        (folder / "sitecustomize.py").write_text(HOOK)
        self._strace = []
        if shutil.which("strace"):
            calls = "trace=connect,sendto,sendmsg,sendmmsg"
            self._strace = ["strace", "-f", "--seccomp-bpf", "-e", calls, "-A", "-o", folder / "native.log"]

    def start(self, *arguments):
        return subprocess.Popen(
            [*self._strace, sys.executable, *arguments],
            env=os.environ | {"PYTHONPATH": str(self._folder)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
        )

    def baoulo(self, *arguments, typed=""):
        with self.start("-m", "trainer", *arguments) as process:
            output = process.communicate(typed)[0]
        assert process.returncode == 0
        return output

    def connections(self):
        """By watcher."""
        lines = {log.stem: log.read_text(errors="replace").splitlines() for log in self._folder.glob("*.log")}
        found = {name: [line for line in logged if "AF_INET" in line] for name, logged in lines.items()}
        return {name: seen for name, seen in found.items() if seen}


@pytest.fixture
def watch(tmp_path):
    return Watch(tmp_path)


def test_the_watch_sees_a_connection(watch):
    with socket.create_server(("127.0.0.1", 0)) as server:
        watch.start("-c", f"import socket; socket.create_connection({server.getsockname()})").communicate()
    assert set(watch.connections()) == ({"python", "native"} if shutil.which("strace") else {"python"})


def test_a_typed_game_a_drill_and_its_reports(watch, tmp_path):
    assert watch.baoulo("play", "solo", "--players", "Μαρία", "--typed", typed="βοήθεια\nδε θυμάμαι\n")
    assert watch.baoulo("drill", "span", "--client", "A1", "--typed", typed="μήλο\n" * 30)
    for report in (tmp_path / "report.pdf", tmp_path / "report.xlsx"):
        watch.baoulo("report", "--client", "A1", "--out", report)
        assert report.stat().st_size
    assert watch.connections() == {}


def test_recognition(watch, tmp_path):
    ensure_model()
    sound = speak("μία ομπρέλα")
    soundfile.write(tmp_path / "said.wav", sound.samples, sound.rate)
    assert "verdict" in watch.baoulo(
        "judge", "--expect", "Ομπρέλα", "--audio", tmp_path / "said.wav", "--json"
    )
    assert watch.connections() == {}


def test_a_game_with_microphone_and_narrator(watch):
    ensure_model()
    set_up_voice()
    with virtual_audio(), watch.start("-m", "trainer", "play", "solo", "--players", "Μαρία") as game:
        # The second line is shown once the first has been spoken.
        assert game.stdout.readline() and game.stdout.readline()
        os.killpg(game.pid, signal.SIGINT)
        try:
            game.communicate(timeout=60)
        finally:
            if game.poll() is None:
                os.killpg(game.pid, signal.SIGKILL)
    assert game.returncode == 0
    assert watch.connections() == {}
