"""The ways to earn more than a given revenue with one lay and one token, found by the group."""

from collections.abc import Iterator, Mapping, Sequence

from revenue.board.hexes import Token
from revenue.board.reach import SEVERAL_CITIES
from revenue.building.builds import Build, Builder, Offer
from revenue.building.lays import Candidate
from revenue.building.revenues import RevenueCache

Cities = tuple[Token, ...]


class LastTurn:
    """Lays many tiles at once. If even that is too little, one solve has ruled out them all."""

    def __init__(self, builder: Builder, revenues: RevenueCache) -> None:
        self.builder, self.revenues = builder, revenues
        self.trains = len(revenues.problem.position.companies[builder.company].trains)
        # Guesses that only decide what is tried together.
        self.gains: Mapping[int, int] = {}  # of each lay by itself, by what it adds
        self.paying: set[Token] = set()  # cities where a token has been seen to gain

    def better_than(
        self, build: Build, offers: Sequence[Offer], token: bool, floor: int
    ) -> Iterator[Build]:
        """The build with those lays and tokens that earn more than `floor`; each one is priced.

        A lay that another on its hex outdoes is left out.
        """
        cities = self.builder.cities(build) if token else ()
        yield from self.tokens(build, cities, floor)
        costs, plain = {choice.hex: cost for choice, cost in offers}, []
        for choice in _widest(build, offers):
            special = choice.hex in SEVERAL_CITIES  # where the cities are numbered anew
            if special or (token and self.builder.may_open(build, choice)):
                child = self.builder.lay(build, choice, costs[choice.hex])
                opened = self.builder.cities(child) if token else ()
                if special or opened != cities:
                    yield from self.finish(child, opened, floor)
                    continue
            plain.append(choice)
        rest = tuple(city for city in cities if city not in self.paying)
        sets = [(city,) for city in cities if city in self.paying]
        for together in [*sets, rest] if rest or not sets else sets:
            for choice in self._sift(build, plain, together, floor):
                yield from self.finish(
                    self.builder.lay(build, choice, costs[choice.hex]), together, floor
                )

    def finish(self, build: Build, cities: Cities, floor: int) -> Iterator[Build]:
        """The build itself and with each token, where that earns more than `floor`."""
        if self._exceeds(build, cities, floor):
            self.revenues.price([build])
            if build.revenue > floor:
                yield build
            yield from self.tokens(build, cities, max(floor, build.revenue))

    def tokens(self, build: Build, cities: Cities, floor: int) -> Iterator[Build]:
        if not cities or not self._exceeds(build, cities, floor):
            return
        if len(cities) > 1:
            yield from self.tokens(build, cities[: len(cities) // 2], floor)
            yield from self.tokens(build, cities[len(cities) // 2 :], floor)
            return
        self.paying.add(cities[0])
        child = self.builder.place(build, cities[0])
        self.revenues.price([child])
        yield child

    def _exceeds(self, build: Build, cities: Cities, floor: int) -> bool:
        bits = self.builder.token_bits(build, cities)
        if self.revenues.at_most(build.key | bits) <= floor:
            return False
        if build.key | bits in self.revenues.exact:
            return self.revenues.exact[build.key | bits] > floor
        return self.revenues.beats(build, [()], cities, bits, floor)[0]

    def _sift(
        self, build: Build, choices: list[Candidate], cities: Cities, floor: int
    ) -> list[Candidate]:
        """The lays that earn more than `floor` if tokens go in all of `cities`."""
        revenues, bits = self.revenues, self.builder.token_bits(build, cities)
        key = build.key | bits
        before = revenues.exact.get(key, revenues.at_most(key))
        found, unknown = [], []
        for choice in choices:
            # Each train, and each Pullman, is paid for a stop at most once.
            if choice.rise is not None and before + choice.rise * self.trains <= floor:
                continue
            if (revenue := revenues.exact.get(key | choice.adds)) is not None:
                if revenue > floor:
                    found.append(choice)
            elif revenues.at_most(key | choice.adds) > floor:
                unknown.append(choice)
        groups = self._groups(unknown, floor - revenues.exact.get(key, build.revenue))
        while groups:
            beats = revenues.beats(build, groups, cities, bits, floor)
            left = [group for group, more in zip(groups, beats, strict=True) if more]
            found += [group[0] for group in left if len(group) == 1]
            groups = [half for g in left if len(g) > 1 for half in (g[::2], g[1::2])]
        return found

    def _groups(self, choices: list[Candidate], room: int) -> list[list[Candidate]]:
        """As few as may be, each with one lay a hex and likely to gain no more than `room`."""
        groups: list[dict[str, Candidate]] = []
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


def _widest(build: Build, offers: Sequence[Offer]) -> list[Candidate]:
    """The lays that add something usable, but for those whose additions another on the hex has."""
    by_hex: dict[str, dict[int, Candidate]] = {}
    lacking = ~build.key
    for choice, _ in offers:
        if adds := choice.adds & lacking:
            by_hex.setdefault(choice.hex, {}).setdefault(adds, choice)
    return [
        choice
        for rivals in by_hex.values()
        for adds, choice in rivals.items()
        if len(rivals) == 1 or not any(adds & other == adds != other for other in rivals)
    ]
