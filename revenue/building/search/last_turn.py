"""The ways to earn more than a given revenue with one lay and one token, found by the group."""

from collections.abc import Iterator, Mapping, Sequence

from revenue.board.hexes import Token
from revenue.board.reach import SEVERAL_CITIES
from revenue.building.builds import Build, Builder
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
        self, build: Build, offers: Sequence[Candidate], token: bool, floor: int
    ) -> Iterator[Build]:
        """The build with those lays and tokens that earn more than `floor`; each one is priced.

        A lay that another on its hex outdoes is left out.
        """
        cities = self.builder.cities(build) if token else ()
        yield from self.tokens(build, cities, floor)
        plain = []
        for candidate in _undominated(build, offers):
            special = candidate.hex in SEVERAL_CITIES  # where the cities are numbered anew
            if special or (token and self.builder.may_open(build, candidate)):
                child = self.builder.lay(build, candidate)
                opened = self.builder.cities(child) if token else ()
                if special or opened != cities:
                    yield from self.finish(child, opened, floor)
                    continue
            plain.append(candidate)
        if not plain:
            return
        rest = tuple(city for city in cities if city not in self.paying)
        sets = [(city,) for city in cities if city in self.paying]
        for together in [*sets, rest] if rest or not sets else sets:
            for candidate in self._lays_above(build, plain, together, floor):
                yield from self.finish(self.builder.lay(build, candidate), together, floor)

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

    def _lays_above(
        self, build: Build, candidates: list[Candidate], cities: Cities, floor: int
    ) -> list[Candidate]:
        """The lays that earn more than `floor` if tokens go in all of `cities`."""
        revenues, bits = self.revenues, self.builder.token_bits(build, cities)
        key = build.key | bits
        before = revenues.exact.get(key, revenues.at_most(key))
        found, unknown = [], []
        for candidate in candidates:
            # Each train, and each Pullman, is paid for a stop at most once.
            if candidate.rise is not None and before + candidate.rise * self.trains <= floor:
                continue
            if (revenue := revenues.exact.get(key | candidate.adds)) is not None:
                if revenue > floor:
                    found.append(candidate)
            elif revenues.at_most(key | candidate.adds) > floor:
                unknown.append(candidate)
        groups = self._groups(unknown, floor - revenues.exact.get(key, build.revenue))
        while groups:
            beats = revenues.beats(build, groups, cities, bits, floor)
            left = [group for group, more in zip(groups, beats, strict=True) if more]
            found += [group[0] for group in left if len(group) == 1]
            groups = [half for g in left if len(g) > 1 for half in (g[::2], g[1::2])]
        return found

    def _groups(self, candidates: list[Candidate], room: int) -> list[list[Candidate]]:
        """As few as may be, each with one lay a hex and likely to gain no more than `room`."""
        groups: list[dict[str, Candidate]] = []
        likely_gains: list[int] = []
        for candidate in candidates:
            gain = self.gains.get(candidate.adds, 10) + 2
            for index, group in enumerate(groups):
                if candidate.hex not in group and likely_gains[index] + gain <= room + 10:
                    group[candidate.hex] = candidate
                    likely_gains[index] += gain
                    break
            else:
                groups.append({candidate.hex: candidate})
                likely_gains.append(gain)
        return [list(group.values()) for group in groups]


def _undominated(build: Build, offers: Sequence[Candidate]) -> list[Candidate]:
    """The lays that add something usable, unless another on the same hex adds that and more."""
    by_hex: dict[str, dict[int, Candidate]] = {}
    lacking = ~build.key
    for candidate in offers:
        if adds := candidate.adds & lacking:
            by_hex.setdefault(candidate.hex, {}).setdefault(adds, candidate)
    kept = []
    for on_hex in by_hex.values():
        for adds, candidate in on_hex.items():
            for other in on_hex:
                if other > adds == adds & other:
                    break
            else:
                kept.append(candidate)
    return kept
