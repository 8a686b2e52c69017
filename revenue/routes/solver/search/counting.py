"""Counts the legal routes of one train: the paths through the diagram that are short enough."""

from collections.abc import Generator

import numpy as np

from revenue.routes.solver.search.diagram import VISIT, Diagram
from revenue.routes.solver.search.network import CITY, KIND, Network


def count_paths(network: Network, diagram: Diagram) -> Generator[int, None, int]:
    """In Python's own integers, since a count can pass 64 bits. Yields after every level."""
    order, tops, first, arcs = diagram
    paths = np.zeros((tops[0], network.longest + 2), object)  # [node, cities left + 1]
    paths[0, 1:] = 1
    for level in reversed(range(len(order))):
        low, high = tops[level + 1], tops[level]
        if low < high:
            mine = arcs[first[low] : first[high]]
            onward = paths[mine >> 8]
            if network.track[order[level], KIND] >= CITY:
                visits = mine & VISIT != 0
                onward[visits, 1:] = onward[visits, :-1]
            paths[low:high] = np.add.reduceat(onward, first[low:high] - first[low])
        yield int(high - low)
    return int(paths[-1, -1]) - 1  # one path is the idle train
