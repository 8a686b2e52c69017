"""Asks the core for one task's best run."""

from math import inf
from operator import itemgetter

from msgspec.structs import astuple

from revenue.routes.solver.search.encoding import HEX_IDS, blocks, changes_to, question
from revenue.routes.solver.search.interface import RUN
from revenue.routes.solver.search.workspace import UNLIMITED, lend
from revenue.routes.solver.task import Found, Task


def search(task: Task, deadline: float, budget: int = UNLIMITED) -> Found:
    """The best run, proved unless the deadline, `budget` nodes, memory or Ctrl-C comes first."""
    position, company, trains, pullmans, taken, pinned_top = astuple(task)
    changes = changes_to(position)
    if taken:
        changes += blocks(taken)
    asked = question(position.rules, position.phase, company, trains, pullmans, pinned_top)
    space, interrupted = lend(), False
    space.submit(RUN, b"".join(changes), len(changes), asked, budget)
    try:
        space.finish(deadline)
    except KeyboardInterrupt:
        interrupted = True
        space.finish(-inf)
    (value, bound, routes), nodes = space.best_run(len(trains)), space.nodes()
    space.give_back()
    paths = []
    for train in trains:
        if path := routes.pop():
            paths.append((train, itemgetter(*path)(HEX_IDS)))
    pinned = pullmans * pinned_top
    return Found(tuple(paths), value + pinned, bound + pinned, nodes, interrupted)
