"""The best run, and the verdict on a player's run, each with its picture."""

from contextlib import suppress
from dataclasses import replace
from time import perf_counter
from typing import Annotated

from revenue.analysis.subject import Subject
from revenue.board import names, validation
from revenue.board.hexes import place_label
from revenue.board.position import Position
from revenue.board.rules import company_label
from revenue.draw.picture import board_svg, line_svg
from revenue.draw.routes import train_names
from revenue.errors import IllegalRun
from revenue.game.actions import RunTrains
from revenue.routes import report
from revenue.routes.checker.tracing import tracings
from revenue.routes.explain import itemise
from revenue.routes.run import Route, Run
from revenue.routes.solve import best_run
from revenue.storage.reading import read_mapping
from revenue.web.api.requests import MAX_SECONDS, Board, Json, Seconds, placed


def run_as_shown(position: Position, run: Run, company: str, *, legal: bool = True) -> Json:
    """A judged run as the page shows it. An illegal one has no items, as it earns nothing."""
    return {
        "svg": board_svg(position, run, company),
        "lines": [line_svg(index, name) for index, name in enumerate(train_names(run))],
        "items": itemise(position, run, company).to_dict() if legal else None,
    }


def bare(position: Position) -> Json:
    """As `run_as_shown`, for a board without a run."""
    return {"svg": board_svg(position, None, position.company), "lines": [], "items": None}


def _read_pins(routes: object) -> tuple[Route, ...]:
    return Run.from_dict({"routes": routes}).routes


Pins = Annotated[tuple[Route, ...], placed(_read_pins)]


def solve(
    position: Board,
    lay: Annotated[object, read_mapping] = None,
    pins: Pins = (),
    time_limit: Seconds = MAX_SECONDS,
) -> Json:
    position, notes = _relaid(position, lay or {})
    answer: Json = {"position": position.to_dict(), "warnings": notes + position.warnings()}
    if position.company is None and not pins:
        return answer | {"result": None}
    result = best_run(position, pins=pins, time_limit=time_limit)
    subject = Subject(position, company=result.company)
    if (likely := subject.with_likely_train()) is not subject:
        answer["with_train"] = best_run(likely.position(), time_limit=time_limit).with_trains_dict()
    return answer | {"result": result.to_dict()}


def _relaid(position: Position, lays: object) -> tuple[Position, list[str]]:
    """The position after a request's `lay`, and a note for each token that lost its place."""
    notes = []
    for key, value in read_mapping(lays, "lay").items():
        hex_id = names.read_hex(key, "lay")
        laid = None if value is None else names.read_laid(value, f"lay.{hex_id}")
        if laid is not None:
            validation.refuse_misfit(hex_id, laid, f"lay.{hex_id}")
        position, unsure, homeless = position.relaid(hex_id, laid)
        where = place_label(hex_id)
        notes += [f"{where} has no room left for {company_label(name)}" for name in homeless]
        notes += [f"{where} has several cities for {company_label(name)}" for name in unsure]
    return position, notes


def check(
    position: Board,
    run: Annotated[Run, placed(Run.from_dict)],
    add_towns: bool = True,
    time_limit: Seconds = MAX_SECONDS,
) -> Json:
    traced = run if add_towns else _with_fewest_stops(position, run)
    verdict = report.check(position, traced, time_limit=time_limit)
    legal = verdict.earns is not None
    added = [
        [stop for stop in laid.stops if legal and stop not in (named.hexes or named.stops)]
        for named, laid in zip(run.routes, verdict.run.routes, strict=False)
    ]
    return {
        "report": verdict.to_dict(),
        "added": added,
        "move": str(RunTrains(replace(verdict.run, revenue=None))),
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
