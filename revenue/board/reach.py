"""What a company reaches, and so where it may lay track and tokens. Needs only a Position."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, product
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct, structs

from revenue.board.frozen import FrozenDict
from revenue.board.hexes import HEXES, Token, centres_on, opposite
from revenue.board.lays import colour_allowed, distinct, fitting_lays
from revenue.board.position import Position
from revenue.board.rules import CORPORATION_TOKENS, MINORS, PHASES
from revenue.board.switches import SWITCHES, Switches
from revenue.board.tiles import TILES, Laid, turned

MOUNTAIN = 120
MOUNTAIN_UPGRADE = 60

ONE_CITY = "the way must be a legal route, which calls at only one city of Paris, Berlin or Vienna"

ALL_SIDES = 0b111111
SEVERAL_CITIES = frozenset(place.id for place in HEXES.values() if len(place.centres) > 1)
_MOST_CITIES = max(len(tile.centres) for tile in TILES.values())
_CITY_HEXES = frozenset(place.id for place in HEXES.values() if place.kind == "city")
_ENDS = {h.id for h in HEXES.values() if h.colour in ("red", "blue") and not h.centres[0].through}

Node = tuple[str, int]  # a hex and one of its centres
Tiles = Mapping[str, Laid]


class LayOption(NamedTuple):
    hex: str
    laid: Laid
    cost: int
    reserved_for: str | None  # another minor, whose owner may have to consent (7.9)


@cache
def exits(hex_id: str, laid: Laid | None, index: int) -> tuple[tuple[str, int], ...]:
    """The hexes that a centre's track leads to, each with the side by which it enters."""
    neighbours = HEXES[hex_id].neighbours
    sides = centres_on(hex_id, laid)[index].sides
    return tuple((other, opposite(side)) for side in sides if (other := neighbours[side]))


@cache
def centres_by_side(hex_id: str, laid: Laid | None) -> dict[int, int]:
    return {side: i for i, centre in enumerate(centres_on(hex_id, laid)) for side in centre.sides}


@cache
def side_bits(hex_id: str, laid: Laid | None) -> int:
    """The sides of a hex that have track."""
    return sum(1 << side for side in centres_by_side(hex_id, laid))


class Reach(Struct, gc=False):
    """A board as one company can build on it. To be read, never changed."""

    switches: Switches
    tiles: Tiles
    tokens: tuple[Token, ...]  # its own
    spare_tokens: int
    rivals: Mapping[Node, int]  # how many tokens the others have in each city
    nodes: set[Node]  # every centre reached (7.2)
    entries: dict[str, int]  # for each hex that reached track leads to, its sides as bits
    narrowed: bool = False  # whether some track is only joined by a way through two cities of a hex

    def with_tile(self, hex_id: str, laid: Laid) -> "Reach":
        """After a legal lay on a hex that is not one of `SEVERAL_CITIES`."""
        after = structs.replace(self, tiles={**self.tiles, hex_id: laid})
        if self.narrowed:
            return after._searched()
        after.nodes, after.entries = self.nodes | {(hex_id, 0)}, dict(self.entries)
        if not after._is_full((hex_id, 0)):
            after._spread([(hex_id, 0)])
        # A legal route to this tile stays one on all new track, unless that has several cities.
        new = after.nodes - self.nodes if self.switches.reach_by_route else ()
        return after._along_routes() if any(node[0] in SEVERAL_CITIES for node in new) else after

    def with_token(self, city: Token) -> "Reach":
        """The company could pass the city before, so a legal token only starts new routes."""
        spare = self.spare_tokens - 1
        after = structs.replace(self, tokens=(*self.tokens, city), spare_tokens=spare)
        return after._searched() if self.narrowed else after

    def token_cities(self) -> list[Token]:
        """Where the company may place a token (8.1, 8.2)."""
        if self.spare_tokens <= 0:
            return []
        hexes = _CITY_HEXES.difference([token.hex for token in self.tokens])
        near = sorted([node for node in self.nodes if node[0] in hexes])
        return [Token(*city) for city in near if not self._is_full(city)]

    def cities_in(self, hex_id: str) -> list[Node]:
        return [node for index in range(_MOST_CITIES) if (node := (hex_id, index)) in self.nodes]

    def lay_sides(self) -> dict[str, int]:
        """For each hex, the sides on one of which a new tile must have track (7.3)."""
        sides = self.entries.copy()
        for token in self.tokens:
            sides[token.hex] = ALL_SIDES
        return sides

    def touches(self, hex_id: str, laid: Laid) -> bool:
        if self.entries.get(hex_id, 0) & side_bits(hex_id, laid):
            return True
        return any(token.hex == hex_id for token in self.tokens)

    def helps(self, hex_id: str, laid: Laid) -> bool:
        """Whether a tile that `touches` lengthens a legal route, or raises what one pays (7.3).

        Every lay gives each centre a new side, but for brown Paris, and every city's upgrade
        raises its value. So a way that comes from another hex is always helped: it can go on by a
        new side, or else it ends in a city that now pays more. That leaves a token that is joined
        to nothing.
        """
        if HEXES[hex_id].kind != "city" or not _same_track(hex_id, self.tiles.get(hex_id), laid):
            return True
        near = (stop for city in self.cities_in(hex_id) for stop in _stops_near(self.tiles, city))
        return any(stop != hex_id for stop in near)

    def _is_full(self, node: Node) -> bool:
        """Of other companies' tokens."""
        hex_id, index = node
        tokens = self.rivals.get(node, 0)
        return tokens > 0 and tokens >= centres_on(hex_id, self.tiles.get(hex_id))[index].slots

    def _searched(self) -> "Reach":
        return self._by_track()._along_routes()

    def _by_track(self, closed: frozenset[Node] = frozenset()) -> "Reach":
        """All that track joins to the company's tokens, without entering the `closed` cities."""
        found = structs.replace(self, nodes={*self.tokens, *closed}, entries={}, narrowed=False)
        found._spread([token for token in self.tokens if token not in closed])
        found.nodes -= closed
        return found

    def _along_routes(self) -> "Reach":
        """What is left of all that track joins, if the rules ask for a legal route (7.2)."""
        if not self.switches.reach_by_route:
            return self
        # A shortest way repeats no centre, and so no track. It is a legal route unless it calls at
        # two cities of one hex (9.5), so it lies in a board with only one city in each such hex.
        twins = [cities for hex_id in SEVERAL_CITIES if len(cities := self.cities_in(hex_id)) > 1]
        if not twins:
            return self
        found = structs.replace(self, nodes=set(), entries={}, narrowed=True)
        for kept in product(*twins):
            part = self._by_track(frozenset(chain(*twins)).difference(kept))
            found.nodes |= part.nodes
            for hex_id, sides in part.entries.items():
                found.entries[hex_id] = found.entries.get(hex_id, 0) | sides
            if found.nodes == self.nodes:
                return self
        return found

    def _spread(self, frontier: list[Node]) -> None:
        tiles, rivals, nodes, entries = self.tiles, self.rivals, self.nodes, self.entries
        borders: list[_Border] = []
        for hex_id, index in frontier:
            borders += _borders(hex_id, tiles.get(hex_id), index)
        for border in borders:
            hex_id = border.hex
            entries[hex_id] = entries.get(hex_id, 0) | border.bit
            node, onward = border[tiles.get(hex_id)]
            if node and node not in nodes:
                nodes.add(node)
                if node not in rivals or not self._is_full(node):
                    borders += onward


class _Border(dict[Laid | None, tuple[Node | None, "list[_Border]"]]):
    """A side by which track enters a hex. For each tile: the centre there, and the ways on."""

    __slots__ = ("bit", "hex", "side")

    def __init__(self, hex_id: str, side: int) -> None:
        self.hex, self.side, self.bit = hex_id, side, 1 << side

    def __missing__(self, laid: Laid | None) -> tuple[Node | None, "list[_Border]"]:
        index = centres_by_side(self.hex, laid).get(self.side)
        if index is None:
            self[laid] = None, []
        else:
            onward = [] if self.hex in _ENDS else _borders(self.hex, laid, index)
            self[laid] = (self.hex, index), onward
        return self[laid]


_border = cache(_Border)


@cache
def _borders(hex_id: str, laid: Laid | None, index: int) -> list[_Border]:
    return [_border(*way) for way in exits(hex_id, laid, index)]


# A turn asks several times about one position, in between trying moves on it. Hashing a position
# would cost as much as the search, so the last two are known by identity. Threads may share them.
_recent: list[tuple[tuple[Position, str, Reach], ...]] = [()]


def reach(position: Position, company: str) -> Reach:
    recent = _recent[0]
    for place, known in enumerate(recent):
        if known[0] is position and known[1] == company:
            if place:
                _recent[0] = known, recent[0]
            return known[2]
    own, switches = position.companies[company].tokens, SWITCHES[position.rules]
    spare = 0 if company in MINORS else CORPORATION_TOKENS - len(own)
    rivals = _tokens_by_city(position, but=company)
    found = Reach(switches, position.tiles, own, spare, rivals, set(), {})._searched()
    _recent[0] = ((position, company, found), *recent[:1])
    return found


def after_lay(position: Position, company: str, hex_id: str, laid: Laid) -> Position:
    """The board after a legal lay, which moves no token unless the hex has several cities."""
    if hex_id in SEVERAL_CITIES:
        return position.with_tile(hex_id, laid)
    after = structs.replace(position, tiles=FrozenDict({**position.tiles, hex_id: laid}))
    before = reach(position, company)
    if before.spare_tokens > 0:  # the next question is where a token may go
        _recent[0] = (after, company, before.with_tile(hex_id, laid)), (position, company, before)
    return after


def _tokens_by_city(position: Position, but: str | None = None) -> dict[Node, int]:
    counts: dict[Node, int] = {}
    for name, company in position.companies.items():
        if name != but:
            for city in company.tokens:
                counts[city] = counts.get(city, 0) + 1
    return counts


def why_unreached(position: Position, company: str, hex_id: str) -> str:
    """What a refusal adds where track leads to a hex, but no legal route does (7.2)."""
    strict = reach(position, company)
    loose = strict._by_track()
    same_sides = loose.entries.get(hex_id) == strict.entries.get(hex_id)
    same_cities = loose.cities_in(hex_id) == strict.cities_in(hex_id)
    return "" if same_sides and same_cities else f"; {ONE_CITY}"


def _stops_near(tiles: Tiles, start: Node) -> Iterator[str]:
    """The hex of each stop that plain track joins to a city."""
    seen, frontier = {start}, [start]
    while frontier:
        hex_id, index = frontier.pop()
        for border in _borders(hex_id, tiles.get(hex_id), index):
            node, _ = border[tiles.get(border.hex)]
            if node and node not in seen:
                seen.add(node)
                if HEXES[border.hex].kind == "track":
                    frontier.append(node)
                else:
                    yield border.hex


def nearest_stops(position: Position, company: str) -> Iterator[str]:
    """The kind of each stop that plain track joins to one of the company's tokens."""
    for token in position.companies[company].tokens:
        for hex_id in _stops_near(position.tiles, token):
            yield HEXES[hex_id].kind


def linked(position: Position, minor: str, nodes: set[Node]) -> list[str]:
    """The other companies with a token in the minor's hex or in `nodes`, which it reaches."""
    home = position.companies[minor].tokens[0].hex
    return [
        name
        for name, company in position.companies.items()
        if name != minor and any(t.hex == home or t in nodes for t in company.tokens)
    ]


def connected(position: Position, minor: str) -> list[str]:
    """The corporations for which a minor can be exchanged (5.13)."""
    companies = linked(position, minor, reach(position, minor).nodes)
    return [name for name in companies if name not in MINORS]


@cache
def _same_track(hex_id: str, old: Laid | None, new: Laid) -> bool:
    return {c.sides for c in centres_on(hex_id, old)} == {c.sides for c in turned(new)}


def lay_cost(hex_id: str, old: Laid | None) -> int:
    """What the next tile on a hex costs (7.8)."""
    terrain = HEXES[hex_id].terrain
    if old is None:
        return terrain
    return upgrade_charge(terrain) if terrain and TILES[old.tile].colour == "yellow" else 0


def upgrade_charge(paid: int) -> int:
    """What the upgrade of a yellow tile costs, if `paid` was paid to lay it."""
    return MOUNTAIN_UPGRADE if paid == MOUNTAIN else 0


def reserved_for(position: Position, hex_id: str) -> str | None:
    """The open minor for which an empty hex is kept (7.9)."""
    minor = HEXES[hex_id].reserved_for
    return minor if minor in position.companies and hex_id not in position.tiles else None


def newest_colour(position: Position, company: str) -> str:
    return "yellow" if company in MINORS else PHASES[position.phase].colour


@cache
def lays_up_to(hex_id: str, old: Laid | None, colour: str, sides: int) -> tuple[Laid, ...]:
    """The next tiles up to a colour that have track on one of `sides`."""
    if sides != ALL_SIDES:
        every = lays_up_to(hex_id, old, colour, ALL_SIDES)
        return tuple(new for new in every if sides & side_bits(hex_id, new))
    return tuple(
        new for new in distinct(fitting_lays(hex_id, old)) if colour_allowed(new.tile, colour)
    )


def supply(tiles: Tiles) -> dict[str, int]:
    """How many of each tile are not on the map (7.7)."""
    used = Counter([laid.tile for laid in tiles.values()])
    return {name: tile.count - used.get(name, 0) for name, tile in TILES.items()}


class _Supply(dict[str, int]):
    """The same, counted only for the tiles that are asked about."""

    def __init__(self, tiles: Tiles) -> None:
        self.used = list(map(itemgetter(0), tiles.values()))

    def __missing__(self, tile: str) -> int:
        self[tile] = TILES[tile].count - self.used.count(tile)
        return self[tile]


def lays_by_hex(position: Position, company: str) -> Iterator[tuple[str, list[Laid]]]:
    """Every lay that fits and is reached, whatever it costs; one of each set of equal rotations."""
    reached, tiles = reach(position, company), position.tiles
    colour, sides = newest_colour(position, company), reached.lay_sides()
    left = _Supply(tiles)
    for hex_id in sorted(sides.keys() - tiles.keys() if colour == "yellow" else sides):
        fitting = lays_up_to(hex_id, tiles.get(hex_id), colour, sides[hex_id])
        if not fitting:
            continue
        lays = [laid for laid in fitting if left[laid.tile] > 0]
        if reached.switches.lay_must_help:
            lays = [laid for laid in lays if reached.helps(hex_id, laid)]
        if lays:
            yield hex_id, lays


def legal_lays(position: Position, company: str) -> Iterator[LayOption]:
    """`lays_by_hex`, one by one, each with its cost and the minor that may have to consent."""
    for hex_id, lays in lays_by_hex(position, company):
        minor, cost = reserved_for(position, hex_id), lay_cost(hex_id, position.tiles.get(hex_id))
        for laid in lays:
            yield LayOption(hex_id, laid, cost, None if minor == company else minor)


def free_cities(position: Position, among: Iterable[str] | None = None) -> list[Token]:
    """The cities with an empty slot, those on hexes without a tile included."""
    taken = _tokens_by_city(position)
    return [
        Token(hex_id, index)
        for hex_id in (sorted(_CITY_HEXES) if among is None else among)
        for index, centre in enumerate(position.centres(hex_id))
        if taken.get((hex_id, index), 0) < centre.slots
    ]


def legal_tokens(position: Position, company: str) -> list[Token]:
    return reach(position, company).token_cities()
