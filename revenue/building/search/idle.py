"""Lays that add nothing for a route to use, and so are only worth making for a later lay.

The *zone* of such a lay is its own hex, the track beyond its open ends, and the hexes at which that
track points. Only a lay in the zone can build on it, or change the zone. Unless one follows, the
plan without the idle lay is legal and makes no less. So of the best plans, one with the fewest
moves leaves no zone waiting at its end.
"""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from operator import and_

from revenue.board.hexes import HEXES, opposite
from revenue.board.reach import Tiles, centres_by_side
from revenue.board.tiles import Laid
from revenue.building.builds import Build, Builder
from revenue.building.lays import HEX_BITS


def worthwhile(builder: Builder, build: Build, among: int, lays_left: int) -> Iterator[Build]:
    """The build with each lay after which `lays_left` more could still serve every zone."""
    tiles = builder.reach(build).tiles
    zones = _Zones(tiles)
    for candidate, cost in builder.offers(build, among):
        waiting = build.waiting
        if waiting:
            waiting = tuple([zone for zone in waiting if not zone & HEX_BITS[candidate.hex]])
        if not candidate.adds:
            old = tiles.get(candidate.hex)
            if old is None or not _is_scarce(builder, build, old.tile):
                zone = HEX_BITS[candidate.hex]
                for end in _open_ends(candidate.hex, old, candidate.laid, candidate.links):
                    zone |= zones[end]
                waiting += (zone,)
        if can_serve(waiting, lays_left):
            child = builder.lay(build, candidate, cost)
            child.waiting = waiting
            yield child


def can_serve(zones: Sequence[int], lays: int) -> bool:
    """Not if more zones than there are lays have no hex in common."""
    if len(zones) <= lays:
        return True
    seen = 0
    for zone in zones:
        if not zone & seen:
            lays, seen = lays - 1, seen | zone
    return lays >= 0


def last_hexes(build: Build) -> int:
    """Where one more lay would serve all the zones."""
    return reduce(and_, build.waiting, -1)


def _is_scarce(builder: Builder, build: Build, tile: str) -> bool:
    """Whether the plan could need it anywhere, so that a lay which frees one is never idle."""
    charged = len(build.charges.copies) if build.charges else 0  # such copies are no substitute
    return sum(builder.problem.lays) - 1 + charged > builder.supply[tile]


class _Zones(dict[tuple[str, int], int]):
    """The part of a zone that lies beyond each open end, on one board."""

    def __init__(self, tiles: Tiles) -> None:
        self.tiles = tiles

    def __missing__(self, end: tuple[str, int]) -> int:
        zone, ends, passed = 0, [end], {end[0]}
        while ends:  # all plain track, since none of it leads to a stop
            hex_id, side = ends.pop()
            if (there := HEXES[hex_id].neighbours[side]) is not None and there not in passed:
                zone |= HEX_BITS[there]
                if opposite(side) in (sides := centres_by_side(there, self.tiles.get(there))):
                    passed.add(there)
                    ends += [(there, other) for other in sides]
        self[end] = zone
        return zone


@cache
def _open_ends(
    hex_id: str, old: Laid | None, laid: Laid, links: tuple[int, ...]
) -> list[tuple[str, int]]:
    """The sides without a stop beyond them that the company reaches only thanks to the lay."""
    before = centres_by_side(hex_id, old).keys()
    reached = before if before >= set(links) else ()
    sides = centres_by_side(hex_id, laid)
    return [(hex_id, side) for side in sides if side not in links and side not in reached]
