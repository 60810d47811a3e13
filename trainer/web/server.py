"""Starts the local server and opens the browser."""

import errno
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from trainer.app.hearing import Progress, check_recognizer, open_ear
from trainer.core.errors import BaouloError
from trainer.core.lexicon import message
from trainer.core.ports import Ear
from trainer.store.database import open_database

if TYPE_CHECKING:
    import uvicorn
    from starlette.types import ASGIApp

    from trainer.web.hub import Hub

USUAL_PORTS = range(8765, 8785)
"""Always the same where possible: a browser remembers the microphone's permission by port."""


def listen(port: int | None) -> socket.socket:
    """A port that was asked for, or else the first free one of the usual."""
    for candidate in USUAL_PORTS if port is None else (port,):
        try:
            return socket.create_server(("127.0.0.1", candidate))
        except OSError as error:
            if port is not None:
                key = "page.port_busy" if error.errno == errno.EADDRINUSE else "page.port_refused"
                raise BaouloError(key, port=port) from error
    return socket.create_server(("127.0.0.1", 0))


def make_server(hub: "Hub", port: int) -> "uvicorn.Server":
    from trainer.web.application import create_application

    return server_for(create_application(hub, port))


def server_for(application: "ASGIApp") -> "uvicorn.Server":
    import uvicorn

    from trainer.web.messages import MAX_MESSAGE_BYTES

    config = uvicorn.Config(
        application,
        # Addresses name clients, so none is logged.
        access_log=False,
        log_level="error",
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
    )
    return uvicorn.Server(config)


def serve_page(port: int | None, open_browser: bool, recognizer: str, model: str | None) -> None:
    """Blocks until Ctrl+C."""
    check_recognizer(recognizer)
    if not open_browser:
        open_database().close()  # With nobody at a page, a damaged one is an error like any other.
    with listen(port) as listener:
        port = int(listener.getsockname()[1])
        address = f"http://127.0.0.1:{port}/"
        print(address, flush=True)
        print(message("page.serving"), file=sys.stderr, flush=True)
        # The port is already listening, so the browser can start while the server is imported.
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

        from trainer.app.voices import open_voice, set_up_voice
        from trainer.web.hub import Hub
        from trainer.web.workbench.rescue import open_or_rescue

        with open_or_rescue(listener, server_for) as database:
            hub = Hub(database, partial(_open_ear, recognizer, model), open_voice, set_up_voice)
            with suppress(KeyboardInterrupt):
                make_server(hub, port).run([listener])
            hub.stop()


def _open_ear(recognizer: str, model: str | None, progress: Progress) -> Ear:
    try:
        return open_ear(recognizer, model, progress)
    except BaouloError as error:
        print(error, file=sys.stderr, flush=True)
        raise
