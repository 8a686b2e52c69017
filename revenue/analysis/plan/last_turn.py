"""The ways to earn more than a given revenue with one lay and one token, found by the group."""

from collections.abc import Iterator, Mapping, Sequence

from revenue.analysis.plan.changes import SEVERAL_CITIES, Choice
from revenue.analysis.plan.drafts import Builder, Draft, Offer
from revenue.analysis.plan.takings import Takings
from revenue.board.hexes import Token

Cities = tuple[Token, ...]


class LastTurn:
    """Lays many tiles at once. If even that is too little, one solve has ruled out them all."""

    def __init__(self, builder: Builder, takings: Takings) -> None:
        self.builder, self.takings = builder, takings
        self.trains = len(takings.brief.position.companies[builder.company].trains)
        # Guesses that only decide what is tried together.
        self.gains: Mapping[int, int] = {}  # of each lay by itself, by what it adds
        self.paying: set[Token] = set()  # cities where a token has been seen to gain

    def raisers(
        self, draft: Draft, offers: Sequence[Offer], token: bool, floor: int
    ) -> Iterator[Draft]:
        """The draft with those lays and tokens that earn more than `floor`; each one is priced.

        A lay that another on its hex outdoes is left out.
        """
        cities = self.builder.cities(draft) if token else ()
        yield from self.tokens(draft, cities, floor)
        costs, plain = {choice.hex: cost for choice, cost in offers}, []
        for choice in _widest(draft, offers):
            special = choice.hex in SEVERAL_CITIES  # where the cities are numbered anew
            if special or (token and self.builder.may_open(draft, choice)):
                child = self.builder.lay(draft, choice, costs[choice.hex])
                opened = self.builder.cities(child) if token else ()
                if special or opened != cities:
                    yield from self.finish(child, opened, floor)
                    continue
            plain.append(choice)
        rest = tuple(city for city in cities if city not in self.paying)
        sets = [(city,) for city in cities if city in self.paying]
        for together in [*sets, rest] if rest or not sets else sets:
            for choice in self._sift(draft, plain, together, floor):
                yield from self.finish(
                    self.builder.lay(draft, choice, costs[choice.hex]), together, floor
                )

    def finish(self, draft: Draft, cities: Cities, floor: int) -> Iterator[Draft]:
        """The draft itself and with each token, where that earns more than `floor`."""
        if self._exceeds(draft, cities, floor):
            self.takings.price([draft])
            if draft.revenue > floor:
                yield draft
            yield from self.tokens(draft, cities, max(floor, draft.revenue))

    def tokens(self, draft: Draft, cities: Cities, floor: int) -> Iterator[Draft]:
        if not cities or not self._exceeds(draft, cities, floor):
            return
        if len(cities) > 1:
            yield from self.tokens(draft, cities[: len(cities) // 2], floor)
            yield from self.tokens(draft, cities[len(cities) // 2 :], floor)
            return
        self.paying.add(cities[0])
        child = self.builder.place(draft, cities[0])
        self.takings.price([child])
        yield child

    def _exceeds(self, draft: Draft, cities: Cities, floor: int) -> bool:
        bits = self.builder.token_bits(draft, cities)
        if self.takings.at_most(draft.key | bits) <= floor:
            return False
        if draft.key | bits in self.takings.exact:
            return self.takings.exact[draft.key | bits] > floor
        return self.takings.beats(draft, [()], cities, bits, floor)[0]

    def _sift(
        self, draft: Draft, choices: list[Choice], cities: Cities, floor: int
    ) -> list[Choice]:
        """The lays that earn more than `floor` if tokens go in all of `cities`."""
        takings, bits = self.takings, self.builder.token_bits(draft, cities)
        key = draft.key | bits
        before = takings.exact.get(key, takings.at_most(key))
        found, unknown = [], []
        for choice in choices:
            # Each train, and each Pullman, is paid for a stop at most once.
            if choice.rise is not None and before + choice.rise * self.trains <= floor:
                continue
            if (revenue := takings.exact.get(key | choice.adds)) is not None:
                found += [choice] * (revenue > floor)
            elif takings.at_most(key | choice.adds) > floor:
                unknown.append(choice)
        groups = self._groups(unknown, floor - takings.exact.get(key, draft.revenue))
        while groups:
            beats = takings.beats(draft, groups, cities, bits, floor)
            left = [group for group, more in zip(groups, beats, strict=True) if more]
            found += [group[0] for group in left if len(group) == 1]
            groups = [half for g in left if len(g) > 1 for half in (g[::2], g[1::2])]
        return found

    def _groups(self, choices: list[Choice], room: int) -> list[list[Choice]]:
        """As few as may be, each with one lay a hex and likely to gain no more than `room`."""
        groups: list[dict[str, Choice]] = []
        loads: list[int] = []
        for choice in choices:
            load = self.gains.get(choice.adds, 10) + 2
            for index, group in enumerate(groups):
                if choice.hex not in group and loads[index] + load <= room + 10:
                    group[choice.hex] = choice
                    loads[index] += load
                    break
            else:
                groups.append({choice.hex: choice})
                loads.append(load)
        return [list(group.values()) for group in groups]


def _widest(draft: Draft, offers: Sequence[Offer]) -> list[Choice]:
    """The lays that add something usable, but for those whose additions another on the hex has."""
    by_hex: dict[str, dict[int, Choice]] = {}
    lacking = ~draft.key
    for choice, _ in offers:
        if adds := choice.adds & lacking:
            by_hex.setdefault(choice.hex, {}).setdefault(adds, choice)
    return [
        choice
        for rivals in by_hex.values()
        for adds, choice in rivals.items()
        if len(rivals) == 1 or not any(adds & other == adds != other for other in rivals)
    ]
