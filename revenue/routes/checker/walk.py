"""One route, followed hex by hex: where it stops, what it pays and which rules it breaks.

Numbers cite docs/rules.md.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from revenue.board.hexes import HEXES, Token, place_label
from revenue.board.position import Position
from revenue.board.rules import PULLMAN, company_label, red_to_red_bonus
from revenue.errors import Violation
from revenue.routes.run import Route

# The stops that use up a train's length, and that a Pullman may double (9.3, 9.10).
COUNTED = ("city", "offboard")

# A hex, and which of its centres a train is at. There are several only where the track does not
# tell, which makes the route illegal; the other rules then give it the benefit of the doubt.
Visit = tuple[str, Sequence[int]]
Border = tuple[str, str]


def border(one: str, other: str) -> Border:
    return (one, other) if one < other else (other, one)


def centre_facing(position: Position, hex_id: str, other: str) -> int | None:
    """The centre of a hex whose track leads to its border with `other`."""
    neighbours = HEXES[hex_id].neighbours
    if other in neighbours:
        side = neighbours.index(other)
        for index, centre in enumerate(position.centres(hex_id)):
            if side in centre.sides:
                return index
    return None


def stop_value(position: Position, hex_id: str) -> int:
    """What a hex pays. The cities of one hex all pay the same."""
    centres = position.centres(hex_id)
    return position.value(centres[0]) if centres else 0


def stops_among(hexes: Sequence[str]) -> tuple[str, ...]:
    return tuple([hex_id for hex_id in hexes if HEXES[hex_id].kind != "track"])


def is_blocked(position: Position, company: str, hex_id: str, index: int) -> bool:
    """Whether the company's routes may only end here (9.4)."""
    kind = HEXES[hex_id].kind
    if kind in ("track", "town"):
        return False
    centre = position.centres(hex_id)[index]
    if kind != "city":
        return not centre.through
    city = Token(hex_id, index)
    if city in position.companies[company].tokens:
        return False
    return sum([city in other.tokens for other in position.companies.values()]) >= centre.slots


def tokens_on(position: Position, company: str, visits: Sequence[Visit]) -> int:
    tokens = position.companies[company].tokens
    return sum([(hex_id, index) in tokens for hex_id, centres in visits for index in centres])


def bonus_of(position: Position, company: str, visits: Sequence[Visit]) -> int:
    """The red-to-red bonus (9.9)."""
    if not visits or any(HEXES[visits[end][0]].kind != "offboard" for end in (0, -1)):
        return 0
    return red_to_red_bonus(position.rules, position.phase, tokens_on(position, company, visits))


def follow(
    position: Position, hexes: Sequence[str], who: str
) -> tuple[list[Visit], list[Violation]]:
    """The stops along `hexes`, and each place where the track does not carry the train."""
    faults = []
    touched: list[list[int]] = [[] for _ in hexes]
    for step, (here, there) in enumerate(pairwise(hexes)):
        out, into = centre_facing(position, here, there), centre_facing(position, there, here)
        if out is None or into is None:
            gap = f"{who} finds no track from {place_label(here)} to {place_label(there)}"
            faults.append(Violation("no_track", gap, (here, there)))
            continue
        if out not in touched[step]:
            touched[step].append(out)
        touched[step + 1].append(into)
    visits: list[Visit] = []
    for hex_id, centres in zip(hexes, touched, strict=True):
        if len(centres) > 1:
            change = f"{who} cannot change from one city of {place_label(hex_id)} to another"
            faults.append(Violation("no_track", change, (hex_id,)))
        if HEXES[hex_id].kind != "track":
            visits.append((hex_id, centres or range(len(position.centres(hex_id)))))
    return visits, faults


def walk(
    position: Position, company: str, train: str, hexes: tuple[str, ...], who: str
) -> tuple[Route, list[Violation]]:
    """The route with its stops, priced if it is sound, and its faults, told of `who`."""
    visits, faults = follow(position, hexes, who)
    stops = stops_among(hexes)
    faults += _shape_faults(train, hexes, stops, who)
    for hex_id, centres in visits:
        passed = hex_id in hexes[1:-1]
        if passed and centres and all(is_blocked(position, company, hex_id, i) for i in centres):
            faults.append(_blocked(position, hex_id, centres, who))
    if not tokens_on(position, company, visits):
        faults.append(_no_token(position, company, stops, who))
    if faults:
        return Route(train, hexes, stops), faults
    bonus = bonus_of(position, company, visits)
    revenue = bonus + sum([stop_value(position, stop) for stop in stops])
    return Route(train, hexes, stops, revenue, bonus), faults


def _shape_faults(
    train: str, hexes: tuple[str, ...], stops: tuple[str, ...], who: str
) -> Iterator[Violation]:
    if len(stops) < 2:
        count = f"only one stop, {place_label(stops[0])}" if stops else "no stop"
        yield Violation("too_few_stops", f"{who} has {count}; a route needs two", hexes)
    for verb, end in (("starts", hexes[:1]), ("ends", hexes[1:][-1:])):
        if end and HEXES[end[0]].kind == "track":
            where = place_label(end[0])
            yield Violation("ends_on_track", f"{who} {verb} on plain track, at {where}", end)
    if len(set(stops)) < len(stops):
        twice = tuple(dict.fromkeys(stop for stop in stops if stops.count(stop) > 1))
        where = ", ".join(map(place_label, twice))
        yield Violation("stop_repeated", f"{who} stops twice in {where}", twice)
    counted = tuple([stop for stop in stops if HEXES[stop].kind in COUNTED])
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
