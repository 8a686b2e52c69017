"""The entry point: answers a job's questions in small steps, and can pause between any two."""

from typing import Annotated

from revenue.compiled.jit import kernel
from revenue.compiled.structs import Array, CoreRecord
from revenue.routes.solver.search.interface import (
    DONE,
    MOST_HEXES,
    NEEDS_MEMORY,
    PAUSED,
    RESERVED,
    RUN,
    UNIT,
    Diagram,
    Job,
)
from revenue.routes.solver.search.kernels.cells import Cell, apply, set_up
from revenue.routes.solver.search.kernels.network import connect
from revenue.routes.solver.search.kernels.paths import Best, write_routes
from revenue.routes.solver.search.kernels.rough import rough_bound, rough_run
from revenue.routes.solver.search.kernels.schedule import (
    NO_BOUND,
    OVER,
    RunSearch,
    begin,
    take_step,
)


class CoreState(CoreRecord):
    """The start of a workspace."""

    job: Job
    diagram: Diagram
    asked: int  # how many questions have been begun
    change: int  # the first that belongs to the next question
    cells: Annotated[Array[Cell], MOST_HEXES]
    shared: Annotated[Array[Cell], MOST_HEXES]
    rough: Best
    search: RunSearch


assert CoreState.LAYOUT.size <= RESERVED


@kernel
def run(state: CoreState, budget: int) -> int:
    job, search = state.job, state.search
    if not job.started:
        job.started, state.asked, state.change = 1, 0, job.shared
        set_up(job, state.cells, state.shared)
    while job.answered < len(job.questions):
        if state.asked == job.answered:
            _ask(state)
            budget -= search.network.size
        elif search.step == OVER or job.hurry or search.nodes > job.most_work:
            _answer(state)
        elif budget <= 0:
            return PAUSED
        else:
            budget += search.nodes + search.chores
            if not take_step(search, state.diagram, job):
                return NEEDS_MEMORY
            budget -= search.nodes + search.chores
    return DONE


@kernel
def _ask(state: CoreState) -> None:
    job, question = state.job, state.job.questions[state.asked]
    for index in range(state.change, state.change + question.changes):
        apply(job.changes[index], state.cells)
    connect(state.search.network, job.map, state.cells, question)
    for index in range(state.change, state.change + question.changes):
        state.cells[job.changes[index].hex] = state.shared[job.changes[index].hex]
    begin(state.search, question.floor // UNIT)
    state.asked, state.change = state.asked + 1, state.change + question.changes
    job.memory.top, state.diagram.size = job.memory.start, 0


@kernel
def _answer(state: CoreState) -> None:
    job, search, best = state.job, state.search, state.search.best
    bound = rough_bound(search.network) if search.bound == NO_BOUND else search.bound
    if best.value < bound:
        rough_run(state.rough, search.listing, search.network)
        best = state.rough if state.rough.value > best.value else best
    answer = job.answers[job.answered]
    answer.value = max(best.value * UNIT, job.questions[job.answered].floor)
    answer.bound = max(bound * UNIT, answer.value)
    if job.goal == RUN:
        write_routes(best, search.network, job)
    job.nodes, job.answered = job.nodes + search.nodes, job.answered + 1
