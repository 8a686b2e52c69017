"""Whole pictures: a position with a run, the bare board for the page, and one tile."""

from collections.abc import Collection

from revenue.board.hexes import HEXES
from revenue.board.position import Position
from revenue.board.rules import company_label
from revenue.draw import board, legend, palette, routes
from revenue.draw.geometry import CORNERS, middle
from revenue.draw.legend import CORNER, SIZE
from revenue.draw.svg import document, pair, tag
from revenue.routes.run import Run


def position_svg(
    position: Position, run: Run | None = None, *, company: str | None = None, caption: str = ""
) -> str:
    """The map with `run` on it, and under it a legend that starts with `caption`."""
    company = position.company if company is None else position.asked(company)
    heading = " · ".join(filter(None, (caption, _summary(position, run, company))))
    lines, height = legend.run_legend(position, run, heading)
    size = SIZE + height * 1j
    paper = _sheet(size, palette.PAPER) + _sheet(SIZE, palette.SEA)
    content = paper + _map(position, run, company) + lines
    return document(content, CORNER, size, heading or "18EU map")


def board_svg(position: Position, run: Run | None, company: str | None) -> str:
    """The map alone, always the same size, for a page that explains the run itself."""
    return document(_map(position, run, company), CORNER, SIZE, "18EU map")


def hex_svg(position: Position, hex_id: str) -> str:
    """One hex as it lies in `position`."""
    half = complex(CORNERS[0].real + 1, CORNERS[1].imag + 1)
    content = _layers(position, [hex_id], Run(), position.company)
    return document(content, middle(hex_id) - half, 2 * half, str(position.tiles.get(hex_id, "")))


def _sheet(size: complex, colour: str) -> str:
    return tag(
        "path", d=f"M{pair(CORNER)}h{size.real:g}v{size.imag:g}h{-size.real:g}z", fill=colour
    )


def _map(position: Position, run: Run | None, company: str | None) -> str:
    around = legend.coordinates() + legend.title(position) + legend.key(company)
    return around + _layers(position, HEXES, run or Run(), company)


def _layers(position: Position, hexes: Collection[str], run: Run, company: str | None) -> str:
    marks = routes.run_marks(run)
    return (
        board.ground_layer(position, hexes)
        + board.track_layer(position, hexes)
        + routes.route_layer(position, run)
        + board.stop_layer(position, hexes, company)
        + routes.badge_layer(position, run, marks)
        + board.label_layer(position, hexes, marks)
    )


def _summary(position: Position, run: Run | None, company: str | None) -> str:
    if run is None:
        return ""
    who = company_label(company) if company else "the run"
    who = who[0].upper() + who[1:]
    if not run.routes:
        return f"{who} has no route"
    if any(route.revenue is None for route in run.routes):
        return who
    total = sum(route.revenue or 0 for route in run.routes)
    total += sum(legend.pullman_value(position, hex_id) for hex_id in run.pullman)
    return f"{who} earns {total}"
