"""Judges a run by a plain reading of the route rules. It shares nothing with the search."""

from revenue.board.position import Position
from revenue.routes.checker.quick import confirm
from revenue.routes.checker.verdict import Verdict, judge_hexes
from revenue.routes.run import Route, Run

__all__ = ["Verdict", "confirm", "judge"]


def judge(position: Position, run: Run, company: str) -> Verdict:
    """Every violation that can be judged, and what the run earns."""
    if all(type(route) is Route and route.hexes for route in run.routes):
        return judge_hexes(position, run, company)
    from revenue.routes.checker.tracing import trace

    return trace(position, run, company)
