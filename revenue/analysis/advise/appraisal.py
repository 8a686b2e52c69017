"""What companies earn once a plan is built, with no solve whose answer is already known."""

from collections.abc import Hashable
from math import inf
from time import perf_counter
from typing import NamedTuple

from revenue.analysis.advise.plans import Plan
from revenue.board.hexes import HEXES, opposite
from revenue.board.position import Position
from revenue.board.rules import PULLMAN
from revenue.game import reach
from revenue.routes.run import Run
from revenue.routes.solve import best_run


class Earning(NamedTuple):
    revenue: int  # the best if `optimal`; otherwise the best is at least this
    optimal: bool
    run: Run


class Appraiser:
    """Answers for plans that all start from one position, on one clock."""

    def __init__(self, position: Position, deadline: float = inf) -> None:
        self.start = Plan(position)
        self.deadline = deadline
        self._known: dict[Hashable, Earning] = {}
        self._reach: dict[str, reach.Reach] = {}

    def solve(self, position: Position, company: str) -> Earning:
        """Past the deadline this is quick, and gives some legal run."""
        if (position, company) not in self._known:
            self._known[position, company] = self._search(position, company)
        return self._known[position, company]

    def earning(self, plan: Plan, company: str) -> Earning:
        """The best run of the company that builds the plan, or of any other after mere lays."""
        if plan.before is None:
            return self.solve(plan.position, company)
        key = company, self.changes(plan), plan.token
        if key == (company, frozenset(), None):
            return self.earning(self.start, company)
        if key not in self._known:
            found = self._search(plan.position, company) if perf_counter() < self.deadline else None
            if found is None or not found.optimal:
                # A lay keeps all track, values and free slots, and an own token closes nothing
                # to its company. So the run from before the move is still there.
                earlier = self.earning(plan.before, company)._replace(optimal=False)
                if found is None:
                    return earlier
                found = max(found, earlier, key=lambda earning: earning.revenue)
            self._known[key] = found
        return self._known[key]

    def effects(self, plan: Plan, builder: str) -> dict[str, int] | None:
        """The change in each other company's best revenue; None if time ran out."""
        effects = {}
        for name, company in self.start.position.companies.items():
            if name == builder or not {*company.trains} - {PULLMAN}:
                continue
            before, after = self.earning(self.start, name), self._rival(plan, name)
            if after is None or not (before.optimal and after.optimal):
                return None
            if after.revenue != before.revenue:
                effects[name] = after.revenue - before.revenue
        return effects

    def changes(self, plan: Plan) -> frozenset[Hashable]:
        """What the lays do to the usable track. Plans that agree in it have the same routes."""
        shapes = ((lay.hex, _shape(plan.position, lay.hex)) for lay in plan.lays)
        return frozenset(pair for pair in shapes if pair[1] != _shape(self.start.position, pair[0]))

    def _rival(self, plan: Plan, rival: str) -> Earning | None:
        if plan.token is None or plan.before is None:
            # Every route holds a token, so it stays on track that its company reaches.
            return self.earning(plan if self._touches(plan, rival) else self.start, rival)
        earlier = self._rival(plan.before, rival)
        if earlier is None or not earlier.optimal:
            return None
        # Another's token only takes routes away: those through a city that it fills.
        city = plan.token
        if not any(city.hex in route.hexes[1:-1] for route in earlier.run.routes):
            return earlier
        holders = plan.position.holders()[city]
        if rival in holders or len(holders) < plan.position.centres(city.hex)[city.city].slots:
            return earlier
        changes = self.changes(plan) if self._touches(plan, rival) else frozenset()
        key = rival, changes, city
        if key not in self._known and perf_counter() < self.deadline:
            self._known[key] = self._search(plan.position, rival)
        return self._known.get(key)

    def _touches(self, plan: Plan, company: str) -> bool:
        position = self.start.position
        if company not in self._reach:
            self._reach[company] = reach.reach(position, company)
        reached = self._reach[company]
        return any(
            reach.touches(position, company, reached, lay.hex, lay.laid) for lay in plan.lays
        )

    def _search(self, position: Position, company: str) -> Earning:
        result = best_run(position, company, time_limit=max(0, self.deadline - perf_counter()))
        return Earning(result.revenue, result.optimal, result.run)


def _shape(position: Position, hex_id: str) -> Hashable:
    """All that a route can notice of a hex: no route leaves by a side that meets no track."""
    centres, tiles = position.centres(hex_id), position.tiles
    if len(centres) != 1:
        return centres or None
    [centre] = centres
    neighbours = HEXES[hex_id].neighbours
    sides = tuple(
        side
        for side in centre.sides
        if (other := neighbours[side])
        and opposite(side) in reach.centres_by_side(other, tiles.get(other))
    )
    if centre.kind == "track" and len(sides) < 2:
        return None  # a route cannot end here
    return sides, centre.values, centre.slots
