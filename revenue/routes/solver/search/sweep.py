"""Walks all trains down the diagram together, so that no two take the same edge.

A state is where each train stands in the diagram, how many cities it may still count, and whether
the Pullman is placed. Its future depends on nothing else, so of equal states only the richest
need go on. A sweep keeps at most `width` states at each level, and remembers the highest bound
among those that it had to let go: that decides whether its answer is a proof.

A state's row holds the columns named below; then `16 * node + cities` for each train, in rising
order, since trains that agree in both are interchangeable; then the arcs that led there.
"""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from revenue.routes.solver.search.common import cutoff, mix
from revenue.routes.solver.search.diagram import VISIT, Diagram
from revenue.routes.solver.search.jit import Bytes, Ints, Longs, helper, kernel
from revenue.routes.solver.search.lanes import lane
from revenue.routes.solver.search.network import CITY, KIND, PULLMAN, Network
from revenue.routes.solver.search.prices import SCALE, Prices, earnings

# SCORE is the units earned, and below them ten bits that count down the edges used, so that the
# simpler of two equal runs wins. FREE is 1 until the Pullman is placed.
_SCORE, _PARENT, _FREE, _TRAINS = range(4)
_FINE = 10

# Entries of `progress`. Slots of the hash table that are below BASE count as empty.
_LEVEL, _STATE, _COUNT, _BASE, _FLOOR, _DROPPED = range(6)
_STEP = 200_000  # moves between two looks at the clock

# Few levels are ever crowded, so all share one store of rows. A level may take this part of what
# is left of it.
_PART = 8


class Outcome(NamedTuple):
    value: int  # in units; 0 if no run beats the target
    leaves: Bytes  # [train, hex]: the sides of the edges that the train starts there
    bound: int  # no run earns more than the highest of this, `value` and the target


def widest_sweep(trains: int, memory: int) -> int:
    """The width at which a sweep's rows, ranks and hash table fill `memory` bytes."""
    return memory // (_PART * 4 * (_TRAINS + 2 * trains) + 80)


def sweep(
    network: Network,
    diagram: Diagram,
    table: Prices,
    lengths: Longs,
    width: int,
    widest: int,
    target: int,
) -> Generator[int, None, Outcome]:
    """Look for the best run above `target` units. Yields the work done now and then."""
    levels, trains = len(diagram.order), len(lengths)
    rows = min((levels + _PART) * width, _PART * widest) + 2 * levels + 1
    states = np.empty((rows, _TRAINS + 2 * trains), np.int32)
    starts, progress = np.zeros(levels + 2, np.int64), np.zeros(6, np.int64)
    ranks, slots = np.empty(2 * width, np.int64), np.zeros(4 << width.bit_length(), np.int64)
    given = (network.track, network.bonus, *diagram, table.rest, table.refunds, lengths)
    while progress[_LEVEL] < levels:
        yield advance(*given, width, target, states, starts, ranks, slots, progress)
    leaves = np.zeros((trains, len(network.track)), np.uint8)
    value = unwind(network.track, diagram.order, diagram.arcs, lengths, states, starts, leaves)
    return Outcome(value, leaves, int(progress[_DROPPED]) // SCALE)


@helper
def _slot(states: Ints, row: int, trains: int, offset: int, slots: Longs, base: int) -> int:
    """Where the state in `row` is in the hash table, or belongs. Entries are rows less `offset`."""
    key = 0
    for column in range(_FREE, _TRAINS + trains):
        key = mix(key + states[row, column])
    while True:
        key &= len(slots) - 1
        if slots[key] < base:
            return key
        same = True
        for column in range(_FREE, _TRAINS + trains):
            same &= states[slots[key] + offset, column] == states[row, column]
        if same:
            return key
        key += 1


@helper
def _thin(states: Ints, start: int, ranks: Longs, count: int, width: int) -> tuple[int, int]:
    """Keep the `width` best states. Returns the lowest rank kept and the highest let go."""
    lowest, ties = cutoff(ranks, count, width)
    kept = dropped = 0
    for i in range(count):
        if ranks[i] > lowest or (ranks[i] == lowest and ties):
            ties -= ranks[i] == lowest
            for column in range(states.shape[1]):
                states[start + kept, column] = states[start + i, column]
            ranks[kept] = ranks[i]
            kept += 1
        else:
            dropped = max(dropped, ranks[i])
    return lowest, dropped


@helper
def _after(arcs: Ints, arc: int, train: int, counts: bool) -> int:
    """A train's entry after an arc, or -1 if the train is too short. Arc -1 leaves it waiting."""
    if arc < 0:
        return train
    cities = (train & 15) - (counts and arcs[arc] & VISIT != 0)
    child = arcs[arc] >> 8
    return -1 if cities < 0 else child << 4 | cities if child else 0


@kernel
def advance(
    track: Bytes,
    bonus: int,
    order: Longs,
    tops: Longs,
    first: Ints,
    arcs: Ints,
    rest: Ints,
    refunds: Longs,
    lengths: Longs,
    most: int,
    target: int,
    states: Ints,
    starts: Longs,
    ranks: Longs,
    slots: Longs,
    progress: Longs,
) -> int:
    """Go on where `progress` says. Level i has the rows from starts[i] to below starts[i + 1]."""
    trains = len(lengths)
    if not progress[_BASE]:
        progress[_BASE] = starts[1] = states[0, _FREE] = 1
        states[0, _SCORE] = (1 << _FINE) - 1
        for train in range(trains):
            states[0, _TRAINS + train] = tops[0] - 1 << 4 | lengths[train]
    level, state, count = progress[_LEVEL], progress[_STATE], progress[_COUNT]
    base, floor, dropped = progress[_BASE], progress[_FLOOR], progress[_DROPPED]
    # For each train: its arc and last arc, its next entry, and sums over the trains before it.
    scratch = np.empty((7, trains + 1), np.int64)
    arc_of, last_of, next_of, used, score, ahead, extra = (
        scratch[0], scratch[1], scratch[2], scratch[3], scratch[4], scratch[5], scratch[6]
    )  # fmt: skip
    work = 0
    while level < len(order) and work < _STEP:
        here, start = order[level], starts[level + 1]
        # Two rows are kept back for each level to come, so none is left without room.
        width = min(most, (len(states) - start - 2 * (len(order) - level)) // _PART + 1)
        if state == start:
            if count > width:
                dropped = max(dropped, _thin(states, start, ranks, count, width)[1] >> _FINE)
            starts[level + 2] = start + min(count, width)
            level, base, count, floor = level + 1, base + count, 0, 0
            continue
        counts, pullman = track[here, KIND] >= CITY, track[here, PULLMAN]
        used[0], score[0], ahead[0], extra[0] = 0, states[state, _SCORE], refunds[level + 1], 0
        train, entering = 0, True
        while train >= 0:
            entry = states[state, _TRAINS + train]
            if entering:
                waits = entry >> 4 < tops[level + 1]
                arc_of[train] = -1 if waits else first[entry >> 4]
                last_of[train] = -1 if waits else first[(entry >> 4) + 1] - 1
                if train and entry == states[state, _TRAINS + train - 1]:
                    arc_of[train] = arc_of[train - 1]  # swapping equal trains changes nothing
            else:
                arc_of[train] += 1
            entering, arc = False, arc_of[train]
            if arc > last_of[train]:
                train -= 1
                continue
            work += 1
            code = arcs[arc] & 255 if arc >= 0 else 0
            entry = next_of[train] = _after(arcs, arc, entry, counts)
            if entry < 0 or code & used[train] & 63:
                continue
            node, at = entry >> 4, lane(entry & 15)
            used[train + 1] = used[train] | code
            gain = earnings(track, here, bonus, code) << _FINE
            score[train + 1] = score[train] + gain - (code & 63 != 0)
            ahead[train + 1] = ahead[train] + rest[node, at]
            extra[train + 1] = max(extra[train], rest[node, at + 1] - rest[node, at])
            if train + 1 < trains:
                train, entering = train + 1, True
                continue

            may_place = states[state, _FREE] and pullman and used[trains] & VISIT
            for placing in range(2 if may_place else 1):
                free = states[state, _FREE] - placing
                total = score[trains] + (placing * pullman << _FINE)
                bound = (total >> _FINE) * SCALE + ahead[trains] + free * extra[trains]
                # `rest` bounds all that is still to come, and a better run earns a whole unit more.
                if bound < (target + 1) * SCALE:
                    continue
                rank = bound << _FINE | total & (1 << _FINE) - 1
                if rank <= floor:
                    dropped = max(dropped, bound)
                    continue
                row = start + count
                states[row, _SCORE], states[row, _PARENT], states[row, _FREE] = total, state, free
                for i in range(trains):
                    states[row, _TRAINS + trains + i] = arc_of[i]
                    place = _TRAINS + i
                    while place > _TRAINS and states[row, place - 1] > next_of[i]:
                        states[row, place] = states[row, place - 1]
                        place -= 1
                    states[row, place] = next_of[i]
                slot = _slot(states, row, trains, start - base, slots, base)
                if slots[slot] < base:
                    slots[slot], ranks[count] = base + count, rank
                    count += 1
                elif rank > ranks[slots[slot] - base]:
                    ranks[slots[slot] - base] = rank
                    for column in range(states.shape[1]):
                        states[slots[slot] - base + start, column] = states[row, column]
                if count == 2 * width:
                    floor, highest = _thin(states, start, ranks, count, width)
                    dropped, base, count = max(dropped, highest >> _FINE), base + count, width
                    for i in range(count):
                        slots[_slot(states, start + i, trains, start - base, slots, base)] = (
                            base + i
                        )
        state += 1
    progress[_LEVEL], progress[_STATE], progress[_COUNT] = level, state, count
    progress[_BASE], progress[_FLOOR], progress[_DROPPED] = base, floor, dropped
    return work


@kernel
def unwind(
    track: Bytes,
    order: Longs,
    arcs: Ints,
    lengths: Longs,
    states: Ints,
    starts: Longs,
    leaves: Bytes,
) -> int:
    """Fill in `leaves` for the best state of the last level, and return its value."""
    levels, trains = len(order), len(lengths)
    if starts[levels] == starts[levels + 1]:
        return 0
    path = np.empty(levels + 1, np.int64)
    path[levels] = starts[levels]
    for state in range(starts[levels], starts[levels + 1]):
        if states[state, _SCORE] > states[path[levels], _SCORE]:
            path[levels] = state
    for level in range(levels, 0, -1):
        path[level - 1] = states[path[level], _PARENT]
    # A state keeps its trains sorted, so follow who is who through the same sorting.
    who = np.empty(trains, np.int64)
    for i in range(trains):
        who[i] = i
    for level in range(levels):
        here = order[level]
        for i in range(trains):
            arc, train = states[path[level + 1], _TRAINS + trains + i], who[i] & 15
            leaves[train, here] = arcs[arc] & 63 if arc >= 0 else 0
            entry = _after(arcs, arc, states[path[level], _TRAINS + i], track[here, KIND] >= CITY)
            place = i
            while place and who[place - 1] >> 4 > entry:
                who[place] = who[place - 1]
                place -= 1
            who[place] = entry << 4 | train
    return int(states[path[levels], _SCORE] >> _FINE)
