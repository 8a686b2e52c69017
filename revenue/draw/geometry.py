"""Where things lie. A point is a complex number: x to the right, y downward."""

import cmath
from functools import cache
from itertools import combinations
from typing import NamedTuple

from revenue.board.hexes import HEXES, centres_on
from revenue.board.tiles import Centre, Laid
from revenue.draw.svg import pair

RADIUS = 60
HALF_HEIGHT = 52
SLOT = 15.5  # the radius of a token
SIDES = (52j, -45 + 26j, -45 - 26j, -52j, 45 - 26j, 45 + 26j)

# By how many sides apart its ends are: the share of the way to the hex's middle at which the
# control points of a circular arc lie.
_ARC_PULL = {1: 0.444, 2: 0.618, 3: 0.667}


class Curve(NamedTuple):
    """A cubic Bézier curve."""

    start: complex
    first: complex
    second: complex
    end: complex

    def at(self, t: float) -> complex:
        s = 1 - t
        ends = s**3 * self.start + t**3 * self.end
        return ends + 3 * s * t * (s * self.first + t * self.second)

    def backward(self) -> "Curve":
        return Curve(*reversed(self))

    def step(self) -> str:
        """Path data that draws the curve from wherever the pen is."""
        return "c" + " ".join(pair(point - self.start) for point in self[1:])


class Spot(NamedTuple):
    """A centre as it is drawn, relative to the middle of its hex."""

    centre: Centre
    point: complex
    slots: tuple[complex, ...]

    def spoke(self, side: int) -> Curve:
        """The track from a side to this stop."""
        start = SIDES[side]
        end = start * 0.5 if self.is_terminus else self.point
        first = start - start / abs(start) * abs(end - start) * 0.36
        if self.centre.kind == "town" and len(self.centre.sides) == 2:
            # Half of the arc that plain track would take.
            whole = _arc(side, sum(self.centre.sides) - side)
            first = (whole.start + whole.first) / 2
            return Curve(start, first, (first + (whole.first + whole.second) / 2) / 2, end)
        return Curve(start, first, (first + end) / 2, end)

    def passage(self, entry: int, leave: int) -> tuple[Curve, ...]:
        """The track from one side to another."""
        if self.centre.kind != "track":
            return self.spoke(entry), self.spoke(leave).backward()
        if len(self.centre.sides) == 2:
            return (_arc(entry, leave),)
        # A junction's branches bend before they meet, so two routes on it stay apart.
        start, end = SIDES[entry], SIDES[leave]
        return (Curve(start, start * 0.1, end * 0.1, end),)

    def track(self) -> list[Curve]:
        sides = self.centre.sides
        if self.centre.kind == "track":
            return [curve for ends in combinations(sides, 2) for curve in self.passage(*ends)]
        return [self.spoke(side) for side in sides]

    @property
    def is_terminus(self) -> bool:
        return self.centre.kind == "offboard" and not self.centre.through


def middle(hex_id: str) -> complex:
    return complex(HEXES[hex_id].column * 90, HEXES[hex_id].row * HALF_HEIGHT)


def outline(at: complex) -> str:
    return f"M{pair(at + RADIUS)}l-30 52h-60l-30-52 30-52h60z"


def _arc(entry: int, leave: int) -> Curve:
    apart = min((entry - leave) % 6, (leave - entry) % 6)
    kept = 1 - _ARC_PULL.get(apart, 1)
    return Curve(SIDES[entry], SIDES[entry] * kept, SIDES[leave] * kept, SIDES[leave])


def _turn(sixths: float) -> complex:
    return cmath.rect(1, sixths * cmath.pi / 3)


@cache
def spots(hex_id: str, laid: Laid | None) -> tuple[Spot, ...]:
    centres = centres_on(hex_id, laid)
    if not centres and HEXES[hex_id].kind == "town":
        return (Spot(Centre("town"), 0j, ()),)
    if HEXES[hex_id].label == "P":
        # Paris's track all leaves eastward, so its cities stand back to let the track show.
        turn = _turn(laid.rotation - 3 if laid else 0)
        points = (-4 - 21j) * turn, (-4 + 21j) * turn
        return tuple(_spot(*both, turn) for both in zip(centres, points, strict=True))
    return tuple(_spot(centre, _point(centre, len(centres) > 1), 1) for centre in centres)


def _point(centre: Centre, shared: bool) -> complex:
    if shared:
        toward = sum(SIDES[side] for side in centre.sides)
        return toward / abs(toward) * (21 if len(centre.sides) == 1 else 29)
    if centre.kind == "town" and len(centre.sides) == 2:
        return _arc(*centre.sides).at(0.5)
    return 0j


def _spot(centre: Centre, point: complex, along: complex) -> Spot:
    offsets = {
        1: [0j],
        2: [-SLOT * along, SLOT * along],
        3: [-1.155j * SLOT * _turn(2 * third) for third in range(3)],
    }
    return Spot(centre, point, tuple(point + offset for offset in offsets.get(centre.slots, ())))


def side_toward(hex_id: str, other: str) -> int | None:
    around = HEXES[hex_id].neighbours
    return around.index(other) if other in around else None
