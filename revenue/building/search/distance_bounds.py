"""How far a company is from a place, at the least, in lays or in money."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from revenue.board import reach
from revenue.board.hexes import HEXES, Token, centres_on, opposite
from revenue.board.lays import city_moves
from revenue.board.reach import ALL_SIDES, SEVERAL_CITIES
from revenue.board.tiles import COLOURS, Laid
from revenue.building.problem import Problem

# A way may pass Berlin three times, by its three cities, and one lay then serves each time. So
# that no distance is too long, a lay there counts a third each time.
LAY = 3
MONEY = 1000  # where the cheapest way is wanted, a cost of 1 outweighs any number of lays


class Limits(NamedTuple):
    """The rules that a distance heeds. Lifting one shows whether it is what bars the way."""

    colour: bool = True
    supply: bool = True
    reserved: bool = True
    tokens: bool = True
    cash: bool = True


class _Possible(NamedTuple):
    """A centre that a hex has, or could be given."""

    distance: int
    sides: tuple[int, ...]
    passable: bool


class DistanceBounds:
    """Distances to one place. It ignores that lays compete for tiles and cash: none is too long."""

    def __init__(
        self, problem: Problem, place: str, limits: Limits | None = None, cheapest: bool = False
    ) -> None:
        self.problem, self.place, self.cheapest = problem, place, cheapest
        self.limits = limits or Limits()
        position = problem.position
        newest = reach.newest_colour(position, problem.company)
        self._colour = newest if self.limits.colour else COLOURS[-1]
        self._holders = position.holders()
        self._gone = self._never_available() if self.limits.supply else set()
        self._known: dict[tuple[str, Laid | None], list[_Possible]] = {}
        self._onward: dict[tuple[str, Laid | None], float] = {}
        self._entering = self._spread()
        own = position.companies[problem.company].tokens
        self.start = min(
            (self.leaving(t.hex, position.tiles.get(t.hex), t.city) for t in own), default=inf
        )

    def onward(self, hex_id: str, laid: Laid) -> float:
        """The distance from a tile that has just been laid.

        A way on a later board ends with a stretch over hexes that the plan has not touched. So
        the least of `start` and of `onward` for all the plan's lays is never too long either.
        """
        if (hex_id, laid) not in self._onward:
            self._onward[hex_id, laid] = self.leaving(hex_id, laid)
        return self._onward[hex_id, laid]

    def leaving(self, hex_id: str, laid: Laid | None, city: int | None = None) -> float:
        """The distance from one city of a tile, or from the best of its centres."""
        if hex_id == self.place:
            return 0
        kept = set() if city is None else set(centres_on(hex_id, laid)[city].sides)
        neighbours = HEXES[hex_id].neighbours
        return min(
            (
                centre.distance + self._entering.get((neighbours[side], opposite(side)), inf)
                for centre in self._possible(hex_id, laid)
                if centre.passable and kept.issubset(centre.sides)
                for side in centre.sides
            ),
            default=inf,
        )

    def _spread(self) -> dict[tuple[str | None, int], float]:
        """Dijkstra's search back from the place: the distance on entering each hex by each side."""
        tiles = self.problem.position.tiles
        found: dict[tuple[str | None, int], float] = {}
        arrivals = self._possible(self.place, tiles.get(self.place))
        queue = sorted((f.distance, self.place, side) for f in arrivals for side in f.sides)
        while queue:
            distance, hex_id, side = heappop(queue)
            if (hex_id, side) in found:
                continue
            found[hex_id, side] = distance
            before, exit_side = HEXES[hex_id].neighbours[side], opposite(side)
            for centre in self._possible(before, tiles.get(before)) if before else ():
                if centre.passable and exit_side in centre.sides:
                    for entry in centre.sides:
                        if before and entry != exit_side and (before, entry) not in found:
                            heappush(queue, (distance + centre.distance, before, entry))
        return found

    def _possible(self, hex_id: str, laid: Laid | None) -> list[_Possible]:
        if (hex_id, laid) not in self._known:
            shortest = {
                (f.sides, f.passable): f for f in sorted(self._upgrades(hex_id, laid), reverse=True)
            }
            self._known[hex_id, laid] = list(shortest.values())
        return self._known[hex_id, laid]

    def _upgrades(self, hex_id: str, laid: Laid | None) -> Iterator[_Possible]:
        for index, present in enumerate(centres_on(hex_id, laid)):
            yield _Possible(0, present.sides, self._passable(hex_id, laid, index))
        cost, problem = self._cost(hex_id, laid), self.problem
        too_dear = problem.cash is not None and not problem.saves and cost > problem.cash
        if (self.limits.cash and too_dear) or (self.limits.reserved and hex_id in problem.barred):
            return
        step = (1 if hex_id in SEVERAL_CITIES else LAY) + (cost * MONEY if self.cheapest else 0)
        for new in reach.lays_up_to(hex_id, laid, self._colour, ALL_SIDES):
            if new.tile not in self._gone:
                for centre in self._possible(hex_id, new):
                    yield centre._replace(distance=centre.distance + step)

    def _cost(self, hex_id: str, laid: Laid | None) -> int:
        position, charges = self.problem.position, self.problem.charges
        if laid is None or charges is None:
            return reach.lay_cost(hex_id, laid)
        return charges.on(hex_id) if laid == position.tiles.get(hex_id) else 0

    def _passable(self, hex_id: str, laid: Laid | None, index: int) -> bool:
        centre = centres_on(hex_id, laid)[index]
        if centre.kind != "city":
            return centre.through or centre.kind in ("track", "town")
        moves = city_moves(hex_id, self.problem.position.tiles.get(hex_id), laid) or (0,)
        there = [
            name
            for old, new in enumerate(moves)
            if new == index
            for name in self._holders.get(Token(hex_id, old), ())
        ]
        free = len(set(there)) < centre.slots or self.problem.company in there
        return free or not self.limits.tokens

    def _never_available(self) -> set[str]:
        """The tiles that are all on the map, and of which no upgrade could free one."""
        tiles, colour = self.problem.position.tiles, self._colour
        freed = {
            old.tile for h, old in tiles.items() if reach.lays_up_to(h, old, colour, ALL_SIDES)
        }
        return {tile for tile, left in reach.supply(tiles).items() if left <= 0} - freed


def lays_in(distance: float) -> float:
    return -(-distance // LAY) if distance < inf else inf
