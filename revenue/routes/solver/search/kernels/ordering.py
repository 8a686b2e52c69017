"""Orders the hexes so that few edges join those already passed to those still to come.

The order decides only the diagram's size, never the answer.
"""

from typing import Annotated

from revenue.routes.solver.search.interface import MOST_HEXES, Memory
from revenue.routes.solver.search.kernels.common import (
    FINISHED,
    STARVED,
    UNFINISHED,
    cutoff,
    fill,
    fits,
    lowest_bit,
    mix,
    table_size,
)
from revenue.routes.solver.search.kernels.jit import kernel, stage, take
from revenue.routes.solver.search.kernels.network import Network
from revenue.routes.solver.search.records import Array, Byte, Int32, Record, Short

_WIDEST = 1024
_WIDEST_CUT = 32  # wider ones weigh the same


class HexSet(Record):
    words: Annotated[Array[int], 2]


class Start(Record):
    """The first hexes of an order."""

    passed: HexSet
    around: HexSet  # their neighbours
    cost: int  # a guess at the diagram's nodes so far
    parent: Int32
    cut: Short
    hex: Short


class Ordering(Record):
    width: int  # of the next beam; 1 at first
    guess: int  # at the size of the diagram for `order`
    order: Annotated[Array[Byte], MOST_HEXES]
    near: Annotated[Array[HexSet], MOST_HEXES]
    every: HexSet
    weights: Annotated[Array[int], _WIDEST_CUT + 1]  # nodes at a level, by the edges in its cut
    kept: Array[Start]
    fresh: Array[Start]
    ranks: Array[int]
    table: Array[Int32]


@stage
def improve_order(ordering: Ordering, network: Network, memory: Memory) -> int:
    """Try one beam. A wider one should follow while it costs less than the diagram would."""
    width, mark = ordering.width, memory.top
    room = network.size * width + 1
    ordering.kept = take(memory, ordering.kept, room)
    ordering.fresh = take(memory, ordering.fresh, room)
    ordering.ranks = take(memory, ordering.ranks, room)
    ordering.table = take(memory, ordering.table, table_size(room))
    if not fits(memory, mark):
        return STARVED
    memory.top = mark
    if width == 1:
        _prepare(ordering, network)
    last = _beam(ordering, network, width)
    if width == 1 or ordering.kept[last].cost < ordering.guess:
        ordering.guess = ordering.kept[last].cost
        for level in range(network.size - 1, -1, -1):
            ordering.order[level], last = ordering.kept[last].hex, ordering.kept[last].parent
    ordering.width *= 4 if width > 1 else 16
    return UNFINISHED if ordering.guess > 1000 * width and width < _WIDEST else FINISHED


@kernel
def _add(hexes: HexSet, here: int) -> None:
    hexes.words[here >> 6] |= 1 << (here & 63)


@kernel
def _prepare(ordering: Ordering, network: Network) -> None:
    ordering.every.words[0] = ordering.every.words[1] = 0
    for index in range(network.size):
        here = network.hexes[index]
        near, sides = ordering.near[here], network.spots[here].linked
        near.words[0] = near.words[1] = 0
        while sides:
            _add(near, network.spots[here].links[lowest_bit(sides)].hex)
            sides &= sides - 1
        _add(ordering.every, here)
    ordering.weights[0] = 2
    for cut in range(_WIDEST_CUT):
        ordering.weights[cut + 1] = min(ordering.weights[cut] * 5 >> 1, 1 << 40)


@kernel
def _beam(ordering: Ordering, network: Network, width: int) -> int:
    """Grow the `width` most promising orders, a hex at a time. Returns the best one's last row."""
    kept, fresh, ranks = ordering.kept, ordering.fresh, ordering.ranks
    for word in range(2):
        kept[0].passed.words[word] = kept[0].around.words[word] = 0
    kept[0].cost = kept[0].cut = 0
    start, stop = 0, 1
    for level in range(network.size):
        slots, count = table_size((stop - start) * (network.size - level)), 0
        fill(ordering.table, slots, -1)
        for old in range(start, stop):
            for word in range(2):
                choices = (kept[old].around if kept[old].cut else ordering.every).words[word]
                choices &= ~kept[old].passed.words[word]
                while choices:
                    _extend(ordering, network, old, 64 * word + lowest_bit(choices), fresh[count])
                    choices &= choices - 1
                    count += _is_new(fresh, count, ordering.table, slots)
        for new in range(count):
            # A wide cut stays wide for a while.
            ranks[new] = -fresh[new].cost - 8 * ordering.weights[min(fresh[new].cut, _WIDEST_CUT)]
        lowest, ties = cutoff(ranks, count, width)
        start = stop
        for new in range(count):
            if ranks[new] > lowest or (ranks[new] == lowest and ties):
                ties -= ranks[new] == lowest
                kept[stop] = fresh[new]
                stop += 1
    return start


@kernel
def _extend(ordering: Ordering, network: Network, parent: int, here: int, new: Start) -> None:
    old, spot = ordering.kept[parent], network.spots[here]
    cut, sides = old.cut, spot.linked
    while sides:
        there = spot.links[lowest_bit(sides)].hex
        cut += 1 - 2 * (old.passed.words[there >> 6] >> (there & 63) & 1)
        sides &= sides - 1
    for word in range(2):
        new.passed.words[word] = old.passed.words[word] | (here >> 6 == word) << (here & 63)
        new.around.words[word] = old.around.words[word] | ordering.near[here].words[word]
    new.cut, new.cost = cut, old.cost + ordering.weights[min(cut, _WIDEST_CUT)]
    new.parent, new.hex = parent, here


@kernel
def _is_new(fresh: Array[Start], new: int, table: Array[Int32], slots: int) -> bool:
    """Of two orders of the same hexes, the first row keeps the cheaper."""
    low, high = fresh[new].passed.words[0], fresh[new].passed.words[1]
    slot = mix(mix(low) + high) & slots - 1
    while table[slot] >= 0:
        twin = fresh[table[slot]]
        if twin.passed.words[0] == low and twin.passed.words[1] == high:
            if fresh[new].cost < twin.cost:
                fresh[table[slot]] = fresh[new]
            return False
        slot = slot + 1 & slots - 1
    table[slot] = new
    return True
