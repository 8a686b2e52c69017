"""The steps that answer one question, and the order in which they come.

A small network is settled by listing its routes. For any other the search builds the diagram, and
then lowers the bound by better prices and raises the run by wider sweeps, until the two meet.
The schedule depends on counted work alone, so pauses never change an answer.
"""

from revenue.compiled.jit import kernel
from revenue.compiled.structs import CoreRecord
from revenue.routes.solver.search.interface import DIAGRAM, REVENUE, RUN, Diagram, Job
from revenue.routes.solver.search.kernels.diagram import DiagramDraft, begin_draft, grow
from revenue.routes.solver.search.kernels.helpers import FINISHED, STARVED, TOO_LARGE, UNFINISHED
from revenue.routes.solver.search.kernels.listing import MOST_STEPS, Listing, is_small, list_routes
from revenue.routes.solver.search.kernels.matching import Matching, match
from revenue.routes.solver.search.kernels.network import RouteNetwork
from revenue.routes.solver.search.kernels.ordering import Ordering, improve_order, reverse_order
from revenue.routes.solver.search.kernels.paths import Best, clear_run
from revenue.routes.solver.search.kernels.prices import (
    SCALE,
    Pricing,
    begin_pricing,
    clear_prices,
    reprice,
    tolls_come_late,
)
from revenue.routes.solver.search.kernels.reduction import Reduction, begin_reduction, shrink
from revenue.routes.solver.search.kernels.sweep import (
    Sweep,
    advance,
    begin_sweep,
    unwind,
    widest_sweep,
)

_LIST, _ORDER, _BEGIN_DRAFT, _GROW, _BEGIN_REDUCTION, _SHRINK = range(6)
_BEGIN_PRICING, _PRICE, _BEGIN_SWEEP, _SWEEP, OVER = range(6, 11)

NO_BOUND = 1 << 30

# These were chosen by timing the benchmark suites. No answer's revenue depends on them.
_FEW_ROUTES = 10  # a network's loops plus the longest train's length, up to which listing pays
_FIRST_WIDTH, _TRUSTED_WIDTH, _WIDENING = 8, 512, 8
_NEAR = 4  # units between the run and the bound, up to which the next sweep aims at a proof
_REBUILDING = 8  # a new diagram costs as much as this many moves of a sweep for each arc
_FEWEST_STEPS, _MOST_STEPS = 8, 400  # of pricing, before a sweep
_PRICING_STEP = 2_000_000  # arcs between two looks at the budget


class RunSearch(CoreRecord):
    step: int  # the next
    nodes: int  # the work that an answer reports
    chores: int  # other work, which counts only toward a pause
    bound: int
    swept: int  # the work of the latest sweep
    steps_left: int  # of pricing, before the next sweep
    turned: int  # 1 once the order of the hexes has been reversed
    best: Best
    network: RouteNetwork
    listing: Listing
    matching: Matching
    ordering: Ordering
    draft: DiagramDraft
    reduction: Reduction
    pricing: Pricing
    sweep: Sweep


@kernel
def begin(search: RunSearch, floor: int) -> None:
    """Get ready to look for runs above `floor` on the search's network."""
    clear_run(search.best, floor)
    search.step, search.bound, search.ordering.width = _LIST, NO_BOUND, 1
    search.nodes = search.chores = search.turned = 0


@kernel
def take_step(search: RunSearch, diagram: Diagram, job: Job) -> bool:
    """False if the step needs more memory first."""
    if search.step == _LIST:
        search.step = OVER if _settle_by_listing(search, job) else _ORDER
    elif search.step == _PRICE:
        _price(search, diagram)
    elif search.step == _SWEEP:
        _sweep(search, diagram, job)
    else:
        outcome = _prepare(search, diagram, job)
        if outcome == STARVED:
            return False
        search.step = OVER if outcome == TOO_LARGE else search.step + (outcome == FINISHED)
    if search.best.value >= search.bound or (job.goal == DIAGRAM and diagram.size):
        search.step = OVER
    return True


@kernel
def _settle_by_listing(search: RunSearch, job: Job) -> bool:
    network, listing, tries = search.network, search.listing, job.limits.tries
    if network.trains:
        if job.goal == DIAGRAM or not tries or not is_small(network):
            return False
        if network.edges - network.size + network.longest > _FEW_ROUTES:
            return False
        whole = list_routes(listing, network, network.longest, MOST_STEPS)
        search.nodes += listing.count
        if not whole:
            return False
        proved = match(search.matching, listing, network, search.best, job.goal == RUN, tries)
        search.nodes += search.matching.tries
        if not proved:
            return False
    search.bound = search.best.value
    return True


@kernel
def _prepare(search: RunSearch, diagram: Diagram, job: Job) -> int:
    """The steps that take memory, or make the diagram. Each leads to the next once FINISHED."""
    network, ordering, draft = search.network, search.ordering, search.draft
    level = draft.level
    if search.step == _ORDER:
        search.chores += 4 * ordering.width * network.size
        return improve_order(ordering, network, job.memory)
    if search.step == _BEGIN_DRAFT:
        if not search.turned:
            clear_prices(search.pricing, network)
        return begin_draft(draft, network, ordering.order, ordering.guess, job)
    if search.step == _GROW:
        outcome = grow(draft, network, job)
        search.nodes += draft.starts[draft.level] - draft.starts[level]
        return outcome
    if search.step == _BEGIN_REDUCTION:
        return begin_reduction(search.reduction, draft, diagram, network, job.memory)
    if search.step == _SHRINK:
        outcome = shrink(search.reduction, draft, diagram, job.limits.nodes)
        search.chores += draft.starts[level] - draft.starts[draft.level]
        return outcome
    if search.step == _BEGIN_PRICING:
        if begin_pricing(search.pricing, diagram, network, draft.plan, job.memory) == STARVED:
            return STARVED
        if search.turned:
            return FINISHED
        # A single train competes with none, so its bound is exact without any tolls.
        search.steps_left = _FEWEST_STEPS if network.trains > 1 else 0
        search.sweep.width = min(_FIRST_WIDTH, widest_sweep(network.trains, job.limits.sweep_bytes))
        _reprice(search, diagram, 1, 0)
        if network.trains == 1 and job.goal == REVENUE:
            search.best.value = max(search.best.value, search.bound)
        return FINISHED
    search.swept = 0
    search.sweep.target = search.best.value if network.trains > 1 else search.bound - 1
    return begin_sweep(search.sweep, diagram, network, job)


@kernel
def _reprice(search: RunSearch, diagram: Diagram, steps: int, aim: int) -> None:
    passes = reprice(search.pricing, diagram, search.network, steps, aim)
    search.nodes += passes * len(search.pricing.arcs)
    search.bound = min(search.bound, search.pricing.best // SCALE)


@kernel
def _price(search: RunSearch, diagram: Diagram) -> None:
    steps = min(search.steps_left, _PRICING_STEP // len(search.pricing.arcs) + 1)
    _reprice(search, diagram, steps, max(search.best.value, search.bound * 3 // 4))
    search.steps_left -= steps
    search.step = _PRICE if search.steps_left else _BEGIN_SWEEP


@kernel
def _sweep(search: RunSearch, diagram: Diagram, job: Job) -> None:
    network, sweep, pricing, plan = search.network, search.sweep, search.pricing, search.draft.plan
    outcome = advance(sweep, diagram, network, plan, pricing)
    search.nodes, search.swept = search.nodes + sweep.work, search.swept + sweep.work
    if outcome == UNFINISHED:
        return
    improved = unwind(sweep, plan, search.best)
    # A run above both the target and the best one went through a state that was let go.
    search.bound = min(
        search.bound, max(sweep.new.dropped // SCALE, sweep.target, search.best.value)
    )
    widest = widest_sweep(network.trains, job.limits.sweep_bytes)
    search.step = OVER if sweep.width == widest and not improved else _PRICE
    # Give the prices about as much time as the sweep took.
    search.steps_left = min(max(2 * search.swept // len(pricing.arcs), _FEWEST_STEPS), _MOST_STEPS)
    # The run of a sweep this wide is about the best, so the gap that is left tells what a proof
    # takes: each unit doubles its moves, and asks for up to four times the width.
    gap = search.bound - search.best.value if sweep.width >= _TRUSTED_WIDTH else 0
    if gap > 0 and search.step != OVER and _worth_turning(search, diagram, job, gap):
        reverse_order(search.ordering, network.size)
        search.step, search.turned, job.memory.top = _BEGIN_DRAFT, 1, job.memory.start
    sweep.width = min(sweep.width * (1 << 2 * gap if 1 < gap <= _NEAR else _WIDENING), widest)


@kernel
def _worth_turning(search: RunSearch, diagram: Diagram, job: Job, gap: int) -> bool:
    """Whether to build the diagram again from the other end of the map, keeping the prices.

    States multiply until their bounds fall, and bounds fall where the trains hinder each other,
    which is where the tolls are. A sweep that comes there last has several times the states.
    """
    dear = search.swept << min(gap, 16) > _REBUILDING * len(search.pricing.arcs)
    roomy = 8 * diagram.size < job.limits.nodes  # so the new diagram stays within the limits too
    return not search.turned and dear and roomy and tolls_come_late(search.pricing, diagram.levels)
