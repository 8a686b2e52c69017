"""Walks all trains down the diagram together, so that no two take the same edge.

A state is where each train stands in the diagram, how many cities it may still count, and whether
the Pullman is placed. Its future depends on nothing else, so of equal states only the richest
need go on. A sweep keeps at most `width` states at each level, and remembers the highest bound
among those that it had to let go: that decides whether its answer is a proof.

A state's row holds the columns named below; then each train's `_standing`, in rising order, since
trains that stand alike are interchangeable; then the arcs that led there.
"""

from typing import Annotated

from revenue.compiled.jit import kernel, stage, take
from revenue.compiled.structs import Array, CoreRecord, Int32
from revenue.routes.solver.search.interface import (
    MOST_HEXES,
    MOST_TRAINS,
    Diagram,
    Job,
)
from revenue.routes.solver.search.kernels.diagram import Level
from revenue.routes.solver.search.kernels.helpers import (
    FINISHED,
    STARVED,
    UNFINISHED,
    cutoff,
    fill,
    fits,
    mix,
    table_size,
)
from revenue.routes.solver.search.kernels.network import RouteNetwork
from revenue.routes.solver.search.kernels.paths import Best, add_edges, clear_run
from revenue.routes.solver.search.kernels.prices import SCALE, Pricing

# SCORE is the units earned, and below them ten bits that count down the edges used, so that the
# simpler of two equal runs wins. FREE is 1 until the Pullman is placed.
_SCORE, _PARENT, _FREE, _TRAINS = range(4)
_FINE = 10

_STEP = 200_000  # moves between two looks at the budget

# Few levels are ever crowded, so all share one store of rows. A level may take this part of what
# is left of it.
_PART = 8


class ArcChoice(CoreRecord):
    """The arc that one train is trying, and sums over the trains before it."""

    before: int  # its standing
    first: int  # of its arcs; a train that waits for a later level has only arc -1
    stop: int
    arc: int
    after: int  # its standing after that arc
    sides: int
    visits: int  # 1 if one of them counts a city here
    score: int
    ahead: int  # the refunds and the priced completions
    extra: int  # the most that one train can make of the Pullman


class Sweep(CoreRecord):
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
    choices: Annotated[Array[ArcChoice], MOST_TRAINS + 1]
    trail: Annotated[Array[Int32], MOST_HEXES + 1]  # for `unwind`
    who: Annotated[Array[int], MOST_TRAINS]  # likewise: each place's standing and train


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
def _score(units: int, edges: int) -> int:
    """What earning and using this much adds to a score."""
    return (units << _FINE) - edges


@kernel
def _units(score: int) -> int:
    return score >> _FINE


@kernel
def _rank(bound: int, score: int) -> int:
    """States rank by their bound, and then by how few edges they have used."""
    return bound << _FINE | score & (1 << _FINE) - 1


@kernel
def _bound(rank: int) -> int:
    return rank >> _FINE


@kernel
def widest_sweep(trains: int, memory: int) -> int:
    """The width at which a sweep's rows, ranks and hash table fill `memory` bytes."""
    return memory // (_PART * 4 * (_TRAINS + 2 * trains) + 80)


@stage
def begin_sweep(sweep: Sweep, diagram: Diagram, network: RouteNetwork, job: Job) -> int:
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
    sweep.rows[_SCORE], sweep.rows[_FREE] = _score(1, 1), 1  # no units, and no edges used
    for train in range(trains):
        sweep.rows[_TRAINS + train] = _standing(diagram.size - 1, network.lengths[train])
    sweep.level = sweep.state = sweep.count = sweep.floor = sweep.dropped = sweep.starts[0] = 0
    sweep.base = sweep.starts[1] = 1
    return FINISHED


@stage
def advance(
    sweep: Sweep, diagram: Diagram, network: RouteNetwork, plan: Array[Level], pricing: Pricing
) -> int:
    sweep.work = 0
    while sweep.level < diagram.levels:
        sweep.start = sweep.starts[sweep.level + 1]
        # Two rows are kept back for each level to come, so none is left without room.
        left = len(sweep.rows) // sweep.columns - sweep.start - 2 * (diagram.levels - sweep.level)
        sweep.room = min(sweep.width, left // _PART + 1)
        pullman = network.spots[plan[sweep.level].hex].pullman
        while sweep.state < sweep.start:
            if sweep.work >= _STEP:
                return UNFINISHED
            if sweep.trains == 2:  # the usual number, for which the compiler can simplify all loops
                _move_on(sweep, diagram, pricing, pullman, 2)
            else:
                _move_on(sweep, diagram, pricing, pullman, sweep.trains)
            sweep.state += 1
        if sweep.count > sweep.room:
            _thin(sweep, False)
        sweep.base += sweep.count
        sweep.starts[sweep.level + 2] = sweep.start + sweep.count
        sweep.level, sweep.count, sweep.floor = sweep.level + 1, 0, 0
    return FINISHED


@kernel
def _move_on(sweep: Sweep, diagram: Diagram, pricing: Pricing, pullman: int, trains: int) -> None:
    """Try every choice of arcs, one for each train of the next state, that shares no edge."""
    rows, choices, row = sweep.rows, sweep.choices, sweep.state * (_TRAINS + 2 * trains)
    top, free, final = diagram.tops[sweep.level + 1], rows[row + _FREE], choices[trains - 1]
    for train in range(trains):
        choice, standing = choices[train], rows[row + _TRAINS + train]
        node = _node(standing)
        choice.before, choice.first = standing, diagram.first[node] if node >= top else -1
        choice.stop = diagram.first[node + 1] if node >= top else 0
    train = choices[0].sides = choices[0].visits = choices[0].extra = 0
    choices[0].score, choices[0].ahead = rows[row + _SCORE], pricing.refunds[sweep.level + 1]
    choices[0].arc = choices[0].first
    while train >= 0:
        choice, sums = choices[train], choices[train + 1]
        if train == trains - 1:
            sums = choices[trains]
            while final.arc < final.stop:
                if _try(sweep, pricing, final, sums):
                    _offer(sweep, sums.score, free, sums.ahead + free * sums.extra, trains)
                    if free & (pullman != 0) & sums.visits:
                        _offer(sweep, sums.score + _score(pullman, 0), 0, sums.ahead, trains)
                final.arc += 1
        elif choice.arc < choice.stop:
            if _try(sweep, pricing, choice, sums):
                # Swapping equal trains changes nothing.
                sums.arc = choice.arc if sums.before == choice.before else sums.first
                train += 1
            else:
                choice.arc += 1
            continue
        train -= 1
        choices[max(train, 0)].arc += 1


@kernel
def _try(sweep: Sweep, pricing: Pricing, choice: ArcChoice, sums: ArcChoice) -> bool:
    """Add a train's arc to the sums. False if the train is too short or an edge is taken."""
    sweep.work += 1
    arc, moving = pricing.arcs[max(choice.arc, 0)], choice.arc >= 0
    move = pricing.moves[arc.move if moving else 0]
    node, cities = (
        arc.child if moving else _node(choice.before),
        _cities(choice.before) - move.counts,
    )
    rest, column = pricing.rest[node].completions, 2 * max(cities, 0)
    choice.after = _standing(node, cities) if node else 0
    sums.sides, sums.visits = choice.sides | move.sides, choice.visits | move.counts
    sums.score = choice.score + _score(move.earned, move.sides != 0)
    sums.ahead = choice.ahead + rest[column]
    sums.extra = max(choice.extra, rest[column + 1] - rest[column])
    return (cities >= 0) & (choice.sides & move.sides == 0)


@kernel
def _offer(sweep: Sweep, score: int, free: int, ahead: int, trains: int) -> None:
    """Put the state that the choices lead to into the level being filled, if it is good enough."""
    bound = _units(score) * SCALE + ahead
    # `ahead` bounds all that is still to come, and a better run earns a whole unit more.
    if bound < (sweep.target + 1) * SCALE:
        return
    rank, rows = _rank(bound, score), sweep.rows
    if rank <= sweep.floor:
        sweep.dropped = max(sweep.dropped, bound)
        return
    row = (sweep.start + sweep.count) * (_TRAINS + 2 * trains)
    rows[row + _SCORE], rows[row + _PARENT], rows[row + _FREE] = score, sweep.state, free
    for train in range(trains):
        standing = sweep.choices[train].after
        for place in range(row + _TRAINS, row + _TRAINS + train):
            rows[place], standing = min(rows[place], standing), max(rows[place], standing)
        rows[row + _TRAINS + train] = standing
        rows[row + _TRAINS + trains + train] = sweep.choices[train].arc
    slot = _slot(sweep, sweep.count, trains)
    twin = sweep.table[slot] - sweep.base
    if twin < 0:
        sweep.table[slot], sweep.ranks[sweep.count] = sweep.base + sweep.count, rank
        sweep.count += 1
        if sweep.count == 2 * sweep.room:
            _thin(sweep, True)
    elif rank > sweep.ranks[twin]:
        sweep.ranks[twin] = rank
        _copy(sweep, sweep.count, twin, trains)


@kernel
def _copy(sweep: Sweep, source: int, target: int, trains: int) -> None:
    columns = _TRAINS + 2 * trains
    source, target = (sweep.start + source) * columns, (sweep.start + target) * columns
    for column in range(columns):
        sweep.rows[target + column] = sweep.rows[source + column]


@kernel
def _slot(sweep: Sweep, index: int, trains: int) -> int:
    """Where a state of the level being filled is in the hash table, or belongs."""
    rows, columns, key = sweep.rows, _TRAINS + 2 * trains, 0
    row = (sweep.start + index) * columns
    for column in range(_FREE, _TRAINS + trains):
        key = key * 0x1000193 + rows[row + column]
    key = mix(key)
    while True:
        key &= len(sweep.table) - 1
        if sweep.table[key] < sweep.base:
            return key
        twin, same = (sweep.start + sweep.table[key] - sweep.base) * columns, True
        for column in range(_FREE, _TRAINS + trains):
            same &= rows[twin + column] == rows[row + column]
        if same:
            return key
        key += 1


@stage
def _thin(sweep: Sweep, more_to_come: bool) -> None:
    """Keep the best states of the level being filled, as many as there is room for."""
    ranks, kept = sweep.ranks, 0
    lowest, ties = cutoff(ranks, sweep.count, sweep.room)
    for index in range(sweep.count):
        if ranks[index] > lowest or (ranks[index] == lowest and ties):
            ties -= ranks[index] == lowest
            _copy(sweep, index, kept, sweep.trains)
            ranks[kept] = ranks[index]
            kept += 1
        else:
            sweep.dropped = max(sweep.dropped, _bound(ranks[index]))
    sweep.base, sweep.floor, sweep.count = sweep.base + sweep.count, lowest, kept
    for index in range(kept if more_to_come else 0):
        sweep.table[_slot(sweep, index, sweep.trains)] = sweep.base + index


@stage
def unwind(sweep: Sweep, pricing: Pricing, plan: Array[Level], best: Best) -> bool:
    """Make the best state of the last level the best run. False if no state got there."""
    rows, trail, columns, levels = sweep.rows, sweep.trail, sweep.columns, sweep.level
    if sweep.starts[levels] == sweep.starts[levels + 1]:
        return False
    trail[levels] = sweep.starts[levels] * columns
    for state in range(sweep.starts[levels], sweep.starts[levels + 1]):
        if rows[state * columns + _SCORE] > rows[trail[levels] + _SCORE]:
            trail[levels] = state * columns
    for level in range(levels, 0, -1):
        trail[level - 1] = rows[trail[level] + _PARENT] * columns
    clear_run(best, _units(rows[trail[levels] + _SCORE]))
    # A state keeps its trains sorted, so follow who is who through the same sorting.
    choice, sums, who = sweep.choices[0], sweep.choices[1], sweep.who
    for train in range(sweep.trains):
        who[train] = train
    for level in range(levels):
        for place in range(sweep.trains):
            choice.before, choice.sides = rows[trail[level] + _TRAINS + place], 0
            choice.arc = rows[trail[level + 1] + _TRAINS + sweep.trains + place]
            _try(sweep, pricing, choice, sums)
            train = who[place] % MOST_TRAINS
            add_edges(best, train, plan[level].hex, sums.sides)
            while place and who[place - 1] // MOST_TRAINS > choice.after:
                who[place] = who[place - 1]
                place -= 1
            who[place] = choice.after * MOST_TRAINS + train
    return True
