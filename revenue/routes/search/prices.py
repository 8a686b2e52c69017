"""Upper bounds from prices on track (Lagrangian relaxation).

Let the trains share track freely, but charge each train for the edges it uses and refund the
price of every edge once. A legal run uses an edge at most once, so with prices of 0 or more it
earns no less under these terms: their optimum is a true bound, whatever the prices. And the
trains no longer interact, so one pass over the diagram finds it.

All sums here are whole numbers of 1/SCALE units, so rounding cannot spoil a proof.
"""

from typing import NamedTuple

import numpy as np

from revenue.routes.search.diagram import BONUS, VISIT, Diagram
from revenue.routes.search.jit import Bytes, Floats, Ints, Longs, helper, kernel
from revenue.routes.search.network import CITY, KIND, PULLMAN, VALUE, Network

SCALE = 256
HOPELESS = -(1 << 26)

# A node's row of `rest` has the best priced completion for each number of cities that the train
# may still count, from -1 to 8: first without the Pullman, then with it still to be placed.
LANES = 20

# Entries of `gauge`, which steers the steps.
_BEST, _STRIDE, _STALLED = range(3)
import os

_WEIGHT, _UP, _DOWN, _PATIENCE = 0.1, 1.1, 0.66, 8


class Prices(NamedTuple):
    """`prices` is [level, side], for the edges that leave a level; `rest` is [node, lane]."""

    prices: Longs
    rest: Ints
    refunds: Longs  # [level]: the prices of all edges that leave this level or a later one


class Pricing:
    """Looks for the prices that give the lowest bound, by the volume algorithm."""

    def __init__(self, network: Network, diagram: Diagram, lengths: Longs) -> None:
        levels = len(diagram.order)
        self.table = Prices(
            np.zeros((levels, 6), np.int64),
            np.empty((diagram.tops[0], LANES), np.int32),
            np.zeros(levels + 1, np.int64),
        )
        self._given = (network.track, network.bonus, *diagram, lengths, *self.table)
        self._centre, self._usage = np.zeros((2, levels, 6))
        self._gauge = np.array([np.inf, 0.3, 0.0])

    def improve(self, steps: int, target: int) -> int:
        """Take steps toward `target` units. Returns the bound of the best prices so far."""
        return reprice(*self._given, self._centre, self._usage, self._gauge, steps, target)


@helper
def lane(cities: int) -> int:
    return 2 * cities + 2


@helper
def earnings(track: Bytes, here: int, bonus: int, code: int) -> int:
    """What an arc earns, in units."""
    return (track[here, VALUE] if code & VISIT else 0) + (bonus if code & BONUS else 0)


@helper
def _priced(track: Bytes, here: int, bonus: int, prices: Longs, level: int, code: int) -> int:
    gain = earnings(track, here, bonus, code) * SCALE
    for side in range(6):
        gain -= prices[level, side] * (code >> side & 1)
    return gain


@helper
def _fill(
    track: Bytes,
    bonus: int,
    order: Longs,
    tops: Longs,
    first: Ints,
    arcs: Ints,
    prices: Longs,
    rest: Ints,
    refunds: Longs,
) -> None:
    for i in range(LANES):
        rest[0, i] = 0 if i >= lane(0) else HOPELESS
    for level in range(len(order) - 1, -1, -1):
        here = order[level]
        refunds[level] = refunds[level + 1]
        for side in range(6):
            refunds[level] += prices[level, side]
        for node in range(tops[level + 1], tops[level]):
            row = np.uint64(node)  # unsigned, so that numba adds no test for negative indices
            for i in range(LANES):
                rest[row, i] = HOPELESS
            for arc in range(first[node], first[node + 1]):
                child, code = np.uint64(arcs[arc] >> 8), arcs[arc] & 255
                gain = np.int32(_priced(track, here, bonus, prices, level, code))
                if code & VISIT and track[here, KIND] >= CITY:
                    doubled = np.int32(gain + track[here, PULLMAN] * SCALE)
                    for i in range(2, LANES, 2):
                        without = rest[child, i - 2]
                        placed = max(rest[child, i - 1] + gain, without + doubled)
                        rest[row, i] = max(rest[row, i], without + gain)
                        rest[row, i + 1] = max(rest[row, i + 1], placed)
                else:
                    for i in range(2, LANES):
                        rest[row, i] = max(rest[row, i], rest[child, i] + gain)


@kernel
def reprice(
    track: Bytes,
    bonus: int,
    order: Longs,
    tops: Longs,
    first: Ints,
    arcs: Ints,
    lengths: Longs,
    prices: Longs,
    rest: Ints,
    refunds: Longs,
    centre: Floats,
    usage: Floats,
    gauge: Floats,
    steps: int,
    target: int,
) -> int:
    """`centre` holds the best prices, `usage` how many trains want each edge on average.

    After the steps comes one pass with the best prices, so that `rest` belongs to them.
    """
    root, levels = tops[0] - 1, len(order)
    for step in range(steps + 1):
        last = step == steps or gauge[_BEST] < (target + 1) * SCALE
        norm = 1e-9
        for level in range(levels):
            for side in range(6):
                if centre[level, side] > 0 or usage[level, side] > 1:
                    norm += (usage[level, side] - 1) ** 2
        stride = 0.0 if last else gauge[_STRIDE] * (gauge[_BEST] - target * SCALE) / norm
        for level in range(levels):
            for side in range(6):
                price = centre[level, side] + stride * (usage[level, side] - 1)
                prices[level, side] = int(min(max(price, 0.0), 64.0 * SCALE) + 0.5)
        _fill(track, bonus, order, tops, first, arcs, prices, rest, refunds)

        bound, carrier, extra = refunds[0], 0, 0
        for train in range(len(lengths)):
            at = lane(lengths[train])
            bound += rest[root, at]
            if rest[root, at + 1] - rest[root, at] > extra:
                carrier, extra = train, rest[root, at + 1] - rest[root, at]
        bound += extra
        if last and gauge[_BEST] < np.inf:
            break

        weight = 1.0 if last else _WEIGHT
        for level in range(levels):
            for side in range(6):
                usage[level, side] *= 1 - weight
                if bound < gauge[_BEST]:
                    centre[level, side] = prices[level, side]
        gauge[_STALLED] = 0 if bound < gauge[_BEST] else gauge[_STALLED] + 1
        if bound < gauge[_BEST]:
            gauge[_BEST], gauge[_STRIDE] = bound, min(gauge[_STRIDE] * _UP, 2.0)
        elif gauge[_STALLED] % _PATIENCE == 0:
            gauge[_STRIDE] *= _DOWN

        # Follow each train's best route down the diagram, to see which edges it wants.
        for train in range(len(lengths)):
            node, at = root, lane(lengths[train]) + (train == carrier)
            for level in range(levels):
                if node < tops[level + 1]:
                    continue
                here, value = order[level], rest[node, at]
                for arc in range(first[node], first[node + 1]):
                    child, code = arcs[arc] >> 8, arcs[arc] & 255
                    need = value - _priced(track, here, bonus, prices, level, code)
                    counted = code & VISIT != 0 and track[here, KIND] >= CITY
                    then = at - 2 * counted
                    if counted and at & 1 and rest[child, then] != need:
                        then, need = then - 1, need - track[here, PULLMAN] * SCALE
                    if rest[child, then] == need:
                        node, at = child, then
                        for side in range(6):
                            usage[level, side] += weight * (code >> side & 1)
                        break
        if last:
            break
    return int(gauge[_BEST]) // SCALE
