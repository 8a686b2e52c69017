"""How good is a position? The best revenue by company and by set of trains."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from revenue.board.position import Position
from revenue.board.rules import PULLMAN
from revenue.routes.solve import best_run, count_routes

Trains = tuple[str, ...]

USUAL_TRAINS: tuple[Trains, ...] = (("3",), ("5",), ("6", "5"), ("8", "8", PULLMAN))


@dataclass(frozen=True, slots=True)
class Earning:
    """What one company would earn with one set of trains."""

    company: str
    trains: Trains
    owned: bool  # these are its own trains, not a set that was asked about
    revenue: int
    upper_bound: int
    routes: int | None  # legal routes for the longest train; None if they could not be counted
    change: int | None = None  # in revenue, since the first position

    @property
    def optimal(self) -> bool:
        return self.revenue >= self.upper_bound

    def to_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in EARNING_KEYS}


EARNING_KEYS = (
    "company",
    "trains",
    "owned",
    "revenue",
    "optimal",
    "upper_bound",
    "routes",
    "change",
)


def survey(
    position: Position, company: str, train_sets: Sequence[Trains], time_limit: float
) -> list[Earning]:
    """The company's earnings with its own trains, and then with each of `train_sets`."""
    own = position.companies[company]

    @cache
    def routes(train: str) -> int | None:
        count, exact = count_routes(position, company, train, time_limit)
        return count if exact else None

    def earning(trains: Trains, owned: bool) -> Earning:
        result = best_run(position.with_trains(company, trains), company, time_limit=time_limit)
        longest = max((train for train in trains if train != PULLMAN), key=int, default=None)
        count = routes(longest) if longest else 0
        return Earning(company, trains, owned, result.revenue, result.upper_bound, count)

    return [earning(own.trains, True), *(earning(trains, False) for trains in train_sets)]


def compared(earnings: Sequence[Earning], first: Sequence[Earning]) -> list[Earning]:
    """Fill in `change` where the first position has the same company, and both are proved."""

    def question(earning: Earning) -> tuple[str, Trains | None]:
        return earning.company, None if earning.owned else earning.trains

    before = {question(earning): earning.revenue for earning in first if earning.optimal}
    return [
        replace(e, change=e.revenue - before[question(e)])
        if e.optimal and question(e) in before
        else e
        for e in earnings
    ]
