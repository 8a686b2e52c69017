"""A guess, with no solve, at whether a tile's new track heads for good stops."""

from collections.abc import Container, Mapping
from functools import cache
from typing import NamedTuple

from revenue.board.hexes import HEXES, opposite
from revenue.board.position import Position
from revenue.board.reach import Tiles, centres_by_side
from revenue.board.tiles import Laid

_YELLOW_VALUES = {"town": 10, "city": 20}


class Falloff(NamedTuple):
    """A stop up to `hexes` away attracts with its worth times `scale / (offset + distance)`."""

    hexes: int
    scale: int
    offset: int


class Heading:
    """`worth` is that of each stop to head for. Only a company that `upgrades` can join track."""

    def __init__(
        self, tiles: Tiles, worth: Mapping[str, int], falloff: Falloff, upgrades: bool
    ) -> None:
        self.tiles, self.worth, self.falloff, self.upgrades = tiles, worth, falloff, upgrades
        self._known: dict[tuple[str, str], int] = {}

    def attractions(
        self, hex_id: str, laid: Laid, closed: Container[str], ignored: str = ""
    ) -> list[int]:
        """For each new open end that leads to no `closed` hex, that of the best stop beyond it."""
        found = []
        for other, entry in _new_ends(hex_id, self.tiles.get(hex_id), laid):
            track = centres_by_side(other, self.tiles.get(other))
            if other not in closed and entry not in track and (self.upgrades or not track):
                found.append(self._attraction(other, ignored) // (2 if track else 1))
        return found

    def _attraction(self, hex_id: str, ignored: str) -> int:
        if (hex_id, ignored) not in self._known:
            hexes, scale, offset = self.falloff
            worth, stops = self.worth, _stops_around(hex_id, hexes)
            near = [
                worth[stop] * scale // (offset + far)
                for stop, far in stops
                if stop in worth and stop != ignored
            ]
            self._known[hex_id, ignored] = max(near, default=0)
        return self._known[hex_id, ignored]


def stop_value(position: Position, hex_id: str) -> int:
    """What a hex pays, or will pay once it has its yellow tile."""
    centres, place = position.centres(hex_id), HEXES[hex_id]
    if centres and centres[0].sides:
        return position.value(centres[0])
    return _YELLOW_VALUES.get(place.kind, 0) + (10 if place.label else 0)


@cache
def _new_ends(hex_id: str, old: Laid | None, laid: Laid) -> list[tuple[str, int]]:
    """Where a tile's new sides lead: each hex, and the side by which they enter it."""
    new = centres_by_side(hex_id, laid).keys() - centres_by_side(hex_id, old).keys()
    return [(other, opposite(side)) for side in new if (other := HEXES[hex_id].neighbours[side])]


@cache
def _stops_around(start: str, hexes: int) -> list[tuple[str, int]]:
    """Each with its distance: 2 a hex, and more over rough terrain."""
    distances = {start: HEXES[start].terrain // 30}
    for _ in range(hexes):
        for hex_id, far in list(distances.items()):
            if HEXES[hex_id].colour == "white":
                for other in filter(None, HEXES[hex_id].neighbours):
                    further = far + 2 + HEXES[other].terrain // 30
                    distances[other] = min(further, distances.get(other, further))
    return [(hex_id, far) for hex_id, far in distances.items() if HEXES[hex_id].kind != "track"]
