"""What an option does to the best revenues of the other companies."""

from collections.abc import Sequence
from time import perf_counter

from revenue.board.hexes import centres_on
from revenue.building.builds import Build, Builder
from revenue.building.trains import engines
from revenue.routes.variations import Pricer, Variation


class Rivals:
    def __init__(self, builder: Builder, pricer: Pricer) -> None:
        self.builder, self.pricer = builder, pricer
        companies = builder.problem.position.companies
        self._names = [
            n for n in companies if n != builder.company and engines(companies[n].trains)
        ]
        self._revenues: dict[int, list[int]] = {}  # of all the rivals, by the key of a board

    def effects(self, builds: Sequence[Build]) -> list[dict[str, int] | None]:
        """For each option the change in each rival's best revenue; None if time ran out."""
        boards = [self._for_rivals(build) for build in builds]
        for build in (self.builder.blank, *boards) if any(build.key for build in boards) else ():
            if build.key not in self._revenues and perf_counter() < self.pricer.deadline:
                prices = self.pricer.prices(
                    [Variation(build.tiles, build.tokens, None, name) for name in self._names]
                )
                if all(price.optimal for price in prices):
                    self._revenues[build.key] = [price.revenue for price in prices]
        return [self._changes(build.key) for build in boards]

    def _for_rivals(self, build: Build) -> Build:
        """Without its token, unless that fills a city: a rival notices no other."""
        if not build.tokens or build.parent is None:
            return build
        reached, [city] = self.builder.reach(build.parent), build.tokens
        slots = centres_on(city.hex, reached.tiles.get(city.hex))[city.city].slots
        return build if reached.rivals.get(city, 0) + 1 >= slots else build.parent

    def _changes(self, key: int) -> dict[str, int] | None:
        if not key or not self._names:
            return {}
        before, after = self._revenues.get(0), self._revenues.get(key)
        if before is None or after is None:
            return None
        both = zip(self._names, before, after, strict=True)
        return {name: new - old for name, old, new in both if new != old}
