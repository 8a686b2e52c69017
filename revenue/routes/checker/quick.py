"""Passes a legal run in one walk, without looking for words for an illegal one.

Every answer of the solver comes through here. Tests hold it equal to `judge_hexes`, which explains.
Numbers cite docs/rules.md.
"""

from collections.abc import Iterable
from functools import cache

from revenue.board.hexes import HEXES, Token, centres_on
from revenue.board.position import Position
from revenue.board.rules import PHASES, PULLMAN, red_to_red_bonus, working_pullmans
from revenue.board.tiles import Centre, Laid
from revenue.routes.checker.walk import COUNTED, leads_of
from revenue.routes.run import Route, Run


@cache
def _centres_toward(hex_id: str, laid: Laid | None) -> dict[str | None, tuple[Centre, Token]]:
    """By the neighbours that their track leads to. One centre is always the same object."""
    centres = [(centre, Token(hex_id, i)) for i, centre in enumerate(centres_on(hex_id, laid))]
    return {other: centres[index] for other, index in leads_of(hex_id, laid).items()}


def confirm(
    position: Position, company: str, paths: Iterable[tuple[str, tuple[str, ...]]]
) -> tuple[Run, int] | None:
    """Each train's hexes as a priced run, and its revenue; None if any rule is broken.

    The company's Pullmans double the first of the best stops (9.10).
    """
    own = position.companies[company]
    idle, tile_on, late = list(own.trains), position.tiles.get, PHASES[position.phase].late
    routes, crossings = [], []
    taken = None
    total, top, doubled = 0, 0, ""
    for train, hexes in paths:
        if train == PULLMAN or train not in idle or len(hexes) < 2:
            return None
        idle.remove(train)
        stops, revenue, counted, tokens = [], 0, 0, 0
        here, arrival = hexes[0], None
        toward = _centres_toward(here, tile_on(here))
        for there in (*hexes[1:], None):
            place = arrival if there is None else toward.get(there)
            if place is None or (arrival is not None and arrival is not place):
                return None  # no track, or a change of city
            centre, city = place
            kind, passing = centre.kind, arrival is not None and there is not None
            if kind != "track":
                value = centre.values[late]
                stops.append(here)
                revenue += value
                if kind in COUNTED:
                    counted += 1
                    if value > top:
                        top, doubled = value, here
                if kind == "city":
                    if city in own.tokens:
                        tokens += 1
                    elif passing:
                        taken = taken or [t for c in position.companies.values() for t in c.tokens]
                        if taken.count(city) >= centre.slots:
                            return None  # 9.4
                elif passing and kind != "town" and not centre.through:
                    return None  # 9.4
            elif not passing:
                return None  # a route ends at a stop
            if there is not None:
                crossings.append((here, there) if here < there else (there, here))
                toward = _centres_toward(there, tile_on(there))
                arrival, here = toward.get(here), there
                if arrival is None:
                    return None
        if not tokens or counted > int(train) or len(set(stops)) < len(stops):
            return None
        bonus = 0
        if kind == "offboard" == HEXES[hexes[0]].kind:
            bonus = red_to_red_bonus(position.rules, position.phase, tokens)
        routes.append(Route(train, hexes, tuple(stops), revenue + bonus, bonus))
        total += revenue + bonus
    if len(set(crossings)) < len(crossings):
        return None  # 9.6
    pullmans = working_pullmans(position.rules, own.trains) if top and PULLMAN in idle else 0
    return Run(tuple(routes), (doubled,) * pullmans), total + top * pullmans
