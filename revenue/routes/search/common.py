"""Small helpers that several kernels share."""

from revenue.routes.search.jit import Longs, helper


@helper
def count_bits(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


@helper
def mix(key: int) -> int:
    """Spread a key's bits for a hash table. The product wraps around."""
    key = (key ^ key >> 29) * 0x5851F42D4C957F2D
    return key ^ key >> 32


@helper
def table_size(entries: int) -> int:
    """A power of two that keeps a hash table at most half full."""
    size = 16
    while size < 2 * entries:
        size *= 2
    return size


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
