"""Turns the edges that a sweep chose back into the hexes of a route."""

import numpy as np

from revenue.routes.solver.search.common import count_bits, lowest_bit
from revenue.routes.solver.search.jit import Bytes, Longs, kernel
from revenue.routes.solver.search.network import LIVE


@kernel
def walk(track: Bytes, links: Longs, neighbours: Longs, leaves: Bytes) -> Longs:
    """Every hex of a route in order, given for each hex the sides of the edges it starts."""
    unused = np.empty(len(track), np.int64)
    for here in range(len(track)):
        unused[here] = 0
    borders = 0
    for start in range(len(track)):
        for first in range(6):
            here, side = start, first
            going = leaves[start] >> first & 1 == 1
            while going:
                back = (side + 3) % 6
                unused[here] |= 1 << side
                here = neighbours[here, side]
                unused[here] |= 1 << back
                borders += 1
                going = here != links[start, first] >> 3
                side = lowest_bit(track[here, LIVE] ^ 1 << back)
    # Hierholzer's walk, since a route may cross a junction twice. The stack grows from the
    # front of `path` while the finished route fills it from the back.
    path = np.empty(borders + 1 if borders else 0, np.int64)
    depth, done = 0, len(path)
    for here in range(len(track)):
        if count_bits(unused[here]) == 1 and not depth:
            path[0], depth = here, 1
    while depth:
        here = path[depth - 1]
        if unused[here]:
            side = lowest_bit(unused[here])
            path[depth] = neighbours[here, side]
            unused[here] ^= 1 << side
            unused[path[depth]] ^= 1 << (side + 3) % 6
            depth += 1
        else:
            depth, done = depth - 1, done - 1
            path[done] = here
    return path
