"""The batch entry: the best revenues of many variations of one board."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import starmap
from math import inf
from time import perf_counter
from typing import NamedTuple

from revenue.board.hexes import Token
from revenue.board.position import Position
from revenue.board.tiles import Laid
from revenue.routes.result import Result
from revenue.routes.solve import best_run
from revenue.routes.solver import backends
from revenue.routes.solver.search.encoding import LAYS, TOKENS, changes_to, question
from revenue.routes.solver.search.interface import REVENUE
from revenue.routes.solver.search.workspace import lend
from revenue.routes.solver.task import fleet

_BATCH = 1024  # variations in one job of the core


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


@lru_cache(maxsize=4096)
def _price(value: int, bound: int) -> Price:
    """Finding a named tuple again takes a third of the time that making one does."""
    return Price(value, value >= bound)


class Pricer:
    """Prices variations of one position that `company` builds. For one thread at a time.

    After `deadline`, a time of `perf_counter`, answers come at once and may be unproved.
    Ctrl-C is raised.
    """

    def __init__(self, position: Position, company: str, deadline: float = inf) -> None:
        self.start, self.company, self.deadline = position, company, deadline
        self.nodes = 0  # the work of all answers so far; the same on every machine
        board = changes_to(position)
        self._board, self._shared = b"".join(board), len(board)
        self._questions: dict[tuple[object, ...], bytes] = {}

    def prices(self, variations: Iterable[Variation]) -> list[Price]:
        """Revenues alone, which the checker has not seen. Show a user only those of `result`."""
        listed, prices = list(variations), []
        for start in range(0, len(listed), _BATCH):
            prices += self._ask(listed[start : start + _BATCH])
        return prices

    def result(self, variation: Variation) -> Result:
        """The variation's best run, confirmed by the checker."""
        seconds = max(0, self.deadline - perf_counter())
        runner = variation.runner or self.company
        result = best_run(self.position(variation), runner, time_limit=seconds)
        self.nodes += result.nodes
        return result

    def position(self, variation: Variation) -> Position:
        position = self.start.with_phase(variation.phase or self.start.phase)
        for hex_id, laid in variation.tiles:
            position = position.with_tile(hex_id, laid)
        for city in variation.tokens:
            position = position.with_token(self.company, city)
        if variation.trains is not None:
            position = position.with_trains(variation.runner or self.company, variation.trains)
        return position

    def _ask(self, variations: list[Variation]) -> list[Price]:
        changes, questions = [self._board], []
        known, own = self._questions, TOKENS[self.company]
        for tiles, tokens, trains, runner, phase, floor in variations:
            for lay in tiles:
                changes.append(LAYS[lay])
            for city in tokens:
                changes.append(own[city])
            key = trains, runner, phase, floor, len(tiles) + len(tokens)
            questions.append(known.get(key) or known.setdefault(key, self._question(*key)))
        space, work = lend(), backends.WORK_BUDGET
        space.submit(REVENUE, b"".join(changes), self._shared, b"".join(questions), work)
        space.finish(self.deadline)
        prices = list(starmap(_price, space.answers()))
        self.nodes += space.nodes()
        space.give_back()
        for index, price in enumerate(prices):
            if not price.optimal and backends.HAS_CPSAT and perf_counter() < self.deadline:
                # The core has met one of its limits, so CP-SAT must go on.
                found = self.result(variations[index])
                prices[index] = _price(max(found.revenue, price.revenue), found.upper_bound)
        return prices

    def _question(
        self,
        trains: tuple[str, ...] | None,
        runner: str | None,
        phase: str | None,
        floor: int,
        changes: int,
    ) -> bytes:
        start, name = self.start, runner or self.company
        if trains is None:
            trains = start.with_phase(phase or start.phase).companies[name].trains
        running = fleet(start.rules, trains)
        return question(start.rules, phase or start.phase, name, *running, 0, changes, floor)
