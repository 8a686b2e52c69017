"""A run on the board: lines, rings around its stops, train badges, Pullman and bonus flags."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from revenue.board.hexes import HEXES
from revenue.board.position import Position
from revenue.board.tiles import Laid
from revenue.draw import palette
from revenue.draw.board import labels_on, stop_shape
from revenue.draw.geometry import SIDES, Curve, Spot, middle, side_toward, spots
from revenue.draw.layout import Box
from revenue.draw.lettering import Marks
from revenue.draw.svg import lines, pair, tag, text
from revenue.routes.run import Route, Run

_BADGE = 20


class _Leg(NamedTuple):
    hex: str
    spot: Spot | None
    curves: tuple[tuple[complex, str, complex], ...]  # each one's start, path data and end


def train_names(run: Run) -> list[str]:
    """`8`, or `8a` and `8b` where a company runs two of a kind."""
    trains = [route.train for route in run.routes]
    return [
        train + (chr(ord("a") + trains[:index].count(train)) if trains.count(train) > 1 else "")
        for index, train in enumerate(trains)
    ]


def run_marks(run: Run) -> dict[str, Marks]:
    marks = {hex_id: Marks(run.pullman.count(hex_id)) for hex_id in run.pullman}
    for index, route in enumerate(run.routes):
        for here, there in (*pairwise(route.hexes), *pairwise(reversed(route.hexes))):
            side = side_toward(here, there)
            # A name is wide, so it can only stand above or below its stop.
            if HEXES[here].kind in ("city", "town") and side is not None and not SIDES[side].real:
                old = marks.get(here, Marks())
                marks[here] = old._replace(busy=old.busy | {side})
        if route.bonus and route.hexes:
            old = marks.get(route.hexes[-1], Marks())
            bonus = route.bonus, palette.line_of(index).colour
            marks[route.hexes[-1]] = old._replace(bonuses=(*old.bonuses, bonus))
    return marks


def stroke(path: str, line: palette.Line) -> str:
    """A route's line. Its white edge makes one route pass visibly over another."""
    edge = tag("path", d=path, stroke=palette.PAPER, stroke_width=15, stroke_linecap="butt")
    body = tag("path", d=path, stroke=line.colour, stroke_width=11)
    pattern = tag(
        "path", d=path, stroke=palette.PAPER, stroke_width=4, stroke_dasharray=line.dashes
    )
    return tag(
        "g", edge + body + (pattern if line.dashes else ""), fill="none", stroke_linecap="round"
    )


def route_layer(position: Position, run: Run) -> str:
    drawn = []
    visitors: dict[tuple[str, Spot], tuple[str, ...]] = {}
    for index, route in enumerate(run.routes):
        line, path, pen = palette.line_of(index), "", None
        for leg in _legs(position, route):
            if leg.spot and leg.spot.centre.kind in ("city", "town", "port"):
                stop = leg.hex, leg.spot
                visitors[stop] = (*visitors.get(stop, ()), line.colour)
            for start, step, end in leg.curves:
                path += step if start == pen else f"M{pair(start)}{step}"
                pen = end
        drawn.append(tag("g", stroke(path, line), class_="route", data_train=route.train))
    return lines(*drawn, *(_rings(*stop, colours[:3]) for stop, colours in visitors.items()))


@lru_cache(maxsize=4096)
def _rings(hex_id: str, spot: Spot, colours: tuple[str, ...]) -> str:
    inner = 5 if spot.centre.kind == "port" else 1.5
    rings = (
        stop_shape(middle(hex_id), spot, colour, inner + 3 * depth)
        for depth, colour in reversed(list(enumerate(colours, 1)))
    )
    return tag("g", "".join(rings), class_="pieces")


def _legs(position: Position, route: Route) -> Iterator[_Leg]:
    hexes = route.hexes or route.stops
    for index, hex_id in enumerate(hexes):
        around = (*hexes[max(index - 1, 0) : index], *hexes[index + 1 : index + 2])
        yield _leg(hex_id, position.tiles.get(hex_id), around if route.hexes else (), index == 0)


@lru_cache(maxsize=4096)
def _leg(hex_id: str, laid: Laid | None, around: tuple[str, ...], first: bool) -> _Leg:
    """A hex's stop and track. An illegal route is drawn as far as it has a meaning."""
    sides = [side for other in around if (side := side_toward(hex_id, other)) is not None]
    spot = max(spots(hex_id, laid), key=lambda s: len({*sides} & {*s.centre.sides}), default=None)
    on_track = [side for side in sides if spot and side in spot.centre.sides]
    if spot is None or not on_track:
        curves: tuple[Curve, ...] = ()
    elif len(set(on_track)) == 2:
        curves = spot.passage(*on_track)
    else:
        spoke = spot.spoke(on_track[0])
        curves = (spoke.backward() if first else spoke,)
    at = middle(hex_id)
    return _Leg(hex_id, spot, tuple((at + c.start, c.step(), at + c.end) for c in curves))


@lru_cache(maxsize=4096)
def badge(at: complex, name: str, line: palette.Line) -> str:
    x, y = at.real - _BADGE / 2, at.imag - _BADGE / 2
    style = {"fill": palette.PAPER, "stroke": line.colour, "stroke_width": "2.5"}
    back = tag("rect", x=x, y=y, width=_BADGE, height=_BADGE, rx=4, **style)
    return back + text(name, at, 15 if len(name) == 1 else 12, font_weight="bold", fill=line.colour)


def sample(at: complex, route: int, name: str) -> str:
    line = palette.line_of(route)
    return stroke(f"M{pair(at - 36)}h72", line) + badge(at, name, line)


def badge_layer(position: Position, run: Run, marks: Mapping[str, Marks]) -> str:
    """A train's name near both ends of its route, on hex borders, which no two routes share."""
    badges: dict[complex, str] = {}
    for index, (route, name) in enumerate(zip(run.routes, train_names(run), strict=True)):
        borders = list(pairwise(route.hexes))
        first = list(islice(_free(position, borders, marks), 3))
        last = islice(_free(position, reversed(borders), marks), len(first) // 3)
        for at in (*first[:1], *last):
            badges[at] = tag("g", badge(at, name, palette.line_of(index)), class_="pieces")
    return lines(*badges.values())


def _free(
    position: Position, borders: Iterable[tuple[str, str]], marks: Mapping[str, Marks]
) -> Iterator[complex]:
    """The middles of the borders on which a badge would hide no label."""
    for hexes in borders:
        if (side := side_toward(*hexes)) is None:
            continue
        at = middle(hexes[0]) + SIDES[side]
        if not any(
            box.overlaps(Box(at, _BADGE, _BADGE))
            for hex_id in hexes
            for box in labels_on(position, hex_id, marks).boxes
        ):
            yield at
