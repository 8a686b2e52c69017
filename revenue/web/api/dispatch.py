"""Takes a request's bytes to its route, and turns the answer or the error into JSON."""

import json
import re
from functools import cache
from typing import Any, NamedTuple

from revenue.board.labels import read_labels
from revenue.errors import IllegalAction, IllegalRun, InputError, RevenueError, inside, quote
from revenue.storage.files import decode
from revenue.storage.reading import parse_json
from revenue.text import OURS, using
from revenue.web.api import guesses, runs, subjects
from revenue.web.api.host import HOST, Host
from revenue.web.api.requests import MAX_POSITION_BYTES, Endpoint, call_with

_REQUEST_KEYS = re.compile(
    r"^((position|game|action|new|run|pins|routes|players|tiles|companies|bots)\S*(: |$))+"
)


class Reply(NamedTuple):
    status: int
    text: str


_ON_BOARDS = {
    "solve": Endpoint(runs.solve, MAX_POSITION_BYTES),
    "check": Endpoint(runs.check, MAX_POSITION_BYTES),
    "companies": Endpoint(subjects.companies),
    "subject": Endpoint(subjects.standing),
    "best": Endpoint(subjects.best),
    "supply": Endpoint(subjects.supply, MAX_POSITION_BYTES),
    "compare": Endpoint(subjects.compare),
    "guesses": Endpoint(guesses.guesses, MAX_POSITION_BYTES),
}


@cache
def endpoints() -> dict[str, Endpoint]:
    # Imported late, so that a browser's first best run does not wait for the engine and the bots.
    from revenue.web.api import (
        advice,
        files,
        forecasts,
        ledgers,
        link,
        play,
        review,
        since,
        start,
        table,
        turns,
    )
    from revenue.web.api.served import routes as served

    return _ON_BOARDS | {
        "advise": Endpoint(advice.advise),
        "briefing": Endpoint(advice.briefing),
        "heat": Endpoint(advice.heat),
        "hint": Endpoint(advice.hint),
        "plan": Endpoint(advice.plan),
        "file": Endpoint(served.look, 2**12),
        "move": Endpoint(served.move, MAX_POSITION_BYTES),
        "answer": Endpoint(served.answer, 2**12),
        "sit": Endpoint(served.sit, 2**12),
        "bots": Endpoint(served.seat_bots),
        "since": Endpoint(since.since),
        "open": Endpoint(files.open_file, takes_file=True),
        "qr": Endpoint(files.qr_code, 2**14),
        "link": Endpoint(link.fetch, 2**12),
        "game": Endpoint(play.step),
        "turn": Endpoint(turns.outlook),
        "ledger": Endpoint(ledgers.payments),
        "finish": Endpoint(review.score),
        "forecast": Endpoint(forecasts.forecast),
        "chances": Endpoint(forecasts.chances),
        "decisions": Endpoint(forecasts.decisions),
        "review": Endpoint(review.review),
        "start": Endpoint(start.facts),
        "table": Endpoint(table.from_table, MAX_POSITION_BYTES),
    }


def too_large(limit: int) -> str:
    size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} kB"
    return f"this is too large: no game or board of 18EU needs more than the limit of {size}"


def respond(name: str, body: bytes | None, host: Host) -> Reply:
    """`body` is None for a route that takes no request."""
    endpoint = _ON_BOARDS.get(name) or endpoints().get(name)
    if endpoint is None:
        return _reply(404, {"error": f"there is no route {quote(name)}"})
    if body is not None and len(body) > endpoint.max_bytes:
        return _reply(413, {"error": too_large(endpoint.max_bytes)})
    earlier = HOST.set(host)
    try:
        return _answer(endpoint, body)
    except RevenueError as error:
        return _refusal(error)
    finally:
        HOST.reset(earlier)


def _answer(endpoint: Endpoint, body: bytes | None) -> Reply:
    if endpoint.takes_file:
        return _reply(200, endpoint.answer(body or b""))
    data = {} if body is None else parse_json(decode(body))
    labels = data.pop("labels", None) if isinstance(data, dict) else None
    with using(OURS if labels is None else read_labels(labels, "labels")):
        try:
            return _reply(200, call_with(endpoint.answer, data))
        except RevenueError as error:
            return _refusal(error)  # here, to be worded in these labels


def _refusal(error: RevenueError) -> Reply:
    from revenue.web.api.documents import Conflict, NotYours

    data: dict[str, Any] = {"error": str(error), "plain": _plainly(error)}
    data |= getattr(error, "details", {})
    if isinstance(error, IllegalAction):
        return _reply(422, {**data, "rule": error.rule})
    if isinstance(error, IllegalRun):
        return _reply(422, {**data, "violations": [found._asdict() for found in error.violations]})
    return _reply({NotYours: 403, Conflict: 409}.get(type(error), 400), data)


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
