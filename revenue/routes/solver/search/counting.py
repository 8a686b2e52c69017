"""Counts the legal routes of one train: the paths through the diagram that are short enough."""

from time import perf_counter

from revenue.board.position import Position
from revenue.progress import checkpoint
from revenue.routes.solver.search.encoding import changes_to, question
from revenue.routes.solver.search.interface import CODE_BITS, COUNTS, DIAGRAM
from revenue.routes.solver.search.workspace import lend

# A node's paths are counted by their number of cities, as the digits of one of Python's integers.
# A route is a set of edges, so a digit with a bit for each edge of the map cannot overflow.
_DIGIT = 384


def count(position: Position, company: str, train: str, deadline: float) -> tuple[int, bool]:
    """The number of routes, or `(0, False)` if it is out of reach."""
    changes, space = changes_to(position), lend()
    # A bonus would list red-to-red routes twice.
    asked = question(position.rules, position.phase, company, (train,), 0, bonus=False)
    space.submit(DIAGRAM, b"".join(changes), len(changes), asked)
    space.finish(deadline)
    diagram = space.diagram()
    space.give_back()
    if diagram is None:
        return 0, False
    first, arcs, tops = diagram
    short_enough = (1 << _DIGIT * int(train)) - 1
    paths = [1]
    for level in reversed(range(len(tops) - 1)):
        checkpoint()
        if perf_counter() >= deadline:
            return 0, False
        for node in range(tops[level + 1], tops[level]):
            total = 0
            for arc in arcs[first[node] : first[node + 1]]:
                total += paths[arc >> CODE_BITS] << (_DIGIT if arc & COUNTS else 0)
            paths.append(total & short_enough)
    # The remainder is the sum of the digits. One path is the idle train.
    return paths[-1] % ((1 << _DIGIT) - 1) - 1, True
