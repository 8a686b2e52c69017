"""Judges a run by a plain reading of the route rules. It shares nothing with the search."""

from revenue.board.position import Position
from revenue.routes.checker.quick import confirm
from revenue.routes.checker.verdict import Verdict, judge_hexes
from revenue.routes.run import Route, Run

__all__ = ["Verdict", "confirm", "judge"]


def judge(position: Position, run: Run, company: str) -> Verdict:
    """Every violation that can be judged, and what the run earns."""
    if all(type(route) is Route and route.hexes for route in run.routes):
        return _passed(position, run, company) or judge_hexes(position, run, company)
    from revenue.routes.checker.tracing import trace

    return trace(position, run, company)


def _passed(position: Position, run: Run, company: str) -> Verdict | None:
    """Most runs are legal and double the best stop, and one walk shows it."""
    priced = confirm(position, company, [(route.train, route.hexes) for route in run.routes])
    if priced is None or priced[0].pullman != run.pullman or run.revenue not in (None, priced[1]):
        return None
    return Verdict(Run(priced[0].routes, run.pullman, run.revenue), (), priced[1])
