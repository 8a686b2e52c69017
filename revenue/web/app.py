"""The routes. Each API route is a plain function from a request's JSON to its answer's."""

import json
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.resources import files
from typing import Any

from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from revenue.errors import IllegalAction, IllegalRun, RevenueError
from revenue.files import MAX_FILE_BYTES, decode
from revenue.reading import parse_json
from revenue.web import documents, editing, games, reviews, runs
from revenue.web.documents import Conflict, Opened
from revenue.web.guard import Guard, refusal
from revenue.web.start import start

MAX_POSITION_BYTES = 2**18
THREADS_PER_ROUTE = 4

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_STATUS: dict[type, int] = {Conflict: 409, IllegalAction: 422, IllegalRun: 422}

Answer = Callable[[object], dict[str, Any]]
Endpoint = Callable[[Request], Awaitable[Response]]


def build_app(opened: Opened | None, host: str, key: str | None) -> ASGIApp:
    answers: dict[str, tuple[Answer, int]] = {
        "solve": (runs.solve, MAX_POSITION_BYTES),
        "check": (runs.check, MAX_POSITION_BYTES),
        "hex": (editing.choices, MAX_POSITION_BYTES),
        "advise": (reviews.advice, MAX_FILE_BYTES),
        "review": (reviews.review, MAX_FILE_BYTES),
        "game": (partial(games.play, opened), MAX_FILE_BYTES),
        "open": (documents.recognise, MAX_FILE_BYTES),
    }
    routes = [
        Route("/api/start", lambda _: _respond(partial(start, opened))),
        *(Route(f"/api/{name}", _post(*how), methods=["POST"]) for name, how in answers.items()),
        *_assets(),
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: _refuse})
    return Guard(app, host, key)


def _assets() -> list[Route]:
    """The page's files are read once, here, so that no request can make the server open one."""

    def endpoint(content: bytes, kind: str) -> Endpoint:
        async def send(_: Request) -> Response:
            return Response(content, media_type=kind)

        return send

    return [
        Route("/" + asset.name.removesuffix("index.html"), endpoint(asset.read_bytes(), kind))
        for asset in (files("revenue.web") / "page").iterdir()
        if (kind := _TYPES.get(asset.name.rpartition(".")[2]))
    ]


def _post(answer: Answer, limit: int) -> Endpoint:
    # Each route has threads of its own, so slow searches hold up no other kind of request.
    threads = CapacityLimiter(THREADS_PER_ROUTE)

    async def endpoint(request: Request) -> Response:
        body = await _read_body(request, limit)
        return await to_thread.run_sync(
            _respond, lambda: answer(parse_json(decode(body))), limiter=threads
        )

    return endpoint


async def _read_body(request: Request, limit: int) -> bytes:
    too_large = HTTPException(413, f"the request is larger than the limit of {limit // 1024} kB")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise too_large
    except ClientDisconnect:
        raise HTTPException(400, "the request was cut short") from None
    return bytes(body)


def _respond(work: Callable[[], dict[str, Any]]) -> Response:
    try:
        status, data = 200, work()
    except RevenueError as error:
        status, data = _STATUS.get(type(error), 400), {"error": str(error)}
        if isinstance(error, IllegalAction):
            data["rule"] = error.rule
        elif isinstance(error, IllegalRun):
            data["violations"] = [violation._asdict() for violation in error.violations]
    # As ASCII, since a user's text may hold half of a surrogate pair, which UTF-8 cannot.
    return Response(json.dumps(data), status, media_type="application/json")


async def _refuse(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return refusal(error.status_code, error.detail)
