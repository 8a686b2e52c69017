"""What an option leads to in later turns, which decides among those that earn the same."""

from functools import cached_property

from revenue.board.hexes import HEXES
from revenue.board.rules import MINORS
from revenue.building.builds import Build, Builder
from revenue.building.heading import Falloff, Heading, stop_value
from revenue.building.revenues import RevenueCache
from revenue.building.search.last_turn import LastTurn
from revenue.building.surroundings import HEX_BITS, NEAR

_FALLOFF = Falloff(hexes=3, scale=6, offset=2)


class LookAhead:
    def __init__(self, builder: Builder, revenues: RevenueCache, barred: frozenset[str]) -> None:
        self.builder, self.revenues = builder, revenues
        self._last_turn = LastTurn(builder, revenues)
        self._allowed = ~sum(HEX_BITS[hex_id] for hex_id in barred)
        self._corporation = builder.company not in MINORS
        self._promises: dict[object, int] = {}
        base = revenues.exact.get(0, 0)
        self._last_turn.gains = {key: revenue - base for key, revenue in revenues.exact.items()}
        self._paying = {key: gain for key, gain in self._last_turn.gains.items() if gain}

    def next_turn(self, build: Build) -> int:
        """The most that the turn after the build adds to its revenue, less what that costs."""
        self.revenues.price([build])
        after, best = self.builder.end_turn(build), 0
        # If no lay pays today, none will after an idle one but those beside it.
        everywhere = build.key or self._paying
        offers = self.builder.offers(
            after, (-1 if everywhere else build.surroundings()) & self._allowed, useful=True
        )
        likely = (o for o in offers if not o.cost and o.adds in self._paying)
        if first := max(likely, key=lambda offer: self._paying[offer.adds], default=None):
            self.revenues.price([child := self.builder.lay(after, first)])
            best = child.revenue - after.revenue
        floor = after.revenue + best
        for child in self._last_turn.better_than(after, offers, self._corporation, floor):
            best = max(best, child.revenue - after.revenue + child.total - after.total)
        return best

    def two_turns_on(self, build: Build) -> int:
        """The same for two more lays, each beside one of the others."""
        after, best = self.builder.end_turn(build), 0
        for offer in self.builder.offers(after, build.surroundings() & self._allowed):
            second = self.builder.lay(after, offer)
            self.revenues.price([second])
            second = self.builder.end_turn(second)
            offers = self.builder.offers(second, NEAR[offer.hex] & self._allowed, useful=True)
            for child in self._last_turn.better_than(second, offers, False, after.revenue + best):
                costs = second.total - child.total + offer.cost
                best = max(best, child.revenue - after.revenue - costs)
        return best

    def promise(self, build: Build) -> int:
        """A guess, with no solve: how near the open ends come to stops that are not yet reached."""
        if build.tiles not in self._promises:
            built = dict(build.tiles)
            ahead = [each for lay in build.tiles for each in self._heading.attractions(*lay, built)]
            self._promises[build.tiles] = max(ahead, default=0) + sum(ahead) // 4
        return self._promises[build.tiles]

    @cached_property
    def _heading(self) -> Heading:
        position = self.revenues.problem.position
        reached = {hex_id for hex_id, _ in self.builder.reach(self.builder.blank).nodes}
        stops = (h for h, place in HEXES.items() if place.kind != "track" and h not in reached)
        worth = {hex_id: stop_value(position, hex_id) for hex_id in stops}
        return Heading(position.tiles, worth, _FALLOFF, upgrades=self._corporation)
