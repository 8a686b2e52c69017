"""The browser's worker as a host. static/worker.js calls this inside Pyodide."""

import json
import random
import traceback
from collections.abc import Callable
from itertools import accumulate
from time import monotonic
from typing import Protocol

from revenue.progress import Cancelled, Progress, watching
from revenue.web.api.dispatch import respond
from revenue.web.api.host import PROGRESS_SECONDS, Host

_FAILED = json.dumps({"error": "The program has failed at this. That is our fault, not yours."})
_TOO_DEEP = json.dumps({"error": "is nested too deeply"})
_DEEPEST = 200
_STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_NO_BRACKETS = bytes(set(range(256)) - set(_STEPS))


class Body(Protocol):
    """A JavaScript array of bytes."""

    def to_bytes(self) -> bytes: ...


def wake() -> None:
    """Every visitor starts from the same snapshot of memory, and must not draw the same lots."""
    random.seed()


def serve(route: str, body: Body, report: Callable[[int, int, str], bool]) -> str | None:
    """The JSON of {"status": ..., "data": ...}, or None once `report` has said to stop."""
    reported = monotonic()

    def pass_on(progress: Progress) -> None:
        nonlocal reported
        if monotonic() - reported >= PROGRESS_SECONDS:
            if not report(progress.done, progress.total, str(progress)):
                raise Cancelled
            reported = monotonic()

    try:
        request = body.to_bytes()
        if _too_deep(request):
            status, text = 400, _TOO_DEEP
        else:
            with watching(pass_on):
                status, text = respond(route, request, Host(static=True))
    except Cancelled:
        return None
    except Exception:
        traceback.print_exc()  # to the browser's console, as the server's goes to its terminal
        status, text = 500, _FAILED
    return f'{{"status": {status}, "data": {text}}}'


def _too_deep(request: bytes) -> bool:
    """Where Python elsewhere raises RecursionError, a browser ends the whole interpreter.

    Brackets in strings count too, since a game travels as a string and is parsed in its turn.
    """
    depths = accumulate(map(_STEPS.__getitem__, request.translate(None, _NO_BRACKETS)))
    return _DEEPEST + 1 in depths
