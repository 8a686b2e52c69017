"""The best run: applies the pins, asks a back end, and has the checker confirm the answer."""

from collections.abc import Iterable
from math import inf
from time import perf_counter

from revenue.board.names import read_train
from revenue.board.position import Position
from revenue.board.rules import PULLMAN, working_pullmans
from revenue.errors import InputError, quote
from revenue.reading import suggestion
from revenue.routes.checker import judge
from revenue.routes.result import Result
from revenue.routes.run import Route, Run
from revenue.routes.solver.backends import BACKENDS, Backend, warm_up
from revenue.routes.solver.pins import read_pins, search_with_pins
from revenue.routes.solver.task import Found, Task, best_stop, task_for

__all__ = [
    "BACKENDS",
    "DEFAULT_TIME_LIMIT",
    "best_run",
    "count_routes",
    "seconds_allowed",
    "solve",
    "warm_up",
]

DEFAULT_TIME_LIMIT = 30.0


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
    seconds = seconds_allowed(time_limit)
    if threads is not None and threads < 1:
        raise InputError(f"must be 1 or more, not {threads}", "threads")
    warm_up(backend)
    engine = Backend(backend, seconds)
    routes = read_pins(position, pins)
    if routes:
        pinned, found = search_with_pins(engine, position, company, routes)
    else:
        pinned, found = (), engine.search(task_for(position, company, ()))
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


def seconds_allowed(time_limit: float | None) -> float:
    if time_limit is not None and not time_limit >= 0:
        raise InputError(f"must be 0 or more seconds, not {quote(time_limit)}", "time limit")
    return inf if time_limit is None else time_limit


def count_routes(
    position: Position, company: str, train: str, time_limit: float | None = DEFAULT_TIME_LIMIT
) -> tuple[int, bool]:
    """How many legal routes one train has, and whether it could be told (if not, the count is 0).

    Two routes differ when they cross different hex sides, so a route and its reverse are one.
    """
    if read_train(train) == PULLMAN:
        return 0, True
    warm_up()
    from revenue.routes.solver.search.driver import count

    task = Task(position, position.asked(company), (read_train(train),), 0)
    return count(task, perf_counter() + (inf if time_limit is None else time_limit))


def _confirmed(
    position: Position, company: str, pinned: tuple[Route, ...], found: Found
) -> tuple[Run, int]:
    """The answer as the checker prices it. The two share no logic, so each guards the other."""
    routes = (*pinned, *(Route(train, hexes) for train, hexes in found.paths))
    pullmans = working_pullmans(position.rules, position.companies[company].trains)
    top, stop = best_stop(position, routes) if pullmans else (0, "")
    verdict = judge(position, Run(routes, (stop,) * pullmans if top else ()), company)
    if verdict.revenue is None or not found.value <= verdict.revenue <= found.bound:
        raise AssertionError(
            f"the search claims {found.value} to {found.bound} but the checker finds "
            f"{verdict.revenue} {verdict.violations}; "
            f"please report this position: {position.to_json()}"
        )
    return verdict.run, verdict.revenue
