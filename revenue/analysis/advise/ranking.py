"""Ranks every option of a turn by its exact revenue, and merges those that come to the same."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from heapq import heappop, heappush
from itertools import groupby
from time import perf_counter
from typing import NamedTuple

from msgspec import Struct

from revenue.analysis.advise.appraisal import Appraiser
from revenue.analysis.advise.later import LookAhead
from revenue.analysis.advise.options import Option
from revenue.analysis.advise.rivals import Rivals
from revenue.board.hexes import Token
from revenue.board.names import token_text
from revenue.board.reach import SEVERAL_CITIES
from revenue.building.builds import Build, Builder
from revenue.building.lays import Candidate
from revenue.building.problem import Problem
from revenue.building.revenues import OutOfTime
from revenue.building.surroundings import HEX_BITS
from revenue.building.trains import Depot, Fleet, engines
from revenue.game.actions import Lay
from revenue.game.turn import Turn
from revenue.progress import report

# The options tied for first place always get a look at their next turn. Later ties get one while
# no more than this many options have had it, and else go by a guess.
_MOST_LOOKED_AT = 10
_MOST_LOOKED_FURTHER = 6  # of those tied for first place, if the next turn gains nothing for any


class _Tied(Struct):
    """An option, with what tells it from those that earn and cost as much."""

    build: Build
    later: int | None
    further: int  # what two more lays add, where that was worked out
    promise: int


class _Rank(NamedTuple):
    """Among those that earn and cost as much, the lowest comes first."""

    unproved: bool
    later: int
    further: int
    reserved: int  # the hexes for which it needs consent, as bits
    moves: int
    promise: int
    number: int


class Ranking:
    def __init__(self, turn: Turn, deadline: float, fixed_trains: bool) -> None:
        """With `fixed_trains` the company is not expected to buy any."""
        self.turn = turn
        whole = Problem.of(turn, 1)
        problem = replace(whole, barred=frozenset())  # a reserved hex is offered, with a note
        self.builder = Builder(problem)
        self.present = self.expected = Appraiser(problem, deadline)
        depot, base = Depot(turn), self.present.base.revenue
        self.fleet = Fleet.of(turn) if fixed_trains else depot.expected(base)
        self._spare = None if (budget := depot.budget(base)) is None else budget - self.fleet.paid
        if self.fleet.bought:
            position = turn.position.with_trains(turn.company, self.fleet.trains)
            later = replace(problem, position=position.with_phase(self.fleet.phase))
            self.expected = Appraiser(later, deadline)
        self._barred = whole.barred
        self._barred_bits = sum(HEX_BITS[hex_id] for hex_id in whole.barred)
        self._tokens: dict[Token, Build] = {}
        self.builds = self._every_option()

    def set_deadline(self, deadline: float) -> None:
        self.present.revenues.pricer.deadline = self.expected.revenues.pricer.deadline = deadline

    def unproved(self) -> int:
        return sum(build.key not in self.expected.revenues.exact for build in self.builds)

    def rows(self) -> Iterator[tuple[Build, Option]]:
        """Best first. Only as much is solved as the rows that are asked for need."""
        self.expected.learn(self.builds)
        rivals = Rivals(self.builder, self.present.revenues.pricer)
        ahead = LookAhead(self.builder, self.expected.revenues, self._barred)
        looks = 0
        for tier in self._tiers():
            look = not looks or looks + len(tier) <= _MOST_LOOKED_AT
            tied = self._with_tie_breaks(tier, ahead, look and len(tier) > 1, deep=not looks)
            looks += len(tier)
            yield from self._merged(tied, rivals)

    def _every_option(self) -> list[Build]:
        """Each legal way to build with at least one move; the shorter ones come first."""
        builder, blank = self.builder, self.builder.blank
        singles = builder.lays(blank) if self.turn.lays else []
        pairs: dict[int, Build] = {}
        for first in singles if self.turn.lays > 1 else ():
            for pair in builder.lays(first):
                pairs.setdefault(pair.built, pair)  # either order gives one board
        if not builder.problem.tokens[0]:
            return [*singles, *pairs.values()]
        cities = builder.cities(blank)
        self._tokens = {city: builder.place(blank, city) for city in cities}
        both = []
        for single in singles:
            assert isinstance(single.move, Candidate)
            opens = single.key and builder.may_open(blank, single.move)
            both += [
                builder.place(single, c) for c in (builder.cities(single) if opens else cities)
            ]
        return [*singles, *self._tokens.values(), *both]

    def _tiers(self) -> Iterator[list[Build]]:
        def expected(build: Build) -> int:
            return -self.expected.revenue(build)

        def present(build: Build) -> tuple[int, int]:
            return -self.present.revenue(build), -build.total

        for _, level in groupby(sorted(self.builds, key=expected), expected):
            builds = list(level)
            self.present.learn([*builds, *self._parts(builds)])
            yield from (list(tier) for _, tier in groupby(sorted(builds, key=present), present))

    def _with_tie_breaks(
        self, tier: list[Build], ahead: LookAhead, look: bool, deep: bool
    ) -> list[_Tied]:
        tied = [
            _Tied(build, None, 0, ahead.promise(build) if len(tier) > 1 else 0) for build in tier
        ]
        if not look or not engines(self.fleet.trains):
            return tied
        with suppress(OutOfTime):
            gains = [ahead.next_turn(build) for build in self._in_time(tier)]
            for each, gain in zip(tied, gains, strict=True):
                each.later = gain
            if deep and not any(gains):
                tied.sort(key=lambda each: each.promise, reverse=True)
                for each in tied[:_MOST_LOOKED_FURTHER]:
                    each.further = ahead.two_turns_on(*self._in_time([each.build]))
        return tied

    def _in_time(self, builds: list[Build]) -> Iterator[Build]:
        for done, build in enumerate(builds):
            report("Looking at later turns", done, len(builds))
            if perf_counter() >= self.expected.revenues.pricer.deadline:
                raise OutOfTime
            yield build

    def _merged(self, tied: list[_Tied], rivals: Rivals) -> Iterator[tuple[Build, Option]]:
        """A tier's rows. The rivals are looked at place by place, only as far as is asked."""
        places: dict[Hashable, list[tuple[_Rank, _Tied]]] = {}
        for rank, each in sorted((self._rank(each, i), each) for i, each in enumerate(tied)):
            places.setdefault(self._places(each.build), []).append((rank, each))
        waiting: list[tuple[_Rank, Build, Option]] = []
        for members in places.values():
            while waiting and waiting[0][0] < members[0][0]:
                yield heappop(waiting)[1:]
            for row in self._rows_of(members, rivals):
                heappush(waiting, row)
        while waiting:
            yield heappop(waiting)[1:]

    def _rows_of(
        self, members: list[tuple[_Rank, _Tied]], rivals: Rivals
    ) -> Iterator[tuple[_Rank, Build, Option]]:
        """Options in the same places share a row, unless they differ for others."""
        rows: dict[Hashable, list[tuple[_Rank, _Tied, dict[str, int] | None]]] = {}
        effects = rivals.effects([each.build for _, each in members])
        for (rank, each), changes in zip(members, effects, strict=True):
            key: Hashable = rank  # if nothing shows that it equals another
            if changes is not None and not rank.unproved:
                key = rank.reserved, tuple(changes.items())
            rows.setdefault(key, []).append((rank, each, changes))
        # Of rows that are as good later too, the one that gives rivals less takes the better rank.
        ranks = [row[0][0] for row in rows.values()]
        by_rivals = sorted(
            rows.values(), key=lambda r: (r[0][0][:4], sum((r[0][2] or {}).values()))
        )
        for rank, ((_, each, changes), *rest) in zip(ranks, by_rivals, strict=True):
            others = tuple([self._option(other, same, ()) for _, other, same in rest])
            yield rank, each.build, self._option(each, changes, others)

    def _rank(self, tied: _Tied, index: int) -> _Rank:
        build = tied.build
        return _Rank(
            not self._proved(build),
            -(tied.later or 0),
            -tied.further,
            build.changed & self._barred_bits,
            len(build.tiles) + len(build.tokens),
            -tied.promise,
            index,
        )

    def _proved(self, build: Build) -> bool:
        return (
            build.key in self.present.revenues.exact and build.key in self.expected.revenues.exact
        )

    def _parts(self, builds: Iterable[Build]) -> Iterator[Build]:
        """The options that are one of the two moves of these."""
        for build in builds:
            if build.parent is not None and build.parent.parent is not None:
                yield build.parent
                if build.tokens and (alone := self._alone(build)):
                    yield alone

    def _alone(self, build: Build) -> Build | None:
        """The build's token by itself, if it can be placed so."""
        if not build.tokens:
            return None
        [city] = build.tokens
        if city.hex in SEVERAL_CITIES and build.changed & HEX_BITS[city.hex]:
            return None  # the city has another number before the lay
        return self._tokens.get(city)

    def _places(self, build: Build) -> frozenset[Hashable]:
        """Where an option builds, leaving out a move without which it earns as much."""
        assert build.parent is not None
        if build.parent.parent is not None:
            for part in (self._alone(build), build.parent):  # the token, if either will do
                if part is not None and self._earnings(part) == self._earnings(build):
                    return self._places(part)
        return frozenset((*(hex_id for hex_id, _ in build.tiles), *build.tokens))

    def _earnings(self, build: Build) -> tuple[int, int]:
        return self.present.revenue(build), self.expected.revenue(build)

    def _option(
        self, tied: _Tied, rivals: dict[str, int] | None, others: tuple[Option, ...]
    ) -> Option:
        build, cost = tied.build, -tied.build.total
        revenue, expected = self._earnings(build)
        asked = {h: self.turn.consent_for(h) for h, _ in build.tiles if h in self._barred}
        actions = [str(Lay(hex_id, laid, hex_id in asked)) for hex_id, laid in build.tiles]
        token, alone = None, self._alone(build)
        if build.tokens:
            token = token_text(build.tokens[0], self.builder.reach(build.parent or build).tiles)
            actions.append(f"token {token}")
        return Option(
            tiles={hex_id: str(laid) for hex_id, laid in build.tiles},
            token=token,
            revenue=revenue,
            gain=revenue - self.present.base.revenue,
            expected_gain=expected - self.expected.base.revenue,
            later_gain=tied.later,
            cost=cost,
            shortfall=0 if self._spare is None else min(cost, max(0, cost - self._spare)),
            optimal=self._proved(build),
            rivals=rivals,
            consent=tuple(sorted({minor for minor in asked.values() if minor})),
            actions=tuple(actions),
            equivalents=others,
            run=self.present.run(build, None if alone is build else alone),
        )
