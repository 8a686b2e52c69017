"""What a company earns once an option is built, however soon the time runs out."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from time import perf_counter

from revenue.building.builds import Build
from revenue.building.problem import Problem
from revenue.building.revenues import OutOfTime, RevenueCache
from revenue.building.trains import engines
from revenue.progress import report
from revenue.routes.run import Run
from revenue.routes.solve import best_run
from revenue.routes.variations import Variation

_BATCH = 32  # Ctrl-C loses no more solves than this


class Appraiser:
    """For one set of trains."""

    def __init__(self, problem: Problem, deadline: float) -> None:
        self.revenues = RevenueCache(problem, deadline)
        self.base = self.revenues.pricer.result(Variation())
        self._idle = not engines(problem.position.companies[problem.company].trains)
        self._runs = {0: self.base.run}
        if self.base.optimal:
            self.revenues.exact[0] = self.base.revenue

    def learn(self, builds: Sequence[Build]) -> None:
        exact = self.revenues.exact
        new = list({build.key: build for build in builds if build.key not in exact}.values())
        if self._idle:
            exact.update((build.key, 0) for build in new)
            return
        for start in range(0, len(new), _BATCH):
            report("Pricing lays and tokens", start, len(new))
            if perf_counter() < self.revenues.pricer.deadline:
                with suppress(OutOfTime):
                    self.revenues.learn(new[start : start + _BATCH])

    def revenue(self, build: Build) -> int:
        """The best, or else that of a legal run."""
        if (revenue := self.revenues.exact.get(build.key)) is not None:
            return revenue
        # A lay keeps all track, values and free slots, and an own token closes nothing to its
        # company. So the run from before the move is still there.
        return self.base.revenue if build.parent is None else self.revenue(build.parent)

    def run(self, build: Build, token_alone: Build | None = None) -> Run:
        """Confirmed by the checker, here or on a board with only one of the moves, if as good."""
        if build.key not in self._runs:
            assert build.parent is not None
            revenue = self.revenue(build)
            for part in (build.parent, token_alone):
                if part is not None and self.revenue(part) == revenue:
                    return self.run(part)
            # This board has been solved in time once, so it needs no clock.
            pricer = self.revenues.pricer
            result = best_run(pricer.position(build.variation), pricer.company, time_limit=inf)
            assert result.revenue == revenue, "please report this position"
            self._runs[build.key] = result.run
        return self._runs[build.key]
