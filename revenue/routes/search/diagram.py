"""Every legal route at once, as a decision diagram.

The hexes are passed in order, one to a level. A node stands for all the partial routes that look
the same from the hexes still to come: which edges across the cut they use, which of those are
joined behind the cut, and their ends and tokens so far. An arc says what a route does in the
level's hex. Each path from the root to node 0 is a route, or the idle train; only the train's
length is left for the diagram's users to count.

An arc is `child << 8 | code`; the code's low six bits are the sides by which new edges leave.
"""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from revenue.routes.search.common import count_bits, mix, table_size
from revenue.routes.search.jit import Bytes, Ints, Longs, helper, kernel
from revenue.routes.search.network import CITY, CLOSED, KIND, OWN, PLAIN, RED, Network

VISIT, BONUS = 64, 128  # in a code: the route is in this hex; a token here earns red-to-red

MAX_ARCS = 6_000_000
_STEP = 100_000  # nodes between two looks at the clock

# A node's key has three bits for each edge of the cut: 0 if unused, else the number of its piece
# of route. Above them stand the ends placed, whether both must be red, and the tokens passed.
_SLOTS = 19
_ENDS, _REDS, _TOKENS = 57, 59, 60
_EDGES = (1 << _ENDS) - 1
_FINISHED, _DEAD, _OVERFLOW = 3 << _ENDS, -1, -2

# Columns of the plan. The first six hold the place in the key of each side's edge.
_IN, _OUT, _TOKENS_LEFT, _REDS_LEFT, _LOOK = 6, 7, 8, 9, 10
_LEGAL, _END, _TOKEN = 1, 2, 4
_GOING, _FULL, _TOO_WIDE = range(3)


class Diagram(NamedTuple):
    order: Longs  # the hex of each level
    tops: Longs  # level i has the nodes from tops[i + 1] to below tops[i]; the root is the last
    first: Ints  # node n has the arcs from first[n] to below first[n + 1]
    arcs: Ints


def build(network: Network, order: Longs, guess: int) -> Generator[int, None, Diagram | None]:
    """Yields the work done now and then. Returns None if the diagram would be too large."""
    track, links, longest, bonus, bonus_tokens = network
    plan = np.zeros((len(order), 16), np.int64)
    if not lay_out(track, links, order, plan):
        return None
    room = min(max(4 * guess, 4096), MAX_ARCS)
    first, arcs = np.empty(room + 1, np.int32), np.empty(room, np.int32)
    starts = np.zeros(len(order) + 2, np.int64)
    keys = np.zeros((1, 2), np.int64)
    level = first[0] = 0
    starts[1] = 1
    while level < len(order):
        before = starts[level]
        status, level, keys = grow(
            track, order, plan, longest, bonus, bonus_tokens, level, keys, starts, first, arcs
        )
        if status == _TOO_WIDE or (status == _FULL and room == MAX_ARCS):
            return None
        if status == _FULL:
            room = min(4 * room, MAX_ARCS)
            first, arcs = _widened(first, room + 1), _widened(arcs, room)
        yield int(starts[level] - before)
    nodes = starts[level]
    small = Diagram(
        order,
        np.ones(level + 1, np.int64),
        np.empty(nodes + 2, np.int32),
        np.empty(first[nodes], np.int32),
    )
    small.first[0] = small.first[1] = 0
    names = np.zeros(1, np.int64)
    while level:
        level, names = shrink(level, names, starts, first, arcs, *small[1:])
        yield 0
    return small


def _widened(array: Ints, size: int) -> Ints:
    wider = np.empty(size, np.int32)
    wider[: len(array)] = array
    return wider


@kernel
def lay_out(track: Bytes, links: Longs, order: Longs, plan: Longs) -> bool:
    """Give each edge a place in the key while it crosses the cut. False if they run out."""
    level_of = np.empty(len(track), np.int64)
    tokens = reds = busy = 0
    for level in range(len(order) - 1, -1, -1):
        here = order[level]
        level_of[here] = level
        plan[level, _TOKENS_LEFT], plan[level, _REDS_LEFT] = tokens, reds
        tokens += track[here, OWN] != 0
        reds += track[here, KIND] == RED
    for level in range(len(order)):
        here = order[level]
        for side in range(6):
            if plan[level, _IN] >> side & 1:
                busy ^= 1 << plan[level, side] // 3
        for side in range(6):
            far = links[here, side]
            if far >= 0 and level_of[far >> 3] > level:
                slot = count_bits(busy & ~(busy + 1))
                if slot == _SLOTS:
                    return False
                busy |= 1 << slot
                plan[level, side] = plan[level_of[far >> 3], far & 7] = 3 * slot
                plan[level, _OUT] |= 1 << side
                plan[level_of[far >> 3], _IN] |= 1 << (far & 7)
    return True


@helper
def _way(track: Bytes, here: int, sides: int) -> int:
    """What it means for one route to use exactly these sides of a hex, or 0 if it may not."""
    count, centres = count_bits(sides), 0
    for side in range(6):
        centres |= track[here, side] * (sides >> side & 1)
    if not count or track[here, KIND] == PLAIN:
        return 0 if count & 1 else _LEGAL
    if count > (1 if track[here, CLOSED] & centres else 2) or centres & centres - 1:
        return 0
    return _LEGAL | (_END if count == 1 else 0) | (_TOKEN if track[here, OWN] & centres else 0)


@helper
def _renumbered(edges: int, joined: int) -> int:
    """Make one piece of the `joined` ones, and number the pieces in order of appearance."""
    result = numbers = count = 0
    while edges:
        shift = trailing_zeros(edges) * 43 >> 7
        shift *= 3
        piece = edges >> shift & 7
        edges ^= piece << shift
        piece = 0 if joined >> piece & 1 else piece
        number = numbers >> 4 * piece & 15
        count += number == 0
        number = number if number else count
        numbers |= number << 4 * piece
        result |= number << shift
    return result


@kernel
def grow(
    track: Bytes,
    order: Longs,
    plan: Longs,
    longest: int,
    bonus: int,
    bonus_tokens: int,
    level: int,
    keys: Longs,
    starts: Longs,
    first: Ints,
    arcs: Ints,
) -> tuple[int, int, Longs]:
    """Add levels from `level` on. `keys` has a row for each of its nodes: key, fewest cities."""
    ways, spread = np.empty(64, np.int64), np.empty(64, np.int64)
    pause = starts[level] + _STEP
    while level < len(order) and starts[level] < pause:
        here, inward, outward = order[level], plan[level, _IN], plan[level, _OUT]
        counts, red = track[here, KIND] >= CITY, track[here, KIND] == RED
        sides = inward | outward
        while True:
            ways[sides], spread[sides] = _way(track, here, sides), 0
            for side in range(6):
                spread[sides] |= (sides >> side & 1) << plan[level, side]
            if not sides:
                break
            sides = sides - 1 & (inward | outward)
        nodes = starts[level + 1] - starts[level]
        room = min(nodes * 2 + 8 << max(count_bits(outward) - 1, 0), len(arcs)) + 64
        fresh = np.empty((room, 2), np.int64)
        size = table_size(room)
        table = np.empty(size, np.int32)
        for slot in range(size):
            table[slot] = -1
        count, arc = 0, np.int64(first[starts[level]])
        for node in range(nodes):
            if arc + 130 > len(arcs):
                return _FULL, level, keys
            key, used, joined = keys[node, 0], 0, 0
            rest = inward
            while rest:
                side = trailing_zeros(rest)
                rest &= rest - 1
                piece = key >> plan[level, side] & 7
                used |= (piece != 0) << side
                joined |= 1 << piece
            joined &= ~1
            edges = key & _EDGES & ~(7 * spread[inward])
            # A route decides in its first hex whether it will run from red to red.
            for mode in range(2 if key == 0 and bonus else 1):
                flags = key & ~_EDGES | mode << _REDS
                leave = 0
                while True:
                    way, code = ways[used | leave], leave
                    child = _DEAD if mode or not way else key
                    cities = keys[node, 1]
                    if way and used | leave:
                        code |= VISIT
                        cities += counts
                        child = _DEAD
                        reds, tokens = flags >> _REDS & 1, flags >> _TOKENS
                        ends = (flags >> _ENDS & 3) + (way & _END != 0)
                        if way & _TOKEN:
                            if reds and (tokens < bonus_tokens or not bonus_tokens):
                                code |= BONUS
                            tokens = min(tokens + 1, max(bonus_tokens * reds, 1))
                        if ends <= 2 and cities <= longest and (red or not reds or not way & _END):
                            child = _joined(edges, joined, spread[leave])
                            if child == _OVERFLOW:
                                return _TOO_WIDE, level, keys
                            if child > 0:
                                child |= ends << _ENDS | reds << _REDS | tokens << _TOKENS
                            elif child == 0:
                                child = _FINISHED if ends == 2 and tokens else _DEAD
                    if child > 0 and child != _FINISHED:
                        # No route can grow from here if it can no longer get a token or its reds.
                        if not child >> _TOKENS and not plan[level, _TOKENS_LEFT]:
                            child = _DEAD
                        elif (
                            child >> _REDS & 1
                            and (child >> _ENDS & 3) + plan[level, _REDS_LEFT] < 2
                        ):
                            child = _DEAD
                    if child == 0 and level == len(order) - 1:
                        child = _FINISHED  # the idle train
                    if child >= 0:
                        slot = mix(child) & size - 1
                        while table[slot] >= 0 and fresh[table[slot], 0] != child:
                            slot = slot + 1 & size - 1
                        if table[slot] < 0:
                            table[slot] = count
                            fresh[count, 0], fresh[count, 1] = child, cities
                            count += 1
                        fresh[table[slot], 1] = min(fresh[table[slot], 1], cities)
                        arcs[arc] = table[slot] << 8 | code
                        arc += 1
                    leave = leave - outward & outward
                    if not leave:
                        break
            first[starts[level] + node + 1] = arc
        level, keys = level + 1, fresh
        starts[level + 1] = starts[level] + count
    return _GOING, level, keys


@helper
def _joined(edges: int, joined: int, leaving: int) -> int:
    """The cut's edges once a hex joins some pieces and sends out new edges. 0 if none is left."""
    present, rest = 1, edges
    while rest:
        present |= 1 << (rest & 7)
        rest >>= 3
    if not leaving and not present & joined:
        return _DEAD if edges else 0  # this piece is complete, so it must be the whole route
    piece = trailing_zeros(joined if joined else ~present)
    if piece > 7:
        return _OVERFLOW
    return _renumbered(edges | leaving * piece, joined)


@kernel
def shrink(
    level: int,
    names: Longs,
    starts: Longs,
    first: Ints,
    arcs: Ints,
    tops: Longs,
    new_first: Ints,
    new_arcs: Ints,
) -> tuple[int, Longs]:
    """Copy the levels before `level`, last first. `names` holds the new numbers of its nodes.

    Nodes that lead to no route go, nodes with the same arcs become one, and a node whose only
    arc passes the hex by gives way to its child. The set of routes stays the same.
    """
    pause = starts[level] - 4 * _STEP
    while level and starts[level] > pause:
        level -= 1
        fresh = np.empty(starts[level + 1] - starts[level], np.int64)
        size = table_size(len(fresh))
        table = np.empty(size, np.int32)
        for slot in range(size):
            table[slot] = -1
        count = tops[level + 1]
        for node in range(len(fresh)):
            start = stop = np.int64(new_first[count])
            key = 0
            for arc in range(first[starts[level] + node], first[starts[level] + node + 1]):
                child = names[arcs[arc] >> 8]
                if child >= 0:
                    new_arcs[stop] = child << 8 | arcs[arc] & 255
                    key = mix(key + new_arcs[stop])
                    stop += 1
            if stop == start:
                fresh[node] = -1
            elif stop == start + 1 and not new_arcs[start] & 255:
                fresh[node] = new_arcs[start] >> 8
            else:
                slot = key & size - 1
                while table[slot] >= 0:
                    other = new_first[table[slot]]
                    same = new_first[table[slot] + 1] - other == stop - start
                    for arc in range(stop - start):
                        same = same and new_arcs[other + arc] == new_arcs[start + arc]
                    if same:
                        break
                    slot = slot + 1 & size - 1
                if table[slot] < 0:
                    table[slot] = count
                    count += 1
                    new_first[count] = stop
                fresh[node] = table[slot]
        tops[level], names = count, fresh
    return level, names
