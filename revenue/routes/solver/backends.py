"""Loads the back ends only when they are needed, and hands over from one to the other."""

import sys
import threading
from importlib import import_module
from time import perf_counter
from typing import Literal

from msgspec.structs import replace

from revenue.errors import InputError
from revenue.garbage import uncollected
from revenue.routes.solver.search.driver import search
from revenue.routes.solver.search.workspace import UNLIMITED, lend
from revenue.routes.solver.task import Found, Task

Backend = Literal["auto", "numba", "ortools"]
BACKENDS: tuple[Backend, ...] = ("auto", "numba", "ortools")

# Under `auto`, CP-SAT takes over after this many nodes: some ten seconds, and far more than any
# board within the tile supply has needed. A count, unlike a time, gives the same run every time.
WORK_BUDGET = 600_000_000

HAS_CPSAT = sys.platform != "emscripten"  # OR-Tools is not built for browsers

_loaded: set[str] = set()
_loading = threading.Lock()


def warm_up(backend: Backend = "auto") -> None:
    """Load a back end, compiling it if need be, so that no time limit has to pay for that."""
    if backend not in _loaded:
        with _loading:
            if backend == "ortools":
                _import_cpsat()
            else:
                lend().give_back()
            _loaded.add(backend)


def _import_cpsat() -> None:
    if not HAS_CPSAT:
        raise InputError("OR-Tools does not run in a browser; choose auto", "backend")
    with uncollected():
        import_module("revenue.routes.solver.cpsat.rounds")


class Engine:
    """The searches of one call of `solve`, on one clock."""

    def __init__(self, backend: Backend, time_limit: float) -> None:
        warm_up(backend)
        self.backend = backend
        self.start = perf_counter()
        self.deadline = self.start + time_limit
        self.used = "ortools" if backend == "ortools" else "numba"
        self.nodes = 0

    def search(self, task: Task) -> Found:
        if self.backend == "ortools":
            return self._cpsat(task, None)
        hands_over = self.backend == "auto"
        found = search(task, self.deadline, WORK_BUDGET if hands_over else UNLIMITED)
        self.nodes += found.nodes
        if found.value == found.bound or found.interrupted or perf_counter() >= self.deadline:
            return found
        if not (hands_over and HAS_CPSAT):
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
        from revenue.routes.solver.cpsat.rounds import search

        found = search(task, self.deadline, hint)
        self.used, self.nodes = "ortools", self.nodes + found.nodes
        return found
