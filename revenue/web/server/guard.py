"""Keeps strangers out: other sites in the user's browser, and other devices on the network."""

import re
import socket
from hashlib import sha256
from hmac import compare_digest
from html import escape

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from revenue.text import capital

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
        return HTMLResponse(_PAGE.format(escape(capital(message))), status)
    return JSONResponse({"error": message}, status)


def guest_key(key: str) -> str:
    """The key in shared links. It does not give away the key that it is made from."""
    return sha256(key.encode()).hexdigest()[: len(key)]


class Guard:
    """With a `key`, the whole site lives under /KEY/, so the page's relative links carry it.

    The same site lies under the `guest_key`, where a request's scope says `guest`.
    """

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

        key = self._key_in(scope["path"])
        answer = self._turn_away(scope, key) or self._app
        admitted = {"root_path": f"/{key}" if key else "", "guest": key != self._key}
        await answer({**scope, **admitted}, receive, send_guarded)

    def _key_in(self, path: str) -> str | None:
        given = path[1:].partition("/")[0].encode(errors="replace")
        keys = () if self._key is None else (self._key, guest_key(self._key))
        return next((key for key in keys if compare_digest(given, key.encode())), None)

    def _turn_away(self, scope: Scope, key: str | None) -> Response | None:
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
        if key is None:
            cause = "the key is missing or wrong; open the link that was printed"
            return refusing_response(403, f"{cause} when 18eu serve was last started", headers)
        return RedirectResponse(f"/{key}/") if scope["path"] == f"/{key}" else None
