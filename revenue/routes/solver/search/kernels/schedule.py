"""The steps that answer one question, and the order in which they come.

A small network is settled by listing its routes. For any other the search builds the diagram, and
then alternates between better prices and a sweep, until the run meets the bound. A sweep is one of
two kinds. A beam looks for any better run, but follows only the most promising states. A probe
follows all states that could earn the bound itself, so it finds the best run or lowers the bound.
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
from revenue.routes.solver.search.kernels.ordering import Ordering, improve_order
from revenue.routes.solver.search.kernels.paths import Best, clear_run
from revenue.routes.solver.search.kernels.prices import SCALE, Pricing, begin_pricing, reprice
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
_FIRST_BEAM, _WIDENING = 8, 8
_PROBE = 128  # times as wide as the beam before it
_FIRST_STEPS, _FEWEST_STEPS, _MOST_STEPS = 12, 8, 400  # of pricing, before a sweep
_AIM = 84  # percent of the bound, at which the prices aim until a run earns more
_ARCS_A_MOVE = 8  # so many arcs of pricing take as long as one move of a sweep
_PRICING_STEP = 2_000_000  # arcs between two looks at the budget


class RunSearch(CoreRecord):
    step: int  # the next
    nodes: int  # the work that an answer reports
    chores: int  # other work, which counts only toward a pause
    bound: int
    swept: int  # the work of the latest sweep
    steps_left: int  # of pricing, before the next sweep
    beam: int  # the width of the latest or the next beam
    probing: int  # 1 if the next sweep is a probe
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
    search.nodes = search.chores = 0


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
        return begin_draft(draft, network, ordering.order, ordering.guess, job)
    if search.step == _GROW:
        outcome = grow(draft, network, job)
        search.nodes += draft.starts[draft.level] - draft.starts[level]
        return outcome
    if search.step == _BEGIN_REDUCTION:
        return begin_reduction(search.reduction, draft, diagram, job.memory)
    if search.step == _SHRINK:
        outcome = shrink(search.reduction, draft, diagram, job.limits.nodes)
        search.chores += draft.starts[level] - draft.starts[draft.level]
        return outcome
    if search.step == _BEGIN_PRICING:
        if begin_pricing(search.pricing, diagram, network, draft.plan, job.memory) == STARVED:
            return STARVED
        # A single train competes with none, so its bound is exact without any tolls.
        search.steps_left = _FIRST_STEPS if network.trains > 1 else 0
        search.beam, search.probing = _FIRST_BEAM, 0
        _reprice(search, diagram, 1, 0)
        if network.trains == 1 and job.goal == REVENUE:
            search.best.value = max(search.best.value, search.bound)
        return FINISHED
    sweep, search.swept = search.sweep, 0
    width = search.beam * _PROBE if search.probing else search.beam
    sweep.width = min(width, widest_sweep(network.trains, job.limits.sweep_bytes))
    sweep.target = search.bound - 1 if search.probing or network.trains == 1 else search.best.value
    return begin_sweep(sweep, diagram, network, job)


@kernel
def _reprice(search: RunSearch, diagram: Diagram, steps: int, aim: int) -> None:
    passes = reprice(search.pricing, diagram, search.network, steps, aim)
    search.nodes += passes * len(search.pricing.arcs) // _ARCS_A_MOVE
    search.bound = min(search.bound, search.pricing.best // SCALE)


@kernel
def _price(search: RunSearch, diagram: Diagram) -> None:
    steps = min(search.steps_left, _PRICING_STEP // len(search.pricing.arcs) + 1)
    _reprice(search, diagram, steps, max(search.best.value, search.bound * _AIM // 100))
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
    stuck = search.beam >= widest and not improved and not search.probing
    search.step = OVER if stuck else _PRICE
    # The prices get about half as much time as the sweep took.
    search.steps_left = min(_ARCS_A_MOVE // 2 * search.swept // len(pricing.arcs), _MOST_STEPS)
    if search.probing:
        # Each unit of the gap doubles the states or more, so all probes together cost little more
        # than the last. They go on until one is too narrow for its states.
        search.probing = search.bound <= sweep.target
    else:
        search.steps_left = max(search.steps_left, _FEWEST_STEPS)
        search.probing = search.beam > _FIRST_BEAM
    if not search.probing:
        search.beam = min(search.beam * _WIDENING, widest)
