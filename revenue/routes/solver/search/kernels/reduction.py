"""Makes the smallest diagram of a draft, from the last level up.

Nodes that lead to no route go, nodes with the same arcs become one, and a node whose only arc
passes the hex by gives way to its child. The set of routes stays the same.
"""

from revenue.compiled.jit import kernel, stage, take
from revenue.compiled.structs import Array, CoreRecord, Int32
from revenue.routes.solver.search.interface import Diagram, Memory
from revenue.routes.solver.search.kernels.diagram import DiagramDraft
from revenue.routes.solver.search.kernels.helpers import (
    FINISHED,
    STARVED,
    TOO_LARGE,
    UNFINISHED,
    child_of,
    code_of,
    fill,
    fits,
    mix,
    new_arc,
    table_size,
)


class Reduction(CoreRecord):
    names: Array[Int32]  # the new number of each node of the level below, or -1
    fresh: Array[Int32]  # the same for the level at hand


@stage
def begin_reduction(
    reduction: Reduction, draft: DiagramDraft, diagram: Diagram, memory: Memory
) -> int:
    levels, mark, widest = draft.level, memory.top, 1
    nodes = draft.starts[levels]
    for level in range(levels):
        widest = max(widest, draft.starts[level + 1] - draft.starts[level])
    reduction.names = take(memory, reduction.names, widest)
    reduction.fresh = take(memory, reduction.fresh, widest)
    diagram.tops = take(memory, diagram.tops, levels + 1)
    diagram.first = take(memory, diagram.first, nodes + 2)
    diagram.arcs = take(memory, diagram.arcs, draft.first[nodes])
    if not fits(memory, mark):
        return STARVED
    diagram.levels, diagram.tops[levels] = levels, 1
    diagram.first[0] = diagram.first[1] = reduction.names[0] = 0
    fill(draft.table, len(draft.table), 0)
    return FINISHED


@stage
def shrink(reduction: Reduction, draft: DiagramDraft, diagram: Diagram, most_nodes: int) -> int:
    """Copy the last level that the draft still has."""
    if diagram.tops[draft.level] > most_nodes:
        return TOO_LARGE
    if not draft.level:
        diagram.size = diagram.tops[0]
        return FINISHED
    draft.level = level = draft.level - 1
    names, fresh, table = reduction.names, reduction.fresh, draft.table
    first, arcs, base = diagram.first, diagram.arcs, draft.starts[level]
    nodes, count = draft.starts[level + 1] - base, diagram.tops[level + 1]
    slots, lowest = table_size(nodes), count
    for node in range(nodes):
        start = stop = first[count]
        key = 0
        for index in range(draft.first[base + node], draft.first[base + node + 1]):
            child = names[child_of(draft.arcs[index])]
            if child >= 0:
                arcs[stop] = new_arc(child, code_of(draft.arcs[index]))
                key = mix(key + arcs[stop])
                stop += 1
        if stop == start:
            fresh[node] = -1
        elif stop == start + 1 and not code_of(arcs[start]):
            fresh[node] = child_of(arcs[start])
        else:
            # The table's entries from earlier calls are below `lowest`, and count as gaps.
            slot = key & slots - 1
            while table[slot] >= lowest and not _has_arcs(diagram, table[slot], start, stop):
                slot = slot + 1 & slots - 1
            if table[slot] < lowest:
                table[slot] = count
                count += 1
                first[count] = stop
            fresh[node] = table[slot]
    diagram.tops[level], reduction.names, reduction.fresh = count, fresh, names
    return UNFINISHED


@kernel
def _has_arcs(diagram: Diagram, node: int, start: int, stop: int) -> bool:
    other = diagram.first[node]
    same = diagram.first[node + 1] - other == stop - start
    for arc in range(stop - start):
        same = same and diagram.arcs[other + arc] == diagram.arcs[start + arc]
    return same
