"""One route, followed hex by hex: where it stops, what it pays and which rules it breaks.

Numbers cite docs/rules.md.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest

from revenue.board.hexes import HEXES, Token, centres_on, place_label
from revenue.board.position import Position
from revenue.board.rules import PHASES, PULLMAN, company_label, red_to_red_bonus
from revenue.board.tiles import Laid
from revenue.errors import Violation
from revenue.routes.run import Route

# The stops that use up a train's length, and that a Pullman may double (9.3, 9.10).
COUNTED = ("city", "offboard")
_STOPS = frozenset(site.id for site in HEXES.values() if site.kind != "track")
_COUNTED_STOPS = frozenset(site.id for site in HEXES.values() if site.kind in COUNTED)

# A hex, and which of its centres a train is at. There are several only where the track does not
# tell, which makes the route illegal; the other rules then give it the benefit of the doubt.
Visit = tuple[str, Sequence[int]]
Border = tuple[str, str]


def border(one: str, other: str) -> Border:
    return (one, other) if one < other else (other, one)


def centre_facing(position: Position, hex_id: str, other: str) -> int | None:
    """The centre of a hex whose track leads to its border with `other`."""
    return leads_of(hex_id, position.tiles.get(hex_id)).get(other)


@cache
def leads_of(hex_id: str, laid: Laid | None) -> dict[str | None, int]:
    """The neighbours that a hex's track points at, each with the centre that it comes from."""
    neighbours, centres = HEXES[hex_id].neighbours, centres_on(hex_id, laid)
    return {neighbours[side]: i for i, centre in enumerate(centres) for side in centre.sides}


def stop_value(position: Position, hex_id: str) -> int:
    """What a hex pays. The cities of one hex all pay the same."""
    centres = position.centres(hex_id)
    return position.value(centres[0]) if centres else 0


def stops_among(hexes: Sequence[str]) -> tuple[str, ...]:
    return tuple([hex_id for hex_id in hexes if hex_id in _STOPS])


def is_blocked(position: Position, company: str, hex_id: str, index: int) -> bool:
    """Whether the company's routes may only end here (9.4)."""
    kind = HEXES[hex_id].kind
    if kind in ("track", "town"):
        return False
    centre = position.centres(hex_id)[index]
    if kind != "city":
        return not centre.through
    city = (hex_id, index)
    if city in position.companies[company].tokens:
        return False
    return sum([city in other.tokens for other in position.companies.values()]) >= centre.slots


def tokens_on(position: Position, company: str, visits: Sequence[Visit]) -> int:
    tokens = position.companies[company].tokens
    return sum([(hex_id, index) in tokens for hex_id, centres in visits for index in centres])


def bonus_of(position: Position, company: str, visits: Sequence[Visit]) -> int:
    """The red-to-red bonus (9.9)."""
    if not visits or not HEXES[visits[0][0]].kind == HEXES[visits[-1][0]].kind == "offboard":
        return 0
    return red_to_red_bonus(position.rules, position.phase, tokens_on(position, company, visits))


def follow(
    position: Position, hexes: Sequence[str], who: str
) -> tuple[list[Visit], list[Violation]]:
    """The stops along `hexes`, and each place where the track does not carry the train."""
    tile_on = position.tiles.get
    gaps: list[Violation] = []
    changes: list[Violation] = []
    visits: list[Visit] = []
    leads = leads_of(hexes[0], tile_on(hexes[0])) if hexes else {}
    arrival = None
    for here, there in zip_longest(hexes, hexes[1:]):
        out = into = None
        if there is not None:
            out = leads.get(there)
            leads = leads_of(there, tile_on(there))
            into = leads.get(here)
            if out is None or into is None:
                gap = f"{who} finds no track from {place_label(here)} to {place_label(there)}"
                gaps.append(Violation("no_track", gap, (here, there)))
                out = into = None
        if here in _STOPS:  # plain track has one centre, and so no change either
            centre = out if arrival is None else arrival
            if centre is None:
                visits.append((here, range(len(position.centres(here)))))
            elif out is None or out == centre:
                visits.append((here, (centre,)))
            else:
                change = f"{who} cannot change from one city of {place_label(here)} to another"
                changes.append(Violation("no_track", change, (here,)))
                visits.append((here, (centre, out)))
        arrival = into
    return visits, gaps + changes


def walk(
    position: Position, company: str, train: str, hexes: tuple[str, ...], who: str
) -> tuple[Route, list[Violation]]:
    """The route with its stops, priced if it is sound, and its faults, told of `who`."""
    visits, faults = follow(position, hexes, who)
    stops = tuple([hex_id for hex_id, _ in visits])
    faults += _shape_faults(train, hexes, stops, who)
    passed = hexes[1:-1]
    for hex_id, centres in visits:
        if centres and hex_id in passed:
            for index in centres:
                if not is_blocked(position, company, hex_id, index):
                    break
            else:
                faults.append(_blocked(position, hex_id, centres, who))
    if not tokens_on(position, company, visits):
        faults.append(_no_token(position, company, stops, who))
    if faults:
        return Route(train, hexes, stops), faults
    bonus = bonus_of(position, company, visits)
    late, tile_on = PHASES[position.phase].late, position.tiles.get
    revenue = bonus + sum([centres_on(stop, tile_on(stop))[0].values[late] for stop in stops])
    return Route(train, hexes, stops, revenue, bonus), faults


def _shape_faults(
    train: str, hexes: tuple[str, ...], stops: tuple[str, ...], who: str
) -> Iterator[Violation]:
    if len(stops) < 2:
        count = f"only one stop, {place_label(stops[0])}" if stops else "no stop"
        yield Violation("too_few_stops", f"{who} has {count}; a route needs two", hexes)
    for verb, end in (("starts", hexes[:1]), ("ends", hexes[1:][-1:])):
        if end and end[0] not in _STOPS:
            where = place_label(end[0])
            yield Violation("ends_on_track", f"{who} {verb} on plain track, at {where}", end)
    if len(set(stops)) < len(stops):
        twice = tuple(dict.fromkeys(stop for stop in stops if stops.count(stop) > 1))
        where = ", ".join(map(place_label, twice))
        yield Violation("stop_repeated", f"{who} stops twice in {where}", twice)
    counted = tuple(filter(_COUNTED_STOPS.__contains__, stops))
    if train != PULLMAN and len(counted) > int(train):
        excess = f"{who} counts {len(counted)} cities and off-board areas, and may count {train}"
        yield Violation("too_long", excess, counted)


def _no_token(position: Position, company: str, stops: tuple[str, ...], who: str) -> Violation:
    lack = f"{who} stops in no city with a token of {company_label(company)}"
    for token in position.companies[company].tokens:
        if token.hex in stops:
            lack += f"; the one in {place_label(token.hex)} is in another of its cities"
    return Violation("no_token", lack, stops)


def _blocked(position: Position, hex_id: str, centres: Sequence[int], who: str) -> Violation:
    if HEXES[hex_id].kind == "city":
        holders = position.holders()
        names = (company_label(name) for i in centres for name in holders[Token(hex_id, i)])
        cause = f"is full with the tokens of others ({', '.join(names)})"
    else:
        cause = "can only start or end a route"
    return Violation("blocked", f"{who} passes {place_label(hex_id)}, which {cause}", (hex_id,))
