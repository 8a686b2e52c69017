"""Finds room for a hex's labels. Each stays inside its own hex, so no two on the map overlap."""

from collections.abc import Collection, Iterable
from functools import cache
from math import hypot, inf
from typing import NamedTuple

from revenue.draw.geometry import HALF_HEIGHT, RADIUS, SLOT, Spot

_TRACK_CLEARANCE = 8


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
    cost: float  # of each unit that a label reaches into it


@cache
def _nearest_first(wish: complex) -> list[complex]:
    grid = (complex(x, y) for y in range(-44, 45, 2) for x in range(-48, 49, 4))
    return sorted(grid, key=lambda point: abs(point - wish))


class Room:
    """The space that a hex's stops and the labels so far leave free."""

    def __init__(self, spots: Iterable[Spot], busy: Collection[int]) -> None:
        """`busy` are sides whose track a route uses: a label would rather hide other track."""
        self.boxes: list[Box] = []
        self._obstacles: list[_Obstacle] = []
        for spot in spots:
            self._obstacles += [_Obstacle(slot, SLOT + 2, inf) for slot in spot.slots]
            if spot.centre.kind in ("town", "port"):
                self._obstacles.append(_Obstacle(spot.point, 12, inf))
            used = [spot.spoke(side) for side in busy if side in spot.centre.sides]
            self._obstacles += [
                _Obstacle(curve.at(step / 5), _TRACK_CLEARANCE, 7)
                for curve in spot.track() + used * 2
                for step in range(6)
            ]
        self._obstacles.sort(key=lambda obstacle: -obstacle.cost)

    def find(
        self, width: float, height: float, wish: complex, worst: float = inf
    ) -> tuple[float, Box | None]:
        """How bad the best free box is, by the track it hides and its distance from `wish`."""
        least, best = worst, None
        for point in _nearest_first(wish):
            across, down = abs(point.real) + width / 2, abs(point.imag) + height / 2
            if down >= HALF_HEIGHT - 1 or across >= RADIUS - down * RADIUS / 2 / HALF_HEIGHT:
                continue
            if abs(point - wish) >= least:
                break
            box = Box(point, width, height)
            cost = self._cost(box, abs(point - wish), least)
            if cost < least and not any(map(box.overlaps, self.boxes)):
                least, best = cost, box
        return least, best

    def take(self, width: float, height: float, wish: complex, worst: float = inf) -> Box | None:
        _, box = self.find(width, height, wish, worst)
        if box:
            self.boxes.append(box)
        return box

    def _cost(self, box: Box, cost: float, enough: float) -> float:
        middle, half_width, half_height = box.middle, box.width / 2, box.height / 2
        for point, radius, price in self._obstacles:
            away = point - middle
            down = abs(away.imag) - half_height
            if down < radius and (across := abs(away.real) - half_width) < radius:
                reach = radius - hypot(max(across, 0), max(down, 0))
                if reach > 0 and (cost := cost + reach * price) >= enough:
                    break
        return cost
