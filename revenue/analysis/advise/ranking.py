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
from revenue.analysis.advise.trains import Depot, Fleet, engines
from revenue.analysis.plan.brief import Brief
from revenue.analysis.plan.changes import HEX_BITS, SEVERAL_CITIES, Choice
from revenue.analysis.plan.drafts import Builder, Draft
from revenue.analysis.plan.takings import OutOfTime
from revenue.analysis.turn import Turn
from revenue.board.hexes import Token
from revenue.board.names import token_text
from revenue.game.actions import Lay

# The options tied for first place always get a look at their next turn. Later ties get one while
# no more than this many options have had it, and else go by a guess.
_LOOKS = 10
_DEEP_LOOKS = 6  # of those tied for first place, if the next turn gains nothing for any


class _Tied(Struct):
    """An option, with what tells it from those that earn and cost as much."""

    draft: Draft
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
        whole = Brief.of(turn, 1)
        brief = replace(whole, barred=frozenset())  # a reserved hex is offered, with a note
        self.builder = Builder(brief)
        self.present = self.expected = Appraiser(brief, deadline)
        depot, base = Depot(turn), self.present.base.revenue
        self.fleet = Fleet.of(turn) if fixed_trains else depot.expected(base)
        self._spare = None if (budget := depot.budget(base)) is None else budget - self.fleet.paid
        if self.fleet.bought:
            position = turn.position.with_trains(turn.company, self.fleet.trains)
            later = replace(brief, position=replace(position, phase=self.fleet.phase))
            self.expected = Appraiser(later, deadline)
        self._barred = whole.barred
        self._barred_bits = sum(HEX_BITS[hex_id] for hex_id in whole.barred)
        self._tokens: dict[Token, Draft] = {}
        self.drafts = self._every_option()

    def set_deadline(self, deadline: float) -> None:
        self.present.takings.pricer.deadline = self.expected.takings.pricer.deadline = deadline

    def unproved(self) -> int:
        return sum(draft.key not in self.expected.takings.exact for draft in self.drafts)

    def rows(self) -> Iterator[tuple[Draft, Option]]:
        """Best first. Only as much is solved as the rows that are asked for need."""
        self.expected.learn(self.drafts)
        rivals = Rivals(self.builder, self.present.takings.pricer)
        ahead = LookAhead(self.builder, self.expected.takings, self._barred)
        looks = 0
        for tier in self._tiers():
            look = not looks or looks + len(tier) <= _LOOKS
            tied = self._told_apart(tier, ahead, look and len(tier) > 1, deep=not looks)
            looks += len(tier)
            yield from self._merged(tied, rivals)

    def _every_option(self) -> list[Draft]:
        """Each legal way to build with at least one move; the shorter ones come first."""
        builder, blank = self.builder, self.builder.blank
        singles = [builder.lay(blank, *offer) for offer in builder.offers(blank)] * bool(
            self.turn.lays
        )
        pairs: dict[int, Draft] = {}
        for first in singles if self.turn.lays > 1 else ():
            for offer in builder.offers(first):
                pair = builder.lay(first, *offer)
                pairs.setdefault(pair.built, pair)  # either order gives one board
        if not builder.brief.tokens[0]:
            return [*singles, *pairs.values()]
        cities = builder.cities(blank)
        self._tokens = {city: builder.place(blank, city) for city in cities}
        both = []
        for single in singles:
            assert isinstance(single.move, Choice)
            opens = single.key and builder.may_open(blank, single.move)
            both += [
                builder.place(single, c) for c in (builder.cities(single) if opens else cities)
            ]
        return [*singles, *self._tokens.values(), *both]

    def _tiers(self) -> Iterator[list[Draft]]:
        def expected(draft: Draft) -> int:
            return -self.expected.revenue(draft)

        def present(draft: Draft) -> tuple[int, int]:
            return -self.present.revenue(draft), -draft.total

        for _, level in groupby(sorted(self.drafts, key=expected), expected):
            drafts = list(level)
            self.present.learn([*drafts, *self._parts(drafts)])
            yield from (list(tier) for _, tier in groupby(sorted(drafts, key=present), present))

    def _told_apart(
        self, tier: list[Draft], ahead: LookAhead, look: bool, deep: bool
    ) -> list[_Tied]:
        tied = [
            _Tied(draft, None, 0, ahead.promise(draft) if len(tier) > 1 else 0) for draft in tier
        ]
        if not look or not engines(self.fleet.trains):
            return tied
        with suppress(OutOfTime):
            gains = [ahead.next_turn(draft) for draft in self._in_time(tier)]
            for each, gain in zip(tied, gains, strict=True):
                each.later = gain
            if deep and not any(gains):
                tied.sort(key=lambda each: each.promise, reverse=True)
                for each in tied[:_DEEP_LOOKS]:
                    each.further = ahead.two_turns_on(*self._in_time([each.draft]))
        return tied

    def _in_time(self, drafts: Iterable[Draft]) -> Iterator[Draft]:
        for draft in drafts:
            if perf_counter() >= self.expected.takings.pricer.deadline:
                raise OutOfTime
            yield draft

    def _merged(self, tied: list[_Tied], rivals: Rivals) -> Iterator[tuple[Draft, Option]]:
        """A tier's rows. The rivals are looked at place by place, only as far as is asked."""
        places: dict[Hashable, list[tuple[_Rank, _Tied]]] = {}
        for rank, each in sorted((self._rank(each, i), each) for i, each in enumerate(tied)):
            places.setdefault(self._places(each.draft), []).append((rank, each))
        waiting: list[tuple[_Rank, Draft, Option]] = []
        for members in places.values():
            while waiting and waiting[0][0] < members[0][0]:
                yield heappop(waiting)[1:]
            for row in self._rows_of(members, rivals):
                heappush(waiting, row)
        while waiting:
            yield heappop(waiting)[1:]

    def _rows_of(
        self, members: list[tuple[_Rank, _Tied]], rivals: Rivals
    ) -> Iterator[tuple[_Rank, Draft, Option]]:
        """Options in the same places share a row, unless they differ for others."""
        rows: dict[Hashable, list[tuple[_Rank, _Tied, dict[str, int] | None]]] = {}
        effects = rivals.effects([each.draft for _, each in members])
        for (rank, each), changes in zip(members, effects, strict=True):
            key: Hashable = rank  # if nothing shows that it equals another
            if changes is not None and not rank.unproved:
                key = rank.reserved, tuple(changes.items())
            rows.setdefault(key, []).append((rank, each, changes))
        # Of rows that are as good later too, the one that gives rivals less takes the better rank.
        ranks = [row[0][0] for row in rows.values()]
        kinder = sorted(rows.values(), key=lambda r: (r[0][0][:4], sum((r[0][2] or {}).values())))
        for rank, ((_, each, changes), *rest) in zip(ranks, kinder, strict=True):
            others = tuple([self._option(other, same, ()) for _, other, same in rest])
            yield rank, each.draft, self._option(each, changes, others)

    def _rank(self, tied: _Tied, index: int) -> _Rank:
        draft = tied.draft
        return _Rank(
            not self._proved(draft),
            -(tied.later or 0),
            -tied.further,
            draft.changed & self._barred_bits,
            len(draft.tiles) + len(draft.tokens),
            -tied.promise,
            index,
        )

    def _proved(self, draft: Draft) -> bool:
        return draft.key in self.present.takings.exact and draft.key in self.expected.takings.exact

    def _parts(self, drafts: Iterable[Draft]) -> Iterator[Draft]:
        """The options that are one of the two moves of these."""
        for draft in drafts:
            if draft.parent is not None and draft.parent.parent is not None:
                yield draft.parent
                if draft.tokens and (alone := self._alone(draft)):
                    yield alone

    def _alone(self, draft: Draft) -> Draft | None:
        """The draft's token by itself, if it can be placed so."""
        if not draft.tokens:
            return None
        [city] = draft.tokens
        if city.hex in SEVERAL_CITIES and draft.changed & HEX_BITS[city.hex]:
            return None  # the city has another number before the lay
        return self._tokens.get(city)

    def _places(self, draft: Draft) -> frozenset[Hashable]:
        """Where an option builds, leaving out a move without which it earns as much."""
        assert draft.parent is not None
        if draft.parent.parent is not None:
            for part in (self._alone(draft), draft.parent):  # the token, if either will do
                if part is not None and self._earnings(part) == self._earnings(draft):
                    return self._places(part)
        return frozenset((*(hex_id for hex_id, _ in draft.tiles), *draft.tokens))

    def _earnings(self, draft: Draft) -> tuple[int, int]:
        return self.present.revenue(draft), self.expected.revenue(draft)

    def _option(
        self, tied: _Tied, rivals: dict[str, int] | None, others: tuple[Option, ...]
    ) -> Option:
        draft, cost = tied.draft, -tied.draft.total
        revenue, expected = self._earnings(draft)
        asked = {h: self.turn.consent_for(h) for h, _ in draft.tiles if h in self._barred}
        actions = [str(Lay(hex_id, laid, hex_id in asked)) for hex_id, laid in draft.tiles]
        token, alone = None, self._alone(draft)
        if draft.tokens:
            token = token_text(draft.tokens[0], self.builder.ground(draft.parent or draft).tiles)
            actions.append(f"token {token}")
        return Option(
            tiles={hex_id: str(laid) for hex_id, laid in draft.tiles},
            token=token,
            revenue=revenue,
            gain=revenue - self.present.base.revenue,
            expected_gain=expected - self.expected.base.revenue,
            later_gain=tied.later,
            cost=cost,
            shortfall=0 if self._spare is None else min(cost, max(0, cost - self._spare)),
            optimal=self._proved(draft),
            rivals=rivals,
            consent=tuple(sorted({minor for minor in asked.values() if minor})),
            actions=tuple(actions),
            equivalents=others,
            run=self.present.run(draft, *filter(None, [alone if alone is not draft else None])),
        )
