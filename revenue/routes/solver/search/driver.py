"""Runs the kernels in short steps, watching the clock, the budget and Ctrl-C between them."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from math import inf
from time import perf_counter

import numpy as np

from revenue.routes.solver.search.counting import count_paths
from revenue.routes.solver.search.diagram import Diagram, build
from revenue.routes.solver.search.interrupts import CtrlC
from revenue.routes.solver.search.network import HEX_IDS, NEIGHBOURS, UNIT, Network, network_for
from revenue.routes.solver.search.ordering import good_order
from revenue.routes.solver.search.paths import walk
from revenue.routes.solver.search.prices import Pricing
from revenue.routes.solver.search.rough import rough_bound, rough_run
from revenue.routes.solver.search.sweep import sweep, widest_sweep
from revenue.routes.solver.task import Found, Task

MAX_SWEEP_BYTES = 200 * 2**20
_FIRST_WIDTH, _TRUSTED_WIDTH, _WIDENING = 16, 256, 4
_FEWEST_STEPS, _MOST_STEPS = 8, 400  # of pricing, between two sweeps
_PRICING_STEP = 2_000_000  # arcs between two looks at the clock


def search(task: Task, deadline: float, budget: float = inf) -> Found:
    """The best run, proved unless the deadline, `budget` nodes, memory or Ctrl-C comes first."""
    with CtrlC() as ctrl_c:
        state = _Search(task)
        for work in state.steps():
            state.nodes += work
            if ctrl_c.pressed or state.nodes > budget or perf_counter() > deadline:
                break
        found = state.found()
    return replace(found, interrupted=True) if ctrl_c.pressed else found


def count(task: Task, deadline: float) -> tuple[int, bool]:
    """The number of routes for the task's longest train, or `(0, False)` if it is out of reach."""
    total: list[int] = []

    def steps() -> Iterator[int]:
        network = network_for(task)._replace(bonus=0)  # a bonus lists red-to-red routes twice
        diagram = yield from _diagram_for(network)
        if diagram is not None:
            total.append((yield from count_paths(network, diagram)))

    with CtrlC() as ctrl_c:
        for _ in steps():
            if ctrl_c.pressed or perf_counter() > deadline:
                break
    if ctrl_c.pressed:
        raise KeyboardInterrupt
    return sum(total), bool(total)


def _diagram_for(network: Network) -> Generator[int, None, Diagram | None]:
    order, guess = yield from good_order(network.links)
    return (yield from build(network, order, guess))


class _Search:
    """Values are in units here, and leave out what the Pullman earns on a pinned stop."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.network = network_for(task)
        self.lengths = sorted(map(int, task.trains))
        self.nodes = 0
        self.best: tuple[int, list[list[int]]] = (0, [])  # its value, and each train's hexes
        self.bound: int | None = None

    def steps(self) -> Iterator[int]:
        """Lower the bound by better prices and raise the run by wider sweeps, until they meet."""
        network, lengths = self.network, np.array(self.lengths, np.int64)
        diagram = yield from _diagram_for(network)
        if diagram is None:
            return
        arcs = int(diagram.first[diagram.tops[0]])
        pricing = Pricing(network, diagram, lengths)
        self.bound = pricing.improve(0, 0)
        yield arcs
        width, widest = _FIRST_WIDTH, widest_sweep(len(lengths), MAX_SWEEP_BYTES)
        while self.best[0] < self.bound:
            before = self.nodes
            outcome = yield from sweep(
                network, diagram, pricing.table, lengths, width, widest, self.best[0]
            )
            if outcome.value:
                paths = (
                    walk(network.track, network.links, NEIGHBOURS, row) for row in outcome.leaves
                )
                self.best = outcome.value, [path.tolist() for path in paths]
            self.bound = min(self.bound, max(outcome.bound, self.best[0]))
            if width == widest and not outcome.value:
                return
            # Give the prices about as much work as the sweep took.
            left = min(max((self.nodes - before) // arcs, _FEWEST_STEPS), _MOST_STEPS)
            while left and self.best[0] < self.bound:
                steps = min(left, _PRICING_STEP // arcs + 1)
                aim = max(self.best[0], self.bound * 3 // 4)
                self.bound = min(self.bound, pricing.improve(steps, aim))
                left -= steps
                yield steps * arcs
            # A run that a wide sweep cannot beat is probably the best. Then only the proof is
            # left, which needs room for all states that the bound lets through.
            settled = width >= _TRUSTED_WIDTH and not outcome.value
            width = min(width * (_WIDENING**2 if settled else _WIDENING), widest)

    def found(self) -> Found:
        value, paths = self.best
        bound = rough_bound(self.network, self.lengths) if self.bound is None else self.bound
        if value < bound:
            rough, longest_first = rough_run(self.network, self.lengths[::-1])
            if rough > value:
                value, paths = rough, longest_first[::-1]
        routes = [
            (str(length), tuple([HEX_IDS[here] for here in path]))
            for length, path in zip(self.lengths, paths, strict=False)
            if path
        ]
        pinned = self.task.pullmans * self.task.pinned_top
        value, bound = value * UNIT + pinned, bound * UNIT + pinned
        return Found(tuple(routes[::-1]), value, bound, self.nodes)
