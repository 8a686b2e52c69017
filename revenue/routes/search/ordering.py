"""Orders the hexes so that few edges join those already passed to those still to come.

The order decides only the diagram's size, never the answer.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from revenue.routes.search.common import cutoff, mix, table_size
from revenue.routes.search.jit import Longs, kernel

# Columns of a partial order: its hexes and their neighbours as two words each, then the rest.
_PASSED, _AROUND, _CUT, _COST, _PARENT, _HEX = 0, 2, 4, 5, 6, 7


@kernel
def sweep_order(links: Longs, width: int) -> tuple[Longs, int]:
    """A beam search of `width` partial orders. Returns the best, and its guess at the size."""
    hexes = len(links)
    near = np.empty((hexes + 1, 2), np.int64)  # the last row holds all vertices
    near[hexes, 0] = near[hexes, 1] = levels = 0
    for here in range(hexes):
        near[here, 0] = near[here, 1] = 0
        for side in range(6):
            there = links[here, side] >> 3
            if there >= 0:
                near[here, there >> 6] |= 1 << (there & 63)
        if near[here, 0] | near[here, 1]:
            near[hexes, here >> 6] |= 1 << (here & 63)
            levels += 1
    weights = np.empty(6 * hexes, np.int64)
    weights[0] = 2
    for cut in range(1, len(weights)):
        weights[cut] = min(weights[cut - 1] * 5 // 2, 1 << 40)

    kept = np.empty((levels * width + 1, 8), np.int64)
    fresh = np.empty((width * levels, 8), np.int64)
    ranks = np.empty(len(fresh), np.int64)
    table = np.empty(table_size(len(fresh)), np.int64)
    for column in range(8):
        kept[0, column] = 0
    start, stop = 0, 1
    for level in range(levels):
        size = table_size((stop - start) * (levels - level)) if width > 1 else 16
        for slot in range(size):
            table[slot] = -1
        count = 0
        for old in range(start, stop):
            for word in range(2):
                choices = kept[old, _AROUND + word] if kept[old, _CUT] else near[hexes, word]
                choices &= ~kept[old, _PASSED + word]
                while choices:
                    bit = choices & -choices
                    choices ^= bit
                    here = 64 * word + trailing_zeros(bit)
                    cut = kept[old, _CUT]
                    for side in range(6):
                        there = links[here, side] >> 3
                        if there >= 0:
                            cut += 1 - 2 * (kept[old, _PASSED + (there >> 6)] >> (there & 63) & 1)
                    cost = kept[old, _COST] + weights[cut]
                    low = kept[old, _PASSED] | (0 if word else bit)
                    high = kept[old, _PASSED + 1] | (bit if word else 0)
                    new = count
                    if width > 1:
                        slot = mix(mix(low) + high) & size - 1
                        while table[slot] >= 0 and (
                            fresh[table[slot], _PASSED] != low
                            or fresh[table[slot], _PASSED + 1] != high
                        ):
                            slot = slot + 1 & size - 1
                        if table[slot] < 0:
                            table[slot] = count
                        new = table[slot]
                    if new == count or cost < fresh[new, _COST]:
                        count += new == count
                        fresh[new, _PASSED], fresh[new, _PASSED + 1] = low, high
                        fresh[new, _AROUND] = kept[old, _AROUND] | near[here, 0]
                        fresh[new, _AROUND + 1] = kept[old, _AROUND + 1] | near[here, 1]
                        fresh[new, _CUT], fresh[new, _COST] = cut, cost
                        fresh[new, _PARENT], fresh[new, _HEX] = old, here
                        ranks[new] = -cost - 8 * weights[cut]  # a wide cut stays wide for a while
        lowest, ties = cutoff(ranks, count, width)
        start = stop
        for new in range(count):
            if ranks[new] > lowest or (ranks[new] == lowest and ties):
                ties -= ranks[new] == lowest
                for column in range(8):
                    kept[stop, column] = fresh[new, column]
                stop += 1
    order = np.empty(levels, np.int64)
    old = start
    for level in range(levels - 1, -1, -1):
        order[level], old = kept[old, _HEX], kept[old, _PARENT]
    return order, kept[start, _COST]
