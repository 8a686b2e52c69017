"""What an option does to the best revenues of the other companies."""

from collections.abc import Sequence
from time import perf_counter

from revenue.analysis.advise.trains import engines
from revenue.analysis.plan.drafts import Builder, Draft
from revenue.board.hexes import centres_on
from revenue.routes.variations import Pricer, Variation


class Rivals:
    def __init__(self, builder: Builder, pricer: Pricer) -> None:
        self.builder, self.pricer = builder, pricer
        companies = builder.brief.position.companies
        self._names = [
            n for n in companies if n != builder.company and engines(companies[n].trains)
        ]
        self._revenues: dict[int, list[int]] = {}  # of all the rivals, by the key of a board

    def effects(self, drafts: Sequence[Draft]) -> list[dict[str, int] | None]:
        """For each option the change in each rival's best revenue; None if time ran out."""
        felt = [self._as_felt(draft) for draft in drafts]
        for draft in (self.builder.blank, *felt) if any(draft.key for draft in felt) else ():
            if draft.key not in self._revenues and perf_counter() < self.pricer.deadline:
                prices = self.pricer.prices(
                    [Variation(draft.tiles, draft.tokens, None, name) for name in self._names]
                )
                if all(price.optimal for price in prices):
                    self._revenues[draft.key] = [price.revenue for price in prices]
        return [self._changes(draft.key) for draft in felt]

    def _as_felt(self, draft: Draft) -> Draft:
        """Without its token, unless that fills a city: a rival notices no other."""
        if not draft.tokens or draft.parent is None:
            return draft
        ground, [city] = self.builder.ground(draft.parent), draft.tokens
        slots = centres_on(city.hex, ground.tiles.get(city.hex))[city.city].slots
        return draft if ground.rivals.get(city, 0) + 1 >= slots else draft.parent

    def _changes(self, key: int) -> dict[str, int] | None:
        if not key or not self._names:
            return {}
        before, after = self._revenues.get(0), self._revenues.get(key)
        if before is None or after is None:
            return None
        if before == after:
            return {}
        both = zip(self._names, before, after, strict=True)
        return {name: new - old for name, old, new in both if new != old}
