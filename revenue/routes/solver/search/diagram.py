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

from revenue.routes.solver.search.common import count_bits, empty_table, lowest_bit, mix
from revenue.routes.solver.search.jit import Bytes, Ints, Longs, helper, kernel, wide
from revenue.routes.solver.search.network import CITY, KIND, OWN, RED, Network
from revenue.routes.solver.search.pieces import (
    DEAD,
    FINISHED,
    OVERFLOW,
    RED_TO_RED,
    SLOTS,
    UNSTARTED,
    after_visit,
    can_finish,
    earns_bonus,
    way_through,
)
from revenue.routes.solver.search.reduction import shrink

VISIT, BONUS = 64, 128  # in a code: the route is in this hex; a token here earns red-to-red

# The memory budget: arcs while building, nodes of one level, and nodes when it is reduced.
MAX_ARCS, _MAX_LEVEL, MAX_NODES = 8_000_000, 400_000, 1_000_000
_STEP = 100_000  # nodes between two looks at the clock
_MOST_ARCS = 128  # of one node

# Columns of the plan. The first six hold the place in the key of each side's edge.
_IN, _OUT, _TOKENS_LEFT, _REDS_LEFT = range(6, 10)
_GOING, _FULL, _TOO_LARGE = range(3)


class Diagram(NamedTuple):
    order: Longs  # the hex of each level
    tops: Longs  # level i has the nodes from tops[i + 1] to below tops[i]; the root is the last
    first: Ints  # node n has the arcs from first[n] to below first[n + 1]
    arcs: Ints


def build(network: Network, order: Longs, guess: int) -> Generator[int, None, Diagram | None]:
    """Yields the work done now and then. Returns None if the diagram would be too large."""
    track, links, longest, bonus, bonus_tokens = network
    plan = np.zeros((len(order), _REDS_LEFT + 1), np.int64)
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
        if status == _TOO_LARGE or (status == _FULL and room == MAX_ARCS):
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
    return small if small.tops[0] <= MAX_NODES else None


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
                slot = lowest_bit(~busy)
                if slot == SLOTS:
                    return False
                busy |= 1 << slot
                plan[level, side] = plan[level_of[far >> 3], far & 7] = 3 * slot
                plan[level, _OUT] |= 1 << side
                plan[level_of[far >> 3], _IN] |= 1 << (far & 7)
    return True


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
    ways, spread = np.empty(64, np.int64), np.empty(64, np.int64)  # by the set of sides
    pause = starts[level] + _STEP
    while level < len(order) and starts[level] < pause:
        here, inward, outward = order[level], plan[level, _IN], plan[level, _OUT]
        nodes = starts[level + 1] - starts[level]
        if nodes > _MAX_LEVEL:
            return _TOO_LARGE, level, keys
        _list_ways(track, here, plan, level, ways, spread)
        room = min(nodes << count_bits(outward), 2 * _MAX_LEVEL) + 2 * _MOST_ARCS
        fresh, table = np.empty((room, 2), np.int64), empty_table(room)
        count, arc = 0, wide(first[starts[level]])
        for node in range(nodes):
            if count + _MOST_ARCS > room:
                return _TOO_LARGE, level, keys
            if arc + _MOST_ARCS > len(arcs):
                return _FULL, level, keys
            used, joined = _arriving(keys[node, 0], plan, level)
            key, leave = keys[node, 0] & ~(7 * spread[inward]), 0
            while True:
                way, code, cities = ways[used | leave], leave, keys[node, 1]
                child = key if way else DEAD
                if way and used | leave:
                    code |= VISIT | BONUS * earns_bonus(key, way, bonus_tokens)
                    cities += track[here, KIND] >= CITY
                    child = after_visit(key, joined, spread[leave], way, bonus_tokens)
                if child == OVERFLOW:
                    return _TOO_LARGE, level, keys
                if child == UNSTARTED and level == len(order) - 1:
                    child = FINISHED  # the idle train
                # `cities` is the fewest of any path to here, so above `longest` all are too long.
                if (
                    child != DEAD
                    and cities <= longest
                    and can_finish(child, plan[level, _TOKENS_LEFT], plan[level, _REDS_LEFT])
                ):
                    number = _number(child, cities, fresh, count, table)
                    count += number == count
                    arcs[arc] = number << 8 | code
                    arc += 1
                leave = leave - outward & outward
                if not leave:
                    if key != UNSTARTED or used or not bonus or not outward:
                        break
                    # A route that starts here may also promise to run from red to red.
                    key, leave = RED_TO_RED, outward & -outward
            first[starts[level] + node + 1] = arc
        level, keys = level + 1, fresh
        starts[level + 1] = starts[level] + count
    return _GOING, level, keys


@helper
def _list_ways(
    track: Bytes, here: int, plan: Longs, level: int, ways: Longs, spread: Longs
) -> None:
    """For each set of a hex's sides: what using them means, and their lowest bits in a key."""
    sides, every = 0, plan[level, _IN] | plan[level, _OUT]
    while True:
        ways[sides], spread[sides] = way_through(track, here, sides), 0
        for side in range(6):
            spread[sides] |= (sides >> side & 1) << plan[level, side]
        sides = sides - every & every
        if not sides:
            break


@helper
def _arriving(key: int, plan: Longs, level: int) -> tuple[int, int]:
    """The sides by which a partial route enters a level's hex, and the set of those pieces."""
    used = joined = 0
    sides = plan[level, _IN]
    while sides:
        side = lowest_bit(sides)
        sides &= sides - 1
        piece = key >> plan[level, side] & 7
        used |= (piece != 0) << side
        joined |= 1 << piece
    return used, joined & ~1


@helper
def _number(key: int, cities: int, fresh: Longs, count: int, table: Ints) -> int:
    """The next level's node with this key; it is `count` if the key is new."""
    slot = mix(key) & len(table) - 1
    while table[slot] >= 0 and fresh[table[slot], 0] != key:
        slot = slot + 1 & len(table) - 1
    if table[slot] < 0:
        table[slot], fresh[count, 0], fresh[count, 1] = count, key, cities
    fresh[table[slot], 1] = min(fresh[table[slot], 1], cities)
    return int(table[slot])
