"""The server as a host: the page's files and the JSON routes over HTTP."""

from collections.abc import Awaitable, Callable
from functools import partial

from anyio import CapacityLimiter
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from revenue.web.api.dispatch import endpoints, respond, too_large
from revenue.web.api.documents import Opened
from revenue.web.api.host import Host
from revenue.web.assets import media_type, page_files
from revenue.web.server.exchange import LiveResponse
from revenue.web.server.guard import Guard, guest_key, refusing_response

THREADS_PER_ROUTE = 4

Endpoint = Callable[[Request], Awaitable[Response]]


def build_app(opened: Opened | None, host: str, key: str | None, links: list[str]) -> ASGIApp:
    own = Host(opened, guest_path=key and f"/{guest_key(key)}/", links=tuple(links))
    routes = [*(_route(name, own) for name in endpoints()), *_assets()]
    app = Starlette(routes=routes, exception_handlers={HTTPException: _refuse})
    return Guard(app, host, key)


def _assets() -> list[Route]:
    """The page's files are read once, here, so that no request can make the server open one."""

    def endpoint(content: bytes, kind: str | None) -> Endpoint:
        async def send(_: Request) -> Response:
            return Response(content, media_type=kind)

        return send

    return [
        Route("/" + name.removesuffix("index.html"), endpoint(content, media_type(name)))
        for name, content in page_files().items()
    ]


def _route(name: str, host: Host) -> Route:
    # Each route has threads of its own, so slow searches hold up no other kind of request.
    threads = CapacityLimiter(THREADS_PER_ROUTE)
    limit = endpoints()[name].max_bytes

    async def endpoint(request: Request) -> Response:
        body = await _read_body(request, limit) if request.method == "POST" else None
        asker = Host(guest_path=host.guest_path) if request.scope["guest"] else host
        return LiveResponse(partial(respond, name, body), asker, threads)

    return Route(f"/api/{name}", endpoint, methods=["GET" if name == "start" else "POST"])


async def _read_body(request: Request, limit: int) -> bytes:
    refused = HTTPException(413, too_large(limit))
    if int(request.headers.get("content-length", 0)) > limit:
        raise refused
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise refused
    except ClientDisconnect:
        raise HTTPException(400, "the request was cut short") from None
    return bytes(body)


async def _refuse(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return refusing_response(error.status_code, error.detail, request.headers)
