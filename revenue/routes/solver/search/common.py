"""Small helpers that several kernels share."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from revenue.routes.solver.search.jit import Ints, Longs, helper


@helper
def count_bits(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


@helper
def lowest_bit(mask: int) -> int:
    """The index of the lowest bit that is set."""
    return int(trailing_zeros(mask))  # type: ignore[call-arg]  # numba adds the first argument


@helper
def mix(key: int) -> int:
    """Spread a key's bits for a hash table. The product wraps around."""
    key = (key ^ key >> 29) * 0x5851F42D4C957F2D
    return key ^ key >> 32


@helper
def empty_table(entries: int) -> Ints:
    """A hash table that stays at most half full. Its size is a power of two; -1 marks a gap."""
    size = 16
    while size < 2 * entries:
        size *= 2
    table = np.empty(size, np.int32)
    for slot in range(size):
        table[slot] = -1
    return table


@helper
def cutoff(ranks: Longs, count: int, keep: int) -> tuple[int, int]:
    """The lowest rank among the `keep` highest of `ranks[:count]`, and how many of it to keep."""
    low = high = ranks[0]
    for i in range(count):
        low, high = min(low, ranks[i]), max(high, ranks[i])
    if count <= keep:
        return low, count
    above = 0
    while low < high:
        middle = (low + high) >> 1
        higher = 0
        for i in range(count):
            higher += ranks[i] > middle
        if higher < keep:
            high, above = middle, higher
        else:
            low = middle + 1
    return low, keep - above
