"""What drafts earn: the solver's answers, kept by key, and the work that they took."""

from collections.abc import Sequence
from math import inf

from revenue.analysis.plan.brief import Brief
from revenue.analysis.plan.changes import Choice
from revenue.analysis.plan.drafts import Draft
from revenue.board.hexes import Token
from revenue.routes.variations import Pricer, Variation

_MOST_KEPT = 300_000  # answers of each kind, at some 200 bytes each


class OutOfTime(Exception):
    """The solver was stopped short of a proof."""


class Takings:
    def __init__(self, brief: Brief, deadline: float = inf) -> None:
        self.brief = brief
        self.pricer = Pricer(brief.position, brief.company, deadline)
        self.solves = 0
        self.exact: dict[int, int] = {}
        self.ceilings: dict[int, int] = {}  # no board with such a key earns more
        self._first: dict[int, int] = {}  # with the first turn's trains

    def price(self, drafts: Sequence[Draft]) -> None:
        """Fill in what each earns."""
        self.learn(drafts)
        for draft in drafts:
            draft.revenue = self.exact[draft.key]
        if self.brief.first_trains is not None:
            early = [draft for draft in drafts if not draft.turn]
            self._learn(early, self._first, self.brief.first_trains)
            for draft in early:
                draft.shortfall = draft.revenue - self._first[draft.key]

    def learn(self, drafts: Sequence[Draft]) -> None:
        """Put what each earns into `exact`."""
        self._learn(drafts, self.exact, None)

    def at_most(self, key: int) -> float:
        return self.exact.get(key) or self.ceilings.get(key, inf)

    def beats(
        self,
        draft: Draft,
        groups: Sequence[Sequence[Choice]],
        cities: tuple[Token, ...],
        city_bits: int,
        floor: int,
    ) -> list[bool]:
        """For each group: does the draft earn more than `floor` with all of it and all `cities`?

        Nothing that a company builds lowers its revenue. So where the answer is no, it is no for
        each lay of the group with each one of the cities.
        """
        tokens = draft.tokens + cities
        found = self.pricer.prices(
            Variation((*draft.tiles, *[(lay.hex, lay.laid) for lay in group]), tokens, floor=floor)
            for group in groups
        )
        self.solves += len(found)
        if not all(price.optimal for price in found):
            raise OutOfTime
        prices = [price.revenue for price in found]
        for group, price in zip(groups, prices, strict=True):
            for key in [draft.key | city_bits | lay.adds for lay in group] or [
                draft.key | city_bits
            ]:
                if price > floor and len(group) < 2:
                    self.exact[key] = price
                elif price < self.ceilings.get(key, inf):
                    self.ceilings[key] = price
        return [price > floor for price in prices]

    def trim(self) -> bool:
        """Forget the answers if they take too much memory."""
        full = max(len(self.exact), len(self.ceilings)) > _MOST_KEPT
        if full:
            self.exact.clear()
            self.ceilings.clear()
        return full

    def _learn(
        self, drafts: Sequence[Draft], known: dict[int, int], trains: tuple[str, ...] | None
    ) -> None:
        new = {draft.key: draft for draft in drafts if draft.key not in known}
        if new:
            asked = (Variation(draft.tiles, draft.tokens, trains) for draft in new.values())
            prices = self.pricer.prices(asked)
            self.solves += len(prices)
            known.update((key, p.revenue) for key, p in zip(new, prices, strict=True) if p.optimal)
            if not all(price.optimal for price in prices):
                raise OutOfTime
