"""Walks all trains down the diagram together, so that no two take the same edge.

A state is where each train stands in the diagram, how many cities it may still count, and whether
the Pullman is placed. Its future depends on nothing else, so of equal states only the richest
need go on. A sweep keeps at most `width` states at each level, and remembers the highest bound
among those that it had to let go: that decides whether its answer is a proof.

A state's row holds the columns named below; then each train's `_standing`, in rising order, since
trains that stand alike are interchangeable; then the arcs that led there.
"""

from typing import Annotated

from revenue.routes.solver.search.interface import (
    MOST_HEXES,
    MOST_TRAINS,
    SIDES,
    VISIT,
    Diagram,
    Job,
)
from revenue.routes.solver.search.kernels.common import (
    FINISHED,
    STARVED,
    UNFINISHED,
    child_of,
    code_of,
    cutoff,
    fill,
    fits,
    mix,
    table_size,
)
from revenue.routes.solver.search.kernels.diagram import Level
from revenue.routes.solver.search.kernels.jit import kernel, stage, take
from revenue.routes.solver.search.kernels.lanes import LANES, lane
from revenue.routes.solver.search.kernels.network import Network, Spot, earnings
from revenue.routes.solver.search.kernels.paths import Best, add_edges, clear_run
from revenue.routes.solver.search.kernels.prices import SCALE, Pricing
from revenue.routes.solver.search.records import Array, Int32, Record

# SCORE is the units earned, and below them ten bits that count down the edges used, so that the
# simpler of two equal runs wins. FREE is 1 until the Pullman is placed.
_SCORE, _PARENT, _FREE, _TRAINS = range(4)
_FINE = 10

_STEP = 200_000  # moves between two looks at the budget

# Few levels are ever crowded, so all share one store of rows. A level may take this part of what
# is left of it.
_PART = 8


class Choice(Record):
    """The arc that one train is trying, and sums over the trains before it."""

    arc: int  # -1 while the train waits for a later level
    last: int
    standing: int  # after the arc
    used: int  # the union of the codes
    score: int
    ahead: int  # the refunds and the priced completions
    extra: int  # the most that one train can make of the Pullman


class Sweep(Record):
    width: int
    target: int  # only runs above it are looked for
    dropped: int  # the highest bound of a state that was let go, in 1/SCALE units
    work: int  # of the last call of `advance`
    trains: int
    columns: int
    level: int
    state: int  # the next row to move on from
    start: int  # the first row of the level being filled
    count: int  # of its rows
    room: int  # how many of them may go on
    floor: int  # a rank that enough of them exceed
    base: int  # the table holds `base` plus an index from `start`; lower entries are gaps
    rows: Array[Int32]
    ranks: Array[int]
    table: Array[Int32]
    starts: Annotated[Array[Int32], MOST_HEXES + 2]  # the first row of each level
    choices: Annotated[Array[Choice], MOST_TRAINS + 1]
    trail: Annotated[Array[Int32], MOST_HEXES + 1]  # for `unwind`


@kernel
def _standing(node: int, cities: int) -> int:
    """Where a train is in the diagram, and how many cities it may still count."""
    return node << 4 | cities


@kernel
def _node(standing: int) -> int:
    return standing >> 4


@kernel
def _cities(standing: int) -> int:
    return standing & 15


@kernel
def widest_sweep(trains: int, memory: int) -> int:
    """The width at which a sweep's rows, ranks and hash table fill `memory` bytes."""
    return memory // (_PART * 4 * (_TRAINS + 2 * trains) + 80)


@stage
def begin_sweep(sweep: Sweep, diagram: Diagram, network: Network, job: Job) -> int:
    """Get ready for the `width` and the `target` that are set."""
    memory, levels, trains = job.memory, diagram.levels, network.trains
    widest, mark = widest_sweep(trains, job.limits.sweep_bytes), memory.top
    sweep.trains, sweep.columns = trains, _TRAINS + 2 * trains
    rows = min((levels + _PART) * sweep.width, _PART * widest) + 2 * levels + 1
    sweep.rows = take(memory, sweep.rows, rows * sweep.columns)
    sweep.ranks = take(memory, sweep.ranks, 2 * sweep.width)
    sweep.table = take(memory, sweep.table, table_size(2 * sweep.width))
    if not fits(memory, mark):
        return STARVED
    memory.top = mark  # nothing else is taken while a sweep lasts
    fill(sweep.table, len(sweep.table), 0)
    sweep.rows[_SCORE], sweep.rows[_FREE] = (1 << _FINE) - 1, 1
    for train in range(trains):
        sweep.rows[_TRAINS + train] = _standing(diagram.size - 1, network.lengths[train])
    sweep.level = sweep.state = sweep.count = sweep.floor = sweep.dropped = sweep.starts[0] = 0
    sweep.base = sweep.starts[1] = 1
    return FINISHED


@stage
def advance(
    sweep: Sweep, diagram: Diagram, network: Network, plan: Array[Level], pricing: Pricing
) -> int:
    sweep.work = 0
    while sweep.level < diagram.levels:
        sweep.start = sweep.starts[sweep.level + 1]
        # Two rows are kept back for each level to come, so none is left without room.
        left = len(sweep.rows) // sweep.columns - sweep.start - 2 * (diagram.levels - sweep.level)
        sweep.room = min(sweep.width, left // _PART + 1)
        spot = network.spots[plan[sweep.level].hex]
        while sweep.state < sweep.start:
            if sweep.work >= _STEP:
                return UNFINISHED
            _move_on(sweep, diagram, network, spot, pricing)
            sweep.state += 1
        sweep.base += sweep.count
        if sweep.count > sweep.room:
            _thin(sweep)
        sweep.starts[sweep.level + 2] = sweep.start + sweep.count
        sweep.level, sweep.count, sweep.floor = sweep.level + 1, 0, 0
    return FINISHED


@kernel
def _move_on(
    sweep: Sweep, diagram: Diagram, network: Network, spot: Spot, pricing: Pricing
) -> None:
    """Try every choice of arcs, one for each train of the next state, that shares no edge."""
    rows, choices, row = sweep.rows, sweep.choices, sweep.state * sweep.columns
    choices[0].used = choices[0].extra = 0
    choices[0].score, choices[0].ahead = rows[row + _SCORE], pricing.refunds[sweep.level + 1]
    train, entering = 0, True
    while train >= 0:
        standing, choice = rows[row + _TRAINS + train], choices[train]
        if entering:
            waits = _node(standing) < diagram.tops[sweep.level + 1]
            choice.arc = -1 if waits else diagram.first[_node(standing)]
            choice.last = -1 if waits else diagram.first[_node(standing) + 1] - 1
            if train and standing == rows[row + _TRAINS + train - 1]:
                choice.arc = choices[train - 1].arc  # swapping equal trains changes nothing
        else:
            choice.arc += 1
        entering = False
        if choice.arc > choice.last:
            train -= 1
            continue
        sweep.work += 1
        code = code_of(diagram.arcs[choice.arc]) if choice.arc >= 0 else 0
        choice.standing = standing = _after(diagram, sweep.level, choice.arc, standing)
        if standing < 0 or code & choice.used & SIDES:
            continue
        at, sums = _node(standing) * LANES + lane(_cities(standing)), choices[train + 1]
        sums.used = choice.used | code
        sums.score = choice.score + (earnings(network, spot, code) << _FINE) - (code & SIDES != 0)
        sums.ahead = choice.ahead + pricing.rest[at]
        sums.extra = max(choice.extra, pricing.rest[at + 1] - pricing.rest[at])
        if train + 1 < sweep.trains:
            train, entering = train + 1, True
            continue
        free = rows[row + _FREE]
        for placing in range(2 if free and spot.pullman and sums.used & VISIT else 1):
            score = sums.score + (placing * spot.pullman << _FINE)
            bound = (score >> _FINE) * SCALE + sums.ahead + (free - placing) * sums.extra
            # `rest` bounds all that is still to come, and a better run earns a whole unit more.
            if bound >= (sweep.target + 1) * SCALE:
                _add(sweep, score, free - placing, bound)


@kernel
def _after(diagram: Diagram, level: int, index: int, standing: int) -> int:
    """A train's standing after an arc, or -1 if the train is too short."""
    if index < 0:
        return standing
    arc = diagram.arcs[index]
    cities = _cities(standing) - (diagram.counts[level] if arc & VISIT else 0)
    return -1 if cities < 0 else _standing(child_of(arc), cities) if child_of(arc) else 0


@kernel
def _add(sweep: Sweep, score: int, free: int, bound: int) -> None:
    """Put the state that the choices lead to into the level being filled."""
    rank, rows = bound << _FINE | score & (1 << _FINE) - 1, sweep.rows
    if rank <= sweep.floor:
        sweep.dropped = max(sweep.dropped, bound)
        return
    row = (sweep.start + sweep.count) * sweep.columns
    rows[row + _SCORE], rows[row + _PARENT], rows[row + _FREE] = score, sweep.state, free
    for train in range(sweep.trains):
        choice, place = sweep.choices[train], row + _TRAINS + train
        rows[place + sweep.trains] = choice.arc
        while place > row + _TRAINS and rows[place - 1] > choice.standing:
            rows[place] = rows[place - 1]
            place -= 1
        rows[place] = choice.standing
    slot = _slot(sweep, sweep.count)
    twin = sweep.table[slot] - sweep.base
    if twin < 0:
        sweep.table[slot], sweep.ranks[sweep.count] = sweep.base + sweep.count, rank
        sweep.count += 1
    elif rank > sweep.ranks[twin]:
        sweep.ranks[twin] = rank
        _copy(sweep, sweep.count, twin)
    if sweep.count == 2 * sweep.room:
        sweep.base += sweep.count
        _thin(sweep)
        for index in range(sweep.count):
            sweep.table[_slot(sweep, index)] = sweep.base + index


@kernel
def _copy(sweep: Sweep, source: int, target: int) -> None:
    source, target = (sweep.start + source) * sweep.columns, (sweep.start + target) * sweep.columns
    for column in range(sweep.columns):
        sweep.rows[target + column] = sweep.rows[source + column]


@kernel
def _slot(sweep: Sweep, index: int) -> int:
    """Where a state of the level being filled is in the hash table, or belongs."""
    rows, row, key = sweep.rows, (sweep.start + index) * sweep.columns, 0
    for column in range(_FREE, _TRAINS + sweep.trains):
        key = mix(key + rows[row + column])
    while True:
        key &= len(sweep.table) - 1
        if sweep.table[key] < sweep.base:
            return key
        twin, same = (sweep.start + sweep.table[key] - sweep.base) * sweep.columns, True
        for column in range(_FREE, _TRAINS + sweep.trains):
            same &= rows[twin + column] == rows[row + column]
        if same:
            return key
        key += 1


@stage
def _thin(sweep: Sweep) -> None:
    """Keep the best states of the level being filled, as many as there is room for."""
    ranks, kept = sweep.ranks, 0
    lowest, ties = cutoff(ranks, sweep.count, sweep.room)
    for index in range(sweep.count):
        if ranks[index] > lowest or (ranks[index] == lowest and ties):
            ties -= ranks[index] == lowest
            _copy(sweep, index, kept)
            ranks[kept] = ranks[index]
            kept += 1
        else:
            sweep.dropped = max(sweep.dropped, ranks[index] >> _FINE)
    sweep.floor, sweep.count = lowest, kept


@stage
def unwind(sweep: Sweep, diagram: Diagram, plan: Array[Level], best: Best) -> bool:
    """Make the best state of the last level the best run. False if no state got there."""
    rows, trail, columns, levels = sweep.rows, sweep.trail, sweep.columns, diagram.levels
    if sweep.starts[levels] == sweep.starts[levels + 1]:
        return False
    trail[levels] = sweep.starts[levels] * columns
    for state in range(sweep.starts[levels], sweep.starts[levels + 1]):
        if rows[state * columns + _SCORE] > rows[trail[levels] + _SCORE]:
            trail[levels] = state * columns
    for level in range(levels, 0, -1):
        trail[level - 1] = rows[trail[level] + _PARENT] * columns
    clear_run(best, rows[trail[levels] + _SCORE] >> _FINE)
    # A state keeps its trains sorted, so follow who is who through the same sorting.
    who = sweep.choices
    for train in range(sweep.trains):
        who[train].last = train
    for level in range(levels):
        for place in range(sweep.trains):
            arc, train = rows[trail[level + 1] + _TRAINS + sweep.trains + place], who[place].last
            if arc >= 0:
                add_edges(best, train, plan[level].hex, diagram.arcs[arc] & SIDES)
            standing = _after(diagram, level, arc, rows[trail[level] + _TRAINS + place])
            while place and who[place - 1].standing > standing:
                who[place] = who[place - 1]
                place -= 1
            who[place].standing, who[place].last = standing, train
    return True
