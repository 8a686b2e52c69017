"""Lays routes that name only their stops on the track, all together and none sharing a border.

A route is cut into legs, from each named place to the next. Every way of each leg is listed, and
a branch-and-bound search picks one way for each leg.
"""

import time
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise, product
from math import inf
from typing import NamedTuple

from revenue.board.hexes import HEXES
from revenue.board.position import Position
from revenue.progress import checkpoint
from revenue.routes.checker.legs import Node, Rails
from revenue.routes.checker.walk import (
    bonus_of,
    border,
    is_blocked,
    stop_value,
    stops_among,
    tokens_on,
)
from revenue.routes.run import Route

# Work is counted in looks at one way, so that the outcome does not depend on the machine.
# The limit comes to a second or two.
MAX_WORK = 20_000_000
MAX_LEG_STEPS = 20_000
# Without a first layout there is nothing to answer with, so this much may pass a deadline.
_GRACE = 1_000_000
_STEP_WORK, _BRANCH_WORK = 60, 100

_TOWNS = frozenset(hex_id for hex_id, place in HEXES.items() if place.kind == "town")


class Complete(Route):
    """A route whose stops are all named: its track may pass no other town."""

    __slots__ = ()


class Layout(NamedTuple):
    value: int  # of the towns that were not named, and of the bonuses: all else is fixed
    routes: tuple[Route, ...]  # each with every hex


class _Way(NamedTuple):
    uses: int  # a bit for each border, and for each town in the name of this route
    value: int
    leg: tuple[int, int]  # the number of the route, and of the leg within it
    hexes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Plan:
    """A route, with its city chosen in each of Paris, Berlin and Vienna."""

    bonus: int
    legs: list[list[_Way]]  # each with its best-paying way first


class Tracer:
    """Finds layouts within one allowance of work. `complete` is False once it missed any."""

    def __init__(self, position: Position, company: str, deadline: float = inf) -> None:
        self.position, self.company, self.deadline = position, company, deadline
        self.track = Rails(position)
        self.work_left: float = MAX_WORK
        self.complete = True
        self.grace = _GRACE
        self._floor, self._ceiling = 0, inf
        self._bits: dict[Hashable, int] = {}

    def best(self, routes: Sequence[Route]) -> Layout | None:
        best = None
        for best in self.layouts(routes):
            self._floor = best.value + 1
        return best

    def layouts(
        self, routes: Sequence[Route], floor: int = 0, ceiling: float = inf
    ) -> Iterator[Layout]:
        """Every way to join the named places in order; routes with hexes stay as they are.

        Train length, ownership and the like do not depend on the way, and are left to the judge.
        """
        self._floor, self._ceiling = floor, ceiling
        with suppress(TimeoutError):
            taken = self._mask(border(*step) for route in routes for step in pairwise(route.hexes))
            plans = [
                self._plans(number, route, taken)
                for number, route in enumerate(routes)
                if not route.hexes
            ]
            for choice in product(*plans):
                legs = [leg for plan in choice for leg in plan.legs]
                for value, ways in self._search(legs, sum(plan.bonus for plan in choice), ()):
                    self.grace = 0
                    yield Layout(value, _joined(routes, ways))

    def _search(
        self, legs: list[list[_Way]], value: int, chosen: tuple[_Way, ...]
    ) -> Iterator[tuple[int, tuple[_Way, ...]]]:
        self._spend(_BRANCH_WORK)
        # No leg can pay more than the best of the ways still open to it.
        bound = value + sum([leg[0].value for leg in legs])
        # Nor less than the worst of them.
        if bound < self._floor or value + sum([leg[-1].value for leg in legs]) > self._ceiling:
            return
        if not legs:
            yield value, chosen
            return
        tightest, *others = sorted(legs, key=len)
        size = sum(map(len, others))
        for way in tightest:
            if bound - tightest[0].value + way.value < self._floor:
                return
            self._spend(_BRANCH_WORK + size)
            uses = way.uses
            left = [[other for other in leg if not other.uses & uses] for leg in others]
            if all(left):
                yield from self._search(left, value + way.value, (*chosen, way))

    def _plans(self, number: int, route: Route, taken: int) -> list[_Plan]:
        """The choices of city that track can join: the lawful ones, if there are any."""
        places = route.stops
        stops = stops_among(places)
        if len(set(stops)) < len(stops):
            return []
        closed = _TOWNS if isinstance(route, Complete) else stops
        legs: dict[tuple[int, Node, Node], list[_Way]] = {}
        lawful: list[_Plan] = []
        faulty: list[_Plan] = []
        for nodes in product(*map(self.track.nodes, places)):
            keys = [(index, *ends) for index, ends in enumerate(pairwise(nodes))]
            for key in keys:
                if key not in legs:
                    ways = self._ways((number, key[0]), key[1], key[2], closed)
                    legs[key] = [way for way in ways if not way.uses & taken]
                if not legs[key]:
                    break
            else:
                visits = [(hex_id, [index]) for hex_id, index in nodes]
                plan = _Plan(bonus_of(self.position, self.company, visits), [legs[k] for k in keys])
                blocked = any(is_blocked(self.position, self.company, *n) for n in nodes[1:-1])
                sound = not blocked and tokens_on(self.position, self.company, visits)
                (lawful if sound else faulty).append(plan)
        return lawful or faulty

    def _ways(
        self, leg: tuple[int, int], start: Node, end: Node, closed: Collection[str]
    ) -> list[_Way]:
        ways = []
        for steps, hexes in enumerate(self.track.ways(start, end, closed)):
            self._spend(_STEP_WORK)
            if steps == MAX_LEG_STEPS:
                self.complete = False
                break
            if hexes:
                towns = [hex_id for hex_id in hexes[:-1] if HEXES[hex_id].kind == "town"]
                uses = self._mask(border(*step) for step in pairwise((start[0], *hexes)))
                uses |= self._mask((leg[0], town) for town in towns)
                value = sum([stop_value(self.position, town) for town in towns])
                ways.append(_Way(uses, value, leg, hexes))
        return sorted(ways, key=lambda way: -way.value)  # stable: the shorter of equals first

    def _mask(self, things: Iterable[Hashable]) -> int:
        return sum({self._bits.setdefault(thing, 1 << len(self._bits)) for thing in things})

    def _spend(self, work: int) -> None:
        checkpoint()
        self.work_left -= work
        self.grace -= work
        if self.work_left < 0 or (self.grace < 0 and time.perf_counter() > self.deadline):
            self.complete = False
            raise TimeoutError


def _joined(routes: Sequence[Route], ways: Sequence[_Way]) -> tuple[Route, ...]:
    hexes = [list(route.hexes or route.stops[:1]) for route in routes]
    for way in sorted(ways, key=lambda way: way.leg):
        hexes[way.leg[0]] += way.hexes
    return tuple(Route(route.train, tuple(own)) for route, own in zip(routes, hexes, strict=True))
