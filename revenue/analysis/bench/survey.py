"""How good is a position? The best revenue by company and by set of trains."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from revenue.analysis.bench.likeness import Likeness, Trains
from revenue.analysis.records import Record
from revenue.board.phases import phase_started
from revenue.board.position import Position
from revenue.board.rules import PULLMAN
from revenue.routes.solve import best_run, count_routes

USUAL_TRAINS: tuple[Trains, ...] = (("3",), ("5",), ("6", "5"), ("8", "8", PULLMAN))


@dataclass(frozen=True, slots=True)
class Earning(Record):
    """What one company would earn with one set of trains."""

    _not_in_json = ("likeness", "cities")

    company: str
    trains: Trains
    owned: bool  # these are its own trains, not a set that was asked about
    revenue: int
    optimal: bool
    upper_bound: int
    routes: int | None  # legal routes for the longest train; None if they could not be counted
    change: int | None  # in revenue, since the earning that it is compared with
    home: str | None
    phase: str
    later_phase: str | None  # the one that these trains start, if they are not out yet
    later_revenue: int | None  # in that phase
    likeness: Likeness
    cities: frozenset[str]  # the hexes of the company's tokens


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
        board = position.with_trains(company, trains)
        result = best_run(board, company, time_limit=time_limit)
        longest = max((train for train in trains if train != PULLMAN), key=int, default=None)
        phase, later = phase_started(board.phase, trains), None
        if phase != board.phase:
            later = best_run(board.with_phase(phase), company, time_limit=time_limit)
        likeness = Likeness.of(board, company)
        return Earning(
            company=company,
            trains=trains,
            owned=owned,
            revenue=result.revenue,
            optimal=result.optimal,
            upper_bound=result.upper_bound,
            routes=routes(longest) if longest else 0,
            change=None,
            home=likeness.home,
            phase=board.phase,
            later_phase=None if later is None else phase,
            later_revenue=later.revenue if later is not None and later.optimal else None,
            likeness=likeness,
            cities=frozenset(city.hex for city in own.tokens),
        )

    return [earning(own.trains, True), *(earning(trains, False) for trains in train_sets)]


class Changes:
    """Fills in `change`, position after position, where both revenues are proved."""

    def __init__(self, across_games: bool) -> None:
        self.across_games = across_games
        self._first: dict[object, Earning] = {}
        self._begun = False

    def add(self, earnings: Sequence[Earning]) -> list[Earning]:
        compared = [self._compared(earning) for earning in earnings]
        if self.across_games or not self._begun:
            for earning in (earning for earning in earnings if earning.optimal):
                self._first.setdefault(self._question(earning), earning)
        self._begun = True
        return compared

    def _question(self, earning: Earning) -> object:
        if self.across_games:
            return earning.likeness
        return earning.company, None if earning.owned else earning.trains

    def _compared(self, earning: Earning) -> Earning:
        first = self._first.get(self._question(earning))
        # A corporation of the same name that is not in the first one's home is another one.
        if first is None or not earning.optimal or first.home not in earning.cities:
            return earning
        return replace(earning, change=earning.revenue - first.revenue)
