"""The one WebSocket: JSON messages and sound, both ways."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from trainer.core.plain import plain
from trainer.web.hub import Hub
from trainer.web.lock import token_of
from trainer.web.messages import parse_message
from trainer.web.window import Outgoing, Window

router = APIRouter()


@router.websocket("/socket")
async def converse(socket: WebSocket) -> None:
    hub: Hub = socket.app.state.hub
    await socket.accept()
    loop = asyncio.get_running_loop()
    outbox: asyncio.Queue[Outgoing] = asyncio.Queue()

    def send(item: Outgoing) -> None:
        # The table's thread may still be speaking while the server shuts down.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(outbox.put_nowait, item)

    window = Window(send, token_of(socket))
    hub.join(window)
    sender = asyncio.create_task(_send_all(socket, outbox))
    try:
        while (frame := await socket.receive())["type"] == "websocket.receive":
            if frame.get("bytes") is not None:
                window.microphone.receive(frame["bytes"])
            elif message := parse_message(frame["text"]):
                hub.receive(window, message)
    finally:
        hub.part(window)
        sender.cancel()


async def _send_all(socket: WebSocket, outbox: asyncio.Queue[Outgoing]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            item = await outbox.get()
            await (socket.send_bytes(item) if isinstance(item, bytes) else socket.send_json(plain(item)))
