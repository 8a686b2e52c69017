"""Walks all trains down the diagram together, so that no two take the same edge.

A state is where each train stands in the diagram, how many cities it may still count, and whether
the Pullman is placed. Its future depends on nothing else, so of equal states only the richest
need go on. A sweep keeps at most `width` states at each level, and remembers the highest bound
among those that it had to let go: that decides whether its answer is a proof.

Only two levels have rows (see `states.py`). Of the earlier ones a sweep keeps just the `Step` that
led to each state.
"""

from typing import Annotated

from revenue.compiled.jit import kernel, stage, take
from revenue.compiled.structs import Array, CoreRecord, Int32
from revenue.routes.solver.search.interface import (
    MOST_TRAINS,
    Diagram,
    Job,
)
from revenue.routes.solver.search.kernels.diagram import MOST_ARCS, Level
from revenue.routes.solver.search.kernels.helpers import (
    FINISHED,
    STARVED,
    UNFINISHED,
    fits,
    table_size,
)
from revenue.routes.solver.search.kernels.network import RouteNetwork
from revenue.routes.solver.search.kernels.paths import Best, add_edges, clear_run
from revenue.routes.solver.search.kernels.prices import SCALE, Pricing
from revenue.routes.solver.search.kernels.states import (
    FREE,
    PARENT,
    PARITY,
    SCORE,
    TRAINS,
    USERS,
    NewStates,
    cities_of,
    file_states,
    node_of,
    place_of,
    rank_of,
    score_of,
    standing_of,
    train_of,
    units_of,
)

_STEP = 200_000  # moves between two looks at the budget

# New states are written without a branch, which could not be predicted, and filed in batches.
_BATCH = 32
_SPARE = _BATCH + 2 * MOST_ARCS  # the most rows that wait to be filed

# Few levels are ever crowded, so all share one store of steps. A level may take this part of what
# is left of it.
_PART = 8


class Step(CoreRecord):
    parent: Int32  # the step before
    users: Int32  # four bits for each side of the hex: 1 more than the train that leaves by it


class ArcChoice(CoreRecord):
    """The arc that one train is trying, and sums over the trains before it."""

    before: int  # its standing
    first: int  # of its arcs; a train that waits for a later level has only arc -1
    stop: int
    arc: int  # the next to try
    after: int  # its standing after the last one tried
    users: int
    visits: int  # 1 if one of them visits the hex
    score: int
    parity: int
    ahead: int  # the priced completions, and in the total the refund too
    extra: int  # the most that one train can make of the Pullman


class Sweep(CoreRecord):
    width: int
    target: int  # only runs above it are looked for
    work: int  # of the last call of `advance`
    level: int
    bit: int  # of its hex, in a parity
    old: Array[Int32]  # the rows of this level
    size: int  # how many
    state: int  # the next of them to move on from
    new: NewStates
    steps: Array[Step]
    start: int  # the step of the first old row
    choices: Annotated[Array[ArcChoice], MOST_TRAINS + 1]


@kernel
def widest_sweep(trains: int, memory: int) -> int:
    """The width at which a sweep's steps, rows, ranks and hash table fill `memory` bytes."""
    return memory // (8 * _PART + 16 * (TRAINS + trains) + 48)


@stage
def begin_sweep(sweep: Sweep, diagram: Diagram, network: RouteNetwork, job: Job) -> int:
    """Get ready for the `width` and the `target` that are set."""
    memory, levels, trains, new = job.memory, diagram.levels, network.trains, sweep.new
    widest, mark = widest_sweep(trains, job.limits.sweep_bytes), memory.top
    steps = min((levels + _PART) * sweep.width, _PART * widest) + levels + 1
    rows = 2 * sweep.width + 2 * _SPARE
    sweep.steps = take(memory, sweep.steps, steps)
    sweep.old = take(memory, sweep.old, rows * (TRAINS + trains))
    new.rows = take(memory, new.rows, rows * (TRAINS + trains))
    new.ranks = take(memory, new.ranks, rows)
    new.table = take(memory, new.table, table_size(rows))
    if not fits(memory, mark):
        return STARVED
    memory.top = mark  # nothing else is taken while a sweep lasts
    sweep.old[SCORE] = score_of(1, 1)  # no units, and no edges used
    sweep.old[FREE], sweep.old[PARITY] = 1, 0
    for train in range(trains):
        sweep.old[TRAINS + train] = standing_of(diagram.size - 1, network.lengths[train] - 1, train)
    new.trains, sweep.size, new.base = trains, 1, 1
    sweep.level = sweep.start = new.dropped = new.slots = 0
    _begin_level(sweep, levels)
    return FINISHED


@kernel
def _begin_level(sweep: Sweep, levels: int) -> None:
    new = sweep.new
    # A step is kept back for each level to come, so none is left without room.
    left = len(sweep.steps) - sweep.start - sweep.size - (levels - sweep.level)
    new.room = min(sweep.width, left // _PART + 1)
    sweep.state = new.count = new.written = 0
    # A state's bound covers all that is still to come, and a better run earns a whole unit more.
    new.floor = rank_of((sweep.target + 1) * SCALE, 0) - 1


@stage
def advance(
    sweep: Sweep, diagram: Diagram, network: RouteNetwork, plan: Array[Level], pricing: Pricing
) -> int:
    new, sweep.work = sweep.new, 0
    while sweep.level < diagram.levels:
        pullman = network.spots[plan[sweep.level].hex].pullman
        sweep.bit = pricing.refunds.bit_of[plan[sweep.level].hex]
        while sweep.state < sweep.size:
            if sweep.work >= _STEP:
                return UNFINISHED
            if new.trains == 2:  # the usual number, for which the compiler can simplify all loops
                _move_on(sweep, diagram, pricing, pullman, 2)
            else:
                _move_on(sweep, diagram, pricing, pullman, new.trains)
            sweep.state += 1
        file_states(new, new.room)
        sweep.start, sweep.size = sweep.start + sweep.size, new.written
        for index in range(sweep.size):
            step, row = sweep.steps[sweep.start + index], index * (TRAINS + new.trains)
            step.parent, step.users = new.rows[row + PARENT], new.rows[row + USERS]
        sweep.old, new.rows = new.rows, sweep.old
        sweep.level, new.base = sweep.level + 1, new.base + new.written
        _begin_level(sweep, diagram.levels)
    return FINISHED


@kernel
def _move_on(sweep: Sweep, diagram: Diagram, pricing: Pricing, pullman: int, trains: int) -> None:
    """Try every choice of arcs, one for each train of the next state, that shares no edge."""
    rows, choices, row = sweep.old, sweep.choices, sweep.state * (TRAINS + trains)
    top, free = diagram.tops[sweep.level + 1], rows[row + FREE]
    for train in range(trains):
        choice, standing = choices[train], rows[row + TRAINS + train]
        node = node_of(standing)
        first, stop = diagram.first[node], diagram.first[node + 1]
        choice.before, choice.first = standing, first if node >= top else -1
        choice.stop = stop if node >= top else 0
    train = choices[0].users = choices[0].visits = choices[0].extra = choices[0].ahead = 0
    choices[0].score, choices[0].parity = rows[row + SCORE], rows[row + PARITY] & ~sweep.bit
    refunds, part = pricing.refunds.totals, pricing.refunds.starts[sweep.level + 1]
    choices[0].arc = choices[0].first
    final, total, new = choices[trains - 1], choices[trains], sweep.new
    while train >= 0:
        choice, sums = choices[train], choices[train + 1]
        if train == trains - 1:
            while final.arc < final.stop:
                legal = _try(sweep, pricing, final, total)
                total.ahead += refunds[part + total.parity]
                _offer(sweep, legal, total.score, free, trains)
                if pullman:
                    placed = total.score + score_of(pullman, 0)
                    _offer(sweep, legal & free & total.visits, placed, 0, trains)
            if new.written >= new.count + _BATCH:
                file_states(new, 2 * new.room)
            train -= 1
        elif choice.arc == choice.stop:
            train -= 1
        elif _try(sweep, pricing, choice, sums):
            # Swapping equal trains changes nothing.
            alike = place_of(sums.before) == place_of(choice.before)
            sums.arc, train = choice.arc - 1 if alike else sums.first, train + 1


@kernel
def _try(sweep: Sweep, pricing: Pricing, choice: ArcChoice, sums: ArcChoice) -> int:
    """Add a train's next arc to the sums. 0 if the train is too short or an edge is taken."""
    arc, moving = pricing.arcs[max(choice.arc, 0)], choice.arc >= 0
    sweep.work, choice.arc = sweep.work + 1, choice.arc + 1
    move, train = pricing.moves[arc.move * moving], train_of(choice.before)
    child, here = arc.child, node_of(choice.before)
    node, cities = child if moving else here, cities_of(choice.before) - move.counts
    rest, column = pricing.rest[node].completions, 2 * max(cities, 0)
    choice.after = standing_of(node, cities if node else 0, train)
    sums.users, sums.visits = choice.users + move.sides * (train + 1), choice.visits | move.visits
    sums.score = choice.score + score_of(move.earned, move.sides != 0)
    sums.ahead, sums.parity = choice.ahead + rest[column], choice.parity ^ move.flips
    sums.extra = max(choice.extra, rest[column + 1] - rest[column])
    return (cities >= 0) & (choice.users & move.sides * 15 == 0)


@kernel
def _offer(sweep: Sweep, legal: int, score: int, free: int, trains: int) -> None:
    """Write the state that the choices lead to. Unless it is good enough, the next replaces it."""
    new, total = sweep.new, sweep.choices[trains]
    rows, row = new.rows, new.written * (TRAINS + trains)
    bound = units_of(score) * SCALE + total.ahead + free * total.extra
    rows[row + SCORE], rows[row + FREE], rows[row + PARITY] = score, free, total.parity
    rows[row + PARENT], rows[row + USERS] = sweep.start + sweep.state, total.users
    for train in range(trains):
        rows[row + TRAINS + train] = sweep.choices[train].after
    new.ranks[new.written] = rank = rank_of(bound, score)
    kept = legal & (rank > new.floor)  # `_begin_level` and `states.py` say why
    new.written += kept
    new.dropped = max(new.dropped, bound * (legal - kept))


@stage
def unwind(sweep: Sweep, plan: Array[Level], best: Best) -> bool:
    """Make the best state of the last level the best run. False if no state got there."""
    if not sweep.size:
        return False
    columns, score, index = TRAINS + sweep.new.trains, 0, 0
    for state in range(sweep.size):
        if sweep.old[state * columns + SCORE] > score:
            score, index = sweep.old[state * columns + SCORE], sweep.start + state
    clear_run(best, units_of(score))
    for level in range(sweep.level - 1, -1, -1):
        step = sweep.steps[index]
        for side in range(6):
            user = step.users >> 4 * side & 15
            if user:
                add_edges(best, user - 1, plan[level].hex, 1 << side)
        index = step.parent
    return True
