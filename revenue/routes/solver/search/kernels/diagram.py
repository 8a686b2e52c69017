"""Every legal route at once, as a decision diagram.

The hexes are passed in order, one to a level. A node stands for all the partial routes that look
the same from the hexes still to come: which edges across the cut they use, which of those are
joined behind the cut, and their ends and tokens so far. An arc says what a route does in the
level's hex. Each path from the root to node 0 is a route, or the idle train; only the train's
length is left for the diagram's users to count.

This module builds a draft, from the root down. `reduction.py` makes the diagram of it.
"""

from typing import Annotated

from revenue.compiled.jit import kernel, stage, take
from revenue.compiled.structs import Array, Byte, CoreRecord, Int32
from revenue.routes.solver.search.interface import (
    BONUS,
    CITY,
    COUNTS,
    END,
    MOST_HEXES,
    RED,
    VISIT,
    Job,
    Memory,
)
from revenue.routes.solver.search.kernels.helpers import (
    FINISHED,
    STARVED,
    TOO_LARGE,
    UNFINISHED,
    count_bits,
    fill,
    fits,
    lowest_bit,
    mix,
    new_arc,
    table_size,
)
from revenue.routes.solver.search.kernels.keys import (
    COMPLETE,
    DEAD,
    OVERFLOW,
    RED_TO_RED,
    SLOTS,
    UNSTARTED,
    after_visit,
    can_finish,
    earns_bonus,
    edges_of,
    is_first_token,
    piece_at,
    way_through,
    without,
)
from revenue.routes.solver.search.kernels.network import HexSpot, RouteNetwork, centre_at

MOST_ARCS = 128  # of one node


class Level(CoreRecord):
    hex: Byte
    inward: Byte  # the sides whose edges come from earlier levels
    outward: Byte
    tokens_left: Byte  # in later levels
    reds_left: Byte
    shifts: Annotated[Array[Byte], 6]  # the place in a key of each side's edge
    # Two edges into the same centre of a later hex offer a route the same future. So a route that
    # has not used the earlier one notes the later one in its place, and such routes share a node.
    paired: Byte  # the outward sides whose edges have such an earlier one
    earlier: Annotated[Array[Byte], 6]  # its place in a key


class Partial(CoreRecord):
    """What a node of the draft stands for."""

    key: int
    cities: int  # the fewest that any path to it COUNTS


class DiagramDraft(CoreRecord):
    """Its nodes are numbered from the root down, but an arc's child counts within its level."""

    level: int  # the next to get arcs
    plan: Annotated[Array[Level], MOST_HEXES]
    level_of: Annotated[Array[Byte], MOST_HEXES]
    starts: Annotated[Array[Int32], MOST_HEXES + 2]  # the first node of each level
    first: Array[Int32]
    arcs: Array[Int32]
    nodes: Array[Partial]  # of `level`
    fresh: Array[Partial]  # of the level after it
    table: Array[Int32]  # finds a fresh node by its key; the nodes of earlier levels are gaps
    ways: Annotated[Array[Byte], 64]  # by the set of sides: what using them means
    spread: Annotated[Array[int], 64]  # and their lowest bits in a key
    moved: Annotated[Array[int], 64]  # the same, in the places of the earlier edges
    exits: Annotated[Array[int], 64]  # by the inward sides in use: a bit for each legal outward set


@stage
def begin_draft(
    draft: DiagramDraft, network: RouteNetwork, order: Array[Byte], guess: int, job: Job
) -> int:
    if not _lay_out(draft, network, order):
        return TOO_LARGE
    memory = job.memory
    mark, room = memory.top, min(max(4 * guess, 4096), job.limits.arcs)
    draft.first, draft.arcs = take(memory, draft.first, room + 1), take(memory, draft.arcs, room)
    draft.nodes, draft.fresh = take(memory, draft.nodes, 1), take(memory, draft.fresh, 0)
    draft.table = take(memory, draft.table, 0)
    if not fits(memory, mark):
        return STARVED
    draft.nodes[0].key, draft.nodes[0].cities = UNSTARTED, 0
    draft.level = draft.first[0] = draft.starts[0] = 0
    draft.starts[1] = 1
    return FINISHED


@kernel
def _lay_out(draft: DiagramDraft, network: RouteNetwork, order: Array[Byte]) -> bool:
    """Give each edge a place in the key while it crosses the cut. False if they run out."""
    tokens = reds = busy = 0
    for index in range(network.size - 1, -1, -1):
        level, spot = draft.plan[index], network.spots[order[index]]
        draft.level_of[order[index]] = index
        level.hex, level.inward, level.paired = order[index], 0, 0
        level.tokens_left, level.reds_left = tokens, reds
        tokens, reds = tokens + spot.has_token, reds + (spot.kind == RED)
    for index in range(network.size):
        level, spot = draft.plan[index], network.spots[order[index]]
        sides = level.inward
        while sides:
            busy ^= 1 << level.shifts[lowest_bit(sides)] // 3
            sides &= sides - 1
        level.outward = sides = spot.linked & ~level.inward
        while sides:
            side, slot = lowest_bit(sides), lowest_bit(~busy)
            if slot == SLOTS:
                return False
            busy, sides = busy | 1 << slot, sides & sides - 1
            link = spot.links[side]
            later = draft.plan[draft.level_of[link.hex]]
            level.shifts[side] = later.shifts[link.side] = 3 * slot
            far = network.spots[link.hex]
            others = later.inward & centre_at(far.centres, link.side)
            if count_bits(others) == 1 and far.links[lowest_bit(others)].hex != level.hex:
                level.paired |= 1 << side
                level.earlier[side] = later.shifts[lowest_bit(others)]
            later.inward |= 1 << link.side
    return True


@stage
def grow(draft: DiagramDraft, network: RouteNetwork, job: Job) -> int:
    """Add the arcs of one level, and so the nodes of the next."""
    if draft.level == network.size:
        return FINISHED
    level, memory = draft.plan[draft.level], job.memory
    start, stop = draft.starts[draft.level], draft.starts[draft.level + 1]
    if stop - start > job.limits.level:
        return TOO_LARGE
    room = min(stop - start << count_bits(level.outward), 2 * job.limits.level) + 2 * MOST_ARCS
    if not _widen_level(draft, memory, room):
        return STARVED
    _list_ways(draft, level, network.spots[level.hex])
    draft.starts[draft.level + 2], slots = stop, table_size(room)
    for node in range(start, stop):
        if draft.starts[draft.level + 2] - stop + MOST_ARCS > room:
            return TOO_LARGE
        if draft.first[node] + MOST_ARCS > len(draft.arcs):
            if len(draft.arcs) == job.limits.arcs:
                return TOO_LARGE
            fill(draft.table, slots, -1)  # the level will be built anew
            return UNFINISHED if _widen_arcs(draft, job, start) else STARVED
        if not _add_arcs(draft, network, node, slots):
            return TOO_LARGE
    draft.nodes, draft.fresh = draft.fresh, draft.nodes
    draft.level += 1
    return UNFINISHED


@kernel
def _widen_level(draft: DiagramDraft, memory: Memory, room: int) -> bool:
    mark, fresh, table = memory.top, draft.fresh, draft.table
    if len(fresh) < room:
        fresh = take(memory, fresh, table_size(room))
    if len(table) < table_size(room):
        table = take(memory, table, table_size(room))
    if not fits(memory, mark):
        return False
    if len(table) > len(draft.table):
        fill(table, len(table), -1)
    draft.fresh, draft.table = fresh, table
    return True


@kernel
def _widen_arcs(draft: DiagramDraft, job: Job, nodes: int) -> bool:
    mark, room = job.memory.top, min(4 * len(draft.arcs), job.limits.arcs)
    first, arcs = take(job.memory, draft.first, room + 1), take(job.memory, draft.arcs, room)
    if not fits(job.memory, mark):
        return False
    for node in range(nodes + 1):
        first[node] = draft.first[node]
    for arc in range(first[nodes]):
        arcs[arc] = draft.arcs[arc]
    draft.first, draft.arcs = first, arcs
    return True


@kernel
def _list_ways(draft: DiagramDraft, level: Level, spot: HexSpot) -> None:
    draft.ways[0], draft.spread[0], draft.exits[0] = way_through(spot, 0), 0, 1
    draft.moved[0], sides = 0, spot.linked & -spot.linked
    while sides:
        draft.ways[sides], draft.exits[sides] = way_through(spot, sides), 0
        draft.spread[sides] = draft.spread[sides & sides - 1] | 1 << level.shifts[lowest_bit(sides)]
        draft.moved[sides] = draft.moved[sides & sides - 1] | 1 << level.earlier[lowest_bit(sides)]
        draft.exits[sides & level.inward] |= (draft.ways[sides] != 0) << (sides & level.outward)
        sides = sides - spot.linked & spot.linked


@kernel
def _add_arcs(draft: DiagramDraft, network: RouteNetwork, node: int, slots: int) -> bool:
    """Try every set of sides by which a node's routes can leave. False if a key overflows."""
    level, partial = draft.plan[draft.level], draft.nodes[node - draft.starts[draft.level]]
    spot, tokens, arc = network.spots[level.hex], network.bonus_tokens, draft.first[node]
    used, joined = _arriving(partial.key, level)
    key = without(partial.key, joined)
    joined &= ~draft.spread[level.inward]
    vacant = _vacant(partial.key, level)
    exits, promising = draft.exits[used], partial.key == UNSTARTED and network.bonus != 0
    while exits:
        leave = lowest_bit(exits)
        exits &= exits - 1
        child, code, cities = key, leave, partial.cities
        if used | leave:
            way = draft.ways[used | leave]
            ends = count_bits(used | leave) == 1
            code |= VISIT | BONUS * earns_bonus(key, way, tokens) | END * ends
            counts = (spot.kind >= CITY) & (not is_first_token(key, way))
            code, cities = code | COUNTS * counts, cities + counts
            edges = draft.spread[leave & ~vacant] | draft.moved[leave & vacant]
            child = after_visit(key, joined | edges, way, tokens)
            if child == OVERFLOW:
                return False
        elif key == UNSTARTED and draft.level == network.size - 1:
            child = COMPLETE  # the idle train
        # `cities` is the fewest of any path to here, and the first token adds one to them all.
        short = cities < network.longest
        if (child != DEAD) & short & can_finish(child, level.tokens_left, level.reds_left):
            draft.arcs[arc] = new_arc(_number(draft, child, cities, slots), code)
            arc += 1
        if promising and not exits:
            # A route that starts here may also promise to run from red to red.
            key, exits, promising = RED_TO_RED, draft.exits[0] & ~1, False
    draft.first[node + 1] = arc
    return True


@kernel
def _arriving(key: int, level: Level) -> tuple[int, int]:
    """The sides by which a partial route enters a level's hex, and all edges of those pieces."""
    used = joined = 0
    sides = level.inward
    while sides:
        side = lowest_bit(sides)
        sides &= sides - 1
        piece = piece_at(key, level.shifts[side])
        used |= (piece != 0) << side
        joined |= edges_of(key, piece) if piece else 0
    return used, joined


@kernel
def _vacant(key: int, level: Level) -> int:
    """The paired sides whose earlier edges a partial route does not use."""
    vacant, sides = 0, level.paired
    while sides:
        vacant |= (piece_at(key, level.earlier[lowest_bit(sides)]) == 0) << lowest_bit(sides)
        sides &= sides - 1
    return vacant


@kernel
def _number(draft: DiagramDraft, key: int, cities: int, slots: int) -> int:
    """The next level's node with this key, which is added if it is new."""
    table, fresh, base = draft.table, draft.fresh, draft.starts[draft.level + 1]
    slot = mix(key) & slots - 1
    while table[slot] >= base:
        twin = fresh[table[slot] - base]
        if twin.key == key:
            twin.cities = min(twin.cities, cities)
            return table[slot] - base
        slot = slot + 1 & slots - 1
    table[slot] = node = draft.starts[draft.level + 2]
    draft.starts[draft.level + 2] = node + 1
    fresh[node - base].key, fresh[node - base].cities = key, cities
    return node - base
