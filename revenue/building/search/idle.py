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
from revenue.board.reach import centres_by_side
from revenue.board.tiles import Laid
from revenue.building.builds import Build, Builder
from revenue.building.lays import HEX_BITS, Candidate


def worthwhile(builder: Builder, build: Build, among: int, lays_left: int) -> Iterator[Build]:
    """The build with each lay after which `lays_left` more could still serve every zone."""
    for candidate, cost in builder.offers(build, among):
        waiting = build.waiting
        if waiting:
            waiting = tuple([zone for zone in waiting if not zone & HEX_BITS[candidate.hex]])
        if not candidate.adds and (zone := _zone(builder, build, candidate)):
            waiting += (zone,)
        if len(waiting) <= lays_left or lays_needed(waiting) <= lays_left:
            child = builder.lay(build, candidate, cost)
            child.waiting = waiting
            yield child


def lays_needed(zones: Sequence[int]) -> int:
    """At the least: one for each of some zones that have no hex in common."""
    count = seen = 0
    for zone in zones:
        if not zone & seen:
            count, seen = count + 1, seen | zone
    return count


def last_hexes(build: Build) -> int:
    """Where one more lay would serve all the zones."""
    return reduce(and_, build.waiting, -1)


def _zone(builder: Builder, build: Build, candidate: Candidate) -> int:
    """0 if the lay frees a tile that the plan could need, wherever that may be."""
    tiles = builder.reach(build).tiles
    if (old := tiles.get(candidate.hex)) is not None:
        charged = len(build.charges.copies) if build.charges else 0  # such copies are no substitute
        if sum(builder.problem.lays) - 1 + charged > builder.supply[old.tile]:
            return 0
    zone = HEX_BITS[candidate.hex]
    ends = list(_open_ends(candidate.hex, old, candidate.laid, candidate.links))
    passed = {candidate.hex}
    while ends:  # all plain track, since none of it leads to a stop
        hex_id, side = ends.pop()
        if (there := HEXES[hex_id].neighbours[side]) is not None and there not in passed:
            zone |= HEX_BITS[there]
            if opposite(side) in (sides := centres_by_side(there, tiles.get(there))):
                passed.add(there)
                ends += [(there, other) for other in sides]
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
