"""The entry point: answers a job's questions in small steps, so that it can pause between any two.

The search lowers the bound by better prices and raises the run by wider sweeps, until they meet.
Its schedule depends on counted work alone, so pauses never change an answer.
"""

from typing import Annotated

from revenue.routes.solver.search.interface import (
    DIAGRAM,
    DONE,
    MOST_HEXES,
    NEEDS_MEMORY,
    PAUSED,
    RUN,
    UNIT,
    Diagram,
    Job,
)
from revenue.routes.solver.search.kernels.board import Cell, apply, set_up
from revenue.routes.solver.search.kernels.common import FINISHED, STARVED, TOO_LARGE
from revenue.routes.solver.search.kernels.diagram import Draft, begin_draft, grow
from revenue.routes.solver.search.kernels.jit import kernel
from revenue.routes.solver.search.kernels.listing import Listing
from revenue.routes.solver.search.kernels.network import Network, connect
from revenue.routes.solver.search.kernels.ordering import Ordering, improve_order
from revenue.routes.solver.search.kernels.paths import Best, clear_run, write_routes
from revenue.routes.solver.search.kernels.prices import SCALE, Pricing, begin_pricing, reprice
from revenue.routes.solver.search.kernels.reduction import Reduction, begin_reduction, shrink
from revenue.routes.solver.search.kernels.rough import rough_bound, rough_run
from revenue.routes.solver.search.kernels.sweep import (
    Sweep,
    advance,
    begin_sweep,
    unwind,
    widest_sweep,
)
from revenue.routes.solver.search.records import Array, Record

# The stages of a question. Each that is FINISHED leads to the next, unless it names another.
(
    _ASK,
    _ORDER,
    _BEGIN_DRAFT,
    _GROW,
    _BEGIN_REDUCTION,
    _SHRINK,
    _BEGIN_PRICING,
    _BEGIN_SWEEP,
    _SWEEP,
    _PRICE,
    _ANSWER,
) = range(11)

_NO_BOUND = 1 << 30
_FIRST_WIDTH, _TRUSTED_WIDTH, _WIDENING = 16, 256, 4
_FEWEST_STEPS, _MOST_STEPS = 8, 400  # of pricing, between two sweeps
_PRICING_STEP = 2_000_000  # arcs between two looks at the budget


class Workspace(Record):
    job: Job
    diagram: Diagram
    stage: int
    question: int  # the one at hand
    change: int  # the first that belongs to it
    block_start: int  # of the memory that each question starts with
    block_end: int
    spent: int  # of this call's budget
    nodes: int  # of this question
    bound: int
    swept: int  # the work of the latest sweep
    steps_left: int  # of pricing, before the next sweep
    best: Best
    rough: Best
    cells: Annotated[Array[Cell], MOST_HEXES]
    shared: Annotated[Array[Cell], MOST_HEXES]
    network: Network
    listing: Listing
    ordering: Ordering
    draft: Draft
    reduction: Reduction
    pricing: Pricing
    sweep: Sweep


@kernel
def run(space: Workspace, budget: int) -> int:
    job = space.job
    if not job.started:
        job.started, space.stage, space.question, space.change = 1, _ASK, 0, job.shared
        space.block_end = -1
        set_up(job, space.cells, space.shared)
    space.spent = 0
    while space.question < len(job.questions):
        if space.stage == _ASK:
            _ask(space)
        elif space.stage == _ANSWER or job.hurry or space.nodes > job.most_work:
            _answer(space)
        elif space.spent >= budget:
            return PAUSED
        else:
            outcome = _build(space) if space.stage < _BEGIN_PRICING else _search(space)
            if outcome == STARVED:
                return NEEDS_MEMORY
            if outcome == TOO_LARGE:
                space.stage = _ANSWER
            space.stage += outcome == FINISHED
    return DONE


@kernel
def _ask(space: Workspace) -> None:
    job, asked = space.job, space.job.questions[space.question]
    for index in range(space.change, space.change + asked.changes):
        apply(job.changes[index], space.cells)
    connect(space.network, job.map, space.cells, asked)
    for index in range(space.change, space.change + asked.changes):
        space.cells[job.changes[index].hex] = space.shared[job.changes[index].hex]
    space.change += asked.changes
    space.spent += space.network.size + 1
    clear_run(space.best, asked.floor // UNIT)
    space.stage, space.nodes, space.bound = _ORDER, 0, _NO_BOUND
    space.ordering.width, space.diagram.size = 1, 0
    if space.block_end != job.memory.end:
        space.block_start, space.block_end = job.memory.top, job.memory.end
    job.memory.top = space.block_start


@kernel
def _count(space: Workspace, work: int) -> None:
    space.nodes, space.spent = space.nodes + work, space.spent + work


@kernel
def _build(space: Workspace) -> int:
    """One step toward the diagram."""
    job, network, draft, diagram = space.job, space.network, space.draft, space.diagram
    ordering, level = space.ordering, draft.level
    if space.stage == _ORDER:
        space.spent += 8 * ordering.width * network.size
        return improve_order(ordering, network, job.memory)
    if space.stage == _BEGIN_DRAFT:
        return begin_draft(draft, network, ordering.order, ordering.guess, job)
    if space.stage == _GROW:
        outcome = grow(draft, network, job)
        _count(space, draft.starts[draft.level] - draft.starts[level])
        return outcome
    if space.stage == _BEGIN_REDUCTION:
        return begin_reduction(space.reduction, draft, diagram, network, job.memory)
    outcome = shrink(space.reduction, draft, diagram)
    space.spent += draft.starts[level] - draft.starts[draft.level]
    if outcome == FINISHED:
        if diagram.tops[0] > job.limits.nodes:
            return TOO_LARGE
        diagram.size = diagram.tops[0]
        if job.goal == DIAGRAM:
            space.stage = _ANSWER - 1
    return outcome


@kernel
def _search(space: Workspace) -> int:
    """One step of pricing or of sweeping."""
    job, network, diagram, plan = space.job, space.network, space.diagram, space.draft.plan
    pricing, sweep, best = space.pricing, space.sweep, space.best
    arcs, widest = diagram.first[diagram.size], widest_sweep(network.trains, job.limits.sweep_bytes)
    if space.stage == _BEGIN_PRICING:
        if begin_pricing(pricing, diagram, job.memory) == STARVED:
            return STARVED
        space.bound, sweep.width = reprice(pricing, diagram, network, plan, 0, 0), _FIRST_WIDTH
        _count(space, arcs)
        return FINISHED
    if best.value >= space.bound:
        space.stage = _ANSWER - 1
        return FINISHED
    if space.stage == _BEGIN_SWEEP:
        sweep.target, space.swept = best.value, 0
        return begin_sweep(sweep, diagram, network, job)
    if space.stage == _SWEEP:
        outcome = advance(sweep, diagram, network, plan, pricing)
        _count(space, sweep.work)
        space.swept += sweep.work
        if outcome != FINISHED:
            return outcome
        improved = unwind(sweep, diagram, plan, best)
        # No run earns more than the best one, unless it went through a state that was let go.
        space.bound = min(space.bound, max(sweep.dropped // SCALE, best.value))
        if sweep.width == widest and not improved:
            return TOO_LARGE
        # Give the prices about as much work as the sweep took.
        space.steps_left = min(max(space.swept // arcs, _FEWEST_STEPS), _MOST_STEPS)
        # A run that a wide sweep cannot beat is probably the best. Then only the proof is left,
        # which needs room for all states that the bound lets through.
        settled = sweep.width >= _TRUSTED_WIDTH and not improved
        sweep.width = min(sweep.width * (_WIDENING * _WIDENING if settled else _WIDENING), widest)
        return FINISHED
    steps = min(space.steps_left, _PRICING_STEP // arcs + 1)
    aim = max(best.value, space.bound * 3 // 4)
    space.bound = min(space.bound, reprice(pricing, diagram, network, plan, steps, aim))
    _count(space, steps * arcs)
    space.steps_left -= steps
    space.stage = (_PRICE if space.steps_left else _BEGIN_SWEEP) - 1
    return FINISHED


@kernel
def _answer(space: Workspace) -> None:
    job, network, best = space.job, space.network, space.best
    if space.bound == _NO_BOUND:
        space.bound = rough_bound(network)
    if best.value < space.bound:
        rough_run(space.rough, space.listing, network)
        best = space.rough if space.rough.value > best.value else best
    answer = job.answers[space.question]
    answer.value = max(best.value * UNIT, job.questions[space.question].floor)
    answer.bound = max(space.bound * UNIT, answer.value)
    job.nodes += space.nodes
    if job.goal == RUN:
        write_routes(best, network, job)
    space.stage, space.question = _ASK, space.question + 1
