"""The best run so far, as edges, and how those turn back into the hexes of routes."""

from typing import Annotated

from revenue.compiled.jit import kernel, stage
from revenue.compiled.structs import Array, Byte, CoreRecord
from revenue.routes.solver.search.interface import END_OF_ROUTE, MOST_HEXES, Job
from revenue.routes.solver.search.kernels.helpers import count_bits, lowest_bit, opposite
from revenue.routes.solver.search.kernels.network import RouteNetwork


class RouteEdge(CoreRecord):
    """An edge of a train's route, by one of its ends."""

    train: Byte
    hex: Byte
    side: Byte


class Best(CoreRecord):
    value: int
    count: int
    legs: Annotated[Array[RouteEdge], 3 * MOST_HEXES]
    unused: Annotated[Array[Byte], MOST_HEXES]  # for `write_routes`; all 0 between its calls


@kernel
def clear_run(best: Best, value: int) -> None:
    best.value, best.count = value, 0


@kernel
def add_edges(best: Best, train: int, here: int, sides: int) -> None:
    while sides:
        leg = best.legs[best.count]
        leg.train, leg.hex, leg.side = train, here, lowest_bit(sides)
        best.count, sides = best.count + 1, sides & sides - 1


@stage
def write_routes(best: Best, network: RouteNetwork, job: Job) -> None:
    start = 0
    for train in range(network.trains):
        borders = 0
        for index in range(best.count):
            if best.legs[index].train == train:
                borders += _mark_borders(best.unused, network, job, best.legs[index])
        if borders:
            _walk(best.unused, network, job, start, start + borders + 1)
            start += borders + 1
        job.routes[start] = END_OF_ROUTE
        start += 1


@kernel
def _mark_borders(unused: Array[Byte], network: RouteNetwork, job: Job, leg: RouteEdge) -> int:
    """Note the sides that an edge crosses, and count them."""
    here, side, borders = leg.hex, leg.side, 0
    end = network.spots[here].links[side].hex
    while here != end:
        unused[here] |= 1 << side
        here, entry = job.map[here].neighbours[side], 1 << opposite(side)
        unused[here] |= entry
        side, borders = lowest_bit(network.spots[here].live ^ entry), borders + 1
    return borders


@kernel
def _walk(unused: Array[Byte], network: RouteNetwork, job: Job, start: int, done: int) -> None:
    """Hierholzer's walk, since a route may cross a junction twice.

    The stack grows from `start`, while the finished route grows down from `done`.
    """
    path, index, depth = job.routes, 0, start + 1
    while count_bits(unused[network.hexes[index]]) != 1:
        index += 1
    path[start] = network.hexes[index]
    while depth > start:
        here = path[depth - 1]
        if unused[here]:
            side = lowest_bit(unused[here])
            path[depth] = there = job.map[here].neighbours[side]
            unused[here] ^= 1 << side
            unused[there] ^= 1 << opposite(side)
            depth += 1
        else:
            depth, done = depth - 1, done - 1
            path[done] = here
