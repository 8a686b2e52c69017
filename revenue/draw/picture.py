"""Whole pictures: a position with a run, the bare board for the page, and one tile."""

from revenue.board.hexes import HEXES
from revenue.board.labels import read_labels
from revenue.board.position import HasPosition, Position, position_of
from revenue.board.rules import company_label
from revenue.draw import board, legend, palette, routes
from revenue.draw.geometry import HALF_HEIGHT, RADIUS, middle
from revenue.draw.legend import CORNER, SIZE
from revenue.draw.svg import document, lines, pair, tag
from revenue.errors import expect
from revenue.routes.checker import judge
from revenue.routes.checker.verdict import Verdict
from revenue.routes.explain import rust_remark
from revenue.routes.run import Run
from revenue.text import LabelSet, coordinate, in_use, using


def position_svg(
    position: Position | HasPosition,
    run: Run | None = None,
    *,
    company: str | None = None,
    caption: str = "",
    labels: LabelSet | None = None,
) -> str:
    """The map with `run` on it, and under it a legend that starts with `caption`."""
    position = position_of(position)
    if run is not None:
        expect(run, Run, "run")
    with using(in_use() if labels is None else read_labels(labels, "labels")):
        company = position.company if company is None and run is None else position.asked(company)
        summary = ""
        if run is not None and company is not None:
            verdict = judge(position, run, company)  # finds the track between stops, and the prices
            run, summary = verdict.run, _summary(verdict, company) + rust_remark(position, company)
        heading = " · ".join(filter(None, (caption, summary)))
        told, height = legend.run_legend(position, run, heading)
        size = SIZE + height * 1j
        paper = _sheet(size, palette.PAPER) + _sheet(SIZE, palette.SEA)
        content = lines(paper, _map(position, run or Run(), company), told)
    return document(content, CORNER, size, heading or "18EU map")


def board_svg(position: Position, run: Run | None, company: str | None) -> str:
    """The map alone, always the same size, for a page that explains the run itself."""
    return document(_map(position, run or Run(), company), CORNER, SIZE, "18EU map")


def tile_svg(position: Position, hex_id: str) -> str:
    """One hex's track and tokens as they lie in `position`."""
    half, hexes = complex(RADIUS + 1, HALF_HEIGHT + 1), [hex_id]
    content = board.ground_layer(position, hexes) + board.track_layer(position, hexes)
    content += board.stop_layer(position, hexes, position.company)
    return document(content, middle(hex_id) - half, 2 * half, f"tile on {coordinate(hex_id)}")


def line_svg(route: int, name: str) -> str:
    """A sample of the line that a run's `route`-th route is drawn with."""
    return document(routes.sample(0j, route, name), -42 - 12j, 84 + 24j, f"line of train {name}")


def _sheet(size: complex, colour: str) -> str:
    return tag(
        "path", d=f"M{pair(CORNER)}h{size.real:g}v{size.imag:g}h{-size.real:g}z", fill=colour
    )


def _map(position: Position, run: Run, company: str | None) -> str:
    marks = routes.run_marks(run)
    return lines(
        legend.coordinates(in_use()),
        legend.title(position),
        legend.key(company, in_use()),
        board.ground_layer(position, HEXES),
        board.track_layer(position, HEXES),
        routes.route_layer(position, run),
        board.stop_layer(position, HEXES, company),
        routes.badge_layer(position, run, marks),
        board.label_layer(position, marks),
    )


def _summary(verdict: Verdict, company: str) -> str:
    label = company_label(company)
    if not verdict.legal and verdict.earns is not None:
        return f"Run for {label}, with a wrong total: {verdict.violations[0].message}"
    if not verdict.legal:
        return f"Illegal run for {label}: {verdict.violations[0].message}"
    return f"Run for {label}: {verdict.revenue}"
