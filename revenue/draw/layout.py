"""Finds room for a hex's labels. Each stays inside its own hex, so no two on the map overlap."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from math import hypot, inf, sqrt
from typing import NamedTuple

from revenue.draw.geometry import HALF_HEIGHT, RADIUS, SLOT, Spot

_ROWS, _COLUMNS = range(-44, 45, 2), range(-48, 49, 4)
_TRACK_CLEARANCE = 8
_HIDING = 7  # the cost of each unit by which a label reaches into that

_Near = tuple[float, float, float]  # a point of track: its x, its gap up or down, and its price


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


@cache
def _nearest_first(grid: range, wish: float) -> list[int]:
    return sorted(grid, key=lambda step: abs(step - wish))


class Room:
    """The space that a hex's stops and the labels so far leave free."""

    def __init__(self, middle: complex, spots: Iterable[Spot], busy: Collection[int]) -> None:
        """`busy` are sides whose track a route uses: a label would rather hide other track.

        Wishes count from the hex's `middle`, and boxes lie on the map.
        """
        self.middle = middle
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
        for y in _nearest_first(_ROWS, wish.imag):
            if (down := abs(y - wish.imag)) >= least:
                break
            free = self._free(y, width, height, _nearest_first(_COLUMNS, wish.real))
            track = self._track_near(y, height) if free else []
            for x in free:
                if (distance := hypot(x - wish.real, down)) >= least:
                    break
                if (cost := _with_hidden(track, x, width, distance, least)) < least:
                    least, best = cost, Box(self.middle + complex(x, y), width, height)
        return least, best

    def take(self, width: float, height: float, wish: complex, worst: float = inf) -> Box | None:
        _, box = self.find(width, height, wish, worst)
        if box:
            self.boxes.append(box)
        return box

    def _free(self, y: int, width: float, height: float, columns: list[int]) -> list[int]:
        """Where in a row a box stays within the hex, and clear of the stops and the other boxes."""
        edge = abs(y) + height / 2
        if edge >= HALF_HEIGHT - 1:
            return []
        widest = RADIUS - edge * RADIUS / 2 / HALF_HEIGHT - width / 2
        free = [x for x in columns if -widest < x < widest]
        for point, radius in self._stops:
            if (gap := abs(point.imag - y) - height / 2) < radius:
                reach = width / 2 + sqrt(radius**2 - max(gap, 0) ** 2)
                free = [x for x in free if abs(x - point.real) >= reach]
        for box in self.boxes:
            if abs((at := box.middle - self.middle).imag - y) < (height + box.height) / 2 + 1:
                free = [x for x in free if abs(x - at.real) >= (width + box.width) / 2 + 1]
        return free

    def _track_near(self, y: int, height: float) -> list[_Near]:
        half = height / 2
        return [
            (point.real, gap if gap > 0 else 0, _HIDING * count)
            for point, count in self._track.items()
            if (gap := abs(point.imag - y) - half) < _TRACK_CLEARANCE
        ]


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
