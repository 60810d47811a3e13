"""The system's own Firefox, by WebDriver BiDi. Playwright drives only its own build of it."""

import itertools
import json
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from websockets.sync.client import connect

PATIENCE_S = 60
PREFERENCES = {
    "media.navigator.permission.disabled": True,
    "media.navigator.streams.fake": False,
    "media.autoplay.default": 0,
    "ui.prefersReducedMotion": 1,
    # Whatever is not for this machine goes to a proxy that is not there.
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": 9,
    "network.proxy.socks5_remote_dns": True,
}


def eventually(attempt, what):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := attempt()):
        assert time.monotonic() < deadline, f"it never happened: {what()}"
        time.sleep(0.05)
    return result


class Tab:
    def __init__(self, socket):
        self._socket, self._numbers = socket, itertools.count(1)
        self.errors = []
        self._command("session.new", capabilities={})
        self._command("session.subscribe", events=["log.entryAdded"])
        self._context = self._command("browsingContext.create", type="tab")["context"]
        self._command(
            "browsingContext.setViewport", context=self._context, viewport={"width": 1280, "height": 720}
        )

    def _command(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE_S))).get("id") != number:
            if reply["params"].get("level") == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def go(self, url):
        self._command("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def value(self, expression):
        script = f"JSON.stringify(({expression}) ?? null)"
        done = self._command(
            "script.evaluate", expression=script, target={"context": self._context}, awaitPromise=False
        )
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def until(self, expression):
        return eventually(
            lambda: self.value(expression), lambda: (expression, self.value("document.body.innerText"))
        )

    def click(self, selector, text=""):
        """With the mouse, on the first that holds `text`."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        box = self.until(
            f"{found}.find((each) => each.innerText.includes({json.dumps(text)}))?.getBoundingClientRect()"
        )
        middle = {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}
        steps = [
            {"type": "pointerMove", **middle},
            *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")),
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._command("input.performActions", context=self._context, actions=[mouse])


@contextmanager
def firefox_tab(profile, env):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("Firefox is not on PATH")
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            file = profile / "WebDriverBiDiServer.json"
            port = json.loads(eventually(lambda: file.exists() and file.read_text(), lambda: file))["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, ping_interval=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
