"""Orders the hexes so that few edges join those already passed to those still to come.

The order decides only the diagram's size, never the answer.
"""

from typing import Annotated

from revenue.compiled.jit import kernel, stage, take
from revenue.compiled.structs import Array, Byte, CoreRecord, Int32, Short
from revenue.routes.solver.search.interface import MOST_HEXES, Memory
from revenue.routes.solver.search.kernels.helpers import (
    FINISHED,
    STARVED,
    UNFINISHED,
    count_bits,
    cutoff,
    fill,
    fits,
    lowest_bit,
    mix,
    table_size,
)
from revenue.routes.solver.search.kernels.network import RouteNetwork

_WIDEST = 1024
_WORTH = 5000  # a wider beam is tried while the guess exceeds this for each order in the last

# A level's nodes about double with each edge in its cut. They grow by the root of that with each
# hex that those edges lead to, since edges into the same hex have much the same future.
_GROWTH = 1.4  # for each step of breadth, which is twice the edges plus the hexes
_BROADEST = 64  # broader cuts weigh the same


class HexSet(CoreRecord):
    words: Annotated[Array[int], 2]


class OrderStart(CoreRecord):
    """The first hexes of an order."""

    passed: HexSet
    around: HexSet  # their neighbours
    cost: int  # a guess at the diagram's nodes so far
    nodes: int  # the part of it for the last level
    parent: Int32
    cut: Short
    hex: Short


class Ordering(CoreRecord):
    width: int  # of the next beam; 1 at first
    guess: int  # at the size of the diagram for `order`
    order: Annotated[Array[Byte], MOST_HEXES]
    near: Annotated[Array[HexSet], MOST_HEXES]
    twice: Annotated[Array[HexSet], MOST_HEXES]  # neighbours by more than one edge
    every: HexSet
    weights: Annotated[Array[int], _BROADEST + 1]  # nodes at a level, by the breadth of its cut
    kept: Array[OrderStart]
    fresh: Array[OrderStart]
    ranks: Array[int]
    table: Array[Int32]


@stage
def improve_order(ordering: Ordering, network: RouteNetwork, memory: Memory) -> int:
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
    ordering.width *= 4
    return UNFINISHED if ordering.guess > _WORTH * width and width < _WIDEST else FINISHED


@kernel
def _add(hexes: HexSet, here: int) -> None:
    hexes.words[here >> 6] |= 1 << (here & 63)


@kernel
def _prepare(ordering: Ordering, network: RouteNetwork) -> None:
    ordering.every.words[0] = ordering.every.words[1] = 0
    for index in range(network.size):
        here = network.hexes[index]
        near, twice, sides = ordering.near[here], ordering.twice[here], network.spots[here].linked
        near.words[0] = near.words[1] = twice.words[0] = twice.words[1] = 0
        while sides:
            there = network.spots[here].links[lowest_bit(sides)].hex
            _add(twice if near.words[there >> 6] >> (there & 63) & 1 else near, there)
            sides &= sides - 1
        _add(ordering.every, here)
    nodes = 2.0
    for breadth in range(_BROADEST + 1):
        ordering.weights[breadth], nodes = int(nodes), nodes * _GROWTH


@kernel
def _beam(ordering: Ordering, network: RouteNetwork, width: int) -> int:
    """Grow the `width` most promising orders, a hex at a time. Returns the best one's last row."""
    kept, fresh, ranks = ordering.kept, ordering.fresh, ordering.ranks
    for word in range(2):
        kept[0].passed.words[word] = kept[0].around.words[word] = 0
    kept[0].cost = kept[0].cut = 0
    start, stop = 0, 1
    for _ in range(network.size):
        count = 0
        for old in range(start, stop):
            count = _list_choices(ordering, network, old, count)
        if width > 1:
            count = _merge_twins(fresh, count, ordering.table)
        for new in range(count):
            # A wide cut stays wide for a while.
            ranks[new] = -fresh[new].cost - 8 * fresh[new].nodes
        lowest, ties = cutoff(ranks, count, width)
        start = stop
        for new in range(count):
            if ranks[new] > lowest or (ranks[new] == lowest and ties):
                ties -= ranks[new] == lowest
                kept[stop] = fresh[new]
                stop += 1
    return start


@kernel
def _list_choices(ordering: Ordering, network: RouteNetwork, parent: int, first: int) -> int:
    """Add the ways to go on from one order to `fresh[first:]`, and return the new count.

    A hex that narrows the cut is taken at once, since waiting gains nothing.
    """
    old, count = ordering.kept[parent], first
    passed = old.passed.words
    done = not (old.around.words[0] & ~passed[0] | old.around.words[1] & ~passed[1])
    for word in range(2):
        choices = (ordering.every if done else old.around).words[word] & ~passed[word]
        while choices:
            here = 64 * word + lowest_bit(choices)
            choices &= choices - 1
            change = _edges_to(ordering, here, ordering.every) - 2 * _edges_to(
                ordering, here, old.passed
            )
            new, fringe = ordering.fresh[first if change < 0 else count], 0
            for part in range(2):
                new.passed.words[part] = passed[part] | (word == part) << (here & 63)
                new.around.words[part] = old.around.words[part] | ordering.near[here].words[part]
                fringe += count_bits(new.around.words[part] & ~new.passed.words[part])
            new.cut, new.parent, new.hex = old.cut + change, parent, here
            new.nodes = ordering.weights[min(2 * new.cut + fringe, _BROADEST)]
            new.cost = old.cost + new.nodes
            if change < 0:
                return first + 1
            count += 1
    return count


@kernel
def _edges_to(ordering: Ordering, here: int, hexes: HexSet) -> int:
    count = 0
    for word in range(2):
        count += count_bits(ordering.near[here].words[word] & hexes.words[word])
        count += count_bits(ordering.twice[here].words[word] & hexes.words[word])
    return count


@kernel
def _merge_twins(fresh: Array[OrderStart], count: int, table: Array[Int32]) -> int:
    """Of two orders of the same hexes, keep the cheaper. Returns how many are left."""
    slots, left = table_size(count), 0
    fill(table, slots, -1)
    for index in range(count):
        low, high = fresh[index].passed.words[0], fresh[index].passed.words[1]
        slot = mix(mix(low) + high) & slots - 1
        while table[slot] >= 0:
            twin = fresh[table[slot]].passed.words
            if twin[0] == low and twin[1] == high:
                break
            slot = slot + 1 & slots - 1
        if table[slot] < 0:
            table[slot], left = left, left + 1
        elif fresh[index].cost >= fresh[table[slot]].cost:
            continue
        fresh[table[slot]] = fresh[index]
    return left
