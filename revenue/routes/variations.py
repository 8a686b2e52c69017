"""The batch entry: the best revenues of many variations of one board."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf
from time import perf_counter
from typing import NamedTuple

from revenue.board.hexes import Token
from revenue.board.position import Position
from revenue.board.tiles import Laid
from revenue.routes.result import Result
from revenue.routes.solve import best_run


class Variation(NamedTuple):
    """What differs from a pricer's board. Nothing checks that the changes are legal moves."""

    tiles: tuple[tuple[str, Laid], ...] = ()  # laid in turn; tokens follow their track
    tokens: tuple[Token, ...] = ()  # of the pricer's company, placed after all the tiles
    trains: tuple[str, ...] | None = None  # instead of those of the company that runs
    runner: str | None = None  # the company that runs, if it is not the pricer's
    phase: str | None = None
    floor: int = 0  # no less is reported, which spares the search all runs that earn no more


class Price(NamedTuple):
    revenue: int  # the best if `optimal`; otherwise the best is at least this
    optimal: bool


class Pricer:
    """Prices variations of one position that `company` builds. For one thread at a time.

    After `deadline`, a time of `perf_counter`, answers come at once and may be unproved.
    Ctrl-C is raised.
    """

    def __init__(self, position: Position, company: str, deadline: float = inf) -> None:
        self.start, self.company, self.deadline = position, company, deadline

    def prices(self, variations: Iterable[Variation]) -> list[Price]:
        """Revenues alone, which the checker has not seen. Show a user only those of `result`."""
        results = ((self.result(each), each.floor) for each in variations)
        return [Price(max(found.revenue, floor), found.optimal) for found, floor in results]

    def result(self, variation: Variation) -> Result:
        """The variation's best run, confirmed by the checker."""
        seconds = max(0, self.deadline - perf_counter())
        runner = variation.runner or self.company
        return best_run(self.position(variation), runner, time_limit=seconds)

    def position(self, variation: Variation) -> Position:
        position = self.start
        for hex_id, laid in variation.tiles:
            position = position.with_tile(hex_id, laid)
        for city in variation.tokens:
            position = position.with_token(self.company, city)
        if variation.trains is not None:
            position = position.with_trains(variation.runner or self.company, variation.trains)
        return position if variation.phase is None else replace(position, phase=variation.phase)
