"""Makes a freshly built diagram as small as it can be."""

import numpy as np

from revenue.routes.solver.search.common import empty_table, mix
from revenue.routes.solver.search.jit import Ints, Longs, helper, kernel, wide

_STEP = 400_000  # nodes between two looks at the clock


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
    pause = starts[level] - _STEP
    while level and starts[level] > pause:
        level -= 1
        fresh = np.empty(starts[level + 1] - starts[level], np.int64)
        table, count = empty_table(len(fresh)), tops[level + 1]
        for node in range(len(fresh)):
            start = stop = wide(new_first[count])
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
                slot = _slot_of_arcs(table, key, new_first, new_arcs, start, stop)
                if table[slot] < 0:
                    table[slot] = count
                    count += 1
                    new_first[count] = stop
                fresh[node] = table[slot]
        tops[level], names = count, fresh
    return level, names


@helper
def _slot_of_arcs(table: Ints, key: int, first: Ints, arcs: Ints, start: int, stop: int) -> int:
    """The slot of the node that has the same arcs as `arcs[start:stop]`, or else a free one."""
    slot = key & len(table) - 1
    while table[slot] >= 0:
        other = first[table[slot]]
        same = first[table[slot] + 1] - other == stop - start
        for arc in range(stop - start):
            same = same and arcs[other + arc] == arcs[start + arc]
        if same:
            break
        slot = slot + 1 & len(table) - 1
    return slot
