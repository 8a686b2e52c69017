"""The quickest way to some places, or why there is none."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from math import inf
from typing import NamedTuple

from revenue.board import reach
from revenue.board.hexes import HEXES, place_label
from revenue.board.reach import SEVERAL_CITIES
from revenue.board.rules import MINORS, company_label
from revenue.board.tiles import COLOURS
from revenue.building.builds import Build, Builder
from revenue.building.revenues import RevenueCache
from revenue.building.search.distance_bounds import MONEY, DistanceBounds, Limits, lays_in

LONGEST = 30  # turns: more than a game has
_WIDTH = 24
_PER_HEX = 4  # so that the beam holds several ways, and not only several tiles on one


class _Attempt(NamedTuple):
    """A build on its way to the next place of a list."""

    places_left: int
    distance: float  # of its latest lay from that place
    build: Build


class WayFinder:
    def __init__(self, builder: Builder, revenues: RevenueCache) -> None:
        self.builder, self.revenues, self.problem = builder, revenues, builder.problem
        self.goals = [DistanceBounds(self.problem, place) for place in self.problem.places]

    def fewest_turns(self) -> float:
        """No way is quicker."""
        lays = max(lays_in(goal.start) for goal in self.goals)
        return max(1, lays + 1 - self.problem.lays[0]) if lays else 0

    def find(self) -> Build | None:
        """The quickest way that a beam search finds, taking the places one after another."""
        if self.fewest_turns() == inf:
            return None
        best = None
        for goals in self._tours():
            best = self._follow(goals, LONGEST if best is None else best.turn) or best
            if best is not None and best.turn < max(1, self.fewest_turns()):
                break
        return best

    def obstacle(self) -> str:
        """Why `find` has found nothing."""
        problem, label = self.problem, company_label(self.problem.company)
        if not problem.position.companies[problem.company].tokens:
            return f"{label} has no token to build from"
        for goal in self.goals:
            where = place_label(goal.place)
            there = "there" if len(self.goals) == 1 else f"to {where}"
            cheapest = DistanceBounds(problem, goal.place, Limits(cash=False), cheapest=True).start
            if cheapest == inf:
                return f"every way {there} {self._barrier(goal.place)}"
            if problem.cash is not None and (cost := int(cheapest // MONEY)) > problem.cash:
                return f"the cheapest way {there} costs {cost}, and {label} has {problem.cash}"
        means = "the tiles that are left" + ("" if problem.cash is None else " and its cash")
        return f"no way was found with {means}, though the search has not ruled one out"

    def _barrier(self, place: str) -> str:
        problem = self.problem
        colour = reach.newest_colour(problem.position, problem.company)
        later = COLOURS[min(COLOURS.index(colour) + 1, len(COLOURS) - 1)]
        reserved = ", ".join(
            f"{place_label(hex_id)} for {company_label(HEXES[hex_id].reserved_for or '')}"
            for hex_id in sorted(problem.barred)
        )
        causes = {
            "reserved": f"crosses a reserved hex ({reserved})",
            "tokens": "leads through a city that is full of other companies' tokens",
            "supply": "needs a tile of which none is left",
            "colour": "needs an upgrade, and a minor lays only yellow tiles"
            if problem.company in MINORS
            else f"needs a {later} tile, which phase {problem.position.phase} does not have",
        }
        for size in range(1, len(causes) + 1):
            for lifted in map(sorted, combinations(causes, size)):
                limits = Limits(cash=False, **dict.fromkeys(lifted, False))
                if DistanceBounds(problem, place, limits).start < inf:
                    return ", or ".join(causes[name] for name in lifted)
        return "is shut by track that no upgrade can join"

    def _tours(self) -> Iterator[Sequence[DistanceBounds]]:
        nearest = sorted(self.goals, key=lambda goal: goal.start)
        yield from permutations(nearest) if len(nearest) < 4 else [nearest]
        if self.problem.cash is not None:
            yield [DistanceBounds(self.problem, goal.place, cheapest=True) for goal in nearest]

    def _follow(self, goals: Sequence[DistanceBounds], turns: int) -> Build | None:
        attempts = [self._arrive(goals, _Attempt(len(goals), inf, self.builder.blank))]
        if not attempts[0].places_left:
            return attempts[0].build
        for turn in range(turns):
            for _ in range(1 if turn else self.problem.lays[0]):
                moved = [new for attempt in attempts for new in self._moves(goals, attempt)]
                attempts = _best([*moved, *(attempts if self.problem.saves else ())])
                if not attempts:
                    return None
                if not attempts[0].places_left:
                    return attempts[0].build
            self.revenues.price([attempt.build for attempt in attempts])
            attempts = [p._replace(build=self.builder.end_turn(p.build)) for p in attempts]
        return None

    def _moves(self, goals: Sequence[DistanceBounds], attempt: _Attempt) -> Iterator[_Attempt]:
        goal = goals[-attempt.places_left]
        for candidate in self.builder.offers(attempt.build):
            if goal.onward(candidate.hex, candidate.laid) < max(attempt.distance, 1):
                build = self.builder.lay(attempt.build, candidate)
                moved = _Attempt(attempt.places_left, self._distance(goal, build), build)
                if not moved.distance:
                    yield self._arrive(goals, moved)
                elif moved.distance < attempt.distance:
                    yield moved

    def _distance(self, goal: DistanceBounds, build: Build) -> float:
        """From the latest lay. Of several cities on it, only those count that are reached."""
        hex_id, laid = build.tiles[-1]
        if hex_id not in SEVERAL_CITIES:
            return goal.onward(hex_id, laid)
        cities = (city for _, city in self.builder.reach(build).cities_in(hex_id))
        return min((goal.leaving(hex_id, laid, city) for city in cities), default=inf)

    def _arrive(self, goals: Sequence[DistanceBounds], attempt: _Attempt) -> _Attempt:
        left = attempt.places_left
        while left and self.builder.reaches(attempt.build, [goals[-left].place]):
            left -= 1
        return attempt if left == attempt.places_left else _Attempt(left, inf, attempt.build)


def _best(attempts: list[_Attempt]) -> list[_Attempt]:
    kept: dict[int, _Attempt] = {}
    on_same_hexes: Counter[object] = Counter()
    for attempt in sorted(attempts, key=lambda p: (p.places_left, p.distance, -p.build.total)):
        hexes = attempt.build.changed
        if (
            attempt.build.built not in kept
            and on_same_hexes[hexes] < _PER_HEX
            and len(kept) < _WIDTH
        ):
            kept[attempt.build.built] = attempt
            on_same_hexes[hexes] += 1
    return list(kept.values())
