"""The most that the trains of a legal run can pay in tolls, all together.

A run uses no edge twice, and a route that enters a hex leaves it again or ends there. So the edges
of a run meet in an even number at every hex where no route ends. The refund is the highest total
of tolls for any such set of edges. It counts the toll for ending once at each odd hex. That toll is
never positive, so further ends there could only lower what a run pays.

The tolls are decided one by one, in the diagram's order. Of those decided so far it matters only
which of the hexes still to come they leave odd: the parity, which has a bit for each such hex.
"""

from typing import Annotated

from revenue.compiled.jit import kernel, stage, take
from revenue.compiled.structs import Array, CoreRecord, Int32
from revenue.routes.solver.search.interface import MOST_HEXES, Memory
from revenue.routes.solver.search.kernels.diagram import Level
from revenue.routes.solver.search.kernels.helpers import count_bits, lowest_bit
from revenue.routes.solver.search.kernels.network import RouteNetwork

MOST_TOLLS = 4 * MOST_HEXES


class Decision(CoreRecord):
    """Whether a toll is refunded. A level has one for each outward edge, and then its hex's."""

    toll: Int32
    flips: Int32  # the bits of the parity that paying it changes
    forced: Int32  # the same for a hex, where the parity leaves no choice; 0 for an edge
    bits: Int32  # those in use before it
    start: int  # of its part of `totals`


class Refunds(CoreRecord):
    count: int  # of `decisions`; one more, which decides nothing, follows them
    decisions: Annotated[Array[Decision], MOST_TOLLS]
    totals: Array[Int32]  # by decision and parity: the refund for it and all later ones
    starts: Annotated[Array[int], MOST_HEXES + 1]  # by level: that of its first decision
    bit_of: Annotated[Array[Int32], MOST_HEXES]  # by hex


@kernel
def edge_toll(edge: int) -> int:
    """Toll 0 is always free. After it come those of the edges, and then those of the hexes."""
    return edge + 1


@kernel
def end_toll(network: RouteNetwork, level: int) -> int:
    """The toll for ending a route in a level's hex."""
    return edge_toll(network.edges) + level


@stage
def lay_out_refunds(
    refunds: Refunds, network: RouteNetwork, plan: Array[Level], memory: Memory
) -> None:
    """The caller must ask whether the memory `fits`."""
    for level in range(network.size):
        refunds.bit_of[plan[level].hex] = 0
    last = refunds.decisions[0]
    refunds.count = last.bits = last.start = refunds.starts[0] = 0
    for level in range(network.size):
        here, sides = plan[level].hex, plan[level].outward
        own = _bit_for(refunds, here, last.bits)
        while sides:
            link = network.spots[here].links[lowest_bit(sides)]
            far = _bit_for(refunds, link.hex, last.bits | own)
            last = _decide(refunds, edge_toll(link.edge), own | far, 0)
            sides &= sides - 1
        last = _decide(refunds, end_toll(network, level), own, own)
        refunds.starts[level + 1] = last.start
    refunds.totals = take(memory, refunds.totals, last.start + 1)


@kernel
def _bit_for(refunds: Refunds, here: int, busy: int) -> int:
    if not refunds.bit_of[here]:
        refunds.bit_of[here] = ~busy & busy + 1
    return refunds.bit_of[here]


@kernel
def _decide(refunds: Refunds, toll: int, flips: int, forced: int) -> Decision:
    """Fill in the last decision, and return the one after it."""
    last, after = refunds.decisions[refunds.count], refunds.decisions[refunds.count + 1]
    last.toll, last.flips, last.forced = toll, flips, forced
    after.bits, after.start = (last.bits | flips) ^ forced, last.start + last.bits + 1
    refunds.count += 1
    return after


@stage
def total_refund(refunds: Refunds, prices: Array[Int32]) -> int:
    """Work out `totals` for these prices."""
    totals = refunds.totals
    totals[len(totals) - 1] = 0
    for index in range(refunds.count - 1, -1, -1):
        decision, after = refunds.decisions[index], refunds.decisions[index + 1]
        price, start, flips, parity = prices[decision.toll], decision.start, decision.flips, 0
        if decision.forced:
            for _ in range(1 << count_bits(after.bits)):
                totals[start + parity] = later = totals[after.start + parity]
                totals[start + parity + flips] = later + price
                parity = parity - 1 & after.bits
        else:
            for _ in range(1 << count_bits(decision.bits)):
                paid = totals[after.start + (parity ^ flips)] + price
                totals[start + parity] = max(totals[after.start + parity], paid)
                parity = parity - 1 & decision.bits
    return totals[0]


@kernel
def deduct_refunded(refunds: Refunds, prices: Array[Int32], demand: Array[Int32]) -> None:
    """Take 1 from the demand of each toll in the best set. Of equal sets, it follows the demand."""
    parity = 0
    for index in range(refunds.count):
        decision, after = refunds.decisions[index], refunds.decisions[index + 1].start
        if decision.forced:
            paid = parity & decision.forced != 0
        else:
            taken = refunds.totals[after + (parity ^ decision.flips)] + prices[decision.toll]
            paid = taken + (demand[decision.toll] > 0) > refunds.totals[after + parity]
        demand[decision.toll] -= paid
        parity ^= decision.flips * paid
