"""The best run: applies the pins, asks a back end, and has the checker confirm the answer."""

from collections.abc import Iterable
from math import inf
from time import perf_counter

from revenue.board.names import read_train
from revenue.board.position import HasPosition, Position, position_of
from revenue.board.rules import PULLMAN
from revenue.errors import InputError, quote
from revenue.routes.checker import confirm, judge
from revenue.routes.result import Result
from revenue.routes.run import Route, Run
from revenue.routes.solver.backends import BACKENDS as BACKENDS
from revenue.routes.solver.backends import Backend as Backend
from revenue.routes.solver.backends import Engine
from revenue.routes.solver.backends import warm_up as warm_up
from revenue.routes.solver.task import Found, task_for
from revenue.storage.reading import suggestion

DEFAULT_TIME_LIMIT = 30.0


def solve(
    position: Position | HasPosition,
    company: str | None = None,
    *,
    pins: Iterable[Route | str] | Route | Run | Result = (),
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    backend: Backend = "auto",
) -> Result:
    """Find the run that earns the most with all of a company's trains, on a Position or a Game.

    `pins` are routes to keep: Routes, a Run, or text such as `"5:C8 C6 C4"`. After `time_limit`
    seconds (None for no limit) or Ctrl-C, the result is the best run so far with a true bound.
    """
    position = position_of(position)
    company = position.asked(company)
    if backend not in BACKENDS:
        close = suggestion(str(backend), BACKENDS)
        raise InputError(f"unknown back end {quote(backend)}{close}")
    engine = Engine(backend, seconds_allowed(time_limit))
    if pins in ((), []):
        found = engine.search(task_for(position, company))
    else:
        from revenue.routes.solver.pinning import search_with_pins

        found = search_with_pins(engine, position, company, pins)
    run, revenue = _confirmed(position, company, found)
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
        bool(pins),
    )


def best_run(
    position: Position,
    company: str | None = None,
    *,
    pins: Iterable[Route | str] | Route | Run | Result = (),
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    backend: Backend = "auto",
) -> Result:
    """`solve` for use in loops: Ctrl-C is raised again, so that the loop stops too."""
    result = solve(position, company, pins=pins, time_limit=time_limit, backend=backend)
    if result.interrupted:
        raise KeyboardInterrupt
    return result


def seconds_allowed(time_limit: float | None) -> float:
    if time_limit is None:
        return inf
    try:
        if time_limit >= 0:
            return float(time_limit)
    except TypeError:
        pass
    raise InputError(f"must be 0 or more seconds, not {quote(time_limit)}", "time limit")


def count_routes(
    position: Position, company: str, train: str, time_limit: float | None = DEFAULT_TIME_LIMIT
) -> tuple[int, bool]:
    """How many legal routes one train has, and whether it could be told (if not, the count is 0).

    Two routes differ when they cross different hex sides, so a route and its reverse are one.
    """
    if read_train(train) == PULLMAN:
        return 0, True
    from revenue.routes.solver.search.counting import count

    warm_up()
    deadline = perf_counter() + seconds_allowed(time_limit)
    return count(position, position.asked(company), read_train(train), deadline)


def _confirmed(position: Position, company: str, found: Found) -> tuple[Run, int]:
    """The answer as the checker prices it. The two share no logic, so each guards the other."""
    priced = confirm(position, company, found.paths)
    if priced is None or not found.value <= priced[1] <= found.bound:
        run = Run(tuple(Route(train, hexes) for train, hexes in found.paths))
        faults = priced[1] if priced else judge(position, run, company).violations
        raise AssertionError(
            f"the search claims {found.value} to {found.bound} but the checker finds {faults}; "
            f"please report this position: {position.to_json()}"
        )
    return priced
