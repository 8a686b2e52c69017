"""What a company earns once an option is built, however soon the time runs out."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from time import perf_counter

from revenue.analysis.advise.trains import engines
from revenue.analysis.plan.brief import Brief
from revenue.analysis.plan.drafts import Draft
from revenue.analysis.plan.takings import OutOfTime, Takings
from revenue.routes.run import Run
from revenue.routes.variations import Pricer, Variation

_BATCH = 32  # Ctrl-C loses no more solves than this


class Appraiser:
    """For one set of trains."""

    def __init__(self, brief: Brief, deadline: float) -> None:
        self.takings = Takings(brief, deadline)
        self.base = self.takings.pricer.result(Variation())
        self._idle = not engines(brief.position.companies[brief.company].trains)
        self._runs = {0: self.base.run}
        if self.base.optimal:
            self.takings.exact[0] = self.base.revenue

    def learn(self, drafts: Sequence[Draft]) -> None:
        exact = self.takings.exact
        new = list({draft.key: draft for draft in drafts if draft.key not in exact}.values())
        if self._idle:
            exact.update((draft.key, 0) for draft in new)
            return
        for start in range(0, len(new), _BATCH):
            if perf_counter() < self.takings.pricer.deadline:
                with suppress(OutOfTime):
                    self.takings.learn(new[start : start + _BATCH])

    def revenue(self, draft: Draft) -> int:
        """The best, or else that of a legal run."""
        if (revenue := self.takings.exact.get(draft.key)) is not None:
            return revenue
        # A lay keeps all track, values and free slots, and an own token closes nothing to its
        # company. So the run from before the move is still there.
        return self.base.revenue if draft.parent is None else self.revenue(draft.parent)

    def run(self, draft: Draft, *parts: Draft) -> Run:
        """Confirmed by the checker, here or on a board with only some of the moves: `parts`."""
        if draft.key not in self._runs:
            assert draft.parent is not None
            revenue = self.revenue(draft)
            for part in (draft.parent, *parts):
                if self.revenue(part) == revenue:
                    return self.run(part)
            self._runs[draft.key] = self._confirm(self.takings.pricer, draft, revenue)
        return self._runs[draft.key]

    @staticmethod
    def _confirm(pricer: Pricer, draft: Draft, revenue: int) -> Run:
        # This board has been solved in time once, so the clock may stand still for it.
        deadline, pricer.deadline = pricer.deadline, inf
        try:
            result = pricer.result(Variation(draft.tiles, draft.tokens))
        finally:
            pricer.deadline = deadline
        assert result.revenue == revenue, "please report this position"
        return result.run
