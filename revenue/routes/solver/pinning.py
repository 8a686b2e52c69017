"""Pinned routes: reads them, and searches for the other trains around them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from msgspec.structs import replace

from revenue.board.position import Position
from revenue.errors import InputError, a_type
from revenue.routes.checker.tracing import given_route, tracings
from revenue.routes.result import Result
from revenue.routes.run import MAX_ROUTES, Route, Run
from revenue.routes.solver.backends import Engine
from revenue.routes.solver.task import Found, task_for
from revenue.storage.reading import read_list

_MANY_WAYS = 8  # tracks for the pins, after which one search without pins is worth its time


Pins = Iterable[Route | str] | Route | Run | Result | None


def _read_pins(position: Position, pins: Pins) -> list[Route]:
    if isinstance(pins, Result):
        pins = pins.run
    if isinstance(pins, Run):
        pins = pins.routes
    if isinstance(pins, str | Route):
        pins = [pins]
    if pins is None:
        return []
    if isinstance(pins, Mapping | bytes) or not isinstance(pins, Iterable):
        wanted = 'Routes, a Run, or text such as "5: Dortmund, Berlin"'
        raise InputError(f"expected {wanted}, not {a_type(pins)}", "pins")
    given = read_list(list(islice(pins, MAX_ROUTES + 1)), "pins", MAX_ROUTES)
    return [given_route(position, pin, "pin") for pin in given]


def search_with_pins(engine: Engine, position: Position, company: str, pins: Pins) -> Found:
    """The paths, the value and the bound that come back include the pins."""
    routes = _read_pins(position, pins)
    if not routes:
        return engine.search(task_for(position, company))
    pinned, found = _best_tracing(engine, position, company, routes)
    return replace(found, paths=(*((pin.train, pin.hexes) for pin in pinned), *found.paths))


def _best_tracing(
    engine: Engine, position: Position, company: str, pins: Sequence[Route]
) -> tuple[tuple[Route, ...], Found]:
    """A pin that names only stops may fit several tracks; each leaves the others different room."""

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
                unpinned = engine.search(task_for(position, company))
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
        bound = (unpinned or engine.search(task_for(position, company))).bound
    return kept, replace(best, bound=bound, interrupted=interrupted)


def _earned(routes: Iterable[Route]) -> int:
    return sum(route.revenue or 0 for route in routes)
