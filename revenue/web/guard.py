"""Keeps strangers out: other sites in the user's browser, and other devices on the network."""

import re
import socket
from hmac import compare_digest
from html import escape

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>18EU</title><h1>This link does not open the page</h1><p>{}.</p></html>
"""


def refusing_response(status: int, message: str, asked: Headers) -> Response:
    """A page for someone who has followed a link, and JSON for a program."""
    if "text/html" in asked.get("accept", ""):
        return HTMLResponse(_PAGE.format(escape(message[:1].upper() + message[1:])), status)
    return JSONResponse({"error": message}, status)


class Guard:
    """With a `key`, the whole site lives under /KEY/, so the page's relative links carry it."""

    def __init__(self, app: ASGIApp, host: str, key: str | None) -> None:
        self._app = app
        self._key = key
        self._names = {*_LOOPBACK, host.lower()}
        if key is not None:
            own = socket.gethostname().lower()
            self._names |= {own, f"{own.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = self._turn_away(scope) or self._app
        root = "" if self._key is None else f"/{self._key}"
        await answer({**scope, "root_path": root}, receive, send_guarded)

    def _turn_away(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        # A site that points its own name at this machine still sends that name (DNS rebinding).
        named, reached = _HOST.fullmatch(host), (scope.get("server") or ("",))[0]
        if not named or (named[1] or named[2]) not in {*self._names, reached}:
            return refusing_response(403, "the Host header does not name this machine", headers)
        if any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin")):
            return refusing_response(403, "requests from other sites are refused", headers)
        if self._key is None:
            return None
        given, slash, _ = scope["path"][1:].partition("/")
        if not compare_digest(given.encode(errors="replace"), self._key.encode()):
            cause = "the key is missing or wrong; open the link that was printed"
            return refusing_response(403, f"{cause} when 18eu serve was last started", headers)
        return None if slash else RedirectResponse(f"/{self._key}/")
