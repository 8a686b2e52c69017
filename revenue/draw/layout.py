"""Finds room for a hex's labels. Each stays inside its own hex, so no two on the map overlap."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from math import hypot, inf, sqrt
from typing import NamedTuple

from revenue.draw.geometry import HALF_HEIGHT, RADIUS, SLOT, Spot

_GRID = [(complex(x, y), x, y) for y in range(-44, 45, 2) for x in range(-48, 49, 4)]
_TRACK_CLEARANCE = 8
_HIDING = 7  # the cost of each unit by which a label reaches into that


class Box(NamedTuple):
    middle: complex
    width: float
    height: float

    def overlaps(self, other: "Box") -> bool:
        away = other.middle - self.middle
        return (
            abs(away.real) < (self.width + other.width) / 2 + 1
            and abs(away.imag) < (self.height + other.height) / 2 + 1
        )


class _Obstacle(NamedTuple):
    point: complex
    radius: float


_Near = tuple[float, float, float]  # a point of track: its x, its gap up or down, and its price


class _Row(NamedTuple):
    """What a label of one size meets at one height."""

    widest: float  # how far its middle can go to either side within the hex
    blocked: list[tuple[float, float]]  # its middle must stay this far from this x
    track: list[_Near]


@cache
def _nearest_first(wish: complex) -> list[tuple[complex, int, int]]:
    return sorted(_GRID, key=lambda entry: abs(entry[0] - wish))


class Room:
    """The space that a hex's stops and the labels so far leave free."""

    def __init__(self, spots: Iterable[Spot], busy: Collection[int]) -> None:
        """`busy` are sides whose track a route uses: a label would rather hide other track."""
        self.boxes: list[Box] = []
        self._stops: list[_Obstacle] = []
        self._track: Counter[complex] = Counter()  # by how often each point counts
        for spot in spots:
            self._stops += [_Obstacle(slot, SLOT + 2) for slot in spot.slots]
            if spot.centre.kind in ("town", "port"):
                self._stops.append(_Obstacle(spot.point, 12))
            used = [spot.spoke(side) for side in busy if side in spot.centre.sides]
            curves = spot.track() + used * 2
            self._track.update(curve.at(step / 5) for curve in curves for step in range(6))

    def find(
        self, width: float, height: float, wish: complex, worst: float = inf
    ) -> tuple[float, Box | None]:
        """How bad the best free box is, by the track it hides and its distance from `wish`."""
        least, best = worst, None
        rows: dict[int, _Row] = {}
        for point, x, y in _nearest_first(wish):
            if (distance := abs(point - wish)) >= least:
                break
            if y not in rows:
                rows[y] = self._row(y, width, height)
            widest, blocked, track = rows[y]
            if not -widest < x < widest:
                continue
            for middle, reach in blocked:
                if -reach < x - middle < reach:
                    break
            else:
                cost = _with_hidden(track, x, width, distance, least)
                if cost < least:
                    least, best = cost, Box(point, width, height)
        return least, best

    def take(self, width: float, height: float, wish: complex, worst: float = inf) -> Box | None:
        _, box = self.find(width, height, wish, worst)
        if box:
            self.boxes.append(box)
        return box

    def _row(self, y: int, width: float, height: float) -> _Row:
        edge = abs(y) + height / 2
        if edge >= HALF_HEIGHT - 1:
            return _Row(0, [], [])
        blocked = [
            (point.real, width / 2 + sqrt(radius**2 - max(down, 0) ** 2))
            for point, radius in self._stops
            if (down := abs(point.imag - y) - height / 2) < radius
        ]
        blocked += [
            (box.middle.real, (width + box.width) / 2 + 1)
            for box in self.boxes
            if abs(box.middle.imag - y) < (height + box.height) / 2 + 1
        ]
        track: list[_Near] = [
            (point.real, down if down > 0 else 0, _HIDING * count)
            for point, count in self._track.items()
            if (down := abs(point.imag - y) - height / 2) < _TRACK_CLEARANCE
        ]
        return _Row(RADIUS - edge * RADIUS / 2 / HALF_HEIGHT - width / 2, blocked, track)


def _with_hidden(track: list[_Near], x: int, width: float, cost: float, enough: float) -> float:
    """`cost`, with that of the track which a label at `x` hides."""
    half = width / 2
    for middle, down, price in track:
        across = abs(middle - x) - half
        if across < _TRACK_CLEARANCE:
            reach = _TRACK_CLEARANCE - (hypot(across, down) if across > 0 else down)
            if reach > 0 and (cost := cost + reach * price) >= enough:
                break
    return cost
