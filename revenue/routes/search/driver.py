"""Runs the kernels in short steps, watching the clock, the budget and Ctrl-C between them."""

from collections.abc import Generator, Iterator
from time import perf_counter

import numpy as np

from revenue.routes.search import diagram as diagrams
from revenue.routes.search.counting import count_paths
from revenue.routes.search.network import HEX_IDS, NEIGHBOURS, UNIT, Network, network_for, walk
from revenue.routes.search.ordering import sweep_order
from revenue.routes.search.prices import Pricing
from revenue.routes.search.rough import rough_bound, rough_run
from revenue.routes.search.sweep import bytes_per_width, sweep
from revenue.routes.task import Found, Task

MAX_SWEEP_BYTES = 120 * 2**20
_PRICING_STEP = 500_000  # arcs between two looks at the clock

P = dict(w0=16, steps=10, grow=3, sg=1.5, log=False)


def search(task: Task, deadline: float, budget: float = float("inf")) -> Found:
    """The best run, proved unless the deadline, `budget` nodes, memory or Ctrl-C comes first."""
    state = _Search(task)
    interrupted = False
    try:
        for work in state.steps():
            state.nodes += work
            if state.nodes > budget or perf_counter() > deadline:
                break
    except KeyboardInterrupt:
        interrupted = True
    return state.found(interrupted)


def count(task: Task, deadline: float) -> tuple[int, bool]:
    """The number of routes for the task's longest train, or `(0, False)` if it is out of reach."""
    network = network_for(task)._replace(bonus=0)  # with a bonus, red-to-red routes stand twice
    total: list[int] = []

    def steps() -> Iterator[int]:
        diagram = yield from _diagram_for(network)
        if diagram is not None:
            total.append((yield from count_paths(network, diagram)))

    for _ in steps():
        if perf_counter() > deadline:
            break
    return sum(total), bool(total)


def _diagram_for(network: Network) -> Generator[int, None, diagrams.Diagram | None]:
    order, guess = sweep_order(network.links, 1)
    width = 1
    # A better order pays as long as looking for it costs less than the diagram would.
    while guess > 600 * width and width < 512:
        yield 0
        width *= 8
        order, guess = min((order, guess), sweep_order(network.links, width), key=lambda o: o[1])
    return (yield from diagrams.build(network, order, guess))


class _Search:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.network = network_for(task)
        self.lengths = sorted(map(int, task.trains))
        self.nodes = 0
        self.best: tuple[int, list[list[int]]] = (0, [])  # set in one piece, for Ctrl-C's sake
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
        widest = MAX_SWEEP_BYTES // bytes_per_width(diagram, len(lengths))
        width, steps = P["w0"], P["steps"]
        while self.best[0] < self.bound:
            yield 0
            n0 = self.nodes
            outcome = yield from sweep(
                network, diagram, pricing.table, lengths, width, self.best[0]
            )
            if outcome.value:
                walks = (walk(network.track, network.links, NEIGHBOURS, l) for l in outcome.leaves)
                self.best = outcome.value, [path.tolist() for path in walks]
            if P["log"]:
                print(
                    "  w",
                    width,
                    "best",
                    self.best[0],
                    "lag",
                    pricing._gauge[0] / 256,
                    "drop",
                    outcome.bound,
                    "work",
                    self.nodes - n0,
                    "arcs",
                    arcs,
                )
            self.bound = min(self.bound, max(outcome.bound, self.best[0]))
            if width == widest:
                return
            left = int(steps)
            while left and self.best[0] < self.bound:
                now = min(left, _PRICING_STEP // arcs + 1)
                self.bound = min(
                    self.bound, pricing.improve(now, max(self.best[0], self.bound * 3 // 4))
                )
                left -= now
                yield now * arcs
            width, steps = min(width * P["grow"], widest), steps * P["sg"]

    def found(self, interrupted: bool) -> Found:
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
        return Found(
            tuple(routes[::-1]),
            value * UNIT + pinned,
            bound * UNIT + pinned,
            self.nodes,
            interrupted,
        )
