"""What builds earn: the solver's answers, kept by key, and the work that they took."""

from collections.abc import Sequence
from math import inf

from revenue.board.hexes import Token
from revenue.building.builds import Build
from revenue.building.lays import Candidate
from revenue.building.problem import Problem
from revenue.routes.variations import Pricer, Variation

_MOST_KEPT = 300_000  # answers of each kind, at some 200 bytes each


class OutOfTime(Exception):
    """The solver was stopped short of a proof."""


class RevenueCache:
    def __init__(self, problem: Problem, deadline: float = inf) -> None:
        self.problem = problem
        self.pricer = Pricer(problem.position, problem.company, deadline)
        self.solves = 0
        self.exact: dict[int, int] = {}
        self.ceilings: dict[int, int] = {}  # no board with such a key earns more
        self._first: dict[int, int] = {}  # with the first turn's trains

    def price(self, builds: Sequence[Build]) -> None:
        """Fill in what each earns."""
        self.learn(builds)
        for build in builds:
            build.revenue = self.exact[build.key]
        if self.problem.first_trains is not None:
            early = [build for build in builds if not build.turn]
            self._learn(early, self._first, self.problem.first_trains)
            for build in early:
                build.shortfall = build.revenue - self._first[build.key]

    def learn(self, builds: Sequence[Build]) -> None:
        """Put what each earns into `exact`."""
        self._learn(builds, self.exact, None)

    def at_most(self, key: int) -> float:
        return self.exact.get(key) or self.ceilings.get(key, inf)

    def beats(
        self,
        build: Build,
        groups: Sequence[Sequence[Candidate]],
        cities: tuple[Token, ...],
        city_bits: int,
        floor: int,
    ) -> list[bool]:
        """For each group: does the build earn more than `floor` with all of it and all `cities`?

        Nothing that a company builds lowers its revenue. So where the answer is no, it is no for
        each lay of the group with each one of the cities.
        """
        tokens = build.tokens + cities
        found = self.pricer.prices(
            Variation((*build.tiles, *[lay.lay for lay in group]), tokens, floor=floor)
            for group in groups
        )
        self.solves += len(found)
        if not all(price.optimal for price in found):
            raise OutOfTime
        prices = [price.revenue for price in found]
        for group, price in zip(groups, prices, strict=True):
            for adds in [lay.adds for lay in group] or [0]:
                key = build.key | city_bits | adds
                if price > floor and len(group) < 2:
                    self.exact[key] = price
                elif price < self.ceilings.get(key, inf):
                    self.ceilings[key] = price
        return [price > floor for price in prices]

    def trim(self) -> bool:
        """Forget the answers if they take too much memory."""
        full = len(self.exact) > _MOST_KEPT or len(self.ceilings) > _MOST_KEPT
        if full:
            self.exact.clear()
            self.ceilings.clear()
        return full

    def _learn(
        self, builds: Sequence[Build], known: dict[int, int], trains: tuple[str, ...] | None
    ) -> None:
        new = {build.key: build for build in builds if build.key not in known}
        if new:
            asked = (Variation(build.tiles, build.tokens, trains) for build in new.values())
            prices = self.pricer.prices(asked)
            self.solves += len(prices)
            known.update((key, p.revenue) for key, p in zip(new, prices, strict=True) if p.optimal)
            if not all(price.optimal for price in prices):
                raise OutOfTime
