"""Keeps other sites, and oversized requests, away from the local server."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from trainer.core.errors import BaouloError
from trainer.core.lexicon import message

MEGABYTE = 1_000_000
MAX_MESSAGE_BYTES = 64 * 1024
MAX_JSON_BYTES = 2 * MEGABYTE
MAX_UPLOAD_BYTES = 500 * MEGABYTE
UPLOAD_TYPE = "application/octet-stream"

_RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "microphone=(self), camera=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guards:
    """Middleware round every route, static file and the socket."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {f"127.0.0.1{suffix}", f"localhost{suffix}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(event: Message) -> None:
            if event["type"] == "http.response.start":
                headers = MutableHeaders(scope=event)
                headers.update(_RESPONSE_HEADERS)
                # Records must not reach the browser's disk cache; the page's own files may, if current.
                headers["Cache-Control"] = "no-store" if scope["path"].startswith("/api") else "no-cache"
            await send(event)

        refusal = self._refusal(scope)
        if refusal is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            status, text = refusal
            await JSONResponse({"error": text}, status)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        if not self._is_own(scope, headers):
            return 403, message("page.foreign")
        length = headers.get("content-length", "0")
        if "transfer-encoding" in headers or not length.isdecimal():
            return 411, message("page.bad_request")
        limit = MAX_UPLOAD_BYTES if _is_upload(scope, headers) else MAX_JSON_BYTES
        if int(length) > limit:
            return 413, message("page.too_large", megabytes=limit // MEGABYTE)
        return None

    def _is_own(self, scope: Scope, headers: Headers) -> bool:
        host = headers.get("host", "")
        if host not in self._hosts:
            return False
        if "origin" in headers:
            return headers["origin"] == f"http://{host}"
        # Browsers leave Origin out only of plain reads. Another site may link to the page, and no more.
        return scope.get("method") in ("GET", "HEAD") and (
            scope["path"] == "/" or headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        )


def _is_upload(scope: Scope, headers: Headers) -> bool:
    return scope.get("method") in ("POST", "PUT") and headers.get("content-type") == UPLOAD_TYPE


async def read_upload(request: Request, limit_bytes: int) -> bytes:
    """The file sent as a request's body. One past the limit is refused before it is read."""
    if int(request.headers.get("content-length", "0")) > limit_bytes:
        raise BaouloError("page.too_large", megabytes=limit_bytes // MEGABYTE)
    return await request.body()
