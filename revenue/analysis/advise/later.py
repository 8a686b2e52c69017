"""What an option leads to in later turns, which decides among those that earn the same."""

from functools import cache, cached_property

from revenue.board import reach
from revenue.board.hexes import HEXES, centres_on, opposite
from revenue.board.rules import MINORS, PHASES
from revenue.board.tiles import Laid
from revenue.building.builds import Build, Builder
from revenue.building.lays import HEX_BITS, NEAR
from revenue.building.revenues import RevenueCache
from revenue.building.search.last_turn import LastTurn

_BARE = {"town": 10, "city": 20}  # what a stop pays once it has its yellow tile; a Y city 10 more
_STOPS = [hex_id for hex_id, place in HEXES.items() if place.kind != "track"]
_FARTHEST = 3  # hexes from an open end to a stop that it is still heading for


class LookAhead:
    def __init__(self, builder: Builder, revenues: RevenueCache, barred: frozenset[str]) -> None:
        self.builder, self.revenues = builder, revenues
        self._last_turn = LastTurn(builder, revenues)
        self._allowed = ~sum(HEX_BITS[hex_id] for hex_id in barred)
        self._token = builder.company not in MINORS
        self._promises: dict[object, int] = {}
        self._pulls: dict[str, int] = {}
        base = revenues.exact.get(0, 0)
        self._last_turn.gains = {key: revenue - base for key, revenue in revenues.exact.items()}
        self._paying = {key: gain for key, gain in self._last_turn.gains.items() if gain}

    def next_turn(self, build: Build) -> int:
        """The most that the turn after the build adds to its revenue, less what that costs."""
        self.revenues.price([build])
        after, best = self.builder.end_turn(build), 0
        # If no lay pays today, none will after an idle one but those beside it.
        everywhere = build.key or self._paying
        offers = self.builder.offers(
            after, (-1 if everywhere else build.surroundings()) & self._allowed, useful=True
        )
        likely = (o for o in offers if not o[1] and o[0].adds in self._paying)
        if first := max(likely, key=lambda offer: self._paying[offer[0].adds], default=None):
            self.revenues.price([child := self.builder.lay(after, *first)])
            best = child.revenue - after.revenue
        for child in self._last_turn.better_than(after, offers, self._token, after.revenue + best):
            best = max(best, child.revenue - after.revenue + child.total - after.total)
        return best

    def two_turns_on(self, build: Build) -> int:
        """The same for two more lays, each beside one of the others."""
        after, best = self.builder.end_turn(build), 0
        for offer in self.builder.offers(after, build.surroundings() & self._allowed):
            second = self.builder.lay(after, *offer)
            self.revenues.price([second])
            second = self.builder.end_turn(second)
            offers = self.builder.offers(second, NEAR[offer[0].hex] & self._allowed, useful=True)
            for child in self._last_turn.better_than(second, offers, False, after.revenue + best):
                costs = second.total - child.total + offer[1]
                best = max(best, child.revenue - after.revenue - costs)
        return best

    def promise(self, build: Build) -> int:
        """A guess, with no solve: how near the open ends come to stops that are not yet reached."""
        if (known := self._promises.get(build.tiles)) is not None:
            return known
        pulls, tiles = [0], self.builder.problem.position.tiles
        for hex_id, laid in build.tiles:
            for other, entry in _new_ends(hex_id, tiles.get(hex_id), laid):
                if not build.changed & HEX_BITS[other]:
                    track = reach.centres_by_side(other, tiles.get(other))
                    if not track:
                        pulls.append(self._pull(other))
                    elif entry not in track and self._token:  # only a corporation can upgrade it
                        pulls.append(self._pull(other) // 2)
        self._promises[build.tiles] = promise = max(pulls) + sum(pulls) // 4
        return promise

    def _pull(self, hex_id: str) -> int:
        if hex_id not in self._pulls:
            worth = self._worth
            pulls = [worth[stop] * 6 // far for stop, far in _stops_around(hex_id) if stop in worth]
            self._pulls[hex_id] = max(pulls, default=0)
        return self._pulls[hex_id]

    @cached_property
    def _worth(self) -> dict[str, int]:
        """Of each stop that the company does not reach."""
        reached = {hex_id for hex_id, _ in self.builder.reach(self.builder.blank).nodes}
        tiles, late = (
            self.builder.problem.position.tiles,
            PHASES[self.revenues.problem.position.phase].late,
        )
        return {h: _value(h, tiles.get(h), late) for h in _STOPS if h not in reached}


@cache
def _value(hex_id: str, laid: Laid | None, late: bool) -> int:
    centres, place = centres_on(hex_id, laid), HEXES[hex_id]
    if centres and centres[0].sides:
        return centres[0].values[late]
    return _BARE[place.kind] + 10 * bool(place.label)


@cache
def _new_ends(hex_id: str, old: Laid | None, laid: Laid) -> list[tuple[str, int]]:
    """Where a tile's new sides lead: each hex, and the side by which they enter it."""
    new = reach.centres_by_side(hex_id, laid).keys() - reach.centres_by_side(hex_id, old).keys()
    neighbours = HEXES[hex_id].neighbours
    return [(other, opposite(side)) for side in sorted(new) if (other := neighbours[side])]


@cache
def _stops_around(start: str) -> tuple[tuple[str, int], ...]:
    """Each with its distance: 2 a hex, and more over rough terrain."""
    distances = {start: 2 + HEXES[start].terrain // 30}
    for _ in range(_FARTHEST):
        for hex_id, far in list(distances.items()):
            for other in HEXES[hex_id].neighbours if HEXES[hex_id].colour == "white" else ():
                if other is not None:
                    further = far + 2 + HEXES[other].terrain // 30
                    distances[other] = min(further, distances.get(other, further))
    return tuple(
        (hex_id, far) for hex_id, far in distances.items() if HEXES[hex_id].kind != "track"
    )
