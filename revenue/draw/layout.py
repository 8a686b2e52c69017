"""Finds room for a hex's labels. Each stays inside its own hex, so no two on the map overlap."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from revenue.draw.geometry import HALF_HEIGHT, RADIUS, SLOT, Spot

_GRID = [complex(x, y) for y in range(-44, 45, 2) for x in range(-48, 49, 4)]
_TRACK_CLEARANCE = 8


class Box(NamedTuple):
    middle: complex
    width: float
    height: float

    def distance(self, point: complex) -> float:
        away = point - self.middle
        across, down = abs(away.real) - self.width / 2, abs(away.imag) - self.height / 2
        return abs(complex(across if across > 0 else 0, down if down > 0 else 0))

    def overlaps(self, other: "Box") -> bool:
        away = other.middle - self.middle
        return (
            abs(away.real) < (self.width + other.width) / 2 + 1
            and abs(away.imag) < (self.height + other.height) / 2 + 1
        )


class Room:
    """The space that a hex's stops and the labels so far leave free."""

    def __init__(self, spots: Iterable[Spot]) -> None:
        self.boxes: list[Box] = []
        self._stops: list[tuple[complex, float]] = []
        self._track: list[complex] = []
        for spot in spots:
            self._stops += [(slot, SLOT + 2) for slot in spot.slots]
            if spot.centre.kind in ("town", "port"):
                self._stops.append((spot.point, 12))
            self._track += [curve.at(step / 6) for curve in spot.track() for step in range(7)]

    def find(self, width: float, height: float, wish: complex) -> tuple[float, Box] | None:
        """The free box that best keeps off the track and near `wish`, and how bad it is."""
        best: tuple[float, Box] | None = None
        for strayed, point in sorted(self._candidates(width, height, wish), key=lambda c: c[0]):
            if best and strayed >= best[0]:
                break
            box = Box(point, width, height)
            if any(box.overlaps(other) for other in self.boxes) or any(
                box.distance(stop) < radius for stop, radius in self._stops
            ):
                continue
            gaps = (box.distance(point) for point in self._track)
            cost = strayed + 6 * sum(_TRACK_CLEARANCE - g for g in gaps if g < _TRACK_CLEARANCE)
            if best is None or cost < best[0]:
                best = cost, box
        return best

    @staticmethod
    def _candidates(width: float, height: float, wish: complex) -> Iterator[tuple[float, complex]]:
        for point in _GRID:
            across, down = abs(point.real) + width / 2, abs(point.imag) + height / 2
            if down < HALF_HEIGHT - 1 and across < RADIUS - down * RADIUS / 2 / HALF_HEIGHT:
                yield abs(point - wish), point
