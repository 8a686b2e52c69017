"""The search for plans: ever wider beams, until one has left nothing out or the work is spent."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from time import perf_counter

from revenue.building.builds import Build, Builder, Step
from revenue.building.problem import Problem
from revenue.building.revenues import OutOfTime, RevenueCache
from revenue.building.search.distance_bounds import lays_in
from revenue.building.search.idle import can_serve, last_hexes, worthwhile
from revenue.building.search.last_turn import LastTurn
from revenue.building.search.prospects import Prospects
from revenue.building.search.shortlist import Entry, Footprint, Shortlist, places_built
from revenue.building.search.ways import WayFinder

USUAL_TURNS = 3
_USUAL_WORK, _A_TURN_MORE = 8000, 4000
_EXTENDED = 3  # so many of the best plans that are a turn shorter get a further turn
_WIDTHS = (6, 24, 96)  # of the beams; the widest is only for more than three turns
_WIDEST = 384  # the last pass takes every build, this many at a time to bound its memory
_LAST_TURN_WIDER = 4  # a last turn costs less than the others, as it needs no exact revenues
_TRIPLES_SHARE = 0.45  # of the usual work may go to `_try_triples`
_REPEAT_PENALTY = 4  # taken off a build's promise for each one ahead of it that has the same routes
_MOST_FINISHED = 200_000

_Stage = tuple[int, str]  # a turn, and `lay`, `token` or `last`


class _WorkSpent(Exception):
    pass


class Search:
    """`work` counts the boards that are solved or built on. The first beam, one wide, ignores it.

    With `by_degrees`, more than three turns are searched as three, then as four, and so on. So a
    longer plan never makes less than a shorter one that then builds nothing.

    `watch` is called often, with the search. Whatever it raises ends the search and is passed on.
    """

    def __init__(
        self,
        problem: Problem,
        *,
        top: int = 1,
        work: float = inf,
        by_degrees: bool = False,
        deadline: float = inf,
        footprint: Callable[[Build], Footprint] = places_built,
        watch: "Callable[[Search], None] | None" = None,
    ) -> None:
        self.problem, self.limit, self.deadline, self.watch = problem, work, deadline, watch
        self.builder, self.revenues = Builder(problem), RevenueCache(problem, deadline)
        self.shortlist = Shortlist(top, footprint)
        self.ways = WayFinder(self.builder, self.revenues) if problem.places else None
        self.proved = False
        self._shorter = range(USUAL_TURNS, problem.turns if by_degrees else 0)
        # What is reached stays so, whatever the company builds.
        self._has_goals = not self.builder.reaches(self.builder.blank, problem.places)
        self._last_turn = LastTurn(self.builder, self.revenues)
        self._prospects = Prospects()
        self._known: list[Build] = []  # the plans that were the best for some number of turns
        self._expanded = 0
        self._until = inf  # the work at which the search for this many turns ends
        self._cut = False  # whether the beam under way has left a build out
        self._set_turns(problem.turns)

    @property
    def work(self) -> int:
        return self.revenues.solves + self._expanded

    def run(self, seeds: Iterable[Sequence[Step]] = ()) -> list[Entry]:
        """The best plans, best first. `seeds` are plans to start from."""
        turns = self.problem.turns
        try:
            self.revenues.price([self.builder.blank])
            for steps in seeds:
                if steps and (build := self.follow(steps)) is not None:
                    self._record(build)
            for fewer in self._shorter:
                self._set_turns(fewer)
                with suppress(_WorkSpent):
                    self._widen(usual_work(fewer))
            self._set_turns(turns)
            self._widen(self.limit)
            self.proved = True
        except (_WorkSpent, OutOfTime):
            pass
        finally:
            if self._turns < turns:
                self._set_turns(turns)
        return self.best()

    def best(self) -> list[Entry]:
        """What has been found so far. To build nothing is a plan too."""
        blank = self.builder.blank
        if self.shortlist.entries or self._has_goals:
            return self.shortlist.entries
        return [Entry(self.total(blank), blank, frozenset())]

    def total(self, build: Build, turns: int | None = None) -> int:
        """What a plan makes that builds no more after this."""
        left = (turns or self._turns) - build.turn
        return build.total - build.shortfall + build.revenue * left

    def follow(self, steps: Iterable[Step]) -> Build | None:
        """The priced build of these moves, if they are legal."""
        build = self.builder.blank
        for turn, move in steps:
            while build.turn < turn:
                build = self.builder.end_turn(build)
            if (moved := self.builder.take(build, move)) is None:
                return None
            build = moved
            self.revenues.price([build])
        return build

    def _set_turns(self, turns: int) -> None:
        """From now on search for plans of this many turns, starting with the best known."""
        self._turns, problem = turns, self.problem.cut_to(turns)
        self._stages = list(_stages(problem))
        self._lay_turns = [turn for turn, lays in enumerate(problem.lays) for _ in range(lays)]
        self._finished: dict[Hashable, int] = {}
        self._known += [each.build for each in self.shortlist.entries]
        self.shortlist = Shortlist(self.shortlist.size, self.shortlist.footprint)
        for build in self._known:
            if build.turn < turns:
                self.shortlist.add(build, self.total(build))

    def _widen(self, until: float) -> None:
        blank, turns = self.builder.blank, self._turns
        if not self._has_goals:
            self.shortlist.must_beat(self.total(blank))
        self._until = inf
        start = self._in_turn(blank, self._lay_turns[0]) if turns > 1 else None
        singles = self._lays(start, len(self._lay_turns) - 1) if start else []
        self._prospects.survey(start or blank, singles)
        self._last_turn.gains = {build.key: build.revenue - blank.revenue for build in singles}
        if turns - 1 in self._shorter:
            self._extend([entry.build for entry in self.shortlist.entries[:_EXTENDED]])
        if self._beam(1):
            return
        self._until = until
        if turns > 2 or until < inf:
            pairs = self._try_pairs()
            for width in _WIDTHS if turns > USUAL_TURNS else _WIDTHS[:-1]:
                if self._beam(width):
                    return
                if width == _WIDTHS[0]:
                    self._try_triples(pairs)
        self._explore([blank], 0, _WIDEST, whole=True)

    def _extend(self, plans: list[Build]) -> None:
        """Give these plans a new last turn, and then two new last turns."""
        for turn in (self._turns - 1, self._turns - 2):
            index = next(i for i, stage in enumerate(self._stages) if stage[0] == turn)
            starts = [[each for each in plan.line() if each.turn < turn][-1] for plan in plans]
            self._explore(starts, index, _WIDTHS[0], whole=False)

    def _beam(self, width: int) -> bool:
        """Whether it was wide enough for everything."""
        self._cut = False
        self._explore([self.builder.blank], 0, width, whole=False)
        return not self._cut

    def _explore(self, builds: list[Build], index: int, width: int, whole: bool) -> None:
        turn, kind = self._stages[index]
        if kind == "last":
            for build in builds:
                self._finish(self._in_turn(build, turn))
            return
        builds = [self._in_turn(build, turn) for build in builds]
        left = self._lays_after(index)
        more = partial(self._lays, lays_left=left) if kind == "lay" else self._tokens
        ranked = self._ranked([child for build in builds for child in (build, *more(build))], left)
        before_last = self._stages[index + 1][1] == "last"
        step = width * (_LAST_TURN_WIDER if width > 1 and before_last else 1)
        self._cut |= len(ranked) > step
        if not whole:
            del ranked[step:]
        while ranked:
            self._explore(ranked[:step], index + 1, width, whole)
            del ranked[:step]  # a build that has been built on holds a whole board

    def _ranked(self, builds: list[Build], lays_left: int) -> list[Build]:
        """The most promising first.

        Dropped are only builds that cannot lead to the best plan: those too far from a place to be
        reached, those with more idle lays than the rest can make use of, and the poorer of two
        with the same future.
        """
        distinct: dict[Hashable, Build] = {}
        for build in builds:
            same = distinct.setdefault(future := (build.built, build.cash, build.charges), build)
            if build.total > same.total:
                distinct[future] = build
        repeats: dict[Hashable, int] = {}
        scored: list[tuple[int, int, Build]] = []
        for build in distinct.values():
            lacking = self._lays_lacking(build) if self._has_goals else 0
            if lacking <= lays_left and can_serve(build.waiting, lays_left):
                promise = self.total(build) + self._prospects.of(build, self._turns, int(lacking))
                routes = build.key, promise, lacking
                ahead = repeats[routes] = repeats.get(routes, -1) + 1
                scored.append((_REPEAT_PENALTY * ahead - promise, len(scored), build))
        return [build for _, _, build in sorted(scored)]

    def _lays(self, build: Build, lays_left: int, among: int = -1) -> list[Build]:
        self._count_work()
        builder = self.builder
        if self._has_goals:  # then a lay may be wanted for where it leads
            children = builder.lays(build, among)
        else:
            children = worthwhile(builder, build, among, lays_left)
        return self._priced(build, children)

    def _tokens(self, build: Build) -> list[Build]:
        cities = self.builder.cities(build)
        if not cities:
            return []
        self._count_work()
        children = self._priced(build, [self.builder.place(build, city) for city in cities])
        self._last_turn.paying.update(c.tokens[-1] for c in children if c.revenue > build.revenue)
        return children

    def _priced(self, build: Build, children: list[Build]) -> list[Build]:
        self.revenues.price(children)
        arriving = not self._arrived(build)
        for child in children:
            # Any other child makes no more than its parent, which has been offered.
            if arriving or child.revenue > build.revenue or child.shortfall < build.shortfall:
                self._prospects.learn(child)
                self._offer(child)
        return children

    def _finish(self, build: Build) -> None:
        """Offer every last turn that could get a plan on the shortlist."""
        future = build.built, build.cash, build.charges
        if self._finished.get(future, -inf) >= build.total:
            return
        self._count_work()
        arrived = self._arrived(build)
        among = last_hexes(build) if self.problem.lays[build.turn] else 0
        offers = self.builder.offers(build, among, useful=arrived)
        if build.waiting and not offers:
            return
        token, needed = self.problem.tokens[self._turns - 1], self.shortlist.threshold - build.total
        if arrived:
            # A lay can only cost more, so what it must earn is no less than this.
            found = self._last_turn.better_than(
                build, offers, token, int(max(needed, build.revenue))
            )
        else:
            children = [self.builder.lay(build, offer) for offer in offers]
            found = self._arrivals([build, *children], token, int(max(needed, -1)))
        for child in found:
            self._prospects.learn(child)
            self._offer(child)
        self._finished[future] = build.total

    def _arrivals(self, builds: Iterable[Build], token: bool, floor: int) -> Iterator[Build]:
        builder = self.builder
        for build in builds:
            if self._arrived(build):
                self.revenues.price([build])
                yield build
                cities = builder.cities(build) if token else ()
                yield from self._last_turn.tokens(build, cities, max(floor, build.revenue))
            elif token and builder.switches.reach_by_route and not self._lays_lacking(build):
                # The track is there, but only a route from a new token is a legal one (7.2).
                placed = (builder.place(build, city) for city in builder.cities(build))
                yield from self._arrivals(placed, False, floor)

    def _try_pairs(self) -> list[Build]:
        """Track often pays only with the next tile. Learn which, so that the beams keep it."""
        turns = self._lay_turns
        if len(turns) < 2:
            return []
        pairs = []
        firsts = self._lays(self._in_turn(self.builder.blank, turns[0]), len(turns) - 1)
        for first in sorted(firsts, key=self.total, reverse=True):
            if self.problem.tokens[first.turn] and first.key:
                self._tokens(first)
            pairs += self._lays(
                self._in_turn(first, turns[1]), len(turns) - 2, first.surroundings()
            )
        return pairs if len(turns) > 2 else []

    def _try_triples(self, pairs: list[Build]) -> None:
        """Try the third tile beside two that lie together, however little those two earn."""
        turns = self._lay_turns
        usual = _A_TURN_MORE if self._turns - 1 in self._shorter else _USUAL_WORK
        until = self.work + _TRIPLES_SHARE * min(self.limit, usual)
        for pair in self._ranked(pairs, len(turns) - 2):
            if self.work > until:
                return
            self._count_work()
            build = self._in_turn(pair, turns[2])
            needed = (
                self.shortlist.threshold - build.total - self._prospects.of(build, self._turns, 0)
            )
            floor = int(max(needed / (self._turns - build.turn), build.revenue))
            offers = self.builder.offers(build, pair.surroundings() & last_hexes(pair), useful=True)
            for child in self._last_turn.better_than(build, offers, False, floor):
                self._prospects.learn(child)
                self._offer(child)

    def _offer(self, build: Build) -> None:
        total = self.total(build)
        if total > self.shortlist.threshold and not self.shortlist.has_better(build, total):
            self._record(build)

    def _record(self, build: Build) -> None:
        """Shortlist a plan, without the moves that it can do without."""
        if not self._arrived(build):
            return
        steps = build.steps()
        for index in reversed(range(len(steps))):
            fewer = steps[:index] + steps[index + 1 :]
            other = self.follow(fewer)
            if other and self.total(other) >= self.total(build) and self._arrived(other):
                build, steps = other, fewer
        self.shortlist.add(build, self.total(build))

    def _in_turn(self, build: Build, turn: int) -> Build:
        while build.turn < turn:
            build = self.builder.end_turn(build)
        return build

    def _lays_after(self, index: int) -> int:
        later = self._stages[index + 1 :]
        return sum(kind == "lay" for _, kind in later) + min(1, self.problem.lays[self._turns - 1])

    def _lays_lacking(self, build: Build) -> float:
        assert self.ways is not None
        return lays_in(
            max(
                min([goal.start, *(goal.onward(*lay) for lay in build.tiles)])
                for goal in self.ways.goals
            )
        )

    def _arrived(self, build: Build) -> bool:
        if not self._has_goals:
            return True
        return not self._lays_lacking(build) and self.builder.reaches(build, self.problem.places)

    def _count_work(self) -> None:
        self._expanded += 1
        if self.watch is not None:
            self.watch(self)
        if self.work > self._until or perf_counter() > self.deadline:
            raise _WorkSpent
        if self.revenues.trim() or len(self._finished) > _MOST_FINISHED:
            self.builder.forget()
            self._finished.clear()


def usual_work(turns: int) -> float:
    """What a search without a time limit is given. One and two turns go on to their proof."""
    return inf if turns < USUAL_TURNS else _USUAL_WORK + _A_TURN_MORE * (turns - USUAL_TURNS)


def _stages(problem: Problem) -> Iterator[_Stage]:
    """The choices in their order. The last lay and the last token are made together."""
    for turn, (lays, token) in enumerate(zip(problem.lays, problem.tokens, strict=True)):
        last = turn == problem.turns - 1
        for _ in range(lays - 1 if last else lays):
            yield turn, "lay"
        if last or token:
            yield turn, "last" if last else "token"
