"""Upper bounds from prices on track (Lagrangian relaxation).

Let the trains share track freely, but charge each train for the edges it uses and refund the
price of every edge once. A legal run uses an edge at most once, so with prices of 0 or more it
earns no less on these terms: their optimum is a true bound, whatever the prices. And the trains
no longer interact, so one pass over the diagram finds it.

Bounds are sums of whole numbers of 1/SCALE units. Floats only choose which prices to try, so
rounding cannot spoil a proof.
"""

from typing import NamedTuple

import numpy as np

from revenue.routes.solver.search.common import lowest_bit
from revenue.routes.solver.search.diagram import BONUS, VISIT, Diagram
from revenue.routes.solver.search.jit import Bytes, Floats, Ints, Longs, helper, kernel
from revenue.routes.solver.search.lanes import LANES, lane, relax
from revenue.routes.solver.search.network import CITY, KIND, PULLMAN, VALUE, Network

SCALE = 256
_HOPELESS = -(1 << 26)  # no completion; far below any sum of prices, and far from overflow
_TOP_PRICE = 64.0 * SCALE

# Entries of `gauge`: the lowest bound so far, the step's size, and the newest routes' weight.
_BEST, _STRIDE, _WEIGHT = range(3)


class Prices(NamedTuple):
    prices: Longs  # [level, side], for the edges that leave a level
    rest: Ints  # [node, lane]: the best priced completion; the last row is all _HOPELESS
    refunds: Longs  # [level]: the prices of all edges that leave this level or a later one


class Pricing:
    """Looks for the prices that give the lowest bound, by the volume algorithm."""

    def __init__(self, network: Network, diagram: Diagram, lengths: Longs) -> None:
        levels = len(diagram.order)
        self.table = Prices(
            np.zeros((levels, 6), np.int64),
            np.full((diagram.tops[0] + 1, LANES), _HOPELESS, np.int32),
            np.zeros(levels + 1, np.int64),
        )
        self.table.rest[0, 2:] = 0
        self._given = (network.track, network.bonus, *diagram, lengths, *self.table)
        self._state = (np.zeros((levels, 6)), np.zeros((levels, 6)), np.array([np.inf, 0.2, 0.5]))

    def improve(self, steps: int, target: int) -> int:
        """Take steps toward `target` units. Returns the bound of the best prices so far."""
        return reprice(*self._given, *self._state, steps, target)


@helper
def earnings(track: Bytes, here: int, bonus: int, code: int) -> int:
    """What an arc earns, in units."""
    return int(track[here, VALUE] * (code & VISIT != 0) + bonus * (code & BONUS != 0))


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
    root = tops[0] - 1
    gauge[_STRIDE] = max(gauge[_STRIDE], 0.01)
    for step in range(steps + 1):
        fresh = gauge[_BEST] == np.inf
        last = step == steps or gauge[_BEST] < (target + 1) * SCALE
        reach = 0.0 if last else gauge[_STRIDE] * (gauge[_BEST] - target * SCALE)
        _step(centre, usage, reach, prices)
        _fill(track, bonus, order, tops, first, arcs, prices, rest, refunds)
        if last and not fresh:
            break
        bound, carrier, extra = refunds[0], 0, 0
        for train in range(len(lengths)):
            at = lane(lengths[train])
            bound += rest[root, at]
            if rest[root, at + 1] - rest[root, at] > extra:
                carrier, extra = train, rest[root, at + 1] - rest[root, at]
        better = bound + extra < gauge[_BEST]
        gauge[_BEST] = min(gauge[_BEST], bound + extra)
        gauge[_STRIDE] = min(gauge[_STRIDE] * (1.1 if better else 0.82), 2.0)
        weight = 1.0 if fresh else gauge[_WEIGHT]
        gauge[_WEIGHT] = max(0.05, weight / (1 + weight / 2))
        for level in range(len(order)):
            for side in range(6):
                usage[level, side] *= 1 - weight
                centre[level, side] = prices[level, side] if better else centre[level, side]
        for train in range(len(lengths)):
            at = lane(lengths[train]) + (train == carrier)
            _follow(track, bonus, order, tops, first, arcs, prices, rest, at, usage, weight)
    return int(gauge[_BEST]) // SCALE


@helper
def _step(centre: Floats, usage: Floats, reach: float, prices: Longs) -> None:
    """Raise the price of edges that more than one train wants, and lower that of the others."""
    norm = 1e-9
    for level in range(len(centre)):
        for side in range(6):
            if centre[level, side] > 0 or usage[level, side] > 1:
                norm += (usage[level, side] - 1) * (usage[level, side] - 1)
    for level in range(len(centre)):
        for side in range(6):
            price = centre[level, side] + reach / norm * (usage[level, side] - 1)
            prices[level, side] = int(min(max(price, 0.0), _TOP_PRICE) + 0.5)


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
    """Work out `rest` and `refunds` for these prices, from the last level to the first."""
    nowhere = tops[0] * LANES + lane(0)
    costs = np.empty(64, np.int64)  # by the set of sides
    costs[0] = 0
    for level in range(len(order) - 1, -1, -1):
        here, priced = order[level], 0
        for side in range(6):
            priced |= (prices[level, side] != 0) << side
        sides = priced & -priced
        while sides:
            costs[sides] = costs[sides & sides - 1] + prices[level, lowest_bit(sides)]
            sides = sides - priced & priced
        refunds[level] = refunds[level + 1] + costs[priced]
        shift, doubled = 2 * (track[here, KIND] >= CITY), track[here, PULLMAN] * SCALE
        # One flat loop over the arcs, since branches here could not be predicted.
        node, current = tops[level + 1], nowhere
        for index in range(first[node], first[tops[level]]):
            arc, row = arcs[index], node * LANES + lane(0)
            visit = arc & VISIT != 0
            gain = earnings(track, here, bonus, arc) * SCALE - costs[arc & priced]
            source = (arc >> 8) * LANES + lane(0) - visit * shift
            relax(rest, row, current, source, gain, visit * doubled)
            done = index + 1 == first[node + 1]
            node, current = node + done, nowhere if done else row


@helper
def _follow(
    track: Bytes,
    bonus: int,
    order: Longs,
    tops: Longs,
    first: Ints,
    arcs: Ints,
    prices: Longs,
    rest: Ints,
    at: int,
    usage: Floats,
    weight: float,
) -> None:
    """Add to `usage` the edges of the best priced route for the train in lane `at`."""
    node = tops[0] - 1
    for level in range(len(order)):
        if node < tops[level + 1]:
            continue
        here = order[level]
        for arc in range(first[node], first[node + 1]):
            child, code = arcs[arc] >> 8, arcs[arc] & 255
            need = rest[node, at] - earnings(track, here, bonus, code) * SCALE
            for side in range(6):
                need += prices[level, side] * (code >> side & 1)
            counted = code & VISIT != 0 and track[here, KIND] >= CITY
            then = at - 2 * counted
            if counted and at & 1 and rest[child, then] != need:
                then, need = then - 1, need - track[here, PULLMAN] * SCALE
            if rest[child, then] == need:
                node, at = child, then
                for side in range(6):
                    usage[level, side] += weight * (code >> side & 1)
                break
