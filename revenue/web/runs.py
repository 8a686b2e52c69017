"""The best run, and the verdict on a player's run, each with its picture."""

from contextlib import suppress
from dataclasses import replace
from time import perf_counter
from typing import Any

from revenue.board.position import Position
from revenue.draw.picture import board_svg, line_svg
from revenue.draw.routes import train_names
from revenue.errors import IllegalRun, within
from revenue.routes import report
from revenue.routes.checker import judge
from revenue.routes.checker.tracing import tracings
from revenue.routes.explain import itemise
from revenue.routes.run import MAX_ROUTES, Route, Run
from revenue.routes.solve import best_run
from revenue.storage.reading import read_fields, read_list
from revenue.web.editing import edited
from revenue.web.fields import read_flag, read_position, read_seconds


def run_as_shown(
    position: Position, run: Run, company: str, *, legal: bool = True
) -> dict[str, Any]:
    """A judged run as the page shows it. An illegal one has no items, as it earns nothing."""
    return {
        "svg": board_svg(position, run, company),
        "lines": [line_svg(index, name) for index, name in enumerate(train_names(run))],
        "items": itemise(position, run, company).to_dict() if legal else None,
    }


def bare(position: Position) -> dict[str, Any]:
    """As `run_as_shown`, for a board without a run."""
    return {"svg": board_svg(position, None, position.company), "lines": [], "items": None}


def solve_answer(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", ("position", "lay", "pins", "lift", "time_limit"), ["position"])
    position, notes = edited(read_position(fields), fields.get("lay", {}))
    seconds, listed = read_seconds(fields), read_list(fields.get("pins", []), "pins", MAX_ROUTES)
    with within("pins"):
        pins = Run.from_dict({"routes": listed}).routes
    answer: dict[str, Any] = {
        "position": position.to_dict(),
        "warnings": notes + position.warnings(),
    }
    if position.company is None and not pins:
        return {**answer, "result": None, "view": bare(position)}
    if read_flag(fields.get("lift", False), "lift"):
        pins, answer["lifted"] = _holding(position, pins)
    result = best_run(position, pins=pins, time_limit=seconds)
    view = run_as_shown(position, result.run, result.company)
    return {**answer, "result": result.to_dict(), "view": view}


def _holding(
    position: Position, pins: tuple[Route, ...]
) -> tuple[tuple[Route, ...], list[dict[str, Any]]]:
    """The pins that can be run, each beside those before it, and why the others cannot."""
    held: tuple[Route, ...] = ()
    lifted = []
    for index, pin in enumerate(pins):
        faults = judge(position, Run((*held, pin)), position.asked()).violations
        if faults:
            lifted.append({"index": index, "reason": faults[0].message})
        else:
            held += (pin,)
    return held, lifted


def check_answer(data: object) -> dict[str, Any]:
    keys = ("position", "run", "add_towns", "time_limit")
    fields = read_fields(data, "", keys, ["position", "run"])
    position = read_position(fields)
    with within("run"):
        given = Run.from_dict(fields["run"])
    freely = read_flag(fields.get("add_towns", True), "add_towns")
    run = given if freely else _with_fewest_stops(position, given)
    verdict = report.check(position, run, time_limit=read_seconds(fields))
    legal = verdict.earns is not None
    added = [
        [stop for stop in laid.stops if legal and stop not in (named.hexes or named.stops)]
        for named, laid in zip(given.routes, verdict.run.routes, strict=False)
    ]
    return {
        "report": verdict.to_dict(),
        "added": added,
        "warnings": position.warnings(),
        "view": run_as_shown(position, verdict.run, verdict.company, legal=legal),
        "best_view": run_as_shown(position, verdict.best_run, verdict.company),
    }


def _with_fewest_stops(position: Position, run: Run) -> Run:
    """The run on the legal track that passes the fewest towns which it does not name."""
    ways = []
    with suppress(IllegalRun, TimeoutError):
        for routes in tracings(position, position.asked(), run.routes, perf_counter() + 1):
            ways.append(routes)
    if not ways:
        return run
    fewest = min(ways, key=lambda routes: sum(len(route.stops) for route in routes))
    return replace(run, routes=tuple(Route(route.train, route.hexes) for route in fewest))
