"""Passes a legal run in one walk, without looking for words for an illegal one.

Every answer of the solver comes through here. Tests hold it equal to `judge_hexes`, which explains.
Numbers cite docs/rules.md.
"""

from collections.abc import Iterable
from itertools import pairwise

from revenue.board.hexes import HEXES, Token, centres_on
from revenue.board.memo import Memo
from revenue.board.position import Position
from revenue.board.rules import PHASES, PULLMAN, red_to_red_bonus, working_pullmans
from revenue.board.tiles import Laid
from revenue.routes.checker.walk import COUNTED
from revenue.routes.run import Route, Run

# The hex that a route comes from, the hex that it visits with its tile, and the hex that it goes
# on to. A route comes from "" and ends in "".
_Passage = tuple[str, str, Laid | None, str]
# The border that it leaves by; whether it stops; the stop's values; whether the stop counts; and a
# city's token with the slots that could block the way on.
_Visit = tuple[str, bool, tuple[int, int], bool, Token | None, int]


def _visit(passage: _Passage) -> _Visit | None:
    """None if no company may come this way."""
    before, here, laid, after = passage
    neighbours, passing = HEXES[here].neighbours, bool(before and after)
    if after and after not in neighbours:
        return None
    sides = {neighbours.index(other) for other in (before, after) if other}
    for index, centre in enumerate(centres_on(here, laid)):
        if sides.issubset(centre.sides):
            kind, border = centre.kind, min(here, after) + max(here, after) if after else ""
            if kind == "city":
                return border, True, centre.values, True, Token(here, index), centre.slots * passing
            if kind == "track" and not passing:
                return None  # a route ends at a stop
            if kind in ("port", "offboard") and passing and not centre.through:
                return None  # 9.4
            return border, kind != "track", centre.values, kind in COUNTED, None, 0
    return None  # no track, or a change of city


_VISITS = Memo(_visit)


def confirm(
    position: Position, company: str, paths: Iterable[tuple[str, tuple[str, ...]]]
) -> tuple[Run, int] | None:
    """Each train's hexes as a priced run, and its revenue; None if any rule is broken.

    The company's Pullmans double the first of the best stops (9.10).
    """
    own = position.companies[company]
    idle, tile_on, late = list(own.trains), position.tiles.get, PHASES[position.phase].late
    routes, borders, own_cities = [], [], own.tokens
    passed: dict[Token, int] = {}  # the slots of cities without the company's token
    total, top, doubled = 0, 0, ""
    for train, hexes in paths:
        if train == PULLMAN or train not in idle or len(hexes) < 2:
            return None
        idle.remove(train)
        stops, revenue, counted, tokens, before = [], 0, 0, 0, ""
        for here, after in pairwise((*hexes, "")):
            visit = _VISITS[before, here, tile_on(here), after]
            if visit is None:
                return None
            border, is_stop, values, counts, city, slots = visit
            borders.append(border)
            before = here
            if is_stop:
                stops.append(here)
                revenue += values[late]
            if counts:
                counted += 1
                if values[late] > top:
                    top, doubled = values[late], here
                if city in own_cities:
                    tokens += 1
                elif city and slots:
                    passed[city] = slots
        borders.pop()  # the last hex is not left
        if not tokens or counted > int(train) or len(set(stops)) < len(stops):
            return None
        bonus = 0
        if HEXES[hexes[0]].kind == "offboard" == HEXES[hexes[-1]].kind:
            bonus = red_to_red_bonus(position.rules, position.phase, tokens)
        routes.append(Route(train, hexes, tuple(stops), revenue + bonus, bonus))
        total += revenue + bonus
    if len(set(borders)) < len(borders) or (passed and _any_full(position, passed)):
        return None  # 9.6, 9.4
    pullmans = working_pullmans(position.rules, own.trains) if top and PULLMAN in idle else 0
    return Run(tuple(routes), (doubled,) * pullmans), total + top * pullmans


def _any_full(position: Position, slots: dict[Token, int]) -> bool:
    for company in position.companies.values():
        for city in company.tokens:
            if city in slots:
                slots[city] -= 1
    return min(slots.values()) <= 0
