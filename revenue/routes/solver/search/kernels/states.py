"""The states of one level of a sweep: how they are written down, merged and thinned.

A state's row holds the columns named below, and then each train's standing. Once the row is filed
those are in rising order, since trains that stand alike are interchangeable.
"""

from revenue.compiled.jit import kernel, stage
from revenue.compiled.structs import Array, CoreRecord, Int32
from revenue.routes.solver.search.kernels.helpers import cutoff, fill, mix, prefetch, table_size

# SCORE is the units earned, and below them ten bits that count down the edges used, so that the
# simpler of two equal runs wins. PARENT and USERS are those of a sweep's `Step`. FREE is 1 until
# the Pullman is placed. PARITY (see `refunds.py`) follows from the trains' nodes, so of equal
# states the one that ranks higher is the richer.
SCORE, PARENT, USERS, FREE, PARITY, TRAINS = range(6)
_FINE = 10


class NewStates(CoreRecord):
    """The level that is being filled."""

    trains: int
    rows: Array[Int32]
    ranks: Array[int]  # by row
    count: int  # of the rows that are filed
    written: int  # the same, with those that wait
    room: int  # how many may go on
    floor: int  # the rank that a state must exceed
    dropped: int  # the highest bound of a state that was let go, in 1/SCALE units; over all levels
    table: Array[Int32]  # finds a filed row by its state
    slots: int  # the part of it in use, which stays small enough for the CPU's cache
    base: int  # it holds `base` plus the number of a row; lower entries are gaps


@kernel
def standing_of(node: int, cities: int, train: int) -> int:
    """Where a train is in the diagram, how many cities it may still count, and which it is."""
    return node << 8 | cities << 4 | train


@kernel
def node_of(standing: int) -> int:
    return standing >> 8


@kernel
def cities_of(standing: int) -> int:
    return standing >> 4 & 15


@kernel
def train_of(standing: int) -> int:
    return standing & 15


@kernel
def place_of(standing: int) -> int:
    """All that a train's future depends on."""
    return standing >> 4


@kernel
def score_of(units: int, edges: int) -> int:
    """What earning and using this much adds to a score."""
    return (units << _FINE) - edges


@kernel
def units_of(score: int) -> int:
    return score >> _FINE


@kernel
def rank_of(bound: int, score: int) -> int:
    """States rank by their bound, and then by how few edges they have used."""
    return bound << _FINE | score & (1 << _FINE) - 1


@kernel
def _bound(rank: int) -> int:
    return rank >> _FINE


@stage
def file_states(new: NewStates, most: int) -> None:
    """File the states that wait. If there are then more than `most`, keep only the best."""
    if 2 * new.written > new.slots:
        new.slots = min(table_size(2 * new.written), len(new.table))
        fill(new.table, new.slots, 0)
        new.count = 0  # all are filed anew
    if new.trains == 2:
        _merge_twins(new, 2)
    else:
        _merge_twins(new, new.trains)
    if new.count > most:
        _thin(new)


@kernel
def _merge_twins(new: NewStates, trains: int) -> None:
    """Of equal states only the richest goes on, since they have the same futures."""
    rows, count = new.rows, new.count
    for index in range(count, new.written):
        start = index * (TRAINS + trains) + TRAINS
        for last in range(start + 1, start + trains):
            for at in range(start, last):
                rows[at], rows[last] = min(rows[at], rows[last]), max(rows[at], rows[last])
        prefetch(new.table, _hash(new, index, trains))
    for index in range(count, new.written):
        slot = _slot(new, index, trains)
        twin = new.table[slot] - new.base
        if twin < 0:
            new.table[slot] = new.base + count
            _copy(new, index, count, trains)
            count += 1
        else:
            _copy(new, index if new.ranks[index] > new.ranks[twin] else twin, twin, trains)
    new.count = new.written = count


@kernel
def _copy(new: NewStates, source: int, target: int, trains: int) -> None:
    new.ranks[target], columns = new.ranks[source], TRAINS + trains
    for column in range(columns):
        new.rows[target * columns + column] = new.rows[source * columns + column]


@kernel
def _hash(new: NewStates, index: int, trains: int) -> int:
    rows, row = new.rows, index * (TRAINS + trains)
    key = rows[row + FREE]
    for column in range(TRAINS, TRAINS + trains):
        key = key * 0x1000193 + place_of(rows[row + column])
    return mix(key) & new.slots - 1


@kernel
def _slot(new: NewStates, index: int, trains: int) -> int:
    """Where a new state is in the hash table, or belongs."""
    rows, row, key = new.rows, index * (TRAINS + trains), _hash(new, index, trains)
    while True:
        if new.table[key] < new.base:
            return key
        twin = (new.table[key] - new.base) * (TRAINS + trains)
        differ = rows[twin + FREE] ^ rows[row + FREE]
        for column in range(TRAINS, TRAINS + trains):
            differ |= place_of(rows[twin + column] ^ rows[row + column])
        if not differ:
            return key
        key = key + 1 & new.slots - 1


@kernel
def _thin(new: NewStates) -> None:
    """Keep the best new states, as many as there is room for. They wait to be filed again."""
    ranks, kept = new.ranks, 0
    lowest, ties = cutoff(ranks, new.count, new.room)
    for index in range(new.count):
        if ranks[index] > lowest or (ranks[index] == lowest and ties):
            ties -= ranks[index] == lowest
            _copy(new, index, kept, new.trains)
            kept += 1
        else:
            new.dropped = max(new.dropped, _bound(ranks[index]))
    # Enough states rank this high, so later ones below them are let go at once, into `dropped`.
    new.base, new.floor = new.base + new.count, lowest
    new.count, new.written = 0, kept
