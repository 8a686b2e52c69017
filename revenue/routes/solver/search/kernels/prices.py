"""Upper bounds from tolls on track (Lagrangian relaxation).

Let the trains share track freely, but charge each a toll for every edge that it uses and for each
hex in which it ends. Then refund the most that any legal run could pay (`refunds.py`). A legal run
earns no less on these terms, so their optimum is a true bound, whatever the prices. And the trains
no longer interact, so one pass over the diagram finds it.

Bounds are sums of whole numbers of 1/SCALE units. Floats only choose which prices to try, so
rounding cannot spoil a proof.
"""

from typing import Annotated

from revenue.compiled.jit import kernel, stage, take
from revenue.compiled.structs import Array, Byte, CoreRecord, Int32, Short
from revenue.routes.solver.search.interface import (
    BONUS,
    CODE_BITS,
    COUNTS,
    END,
    PLAIN,
    SIDES,
    VISIT,
    Diagram,
    Memory,
)
from revenue.routes.solver.search.kernels.diagram import Level
from revenue.routes.solver.search.kernels.helpers import (
    FINISHED,
    STARVED,
    child_of,
    code_of,
    fill,
    fits,
    lowest_bit,
)
from revenue.routes.solver.search.kernels.network import RouteNetwork
from revenue.routes.solver.search.kernels.refunds import (
    MOST_TOLLS,
    Refunds,
    deduct_refunded,
    edge_toll,
    end_toll,
    lay_out_refunds,
    total_refund,
)
from revenue.routes.solver.search.kernels.vectors import (
    HIGHEST,
    HOPELESS,
    Row,
    after_city,
    higher,
    load,
    lower,
    placed,
    plus,
    spread,
    store,
)

# Completions have 16 bits, which hold 512 units. A route's earnings must fit those together with
# what negative tolls can add: the CREDIT of all edges, and the TOP_PRICE at each end.
SCALE = 64
TOP_PRICE, CREDIT = 32.0 * SCALE, 128.0 * SCALE
_END_PACE = 3.0  # the tolls for ending move this much faster than those of edges
_UNKNOWN = 1 << 40
_PAID = 4  # the most tolls of a move: that for ending comes with at most one edge
_CODES = 1 << CODE_BITS


class ArcMove(CoreRecord):
    """What the arcs of one level that have the same code do."""

    earned: Short  # in units
    gain: Short  # in 1/SCALE units, after tolls
    doubled: Short  # what the Pullman would add here, likewise
    if_counts: Short  # ceilings: HIGHEST for what holds, and HOPELESS for the other
    unless_counts: Short
    visits: Byte
    counts: Byte
    sides: Int32  # the lowest of four bits for each by which it leaves
    flips: Int32  # the bits of the parity that it changes
    tolls: Annotated[Array[Short], _PAID]  # filled up with toll 0, which is free


class Arc(CoreRecord):
    child: Int32
    move: Short
    ceiling: Short  # HOPELESS for the last of its node, and else HIGHEST


class Pricing(CoreRecord):
    """Looks for the prices that give the lowest bound, by the volume algorithm."""

    best: int  # the lowest bound so far
    latest: int  # that of the last pass
    stride: float
    weight: float  # of the newest routes in `excess`
    tolls: int
    rest: Array[Row]  # by node: the best completions after tolls
    arcs: Array[Arc]  # in the diagram's order
    moves: Array[ArcMove]  # move 0 does nothing
    refunds: Refunds
    move_of: Annotated[Array[Short], _CODES]  # by code, within a level
    # By toll.
    price: Annotated[Array[Int32], MOST_TOLLS]
    kept: Annotated[Array[Int32], MOST_TOLLS]  # the price that gave the lowest bound
    demand: Annotated[Array[Int32], MOST_TOLLS]  # how often it was paid, less its refund
    trial: Annotated[Array[float], MOST_TOLLS]  # the price before it is rounded
    centre: Annotated[Array[float], MOST_TOLLS]  # where the next step starts from
    excess: Annotated[Array[float], MOST_TOLLS]  # the average of `demand`


@stage
def begin_pricing(
    pricing: Pricing, diagram: Diagram, network: RouteNetwork, plan: Array[Level], memory: Memory
) -> int:
    mark, arcs = memory.top, diagram.first[diagram.size]
    pricing.rest = take(memory, pricing.rest, diagram.size)
    pricing.arcs = take(memory, pricing.arcs, arcs)
    lay_out_refunds(pricing.refunds, network, plan, memory)
    moves_start = memory.top
    pricing.moves = take(memory, pricing.moves, min(arcs, diagram.levels * _CODES) + 1)
    if not fits(memory, mark):
        return STARVED
    _clear_prices(pricing, network, plan)
    for code in range(_CODES):
        pricing.move_of[code] = -1
    _describe(pricing.moves[0], 0, 0, network, plan, pricing.refunds)
    moves = 1
    for level in range(diagram.levels - 1, -1, -1):
        low, high, known = diagram.tops[level + 1], diagram.tops[level], moves
        for index in range(diagram.first[low], diagram.first[high]):
            arc, code = pricing.arcs[index], code_of(diagram.arcs[index])
            if pricing.move_of[code] < known:
                pricing.move_of[code] = moves
                _describe(pricing.moves[moves], code, level, network, plan, pricing.refunds)
                moves += 1
            arc.child, arc.move = child_of(diagram.arcs[index]), pricing.move_of[code]
            arc.ceiling = HIGHEST
    for node in range(1, diagram.size):
        pricing.arcs[diagram.first[node + 1] - 1].ceiling = HOPELESS
    memory.top = moves_start  # the same array again, now that its length is known
    pricing.moves = take(memory, pricing.moves, moves)
    store(pricing.rest[0], spread(0))
    return FINISHED


@kernel
def _clear_prices(pricing: Pricing, network: RouteNetwork, plan: Array[Level]) -> None:
    pricing.tolls, pricing.stride = end_toll(network, network.size), 0.4
    pricing.best = pricing.latest = _UNKNOWN
    for toll in range(pricing.tolls):
        pricing.centre[toll] = pricing.excess[toll] = 0.0
    for level in range(network.size):
        if network.spots[plan[level].hex].kind == PLAIN:  # no route ends there to gain by it
            pricing.centre[end_toll(network, level)] = -TOP_PRICE


@kernel
def _describe(
    move: ArcMove,
    code: int,
    level: int,
    network: RouteNetwork,
    plan: Array[Level],
    refunds: Refunds,
) -> None:
    spot = network.spots[plan[level].hex]
    move.visits, move.counts = code & VISIT != 0, code & COUNTS != 0
    move.if_counts = HIGHEST if move.counts else HOPELESS
    move.unless_counts = HOPELESS if move.counts else HIGHEST
    move.earned = spot.value * move.visits + network.bonus * (code & BONUS != 0)
    move.doubled = spot.pullman * SCALE * move.visits
    move.sides, move.flips, sides = 0, 0, code & SIDES
    for paid in range(_PAID):
        move.tolls[paid] = 0
        if sides:
            link = spot.links[lowest_bit(sides)]
            move.tolls[paid] = edge_toll(link.edge)
            move.flips ^= refunds.bit_of[link.hex]
            move.sides |= 1 << 4 * lowest_bit(sides)
            sides &= sides - 1
    if code & END:
        move.tolls[_PAID - 1] = end_toll(network, level)


@stage
def reprice(pricing: Pricing, diagram: Diagram, network: RouteNetwork, steps: int, aim: int) -> int:
    """Take steps toward a bound of `aim`. Returns the passes made.

    At the end `rest` and `refunds` belong to the best prices so far.
    """
    root, passes, better = pricing.rest[diagram.size - 1].completions, 0, True
    pricing.stride = max(pricing.stride, 0.05)
    while passes < steps and pricing.best >= (aim + 1) * SCALE:
        fresh = pricing.best == _UNKNOWN
        reach = 0.0 if fresh else pricing.stride * (pricing.best - aim * SCALE)
        _step(pricing, end_toll(network, 0), reach)
        bound, carrier, extra = _fill(pricing, diagram), 0, 0
        for train in range(network.trains):
            column = 2 * network.lengths[train] - 2
            bound += root[column]
            if root[column + 1] - root[column] > extra:
                carrier, extra = train, root[column + 1] - root[column]
        bound, passes = bound + extra, passes + 1
        better = bound < pricing.best
        # While the bound falls the stride must not shrink, or prices that drifted off would stall.
        pace = 1.12 if better else 1.0 if bound < pricing.latest else 0.65
        pricing.stride = min(pricing.stride * pace, 2.0)
        pricing.best, pricing.latest = min(pricing.best, bound), bound
        drift = 1.0 if better else 0.6  # staying put after a poor trial would stall for longer
        weight = 1.0 if fresh else pricing.weight
        pricing.weight = max(0.35, weight / (1 + weight / 3))
        fill(pricing.demand, pricing.tolls, 0)
        for train in range(network.trains):
            _follow(pricing, diagram, 2 * network.lengths[train] - 2 + (train == carrier))
        deduct_refunded(pricing.refunds, pricing.price, pricing.demand)
        for toll in range(pricing.tolls):
            pricing.excess[toll] += weight * (pricing.demand[toll] - pricing.excess[toll])
            pricing.centre[toll] += drift * (pricing.trial[toll] - pricing.centre[toll])
            pricing.kept[toll] = pricing.price[toll] if better else pricing.kept[toll]
    if not better:
        for toll in range(pricing.tolls):
            pricing.price[toll] = pricing.kept[toll]
        _fill(pricing, diagram)
    return passes + (not better)


@kernel
def _step(pricing: Pricing, ends: int, reach: float) -> None:
    """Raise the tolls that the trains pay more often than they are refunded, and lower the rest."""
    norm, credit = 1e-9, CREDIT
    for toll in range(1, pricing.tolls):
        centre, excess = pricing.centre[toll], pricing.excess[toll]
        if toll < ends:
            norm += excess * excess
        elif min(centre, excess) < 0.0 and centre > -TOP_PRICE:  # it is free to move
            norm += excess * excess * _END_PACE
    for toll in range(1, pricing.tolls):
        centre, change = pricing.centre[toll], reach / norm * pricing.excess[toll]
        if toll < ends:
            trial = min(max(centre + change, -credit), TOP_PRICE)
            credit += min(trial, 0.0)
        else:
            trial = min(max(centre + change * _END_PACE, -TOP_PRICE), 0.0)
        pricing.trial[toll], pricing.price[toll] = trial, int(trial)


@stage
def _fill(pricing: Pricing, diagram: Diagram) -> int:
    """Work out `rest` and `refunds` for the prices. Returns the whole refund."""
    price, moves, arcs, rest = pricing.price, pricing.moves, pricing.arcs, pricing.rest
    for index in range(len(moves)):
        gain = moves[index].earned * SCALE
        for paid in range(_PAID):
            gain -= price[moves[index].tolls[paid]]
        moves[index].gain = gain
    # One flat loop over the arcs, since branches here could not be predicted. In their place, a
    # ceiling lets all of a row pass, or nothing.
    node, best = 1, spread(HOPELESS)
    for index in range(len(arcs)):
        arc = arcs[index]
        move, onward, ceiling = moves[arc.move], load(rest[arc.child]), arc.ceiling
        counted = lower(after_city(onward), spread(move.if_counts))
        onward = higher(counted, lower(onward, spread(move.unless_counts)))
        onward = higher(onward, plus(placed(onward), move.doubled))
        best = store(rest[node], higher(best, plus(onward, move.gain)))
        node, best = node + (ceiling < 0), lower(best, spread(ceiling))
    return total_refund(pricing.refunds, price)


@kernel
def _follow(pricing: Pricing, diagram: Diagram, column: int) -> None:
    """Add to `demand` the tolls of the best route after tolls, for a train in this column."""
    node = diagram.size - 1
    while node:
        need, index = pricing.rest[node].completions[column], diagram.first[node]
        while True:
            arc = pricing.arcs[index]
            move, onward = pricing.moves[arc.move], pricing.rest[arc.child].completions
            then = column - 2 * move.counts
            if then >= 0:
                if then & 1 and onward[then - 1] + move.doubled + move.gain == need:
                    then -= 1
                    break
                if onward[then] + move.gain == need:
                    break
            index += 1
        node, column = arc.child, then
        for paid in range(_PAID):
            pricing.demand[move.tolls[paid]] += 1
