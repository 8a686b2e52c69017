"""Lays that add nothing for a route to use, and so are only worth making for a later lay.

The *zone* of such a lay is its own hex, the track beyond its open ends, and the hexes at which that
track points. Only a lay in the zone can build on it, or change the zone. Unless one follows, the
plan without the idle lay is legal and makes no less. So of the best plans, one with the fewest
moves leaves no zone waiting at its end.
"""

from collections.abc import Sequence
from functools import reduce
from operator import and_, or_

from revenue.building.builds import Build, Builder
from revenue.building.surroundings import HEX_BITS


def worthwhile(builder: Builder, build: Build, among: int, lays_left: int) -> list[Build]:
    """The build with each lay after which `lays_left` more could still serve every zone."""
    # The plan could need a scarce tile anywhere, so a lay that frees one is never idle.
    charged = len(build.charges.copies) if build.charges else 0  # such copies are no substitute
    plenty = sum(builder.problem.lays) - 1 + charged
    zones, children = reduce(or_, build.waiting, 0), []
    for lay in builder.offers(build, among):
        waiting, here = build.waiting, HEX_BITS[lay.hex]
        if zones & here:
            waiting = tuple([zone for zone in waiting if not zone & here])
        if lay.zone and (lay.old is None or builder.supply[lay.old.tile] >= plenty):
            waiting += (lay.zone,)
        if can_serve(waiting, lays_left):
            children.append(builder.lay(build, lay, waiting))
    return children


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
