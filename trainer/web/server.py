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

from trainer.app.faults import fault_log, known_cause
from trainer.app.hearing import Progress, check_recognizer, open_first_ear
from trainer.app.running import take_post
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
    from trainer.web.quitting import with_quit

    def stop() -> None:
        server.should_exit = True

    config = uvicorn.Config(
        with_quit(application, stop),
        # Addresses name clients, so none is logged.
        access_log=False,
        # Its errors go to the root logger, and so to the log of failures.
        log_config=None,
        log_level="error",
        lifespan="off",
        # Windows' own loop closes the listener when one connection is reset, and cannot share a socket.
        loop="asyncio:SelectorEventLoop",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
    )
    server = uvicorn.Server(config)
    return server


def serve_page(port: int | None, open_browser: bool, recognizer: str, model: str | None) -> None:
    """Blocks until Ctrl+C or the page quits. If these records are being served, it opens that page."""
    check_recognizer(recognizer)
    if not open_browser:
        open_database().close()  # With nobody at a page, a damaged one is an error like any other.
    with take_post() as post:
        if post.other_port and port in (None, post.other_port):
            address = _tell(post.other_port, "page.already_serving")
            if open_browser:
                webbrowser.open(address)
            return
        with listen(port) as listener:
            port = int(listener.getsockname()[1])
            post.announce(port)
            address = _tell(port, "page.serving")
            # The port is already listening, so the browser can start while the server is imported.
            if open_browser:
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            with _open_database(listener) as database:
                _serve(listener, database, partial(_open_ear, recognizer, model))


def _tell(port: int, key: str) -> str:
    address = f"http://127.0.0.1:{port}/"
    print(address, flush=True)
    print(message(key), file=sys.stderr, flush=True)
    return address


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
            from trainer.app.voices import open_voice
            from trainer.web.application import create_application
            from trainer.web.hub import Hub

            hub: Hub = Hub(database, ear_opener, open_voice, lambda: hub.narrator.fetch_if_needed())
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
        return open_first_ear(recognizer, model, progress)
    except BaouloError as error:
        print(error, file=sys.stderr, flush=True)
        raise
    except Exception as error:
        if cause := known_cause(error):
            fault_log.add("hearing", error)
            raise cause from error
        raise
