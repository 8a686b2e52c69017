"""Takes a request's bytes to its route, and turns the answer or the error into JSON."""

import json
import re
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any, NamedTuple

from revenue.board.labels import read_labels
from revenue.errors import IllegalAction, IllegalRun, InputError, RevenueError, inside, quote
from revenue.storage.files import MAX_FILE_BYTES, decode
from revenue.storage.reading import parse_json
from revenue.text import OURS, using
from revenue.web.host import HOST, Host

MAX_POSITION_BYTES = 2**18

_ROUTES = "revenue.web.api"
_REQUEST_KEYS = re.compile(
    r"^((position|game|action|new|run|pins|routes|players|tiles|companies|bots)\S*(: |$))+"
)


class Reply(NamedTuple):
    status: int
    text: str


@cache
def api_routes() -> tuple[str, ...]:
    return tuple(module.name for module in iter_modules(import_module(_ROUTES).__path__))


def route_module(name: str) -> ModuleType:
    return import_module(f"{_ROUTES}.{name}")


def max_bytes(name: str) -> int:
    return getattr(route_module(name), "MAX_BYTES", MAX_FILE_BYTES)


def too_large(limit: int) -> str:
    return f"the request is larger than the limit of {limit // 1024} kB"


def respond(name: str, body: bytes | None, host: Host) -> Reply:
    """`body` is None for a route that takes no request."""
    if name not in api_routes():
        return _reply(404, {"error": f"there is no route {quote(name)}"})
    if body is not None and len(body) > max_bytes(name):
        return _reply(413, {"error": too_large(max_bytes(name))})
    earlier = HOST.set(host)
    try:
        return _answer(route_module(name), body)
    except RevenueError as error:
        return _refusal(error)
    finally:
        HOST.reset(earlier)


def _answer(route: ModuleType, body: bytes | None) -> Reply:
    if body is not None and hasattr(route, "answer_file"):  # it tells a file's kind itself
        return _reply(200, route.answer_file(body))
    data = None if body is None else parse_json(decode(body))
    labels = data.pop("labels", None) if isinstance(data, dict) else None
    with using(OURS if labels is None else read_labels(labels, "labels")):
        try:
            return _reply(200, route.answer(data))
        except RevenueError as error:
            return _refusal(error)  # here, to be worded in these labels


def _refusal(error: RevenueError) -> Reply:
    from revenue.web.documents import Conflict

    data: dict[str, Any] = {"error": str(error), "plain": _plainly(error)}
    data |= getattr(error, "details", {})
    if isinstance(error, IllegalAction):
        return _reply(422, {**data, "rule": error.rule})
    if isinstance(error, IllegalRun):
        return _reply(422, {**data, "violations": [found._asdict() for found in error.violations]})
    return _reply(409 if isinstance(error, Conflict) else 400, data)


def _plainly(error: RevenueError) -> str:
    """Without the keys and codes that only a program needs."""
    if isinstance(error, IllegalAction | IllegalRun) and error.violations:
        return "; ".join(found.message for found in error.violations)
    if isinstance(error, InputError):
        return inside(str(error.subject or _REQUEST_KEYS.sub("", error.place)), error.message)
    return str(error)


def _reply(status: int, data: object) -> Reply:
    # As ASCII, since a user's text may hold half of a surrogate pair, which UTF-8 cannot.
    return Reply(status, json.dumps(data))
