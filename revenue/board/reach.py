"""What a company reaches, and so where it may lay track and tokens. Needs only a Position."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, product
from typing import NamedTuple

from revenue.board.hexes import HEXES, Token, centres_on, opposite
from revenue.board.lays import colour_allowed, distinct, fitting_lays
from revenue.board.position import Position
from revenue.board.rules import CORPORATION_TOKENS, MINORS, PHASES
from revenue.board.switches import SWITCHES
from revenue.board.tiles import TILES, Laid, turned

MOUNTAIN = 120
MOUNTAIN_UPGRADE = 60

ONE_CITY = "the way must be a legal route, which calls at only one city of Paris, Berlin or Vienna"

_ALL_SIDES = 0b111111
_TWIN_HEXES = tuple(place.id for place in HEXES.values() if len(place.centres) > 1)
_MOST_CITIES = max(len(tile.centres) for tile in TILES.values())

Node = tuple[str, int]  # a hex and one of its centres


class Reach(NamedTuple):
    nodes: set[Node]  # every centre reached (7.2)
    entries: dict[str, int]  # for each hex that reached track leads to, its sides as bits


class LayOption(NamedTuple):
    hex: str
    laid: Laid
    cost: int
    reserved_for: str | None  # another minor, whose owner may have to consent (7.9)


@cache
def _exits(hex_id: str, laid: Laid | None, index: int) -> tuple[tuple[str, int], ...]:
    """The hexes that a centre's track leads to, each with the side by which it enters."""
    neighbours = HEXES[hex_id].neighbours
    sides = centres_on(hex_id, laid)[index].sides
    return tuple((other, opposite(side)) for side in sides if (other := neighbours[side]))


@cache
def centres_by_side(hex_id: str, laid: Laid | None) -> dict[int, int]:
    return {side: i for i, centre in enumerate(centres_on(hex_id, laid)) for side in centre.sides}


@cache
def _side_bits(laid: Laid) -> int:
    return sum(1 << side for centre in turned(laid) for side in centre.sides)


def _tokens_by_city(position: Position) -> Counter[Node]:
    return Counter([token for company in position.companies.values() for token in company.tokens])


_ENDS = {h.id for h in HEXES.values() if h.colour in ("red", "blue") and not h.centres[0].through}


# A turn asks several times about one position, in between trying moves on it. Hashing a position
# would cost as much as the search, so the last two are known by identity. Threads may share them.
_recent: list[tuple[tuple[Position, str, Reach], ...]] = [()]


def reach(position: Position, company: str) -> Reach:
    """To be read, never changed."""
    recent = _recent[0]
    for place, known in enumerate(recent):
        if known[0] is position and known[1] == company:
            if place:
                _recent[0] = known, recent[0]
            return known[2]
    found = _search(position, company)
    _recent[0] = ((position, company, found), *recent[:1])
    return found


def _search(position: Position, company: str) -> Reach:
    loose = _spread(position, company, frozenset())
    if not SWITCHES[position.rules].reach_by_route:
        return loose
    # A shortest way repeats no centre, and so no track. It is a legal route unless it calls at two
    # cities of one hex (9.5), so it lies in a board that has only one city in each such hex.
    twins = [cities for hex_id in _TWIN_HEXES if len(cities := _cities_in(loose, hex_id)) > 1]
    if not twins:
        return loose
    nodes: set[Node] = set()
    entries: dict[str, int] = {}
    for kept in product(*twins):
        part = _spread(position, company, frozenset(chain(*twins)).difference(kept))
        nodes |= part.nodes
        for hex_id, sides in part.entries.items():
            entries[hex_id] = entries.get(hex_id, 0) | sides
    return Reach(nodes, entries)


def _cities_in(reached: Reach, hex_id: str) -> list[Node]:
    return [node for index in range(_MOST_CITIES) if (node := (hex_id, index)) in reached.nodes]


def _spread(position: Position, company: str, closed: frozenset[Node]) -> Reach:
    """All that track joins to the company's tokens, without entering the `closed` cities."""
    tiles = position.tiles
    taken = _tokens_by_city(position)
    frontier: list[Node] = [t for t in position.companies[company].tokens if t not in closed]
    nodes = {*frontier, *closed}
    entries: dict[str, int] = {}
    while frontier:
        hex_id, index = frontier.pop()
        for other, side in _exits(hex_id, tiles.get(hex_id), index):
            entries[other] = entries.get(other, 0) | 1 << side
            centre = centres_by_side(other, tiles.get(other)).get(side)
            if centre is None or (node := (other, centre)) in nodes:
                continue
            nodes.add(node)
            tokens = taken.get(node)
            blocked = tokens and tokens >= position.centres(other)[centre].slots
            if not blocked and other not in _ENDS:
                frontier.append(node)
    return Reach(nodes - closed if closed else nodes, entries)


def why_unreached(position: Position, company: str, hex_id: str) -> str:
    """What a refusal adds where track leads to a hex, but no legal route does (7.2)."""
    loose, strict = _spread(position, company, frozenset()), reach(position, company)
    if loose.entries.get(hex_id) == strict.entries.get(hex_id) and (
        _cities_in(loose, hex_id) == _cities_in(strict, hex_id)
    ):
        return ""
    return f"; {ONE_CITY}"


def _stops_near(position: Position, start: Node) -> Iterator[str]:
    """The hex of each stop that plain track joins to a city."""
    tiles, seen, frontier = position.tiles, {start}, [start]
    while frontier:
        hex_id, index = frontier.pop()
        for other, side in _exits(hex_id, tiles.get(hex_id), index):
            centre = centres_by_side(other, tiles.get(other)).get(side)
            if centre is not None and (other, centre) not in seen:
                seen.add((other, centre))
                if HEXES[other].kind == "track":
                    frontier.append((other, centre))
                else:
                    yield other


def nearest_stops(position: Position, company: str) -> Iterator[str]:
    """The kind of each stop that plain track joins to one of the company's tokens."""
    for token in position.companies[company].tokens:
        yield from (HEXES[hex_id].kind for hex_id in _stops_near(position, token))


def connected(position: Position, minor: str) -> list[str]:
    """The corporations with a token in the minor's hex or in a city that it reaches (5.13)."""
    home = position.companies[minor].tokens[0].hex
    nodes = reach(position, minor).nodes
    return [
        name
        for name, company in position.companies.items()
        if name not in MINORS and any(t.hex == home or t in nodes for t in company.tokens)
    ]


def touches(position: Position, company: str, reached: Reach, hex_id: str, laid: Laid) -> bool:
    """Whether the company would reach some track of a new tile (7.3)."""
    if reached.entries.get(hex_id, 0) & _side_bits(laid):
        return True
    return any(token.hex == hex_id for token in position.companies[company].tokens)


def helps(position: Position, reached: Reach, hex_id: str, laid: Laid) -> bool:
    """Whether a tile that `touches` lengthens a legal route, or raises what one pays (7.3).

    Every lay gives each centre a new side, but for brown Paris, and every city's upgrade raises
    its value. So a way that comes from another hex is always helped: it can go on by a new side,
    or else it ends in a city that now pays more. That leaves a token that is joined to nothing.
    """
    if HEXES[hex_id].kind != "city" or not _same_track(hex_id, position.tiles.get(hex_id), laid):
        return True
    near = (stop for city in _cities_in(reached, hex_id) for stop in _stops_near(position, city))
    return any(stop != hex_id for stop in near)


@cache
def _same_track(hex_id: str, old: Laid | None, new: Laid) -> bool:
    return {c.sides for c in centres_on(hex_id, old)} == {c.sides for c in turned(new)}


def lay_allowed(position: Position, company: str, hex_id: str, laid: Laid) -> bool:
    """All of 7.3 under the position's rules, for a tile that fits its hex."""
    reached = reach(position, company)
    return touches(position, company, reached, hex_id, laid) and (
        not SWITCHES[position.rules].lay_must_help or helps(position, reached, hex_id, laid)
    )


def lay_cost(position: Position, hex_id: str) -> int:
    """What the next tile on a hex costs (7.8)."""
    old, terrain = position.tiles.get(hex_id), HEXES[hex_id].terrain
    if old is None:
        return terrain
    return MOUNTAIN_UPGRADE if terrain == MOUNTAIN and TILES[old.tile].colour == "yellow" else 0


def reserved_for(position: Position, hex_id: str) -> str | None:
    """The open minor for which an empty hex is kept (7.9)."""
    minor = HEXES[hex_id].reserved_for
    return minor if minor in position.companies and hex_id not in position.tiles else None


def newest_colour(position: Position, company: str) -> str:
    return "yellow" if company in MINORS else PHASES[position.phase].colour


@cache
def _lays_up_to(hex_id: str, laid: Laid | None, colour: str, sides: int) -> tuple[Laid, ...]:
    """The next tiles up to a colour that have track on one of `sides`."""
    if sides != _ALL_SIDES:
        every = _lays_up_to(hex_id, laid, colour, _ALL_SIDES)
        return tuple(new for new in every if sides & _side_bits(new))
    return tuple(
        new for new in distinct(fitting_lays(hex_id, laid)) if colour_allowed(new.tile, colour)
    )


def lays_by_hex(position: Position, company: str) -> Iterator[tuple[str, list[Laid]]]:
    """Every lay that fits and is reached, whatever it costs; one of each set of equal rotations."""
    reached, tiles = reach(position, company), position.tiles
    used = Counter([laid.tile for laid in tiles.values()])
    gone = {tile for tile, number in used.items() if number >= TILES[tile].count}
    colour = newest_colour(position, company)
    sides = reached.entries | {t.hex: _ALL_SIDES for t in position.companies[company].tokens}
    must_help = SWITCHES[position.rules].lay_must_help
    for hex_id in sorted(sides):
        fitting = _lays_up_to(hex_id, tiles.get(hex_id), colour, sides[hex_id])
        lays = [laid for laid in fitting if laid.tile not in gone]
        if must_help:
            lays = [laid for laid in lays if helps(position, reached, hex_id, laid)]
        if lays:
            yield hex_id, lays


def legal_lays(position: Position, company: str) -> Iterator[LayOption]:
    """`lays_by_hex`, one by one, each with its cost and the minor that may have to consent."""
    for hex_id, lays in lays_by_hex(position, company):
        minor, cost = reserved_for(position, hex_id), lay_cost(position, hex_id)
        for laid in lays:
            yield LayOption(hex_id, laid, cost, None if minor == company else minor)


_CITY_HEXES = sorted(place.id for place in HEXES.values() if place.kind == "city")


def free_cities(position: Position, among: Iterable[str] = _CITY_HEXES) -> list[Token]:
    """The cities with an empty slot, those on hexes without a tile included."""
    taken = _tokens_by_city(position)
    return [
        Token(hex_id, index)
        for hex_id in among
        for index, centre in enumerate(position.centres(hex_id))
        if taken.get((hex_id, index), 0) < centre.slots
    ]


def legal_tokens(position: Position, company: str) -> list[Token]:
    """Where the company may place a token (8.1, 8.2)."""
    own = position.companies[company].tokens
    if company in MINORS or len(own) >= CORPORATION_TOKENS:
        return []
    reached, hexes = reach(position, company), {token.hex for token in own}
    near = [hex_id for hex_id in _CITY_HEXES if hex_id in reached.entries and hex_id not in hexes]
    return [city for city in free_cities(position, near) if city in reached.nodes]
