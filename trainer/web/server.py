"""Starts the local server and opens the browser."""

import errno
import socket
import sys
import threading
import webbrowser
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from trainer.app.hearing import Progress, check_recognizer, open_ear
from trainer.core.errors import BaouloError
from trainer.core.lexicon import message
from trainer.core.ports import Ear
from trainer.store.database import Database, open_database

if TYPE_CHECKING:
    import uvicorn
    from starlette.types import ASGIApp

    from trainer.web.hearing import OpenEar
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


def server_for(application: "ASGIApp") -> "uvicorn.Server":
    import uvicorn

    from trainer.web.guards import MAX_MESSAGE_BYTES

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

        with _open_database(listener) as database:
            _serve(listener, database, partial(_open_ear, recognizer, model))


def _open_database(listener: socket.socket) -> Database:
    try:
        return open_database()
    except BaouloError:
        from trainer.web.workbench.rescue import open_or_rescue

        return open_or_rescue(listener, server_for)


def _serve(listener: socket.socket, database: Database, ear_opener: "OpenEar") -> None:
    """The browser fetches the page's files while the application is imported on another thread."""
    from trainer.web.page_files import files_first

    port = int(listener.getsockname()[1])
    application: Future[ASGIApp] = Future()
    # Made first, so that the two threads never import the same library at once.
    server = server_for(files_first(application, port))
    server.config.load()

    def start() -> "Hub":
        try:
            from trainer.app.voices import open_voice, set_up_voice
            from trainer.web.application import create_application
            from trainer.web.hub import Hub

            hub = Hub(database, ear_opener, open_voice, set_up_voice)
            application.set_result(create_application(hub, port))
        except Exception:
            server.should_exit = True
            raise
        return hub

    with ThreadPoolExecutor(1) as importer:
        started = importer.submit(start)
        with suppress(KeyboardInterrupt):
            server.run([listener])
    started.result().stop()


def _open_ear(recognizer: str, model: str | None, progress: Progress) -> Ear:
    try:
        return open_ear(recognizer, model, progress)
    except BaouloError as error:
        print(error, file=sys.stderr, flush=True)
        raise
