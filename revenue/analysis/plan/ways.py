"""The quickest way to some places, or why there is none."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from math import inf
from typing import NamedTuple

from revenue.analysis.plan.changes import SEVERAL_CITIES
from revenue.analysis.plan.compass import MONEY, Compass, Limits, lays_in
from revenue.analysis.plan.drafts import Builder, Draft
from revenue.analysis.plan.takings import Takings
from revenue.board.hexes import HEXES, place_label
from revenue.board.rules import MINORS, company_label
from revenue.board.tiles import COLOURS
from revenue.game import reach

LONGEST = 30  # turns: more than a game has
_WIDTH = 24
_PER_HEX = 4  # so that the beam holds several ways, and not only several tiles on one


class _Party(NamedTuple):
    """A draft on its way to the next place of a list."""

    places_left: int
    distance: float  # of its latest lay from that place
    draft: Draft


class WayFinder:
    def __init__(self, builder: Builder, takings: Takings) -> None:
        self.builder, self.takings, self.brief = builder, takings, builder.brief
        self.compasses = [Compass(self.brief, place) for place in self.brief.places]

    def fewest_turns(self) -> float:
        """No way is quicker."""
        lays = max(lays_in(compass.start) for compass in self.compasses)
        return max(1, lays + 1 - self.brief.lays[0]) if lays else 0

    def find(self) -> Draft | None:
        """The quickest way that a beam search finds, taking the places one after another."""
        if self.fewest_turns() == inf:
            return None
        best = None
        for compasses in self._tours():
            best = self._follow(compasses, LONGEST if best is None else best.turn) or best
            if best is not None and best.turn < max(1, self.fewest_turns()):
                break
        return best

    def obstacle(self) -> str:
        """Why `find` has found nothing."""
        brief, label = self.brief, company_label(self.brief.company)
        if not brief.position.companies[brief.company].tokens:
            return f"{label} has no token to build from"
        for compass in self.compasses:
            where = place_label(compass.place)
            there = "there" if len(self.compasses) == 1 else f"to {where}"
            cheapest = Compass(brief, compass.place, Limits(cash=False), thrifty=True).start
            if cheapest == inf:
                return f"every way {there} {self._barrier(compass.place)}"
            if brief.cash is not None and (cost := int(cheapest // MONEY)) > brief.cash:
                return f"the cheapest way {there} costs {cost}, and {label} has {brief.cash}"
        means = "the tiles that are left" + " and its cash" * (brief.cash is not None)
        return f"no way was found with {means}, though the search has not ruled one out"

    def _barrier(self, place: str) -> str:
        brief = self.brief
        colour = reach.newest_colour(brief.position, brief.company)
        later = COLOURS[min(COLOURS.index(colour) + 1, len(COLOURS) - 1)]
        reserved = ", ".join(
            f"{place_label(hex_id)} for minor {HEXES[hex_id].reserved_for}"
            for hex_id in sorted(brief.barred)
        )
        causes = {
            "reserved": f"crosses a reserved hex ({reserved})",
            "tokens": "leads through a city that is full of other companies' tokens",
            "supply": "needs a tile of which none is left",
            "colour": "needs an upgrade, and a minor lays only yellow tiles"
            if brief.company in MINORS
            else f"needs a {later} tile, which phase {brief.position.phase} does not have",
        }
        for size in range(1, len(causes) + 1):
            for lifted in permutations(causes, size):
                limits = Limits(cash=False, **dict.fromkeys(lifted, False))
                if list(lifted) == sorted(lifted) and Compass(brief, place, limits).start < inf:
                    return ", or ".join(causes[name] for name in lifted)
        return "is shut by track that no upgrade can join"

    def _tours(self) -> Iterator[Sequence[Compass]]:
        nearest = sorted(self.compasses, key=lambda compass: compass.start)
        yield from permutations(nearest) if len(nearest) < 4 else [nearest]
        if self.brief.cash is not None:
            yield [Compass(self.brief, compass.place, thrifty=True) for compass in nearest]

    def _follow(self, compasses: Sequence[Compass], turns: int) -> Draft | None:
        parties = [self._arrive(compasses, _Party(len(compasses), inf, self.builder.blank))]
        if not parties[0].places_left:
            return parties[0].draft
        for turn in range(turns):
            for _ in range(1 if turn else self.brief.lays[0]):
                moved = [new for party in parties for new in self._moves(compasses, party)]
                parties = _best([*moved, *(parties if self.brief.saves else ())])
                if not parties:
                    return None
                if not parties[0].places_left:
                    return parties[0].draft
            self.takings.price([party.draft for party in parties])
            parties = [p._replace(draft=self.builder.end_turn(p.draft)) for p in parties]
        return None

    def _moves(self, compasses: Sequence[Compass], party: _Party) -> Iterator[_Party]:
        compass = compasses[-party.places_left]
        for choice, cost in self.builder.offers(party.draft):
            if compass.onward(choice.hex, choice.laid) < max(party.distance, 1):
                draft = self.builder.lay(party.draft, choice, cost)
                moved = _Party(party.places_left, self._distance(compass, draft), draft)
                if not moved.distance:
                    yield self._arrive(compasses, moved)
                elif moved.distance < party.distance:
                    yield moved

    def _distance(self, compass: Compass, draft: Draft) -> float:
        """From the latest lay. Of several cities on it, only those count that are reached."""
        hex_id, laid = draft.tiles[-1]
        if hex_id not in SEVERAL_CITIES:
            return compass.onward(hex_id, laid)
        cities = (city for place, city in self.builder.ground(draft).nodes if place == hex_id)
        return min((compass.leaving(hex_id, laid, city) for city in cities), default=inf)

    def _arrive(self, compasses: Sequence[Compass], party: _Party) -> _Party:
        left = party.places_left
        while left and self.builder.reaches(party.draft, [compasses[-left].place]):
            left -= 1
        return party if left == party.places_left else _Party(left, inf, party.draft)


def _best(parties: list[_Party]) -> list[_Party]:
    kept: dict[int, _Party] = {}
    tips: Counter[object] = Counter()
    for party in sorted(parties, key=lambda p: (p.places_left, p.distance, -p.draft.total)):
        tip = party.draft.changed
        if party.draft.built not in kept and tips[tip] < _PER_HEX and len(kept) < _WIDTH:
            kept[party.draft.built] = party
            tips[tip] += 1
    return list(kept.values())
