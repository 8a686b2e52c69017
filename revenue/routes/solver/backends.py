"""Loads the back ends only when they are needed, and hands over from one to the other."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from math import inf
from time import perf_counter

from revenue.routes.solver.task import Found, Task

BACKENDS = ("auto", "numba", "ortools")

# Under `auto`, CP-SAT takes over after this many nodes: some ten seconds, and far more than any
# board within the tile supply has needed. A count, unlike a time, gives the same run every time.
WORK_BUDGET: float = 600_000_000

_loaded: set[str] = set()
_loading = threading.Lock()


def warm_up(backend: str = "auto") -> None:
    """Load a back end, compiling it if need be, so that no time limit has to pay for that."""
    name = "ortools" if backend == "ortools" else "numba"
    if name not in _loaded:
        with _loading, _no_collections():
            if name == "ortools":
                import_module("revenue.routes.solver.cpsat")
            elif name not in _loaded:
                from revenue.routes.solver.search.loading import load_kernels

                load_kernels()
            _loaded.add(name)


@contextmanager
def _no_collections() -> Iterator[None]:
    """Importing makes many objects and little garbage; looking for it costs a tenth of a second."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


class Backend:
    """The searches of one call of `solve`, on one clock."""

    def __init__(self, name: str, time_limit: float) -> None:
        self.name = name
        self.start = perf_counter()
        self.deadline = self.start + time_limit
        self.used = "ortools" if name == "ortools" else "numba"
        self.nodes = 0

    def search(self, task: Task) -> Found:
        if self.name == "ortools":
            return self._cpsat(task, None)
        from revenue.routes.solver.search.driver import search

        found = search(task, self.deadline, WORK_BUDGET if self.name == "auto" else inf)
        self.nodes += found.nodes
        stopped = found.interrupted or perf_counter() > self.deadline
        if found.value == found.bound or stopped or self.name == "numba":
            return found
        try:
            self._load_cpsat()
        except KeyboardInterrupt:
            return replace(found, interrupted=True)
        better = self._cpsat(task, found)
        return replace(better, bound=min(better.bound, found.bound))

    def _load_cpsat(self) -> None:
        before = perf_counter()
        warm_up("ortools")
        loading = perf_counter() - before  # like all loading, it is off the clock
        self.start, self.deadline = self.start + loading, self.deadline + loading

    def _cpsat(self, task: Task, hint: Found | None) -> Found:
        from revenue.routes.solver.cpsat import search

        found = search(task, self.deadline, hint)
        self.used, self.nodes = "ortools", self.nodes + found.nodes
        return found
