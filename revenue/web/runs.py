"""The best run, and the verdict on a player's run, each with its picture."""

from typing import Any

from revenue.board.position import Position
from revenue.draw.picture import board_svg, line_svg
from revenue.draw.routes import train_names
from revenue.errors import within
from revenue.reading import read_fields, read_list
from revenue.routes import report
from revenue.routes.explain import itemise
from revenue.routes.run import MAX_ROUTES, Run
from revenue.routes.solve import best_run
from revenue.web.editing import edited
from revenue.web.fields import read_position, read_seconds


def shown(position: Position, run: Run, company: str, *, legal: bool = True) -> dict[str, Any]:
    """A judged run as the page shows it. An illegal one has no items, as it earns nothing."""
    return {
        "svg": board_svg(position, run, company),
        "lines": [line_svg(index, name) for index, name in enumerate(train_names(run))],
        "items": itemise(position, run, company).to_dict() if legal else None,
    }


def bare(position: Position) -> dict[str, Any]:
    """As `shown`, for a board without a run."""
    return {"svg": board_svg(position, None, position.company), "lines": [], "items": None}


def solve(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", ("position", "lay", "pins", "time_limit"), ["position"])
    position, notes = edited(read_position(fields), fields.get("lay", {}))
    seconds, listed = read_seconds(fields), read_list(fields.get("pins", []), "pins", MAX_ROUTES)
    with within("pins"):
        pins = Run.from_dict({"routes": listed}).routes
    answer = {"position": position.to_dict(), "warnings": notes + position.warnings()}
    if position.company is None and not pins:
        return {**answer, "result": None, "view": bare(position)}
    result = best_run(position, pins=pins, time_limit=seconds)
    view = shown(position, result.run, result.company)
    return {**answer, "result": result.to_dict(), "view": view}


def check(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", ("position", "run", "time_limit"), ["position", "run"])
    position = read_position(fields)
    with within("run"):
        run = Run.from_dict(fields["run"])
    verdict = report.check(position, run, time_limit=read_seconds(fields))
    return {
        "report": verdict.to_dict(),
        "view": shown(position, verdict.run, verdict.company, legal=verdict.earns is not None),
        "best_view": shown(position, verdict.best_run, verdict.company),
    }
