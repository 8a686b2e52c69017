"""`check`: the checker's verdict on a run, beside the best run."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from revenue.board.position import HasPosition, Position, position_of
from revenue.board.rules import company_label
from revenue.board.switches import SWITCHES
from revenue.errors import expect
from revenue.routes.checker import Verdict, judge
from revenue.routes.explain import explain_items, itemise, rust_remark
from revenue.routes.result import Result
from revenue.routes.run import MAX_ROUTES, Route, Run, tidy_run
from revenue.routes.solve import DEFAULT_TIME_LIMIT, solve
from revenue.storage.reading import read_list


@dataclass(frozen=True, slots=True)
class Report(Verdict):
    """Whether a run is legal, what it earns, and how far it is from the best."""

    result: Result = field(repr=False, kw_only=True)  # the solver's best run

    @property
    def company(self) -> str:
        return self.result.company

    @property
    def best(self) -> int:
        """The best revenue known. A search that ran out of time may be beaten by this very run."""
        return max(self.result.revenue, self.earns or 0)

    @property
    def best_run(self) -> Run:
        return self.result.run if self.result.revenue == self.best else self.run

    @property
    def optimal(self) -> bool:
        """Whether `best` is proved."""
        return self.best >= self.result.upper_bound

    @property
    def gap(self) -> int | None:
        return None if self.earns is None else self.best - self.earns

    def to_dict(self) -> dict[str, Any]:
        warnings = self.result.position.warnings()
        return {
            "company": self.company,
            "legal": self.legal,
            "revenue": self.revenue,
            "earns": self.earns,
            "violations": [
                {"code": code, "message": message, "hexes": list(hexes)}
                for code, message, hexes in self.violations
            ],
            "best": self.best,
            "gap": self.gap,
            "optimal": self.optimal,
            "upper_bound": self.result.upper_bound,
            "best_track": self.best_track,
            "run": self.run.to_dict(),
            "best_run": Run(self.best_run.routes, self.best_run.pullman).to_dict(),
        } | ({"warnings": warnings} if warnings else {})

    def summary(self) -> str:
        """The verdict on one line."""
        if self.legal:
            return f"legal, earns {self.earns}, {self._standing()}"
        if self.earns is not None:
            return f"wrong total; {self.violations[0]}"
        return "illegal; " + "; ".join(map(str, self.violations))

    def __str__(self) -> str:
        company = company_label(self.company)
        if self.legal:
            lines = [f"Legal run for {company}: {self.earns}"]
        else:
            heading = "Illegal run" if self.earns is None else "Legal routes but a wrong total"
            lines = [f"{heading} for {company}", *(f"  {fault}" for fault in self.violations)]
        if self.earns is not None:
            items = itemise(self.result.position, self.run, self.company)
            lines.append(explain_items(items, self._standing()))
            if not self.best_track:
                lines.append("These stops fit too many tracks to try them all; one may pay more.")
        if self.gap and SWITCHES[self.result.position.rules].must_run_best:
            lines.append("The printed rules require the best run (rule 9.11).")
        if self.gap != 0:
            lines += ["", str(self.result)]
        return "\n".join(lines)

    def _standing(self) -> str:
        remark = rust_remark(self.result.position, self.company)
        if self.gap:
            best = "the best of" if self.optimal else "the best found,"
            return f"which is {self.gap} below {best} {self.best}{remark}"
        return f"proved best{remark}" if self.optimal else self.result.standing()


def check(
    position: Position | HasPosition,
    run: Run | Result | Route | str | Iterable[Route | str],
    company: str | None = None,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Report:
    """Judge `run` for `company`, or for the one whose turn it is, and compare it with the best.

    `run` may also be a Result, or routes as Routes or as text such as `"5: Dortmund, Berlin"`.
    An illegal run is no error: see the report's `violations`. `time_limit` is as for `solve`.
    """
    position = position_of(position)
    name = position.asked(run.company if company is None and isinstance(run, Result) else company)
    verdict = judge(position, _as_run(position, run), name)
    result = solve(position, name, time_limit=time_limit)
    return Report(verdict.run, verdict.violations, verdict.earns, verdict.best_track, result=result)


def _as_run(position: Position, given: object) -> Run:
    if isinstance(given, Result):
        given = given.run
    if isinstance(given, str | Route):
        given = [given]
    if isinstance(given, Mapping | bytes) or not isinstance(given, Iterable):
        return tidy_run(expect(given, Run, "run"))
    from revenue.routes.checker.tracing import given_route

    routes = read_list(list(islice(given, MAX_ROUTES + 1)), "routes", MAX_ROUTES)
    return Run(tuple(given_route(position, r, f"routes[{i}]") for i, r in enumerate(routes)))
