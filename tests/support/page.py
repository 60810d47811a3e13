"""The page's server on a thread, and a browser to open it in. The fixtures are in tests/web/conftest.py."""

import json
import re
import threading
from contextlib import contextmanager

import httpx
import numpy as np
from axe_playwright_python.sync_playwright import Axe

from trainer.core.errors import BaouloError
from trainer.core.ports import Sound
from trainer.store.database import open_database
from trainer.web.application import create_application
from trainer.web.hub import Hub
from trainer.web.server import listen, server_for

LAPTOP = {"width": 1280, "height": 720}
TABLET = {"width": 768, "height": 1024}


class BriefVoice:
    """Says any line in `seconds`, so that a whole game takes moments."""

    def __init__(self, seconds=0.0):
        self.seconds = seconds

    def prepare(self, speeches):
        pass

    def render(self, speech):
        return Sound(np.zeros(int(8000 * self.seconds), np.float32), 8000)


def no_ear(_progress):
    raise BaouloError("page.hearing_failed")


class Served:
    def __init__(self, hub, port):
        self.hub = hub
        self.database = hub.database
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.http = httpx.Client(base_url=self.url, headers={"Origin": self.url}, trust_env=False, timeout=30)

    def settle(self, **settings):
        """Passes the first run, by default with no microphone."""
        self.http.patch(
            "/api/settings", json={"welcomed": True, "microphone": False, **settings}
        ).raise_for_status()
        return self


@contextmanager
def serving(open_ear=no_ear, voice=None, port=0):
    voice = voice or BriefVoice()
    with open_database() as database, listen(port) as listener:
        hub = Hub(database, open_ear, lambda _name: voice)
        served = Served(hub, listener.getsockname()[1])
        server = server_for(create_application(hub, served.port))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield served
        finally:
            served.http.close()
            server.should_exit = True
            thread.join()
            hub.stop()


class Watch:
    """What a tab logged, where it went, and each JSON frame that its socket received."""

    def __init__(self, page):
        self.errors = []
        self.frames = []
        self.sound_rates = []
        self.urls = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._on_console)
        page.on("request", lambda request: self.urls.append(request.url))
        page.on("websocket", lambda socket: socket.on("framereceived", self._on_frame))

    def _on_console(self, message):
        # Chromium logs each refusal too, which is how the server explains bad input and a lock.
        if message.type == "error" and not re.search("status of 40[01]", message.text):
            self.errors.append(message.text)

    def _on_frame(self, frame):
        if isinstance(frame, str):
            self.frames.append(json.loads(frame))
        else:
            self.sound_rates.append(int.from_bytes(frame[4:8], "little"))

    @property
    def scenes(self):
        return [frame["scene"] for frame in self.frames if frame["type"] == "scene"]


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    serious = [
        (found["id"], [node["html"][:200] for node in found["nodes"][:3]])
        for found in violations
        if found["impact"] in ("serious", "critical")
    ]
    assert not serious, serious
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"


def wait_until(page, condition):
    """For what a `Watch` sees. It does not touch the page."""
    for _ in range(600):
        if condition():
            return
        page.wait_for_timeout(50)
    raise AssertionError("it never happened")
