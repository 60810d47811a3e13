"""A window of the page without a browser: just its socket."""

import json
import struct
from contextlib import contextmanager

from websockets.sync.client import connect

from trainer.web.lock import COOKIE

_PATIENCE_S = 30


class Socket:
    def __init__(self, connection):
        self._connection = connection
        self.frames = []
        self.sounds = []
        self.serial = 0

    def send(self, type, **fields):
        """An input answers the last scene that this window read, unless it is given a serial."""
        if type in ("press", "typed", "draft", "review", "overrule"):
            fields = {"serial": self.serial, **fields}
        self._connection.send(json.dumps({"type": type, **fields}))

    def until(self, type, wanted=lambda _: True):
        """The next message of this type that is wanted. Sounds on the way are played at once."""
        while True:
            frame = self._connection.recv(_PATIENCE_S)
            if isinstance(frame, bytes):
                self.sounds.append(frame)
                self.send("played", number=struct.unpack_from("<I", frame)[0])
                continue
            self.frames.append(message := json.loads(frame))
            if scene := message.get("scene") or message.get("panel"):
                self.serial = scene["serial"]
            if message["type"] == type and wanted(body := message.get(type, message)):
                return body

    def sit(self, sitting_id, kind="game"):
        self.send("claim")
        self.send("sit", sitting=sitting_id, kind=kind)

    def question(self, after=None):
        """The next scene that waits for a key, or the end."""
        return self.until(
            "scene",
            lambda scene: (
                scene["status"] in ("waiting", "over")
                and (after is None or scene["changes"] > after["changes"])
            ),
        )


@contextmanager
def window(served, token=""):
    """`token` is what the browser's cookie would hold."""
    address, cookie = f"ws://127.0.0.1:{served.port}/socket", {"Cookie": f"{COOKIE}={token}"}
    with connect(address, origin=served.url, additional_headers=cookie, proxy=None, max_size=None) as socket:
        yield Socket(socket)
