"""Orders the hexes so that few edges join those already passed to those still to come.

The order decides only the diagram's size, never the answer.
"""

from collections.abc import Generator

import numpy as np

from revenue.routes.solver.search.common import cutoff, empty_table, lowest_bit, mix
from revenue.routes.solver.search.jit import Ints, Longs, helper, kernel

# Columns of a partial order. The sets of its hexes and of their neighbours take two words each.
_PASSED, _AROUND, _CUT, _COST, _PARENT, _HEX = 0, 2, 4, 5, 6, 7
_COLUMNS = 8


def good_order(links: Longs) -> Generator[int, None, tuple[Longs, int]]:
    """An order and a guess at its diagram's size. Looks further while that costs less than it."""
    width = 1
    best = beam_order(links, width)
    while best[1] > 1000 * width and width < 1024:
        yield 0
        width *= 4 if width > 1 else 16
        best = min(best, beam_order(links, width), key=lambda order: order[1])
    return best


@kernel
def beam_order(links: Longs, width: int) -> tuple[Longs, int]:
    """Grow the `width` most promising orders, a hex at a time."""
    near = np.empty((len(links) + 1, 2), np.int64)
    levels = _list_neighbours(links, near)
    weights = np.empty(6 * len(links), np.int64)  # nodes at a level, by the edges in its cut
    weights[0] = 2
    for cut in range(1, len(weights)):
        weights[cut] = min(weights[cut - 1] * 5 // 2, 1 << 40)
    kept = np.empty((levels * width + 1, _COLUMNS), np.int64)
    fresh = np.empty((levels * width + 1, _COLUMNS), np.int64)
    ranks = np.empty(len(fresh), np.int64)
    for column in range(_COLUMNS):
        kept[0, column] = 0
    start, stop = 0, 1
    for level in range(levels):
        table, count = empty_table((stop - start) * (levels - level)), 0
        for old in range(start, stop):
            for word in range(2):
                choices = kept[old, _AROUND + word] if kept[old, _CUT] else near[-1, word]
                choices &= ~kept[old, _PASSED + word]
                while choices:
                    _extend(links, near, kept, old, 64 * word + lowest_bit(choices), fresh, count)
                    choices &= choices - 1
                    fresh[count, _COST] += weights[fresh[count, _CUT]]
                    count += _is_new(fresh, count, table)
        for new in range(count):
            # A wide cut stays wide for a while.
            ranks[new] = -fresh[new, _COST] - 8 * weights[fresh[new, _CUT]]
        lowest, ties = cutoff(ranks, count, width)
        start = stop
        for new in range(count):
            if ranks[new] > lowest or (ranks[new] == lowest and ties):
                ties -= ranks[new] == lowest
                for column in range(_COLUMNS):
                    kept[stop, column] = fresh[new, column]
                stop += 1
    order, old = np.empty(levels, np.int64), start
    for level in range(levels - 1, -1, -1):
        order[level], old = kept[old, _HEX], kept[old, _PARENT]
    return order, kept[start, _COST]


@helper
def _list_neighbours(links: Longs, near: Longs) -> int:
    """Each hex's neighbours as a set, and in the last row all hexes with an edge. Counts those."""
    near[-1, 0] = near[-1, 1] = count = 0
    for here in range(len(links)):
        near[here, 0] = near[here, 1] = 0
        for side in range(6):
            there = links[here, side] >> 3
            if there >= 0:
                near[here, there >> 6] |= 1 << (there & 63)
        if near[here, 0] | near[here, 1]:
            near[-1, here >> 6] |= 1 << (here & 63)
            count += 1
    return count


@helper
def _extend(
    links: Longs, near: Longs, kept: Longs, old: int, here: int, fresh: Longs, new: int
) -> None:
    cut = kept[old, _CUT]
    for side in range(6):
        there = links[here, side] >> 3
        if there >= 0:
            cut += 1 - 2 * (kept[old, _PASSED + (there >> 6)] >> (there & 63) & 1)
    for word in range(2):
        fresh[new, _PASSED + word] = kept[old, _PASSED + word] | (here >> 6 == word) << (here & 63)
        fresh[new, _AROUND + word] = kept[old, _AROUND + word] | near[here, word]
    fresh[new, _CUT], fresh[new, _COST] = cut, kept[old, _COST]
    fresh[new, _PARENT], fresh[new, _HEX] = old, here


@helper
def _is_new(fresh: Longs, new: int, table: Ints) -> bool:
    """Of two orders of the same hexes, the first row keeps the cheaper."""
    low, high = fresh[new, _PASSED], fresh[new, _PASSED + 1]
    slot = mix(mix(low) + high) & len(table) - 1
    while table[slot] >= 0:
        twin = table[slot]
        if fresh[twin, _PASSED] == low and fresh[twin, _PASSED + 1] == high:
            if fresh[new, _COST] < fresh[twin, _COST]:
                for column in range(_COST, _COLUMNS):
                    fresh[twin, column] = fresh[new, column]
            return False
        slot = slot + 1 & len(table) - 1
    table[slot] = new
    return True
