"""Upper bounds from tolls on track (Lagrangian relaxation).

Let the trains share track freely, but charge each a toll for every edge that it uses, and refund
every edge's toll once. A legal run uses an edge at most once, so with prices of 0 or more it earns
no less on these terms: their optimum is a true bound, whatever the prices. And the trains no
longer interact, so one pass over the diagram finds it.

A hex with three edges has a toll of its own, for passing through, which is also refunded once.
A pass takes two of its edges, so a legal run has at most one, while tolls on edges alone would let
half-trains make one and a half. With five edges the refund is for two passes.

Bounds are sums of whole numbers of 1/SCALE units. Floats only choose which prices to try, so
rounding cannot spoil a proof.
"""

from typing import Annotated

from revenue.compiled.jit import kernel, stage, take
from revenue.compiled.structs import Array, Byte, CoreRecord, Int32, Short
from revenue.routes.solver.search.interface import (
    BONUS,
    CITY,
    CODE_BITS,
    MOST_HEXES,
    PASS,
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
    count_bits,
    fill,
    fits,
    lowest_bit,
)
from revenue.routes.solver.search.kernels.network import HexSpot, RouteNetwork
from revenue.routes.solver.search.kernels.vectors import (
    HOPELESS,
    Row,
    after_city,
    higher,
    load,
    plus,
    spread,
    store,
)

SCALE = 64  # one train earns less than 512 units, which then fit 16 bits
_TOP_PRICE = 64.0 * SCALE
_UNKNOWN = 1 << 40
_MOST_TOLLS = 4 * MOST_HEXES
_PAID = 4  # the most tolls of a move: a hex's own toll comes with at most two edges
_CODES = 1 << CODE_BITS


class ArcMove(CoreRecord):
    """What the arcs of one level that have the same code do."""

    earned: Short  # in units
    gain: Short  # in 1/SCALE units, after tolls
    doubled: Short  # what the Pullman would add here, likewise
    counts: Byte  # 1 if it visits a city or an off-board area
    sides: Int32  # the lowest of four bits for each by which it leaves
    tolls: Annotated[Array[Short], _PAID]  # filled up with toll 0, which is free


class Arc(CoreRecord):
    child: Int32
    move: Short
    last: Byte  # of its node


class Pricing(CoreRecord):
    """Looks for the prices that give the lowest bound, by the volume algorithm."""

    best: int  # the lowest bound so far
    stride: float
    weight: float  # of the newest routes in `excess`
    tolls: int
    rest: Array[Row]  # by node: the best completions after tolls
    arcs: Array[Arc]  # in the diagram's order
    moves: Array[ArcMove]  # move 0 does nothing
    refunds: Annotated[Array[int], MOST_HEXES + 1]  # for the tolls of a level and all later ones
    toll_at: Annotated[Array[Short], MOST_HEXES]  # by hex: its own toll, or 0
    move_of: Annotated[Array[Short], _CODES]  # by code, within a level
    # By toll. After toll 0 come those of the edges, and then those of the hexes.
    level: Annotated[Array[Byte], _MOST_TOLLS]  # at which it is paid
    price: Annotated[Array[Int32], _MOST_TOLLS]
    kept: Annotated[Array[Int32], _MOST_TOLLS]  # the price that gave the lowest bound
    room: Annotated[Array[Int32], _MOST_TOLLS]  # how many times a legal run can pay it
    trial: Annotated[Array[float], _MOST_TOLLS]  # the price before it is rounded
    centre: Annotated[Array[float], _MOST_TOLLS]  # where the next step starts from
    excess: Annotated[Array[float], _MOST_TOLLS]  # how many trains too many want it, on average


@kernel
def clear_prices(pricing: Pricing, network: RouteNetwork) -> None:
    """Make all tolls free. They belong to the network, and serve a diagram in any order."""
    pricing.tolls = network.edges + 1
    fill(pricing.room, pricing.tolls, 1)
    for index in range(network.size):
        here = network.hexes[index]
        edges = count_bits(network.spots[here].linked)
        pricing.toll_at[here] = 0
        if edges & 1 and edges > 1:
            pricing.toll_at[here], pricing.room[pricing.tolls] = pricing.tolls, edges >> 1
            pricing.tolls += 1
    for toll in range(pricing.tolls):
        pricing.centre[toll] = pricing.excess[toll] = 0.0
    pricing.best, pricing.stride = _UNKNOWN, 0.25


@stage
def begin_pricing(
    pricing: Pricing, diagram: Diagram, network: RouteNetwork, plan: Array[Level], memory: Memory
) -> int:
    mark, arcs = memory.top, diagram.first[diagram.size]
    pricing.rest = take(memory, pricing.rest, diagram.size)
    pricing.arcs = take(memory, pricing.arcs, arcs)
    moves_start = memory.top
    pricing.moves = take(memory, pricing.moves, min(arcs, diagram.levels * _CODES) + 1)
    if not fits(memory, mark):
        return STARVED
    for code in range(_CODES):
        pricing.move_of[code] = -1
    _describe(pricing.moves[0], 0, network.spots[0], 0)
    moves = 1
    for level in range(diagram.levels - 1, -1, -1):
        spot, toll, known = network.spots[plan[level].hex], pricing.toll_at[plan[level].hex], moves
        low, high = diagram.tops[level + 1], diagram.tops[level]
        for index in range(diagram.first[low], diagram.first[high]):
            arc, code = pricing.arcs[index], code_of(diagram.arcs[index])
            if pricing.move_of[code] < known:
                pricing.move_of[code] = moves
                move = pricing.moves[moves]
                _describe(move, code, spot, toll)
                move.earned += network.bonus * (code & BONUS != 0)
                moves += 1
            arc.child, arc.move, arc.last = child_of(diagram.arcs[index]), pricing.move_of[code], 0
        pricing.level[toll] = level
        for side in range(6):
            if plan[level].outward >> side & 1:
                pricing.level[spot.links[side].edge + 1] = level
    for node in range(1, diagram.size):
        pricing.arcs[diagram.first[node + 1] - 1].last = 1
    memory.top = moves_start  # the same array again, now that its length is known
    pricing.moves = take(memory, pricing.moves, moves)
    store(pricing.rest[0], spread(0))
    return FINISHED


@kernel
def _describe(move: ArcMove, code: int, spot: HexSpot, own_toll: int) -> None:
    move.earned, move.doubled = spot.value * (code & VISIT != 0), spot.pullman * SCALE
    move.counts = (code & VISIT != 0) & (spot.kind >= CITY)
    move.sides, sides = 0, code & SIDES
    for paid in range(_PAID):
        move.tolls[paid] = 0
        if sides:
            move.tolls[paid] = spot.links[lowest_bit(sides)].edge + 1
            move.sides |= 1 << 4 * lowest_bit(sides)
            sides &= sides - 1
    if code & PASS:
        move.tolls[_PAID - 1] = own_toll


@kernel
def tolls_come_late(pricing: Pricing, levels: int) -> bool:
    """Whether most of the tolls are still to come at the average level."""
    ahead = 0
    for level in range(levels):
        ahead += pricing.refunds[level]
    return 2 * ahead > pricing.refunds[0] * levels


@stage
def reprice(pricing: Pricing, diagram: Diagram, network: RouteNetwork, steps: int, aim: int) -> int:
    """Take steps toward a bound of `aim`. Returns the passes made.

    At the end `rest` and `refunds` belong to the best prices so far.
    """
    root, passes, better = pricing.rest[diagram.size - 1].completions, 0, True
    pricing.stride = max(pricing.stride, 0.01)
    while passes < steps and pricing.best >= (aim + 1) * SCALE:
        fresh = pricing.best == _UNKNOWN
        _step(pricing, 0.0 if fresh else pricing.stride * (pricing.best - aim * SCALE))
        bound, carrier, extra = _fill(pricing, diagram), 0, 0
        for train in range(network.trains):
            column = 2 * network.lengths[train]
            bound += root[column]
            if root[column + 1] - root[column] > extra:
                carrier, extra = train, root[column + 1] - root[column]
        better, passes = bound + extra < pricing.best, passes + 1
        pricing.best = min(pricing.best, bound + extra)
        pricing.stride = min(pricing.stride * (1.12 if better else 0.65), 2.0)
        drift = 1.0 if better else 0.6  # staying put after a poor trial would stall for longer
        weight = 1.0 if fresh else pricing.weight
        pricing.weight = max(0.35, weight / (1 + weight / 3))
        for toll in range(pricing.tolls):
            pricing.excess[toll] += weight * (-pricing.room[toll] - pricing.excess[toll])
            pricing.centre[toll] += drift * (pricing.trial[toll] - pricing.centre[toll])
            pricing.kept[toll] = pricing.price[toll] if better else pricing.kept[toll]
        for train in range(network.trains):
            _follow(pricing, diagram, 2 * network.lengths[train] + (train == carrier), weight)
    if not better:
        for toll in range(pricing.tolls):
            pricing.price[toll] = pricing.kept[toll]
        _fill(pricing, diagram)
    return passes + (not better)


@kernel
def _step(pricing: Pricing, reach: float) -> None:
    """Raise the tolls that too many trains want to pay, and lower the others."""
    norm, pricing.excess[0] = 1e-9, 0.0  # toll 0 stays free
    for toll in range(pricing.tolls):
        excess = pricing.excess[toll]
        norm += excess * excess if max(pricing.centre[toll], excess) > 0.0 else 0.0
    for toll in range(pricing.tolls):
        trial = pricing.centre[toll] + reach / norm * pricing.excess[toll]
        pricing.trial[toll] = trial = min(max(trial, 0.0), _TOP_PRICE)
        pricing.price[toll] = int(trial + 0.5)


@stage
def _fill(pricing: Pricing, diagram: Diagram) -> int:
    """Work out `rest` and `refunds` for the prices. Returns the sum of all refunds."""
    price, moves, arcs, rest = pricing.price, pricing.moves, pricing.arcs, pricing.rest
    refunds = pricing.refunds
    for level in range(diagram.levels + 1):
        refunds[level] = 0
    for toll in range(1, pricing.tolls):
        refunds[pricing.level[toll]] += price[toll] * pricing.room[toll]
    for level in range(diagram.levels - 1, -1, -1):
        refunds[level] += refunds[level + 1]
    for index in range(len(moves)):
        gain = moves[index].earned * SCALE
        for paid in range(_PAID):
            gain -= price[moves[index].tolls[paid]]
        moves[index].gain = gain
    # One flat loop over the arcs, since branches here could not be predicted.
    node, best = 1, spread(HOPELESS)
    for index in range(len(arcs)):
        arc = arcs[index]
        move, onward, last = moves[arc.move], load(rest[arc.child]), arc.last
        counted = after_city(onward, move.doubled)
        best = store(rest[node], higher(best, plus(counted if move.counts else onward, move.gain)))
        node, best = node + last, spread(HOPELESS) if last else best
    return refunds[0]


@kernel
def _follow(pricing: Pricing, diagram: Diagram, column: int, weight: float) -> None:
    """Add to `excess` the tolls of the best route after tolls, for a train in this column."""
    node = diagram.size - 1
    while node:
        need, index = pricing.rest[node].completions[column], diagram.first[node]
        while True:
            arc = pricing.arcs[index]
            move, onward = pricing.moves[arc.move], pricing.rest[arc.child].completions
            then = column - 2 * move.counts
            if then >= 0:
                if move.counts & then and onward[then - 1] + move.doubled + move.gain == need:
                    then -= 1
                    break
                if onward[then] + move.gain == need:
                    break
            index += 1
        node, column = arc.child, then
        for paid in range(_PAID):
            pricing.excess[move.tolls[paid]] += weight
