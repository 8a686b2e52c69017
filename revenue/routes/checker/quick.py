"""Passes a legal run in one walk, without looking for words for an illegal one.

Every answer of the solver comes through here. Tests hold it equal to `judge_hexes`, which explains.
Numbers cite docs/rules.md.
"""

from collections.abc import Iterable
from itertools import zip_longest

from revenue.board.hexes import HEXES, opposite
from revenue.board.position import Position
from revenue.board.rules import PHASES, PULLMAN, red_to_red_bonus, working_pullmans
from revenue.board.tiles import TILES, Centre
from revenue.routes.checker.walk import COUNTED
from revenue.routes.run import Route, Run


def _by_side(centres: tuple[Centre, ...]) -> list[tuple[int, Centre] | None]:
    places = {side: place for place in enumerate(centres) for side in place[1].sides}
    return [places.get(side) for side in range(6)]


# For each tile and each bare hex: the centre, with its number, to which a side's track leads.
_PLACES = {name: _by_side(tile.centres) for name, tile in TILES.items()}
_PLACES |= {name: _by_side(site.centres) for name, site in HEXES.items()}
# From a hex to a neighbour: the side left by, the side come in by, and the border between them.
_STEPS = {
    site.id: {
        other: (side, opposite(side), min(site.id, other) + max(site.id, other))
        for side, other in enumerate(site.neighbours)
        if other
    }
    for site in HEXES.values()
}


def confirm(
    position: Position, company: str, paths: Iterable[tuple[str, tuple[str, ...]]]
) -> tuple[Run, int] | None:
    """Each train's hexes as a priced run, and its revenue; None if any rule is broken.

    The company's Pullmans double the first of the best stops (9.10).
    """
    own = position.companies[company]
    idle, tile_on, late = list(own.trains), position.tiles.get, PHASES[position.phase].late
    routes, borders, own_cities = [], [], set(own.tokens)
    passed: dict[tuple[str, int], int] = {}  # the slots of cities without the company's token
    total, top, doubled = 0, 0, ""
    for train, hexes in paths:
        if train == PULLMAN or train not in idle or len(hexes) < 2:
            return None
        idle.remove(train)
        stops, revenue, counted, tokens = [], 0, 0, 0
        entry: int | None = None
        for here, there in zip_longest(hexes, hexes[1:]):
            tile, rotation = tile_on(here) or (here, 0)
            places, passing = _PLACES[tile], entry is not None and there is not None
            place = arrival = None if entry is None else places[(entry - rotation) % 6]
            if there is not None:
                step = _STEPS[here].get(there)
                if step is None:
                    return None
                side, entry, border = step
                borders.append(border)
                place = places[(side - rotation) % 6]
                if passing and place is not arrival:
                    return None  # no track, or a change of city
            if place is None:
                return None
            index, centre = place
            kind = centre.kind
            if kind == "track":
                if not passing:
                    return None  # a route ends at a stop
                continue
            value = centre.values[late]
            stops.append(here)
            revenue += value
            if kind == "town":
                continue
            if kind in COUNTED:
                counted += 1
                if value > top:
                    top, doubled = value, here
            if kind != "city":
                if passing and not centre.through:
                    return None  # 9.4
            elif (here, index) in own_cities:
                tokens += 1
            elif passing:
                passed[here, index] = centre.slots
        if not tokens or counted > int(train) or len(set(stops)) < len(stops):
            return None
        bonus = 0
        if kind == "offboard" == HEXES[hexes[0]].kind:
            bonus = red_to_red_bonus(position.rules, position.phase, tokens)
        routes.append(Route(train, hexes, tuple(stops), revenue + bonus, bonus))
        total += revenue + bonus
    if len(set(borders)) < len(borders) or (passed and _any_full(position, passed)):
        return None  # 9.6, 9.4
    pullmans = working_pullmans(position.rules, own.trains) if top and PULLMAN in idle else 0
    return Run(tuple(routes), (doubled,) * pullmans), total + top * pullmans


def _any_full(position: Position, slots: dict[tuple[str, int], int]) -> bool:
    for company in position.companies.values():
        for city in company.tokens:
            if city in slots:
                slots[city] -= 1
    return min(slots.values()) <= 0
