"""The best run: applies the pins, asks a back end, and has the checker confirm the answer."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf
from time import perf_counter

from revenue.board.hexes import HEXES
from revenue.board.names import read_train
from revenue.board.position import Position
from revenue.board.rules import PULLMAN, working_pullmans
from revenue.errors import InputError, quote
from revenue.reading import read_list, suggestion
from revenue.routes.backends import BACKENDS, Backend, warm_up
from revenue.routes.checker import judge
from revenue.routes.result import Result
from revenue.routes.run import MAX_ROUTES, Route, Run, tidy_route
from revenue.routes.task import Found, Task

__all__ = ["BACKENDS", "DEFAULT_TIME_LIMIT", "best_run", "count_routes", "solve", "warm_up"]

DEFAULT_TIME_LIMIT = 30.0
_MANY_WAYS = 8  # tracks for the pins, after which one search without pins is worth its time


def solve(
    position: Position,
    company: str | None = None,
    *,
    pins: Iterable[Route | str] = (),
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    threads: int | None = None,
    backend: str = "auto",
) -> Result:
    """Find the run that earns the most with all of a company's trains.

    `pins` are routes to keep, as Routes or as text such as `"5:C8 C6 C4"`. After `time_limit`
    seconds (None for no limit) or Ctrl-C, the result is the best run so far with a true bound.
    `threads` is an upper limit, which both back ends meet by searching on one.
    """
    company = position.asked(company)
    if backend not in BACKENDS:
        raise InputError(f"unknown back end {quote(backend)}{suggestion(backend, BACKENDS)}")
    if time_limit is not None and not time_limit >= 0:
        raise InputError(f"must be 0 or more seconds, not {quote(time_limit)}", "time limit")
    if threads is not None and threads < 1:
        raise InputError(f"must be 1 or more, not {threads}", "threads")
    warm_up(backend)
    engine = Backend(backend, inf if time_limit is None else time_limit)
    routes = _read_pins(position, pins)
    if routes:
        pinned, found = _search_with_pins(engine, position, company, routes)
    else:
        pinned, found = (), engine.search(_task(position, company, ()))
    run, revenue = _confirmed(position, company, pinned, found)
    return Result(
        position,
        company,
        run,
        revenue,
        found.bound,
        engine.used,
        engine.nodes,
        perf_counter() - engine.start,
        found.interrupted,
    )


def best_run(
    position: Position,
    company: str | None = None,
    *,
    pins: Iterable[Route | str] = (),
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    threads: int | None = None,
    backend: str = "auto",
) -> Result:
    """`solve` for use in loops: Ctrl-C is raised again, so that the loop stops too."""
    result = solve(
        position, company, pins=pins, time_limit=time_limit, threads=threads, backend=backend
    )
    if result.interrupted:
        raise KeyboardInterrupt
    return result


def count_routes(
    position: Position, company: str, train: str, time_limit: float | None = DEFAULT_TIME_LIMIT
) -> tuple[int, bool]:
    """How many legal routes one train has, and whether it could be told (if not, the count is 0).

    Two routes differ when they cross different hex sides, so a route and its reverse are one.
    """
    if read_train(train) == PULLMAN:
        return 0, True
    warm_up()
    from revenue.routes.search.driver import count

    task = Task(position, position.asked(company), (read_train(train),), 0)
    return count(task, perf_counter() + (inf if time_limit is None else time_limit))


def _read_pins(position: Position, pins: Iterable[Route | str] | Route) -> list[Route]:
    given = [pins] if isinstance(pins, str | Route) else list(pins)
    read_list(given, "pins", MAX_ROUTES)
    routes = []
    for pin in given:
        if isinstance(pin, str):
            from revenue.routes.tracing import typed_route

            routes.append(typed_route(position, pin, "pin"))
        else:
            routes.append(tidy_route(pin, "pin"))
    return routes


def _task(position: Position, company: str, pinned: Sequence[Route]) -> Task:
    owned = position.companies[company].trains
    trains = sorted((train for train in owned if train != PULLMAN), key=int, reverse=True)
    for route in pinned:
        trains.remove(route.train)
    taken = frozenset(frozenset(step) for route in pinned for step in pairwise(route.hexes))
    top, _ = _best_stop(position, pinned)
    pullmans = working_pullmans(position.rules, owned)
    return Task(position, company, tuple(trains), pullmans, taken, top)


def _best_stop(position: Position, routes: Iterable[Route]) -> tuple[int, str]:
    """The value and the hex of the first stop that a Pullman would double."""
    stops = (
        (position.value(position.centres(hex_id)[0]), hex_id)
        for route in routes
        for hex_id in route.hexes
        if HEXES[hex_id].kind in ("city", "offboard")
    )
    return max(stops, key=lambda stop: stop[0], default=(0, ""))


def _search_with_pins(
    engine: Backend, position: Position, company: str, pins: Sequence[Route]
) -> tuple[tuple[Route, ...], Found]:
    """A pin that names only stops may fit several tracks; each leaves the others different room.

    The value and the bound that come back include the pins.
    """
    from revenue.routes.tracing import tracings

    def around(pinned: tuple[Route, ...]) -> Found:
        found = engine.search(_task(position, company, pinned))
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
                free = engine.search(replace(_task(position, company, kept), taken=frozenset()))
                unhindered, interrupted = free.bound, free.interrupted
            if tried == _MANY_WAYS:
                unpinned = engine.search(_task(position, company, ()))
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
        bound = (unpinned or engine.search(_task(position, company, ()))).bound
    return kept, replace(best, bound=bound, interrupted=interrupted)


def _earned(routes: Iterable[Route]) -> int:
    return sum(route.revenue or 0 for route in routes)


def _confirmed(
    position: Position, company: str, pinned: tuple[Route, ...], found: Found
) -> tuple[Run, int]:
    """The answer as the checker prices it. The two share no logic, so each guards the other."""
    routes = (*pinned, *(Route(train, hexes) for train, hexes in found.paths))
    pullmans = working_pullmans(position.rules, position.companies[company].trains)
    top, stop = _best_stop(position, routes) if pullmans else (0, "")
    verdict = judge(position, Run(routes, (stop,) * pullmans if top else ()), company)
    if verdict.revenue is None or not found.value <= verdict.revenue <= found.bound:
        raise AssertionError(
            f"the search claims {found.value} to {found.bound} but the checker finds "
            f"{verdict.revenue} {verdict.violations}; "
            f"please report this position: {position.to_json()}"
        )
    return verdict.run, verdict.revenue
