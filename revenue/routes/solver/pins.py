"""Pinned routes: reads them, and searches for the other trains around them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from revenue.board.position import Position
from revenue.reading import read_list
from revenue.routes.run import MAX_ROUTES, Route, tidy_route
from revenue.routes.solver.backends import Backend
from revenue.routes.solver.task import Found, task_for

_MANY_WAYS = 8  # tracks for the pins, after which one search without pins is worth its time


def read_pins(position: Position, pins: Iterable[Route | str] | Route) -> list[Route]:
    given = [pins] if isinstance(pins, str | Route) else list(pins)
    read_list(given, "pins", MAX_ROUTES)
    routes = []
    for pin in given:
        if isinstance(pin, str):
            from revenue.routes.checker.tracing import typed_route

            routes.append(typed_route(position, pin, "pin"))
        else:
            routes.append(tidy_route(pin, "pin"))
    return routes


def search_with_pins(
    engine: Backend, position: Position, company: str, pins: Sequence[Route]
) -> tuple[tuple[Route, ...], Found]:
    """A pin that names only stops may fit several tracks; each leaves the others different room.

    The value and the bound that come back include the pins.
    """
    from revenue.routes.checker.tracing import tracings

    def around(pinned: tuple[Route, ...]) -> Found:
        found = engine.search(task_for(position, company, pinned))
        return replace(
            found, value=found.value + _earned(pinned), bound=found.bound + _earned(pinned)
        )

    ways = tracings(position, company, pins, engine.deadline)
    kept = next(ways)
    best = around(kept)
    bound, interrupted = best.bound, best.interrupted
    unhindered, unpinned = 0, None
    try:
        for tried, pinned in enumerate(ways):
            if interrupted:
                raise KeyboardInterrupt
            if tried == 0:
                free = engine.search(replace(task_for(position, company, kept), taken=frozenset()))
                unhindered, interrupted = free.bound, free.interrupted
            if tried == _MANY_WAYS:
                unpinned = engine.search(task_for(position, company, ()))
                interrupted = unpinned.interrupted
            # No run with pins beats the best run without them.
            if unpinned is not None and best.value >= unpinned.bound:
                return kept, replace(best, bound=best.value, interrupted=interrupted)
            # Pins only take track away, so the other trains cannot beat their unhindered best.
            if _earned(pinned) + unhindered > best.value:
                found = around(pinned)
                bound, interrupted = max(bound, found.bound), interrupted or found.interrupted
                if found.value > best.value:
                    kept, best = pinned, found
    except (TimeoutError, KeyboardInterrupt) as stop:
        # Some tracks are untried, so only the bound without pins holds.
        interrupted = interrupted or isinstance(stop, KeyboardInterrupt)
        engine.deadline = 0
        bound = (unpinned or engine.search(task_for(position, company, ()))).bound
    return kept, replace(best, bound=bound, interrupted=interrupted)


def _earned(routes: Iterable[Route]) -> int:
    return sum(route.revenue or 0 for route in routes)
