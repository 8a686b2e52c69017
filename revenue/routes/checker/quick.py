"""Passes a legal run in one walk, without looking for words for an illegal one.

Every answer of the solver comes through here. Tests hold it equal to `judge`, which explains.
Numbers cite docs/rules.md.
"""

from collections.abc import Iterable

from revenue.board.hexes import HEXES, centres_on
from revenue.board.position import Position
from revenue.board.rules import PHASES, PULLMAN, red_to_red_bonus, working_pullmans
from revenue.routes.checker.walk import COUNTED, leads_of
from revenue.routes.run import Route, Run

_KINDS = {site.id: site.kind for site in HEXES.values()}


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
        laid = tile_on(here)
        leads = leads_of(here, laid)
        for there in (*hexes[1:], None):
            index = arrival if there is None else leads.get(there)
            if index is None or (arrival is not None and arrival != index):
                return None  # no track, or a change of city
            kind, passing = _KINDS[here], arrival is not None and there is not None
            if kind != "track":
                centre = centres_on(here, laid)[index]
                value = centre.values[late]
                stops.append(here)
                revenue += value
                if kind in COUNTED:
                    counted += 1
                    if value > top:
                        top, doubled = value, here
                if kind == "city":
                    if (here, index) in own.tokens:
                        tokens += 1
                    elif passing:
                        taken = taken or [t for c in position.companies.values() for t in c.tokens]
                        if taken.count((here, index)) >= centre.slots:  # type: ignore[arg-type]
                            return None  # 9.4
                elif passing and kind != "town" and not centre.through:
                    return None  # 9.4
            elif not passing:
                return None  # a route ends at a stop
            if there is not None:
                crossings.append((here, there) if here < there else (there, here))
                laid = tile_on(there)
                leads = leads_of(there, laid)
                arrival, here = leads.get(here), there
                if arrival is None:
                    return None
        if not tokens or counted > int(train) or len(set(stops)) < len(stops):
            return None
        bonus = 0
        if _KINDS[hexes[0]] == "offboard" == _KINDS[here]:
            bonus = red_to_red_bonus(position.rules, position.phase, tokens)
        routes.append(Route(train, hexes, tuple(stops), revenue + bonus, bonus))
        total += revenue + bonus
    if len(set(crossings)) < len(crossings):
        return None  # 9.6
    pullmans = working_pullmans(position.rules, own.trains) if top and PULLMAN in idle else 0
    return Run(tuple(routes), (doubled,) * pullmans), total + top * pullmans
