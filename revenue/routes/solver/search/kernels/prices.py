"""Upper bounds from prices on track (Lagrangian relaxation).

Let the trains share track freely, but charge each train for the edges it uses and refund the
price of every edge once. A legal run uses an edge at most once, so with prices of 0 or more it
earns no less on these terms: their optimum is a true bound, whatever the prices. And the trains
no longer interact, so one pass over the diagram finds it.

Bounds are sums of whole numbers of 1/SCALE units. Floats only choose which prices to try, so
rounding cannot spoil a proof.
"""

from typing import Annotated

from revenue.routes.solver.search.interface import MOST_HEXES, VISIT, Diagram, Memory
from revenue.routes.solver.search.kernels.common import (
    FINISHED,
    STARVED,
    child_of,
    fill,
    fits,
    lowest_bit,
)
from revenue.routes.solver.search.kernels.diagram import Level
from revenue.routes.solver.search.kernels.jit import kernel, stage, take
from revenue.routes.solver.search.kernels.lanes import LANES, lane, relax
from revenue.routes.solver.search.kernels.network import Network, earnings
from revenue.routes.solver.search.records import Array, Int32, Record

SCALE = 256
_HOPELESS = -(1 << 26)  # no completion; far below any sum of prices, and far from overflow
_TOP_PRICE = 64.0 * SCALE
_UNKNOWN = 1 << 40


class Toll(Record):
    price: int
    centre: float  # the best price so far
    usage: float  # how many trains want the edge on average


class Pricing(Record):
    """Looks for the prices that give the lowest bound, by the volume algorithm."""

    best: int  # the lowest bound so far
    stride: float
    weight: float  # of the newest routes in `usage`
    rest: Array[Int32]  # [node, lane]: the best priced completion; the last row is all _HOPELESS
    tolls: Annotated[Array[Toll], 6 * MOST_HEXES]  # [level, side], for the edges that leave
    refunds: Annotated[Array[int], MOST_HEXES + 1]  # the prices of all edges from a level on
    costs: Annotated[Array[int], 64]  # by the set of sides


@stage
def begin_pricing(pricing: Pricing, diagram: Diagram, memory: Memory) -> int:
    mark = memory.top
    pricing.rest = take(memory, pricing.rest, (diagram.size + 1) * LANES)
    if not fits(memory, mark):
        return STARVED
    fill(pricing.rest, len(pricing.rest), _HOPELESS)
    for at in range(2, LANES):
        pricing.rest[at] = 0
    for index in range(6 * diagram.levels):
        pricing.tolls[index].centre = pricing.tolls[index].usage = 0.0
    pricing.best, pricing.stride, pricing.weight = _UNKNOWN, 0.2, 0.5
    pricing.refunds[diagram.levels] = 0
    return FINISHED


@stage
def reprice(
    pricing: Pricing, diagram: Diagram, network: Network, plan: Array[Level], steps: int, aim: int
) -> int:
    """Take steps toward a bound of `aim`. Returns the bound of the best prices so far.

    After the steps comes one pass with the best prices, so that `rest` belongs to them.
    """
    root, rest = (diagram.size - 1) * LANES, pricing.rest
    pricing.stride = max(pricing.stride, 0.01)
    for step in range(steps + 1):
        fresh = pricing.best == _UNKNOWN
        last = step == steps or pricing.best < (aim + 1) * SCALE
        reach = 0.0 if last else pricing.stride * (pricing.best - aim * SCALE)
        _step(pricing.tolls, 6 * diagram.levels, reach)
        _fill(pricing, diagram, network, plan)
        if last and not fresh:
            break
        bound, carrier, extra = pricing.refunds[0], 0, 0
        for train in range(network.trains):
            at = root + lane(network.lengths[train])
            bound += rest[at]
            if rest[at + 1] - rest[at] > extra:
                carrier, extra = train, rest[at + 1] - rest[at]
        better = bound + extra < pricing.best
        pricing.best = min(pricing.best, bound + extra)
        pricing.stride = min(pricing.stride * (1.1 if better else 0.82), 2.0)
        weight = 1.0 if fresh else pricing.weight
        pricing.weight = max(0.05, weight / (1 + weight / 2))
        for index in range(6 * diagram.levels):
            toll = pricing.tolls[index]
            toll.usage *= 1 - weight
            toll.centre = toll.price if better else toll.centre
        for train in range(network.trains):
            at = lane(network.lengths[train]) + (train == carrier)
            _follow(pricing, diagram, network, plan, at, weight)
    return pricing.best // SCALE


@kernel
def _step(tolls: Array[Toll], count: int, reach: float) -> None:
    """Raise the price of edges that more than one train wants, and lower that of the others."""
    norm = 1e-9
    for index in range(count):
        toll = tolls[index]
        if toll.centre > 0 or toll.usage > 1:
            norm += (toll.usage - 1) * (toll.usage - 1)
    for index in range(count):
        toll = tolls[index]
        price = toll.centre + reach / norm * (toll.usage - 1)
        toll.price = int(min(max(price, 0.0), _TOP_PRICE) + 0.5)


@kernel
def _fill(pricing: Pricing, diagram: Diagram, network: Network, plan: Array[Level]) -> None:
    """Work out `rest` and `refunds` for these prices, from the last level to the first."""
    nowhere, costs, first = diagram.size * LANES + lane(0), pricing.costs, diagram.first
    costs[0] = 0
    for level in range(diagram.levels - 1, -1, -1):
        spot, priced = network.spots[plan[level].hex], 0
        for side in range(6):
            priced |= (pricing.tolls[6 * level + side].price != 0) << side
        sides = priced & -priced
        while sides:
            price = pricing.tolls[6 * level + lowest_bit(sides)].price
            costs[sides] = costs[sides & sides - 1] + price
            sides = sides - priced & priced
        pricing.refunds[level] = pricing.refunds[level + 1] + costs[priced]
        shift, doubled = 2 * diagram.counts[level], spot.pullman * SCALE
        # One flat loop over the arcs, since branches here could not be predicted.
        node, current = diagram.tops[level + 1], nowhere
        for index in range(first[node], first[diagram.tops[level]]):
            arc, row = diagram.arcs[index], node * LANES + lane(0)
            visit = arc & VISIT != 0
            gain = earnings(network, spot, arc) * SCALE - costs[arc & priced]
            source = child_of(arc) * LANES + lane(0) - visit * shift
            relax(pricing.rest, row, current, source, gain, visit * doubled)
            done = index + 1 == first[node + 1]
            node, current = node + done, nowhere if done else row


@kernel
def _follow(
    pricing: Pricing, diagram: Diagram, network: Network, plan: Array[Level], at: int, weight: float
) -> None:
    """Add to `usage` the edges of the best priced route for the train in lane `at`."""
    node, rest, tolls = diagram.size - 1, pricing.rest, pricing.tolls
    for level in range(diagram.levels):
        if node < diagram.tops[level + 1]:
            continue
        spot = network.spots[plan[level].hex]
        for index in range(diagram.first[node], diagram.first[node + 1]):
            arc = diagram.arcs[index]
            child = child_of(arc)
            need = rest[node * LANES + at] - earnings(network, spot, arc) * SCALE
            for side in range(6):
                need += tolls[6 * level + side].price * (arc >> side & 1)
            counted = arc & VISIT != 0 and diagram.counts[level] != 0
            then = at - 2 * counted
            if counted and at & 1 and rest[child * LANES + then] != need:
                then, need = then - 1, need - spot.pullman * SCALE
            if rest[child * LANES + then] == need:
                node, at = child, then
                for side in range(6):
                    tolls[6 * level + side].usage += weight * (arc >> side & 1)
                break
