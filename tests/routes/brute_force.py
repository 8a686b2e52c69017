"""Every route and every run of a small board, straight from the rules. Slow and obvious."""

from functools import cache
from typing import NamedTuple

from revenue.board.hexes import HEXES

BONUS = {"2": 0, "3": 10, "4": 10, "5": 20, "6": 20, "8": 30}
SITE_CAP = {"2": 0, "3": 10, "4": 10, "5": 80, "6": 80, "8": 150}


class Way(NamedTuple):
    hexes: tuple
    borders: frozenset
    length: int  # cities and off-board areas
    revenue: int  # with the bonus
    top: int  # what a Pullman would add


def all_routes(position, company, longest):
    """Each legal route of up to `longest` cities and off-board areas, in one direction."""
    found = {}

    @cache
    def centre(place):
        return position.centres(place[0])[place[1]]

    @cache
    def holders(place):
        return [name for name, other in position.companies.items() if place in other.tokens]

    @cache
    def passable(place):
        if centre(place).kind == "city":
            return company in holders(place) or len(holders(place)) < centre(place).slots
        return centre(place).kind in ("town", "track") or HEXES[place[0]].name == "Hamburg"

    @cache
    def onward(place):
        return [
            (other, index)
            for side in centre(place).sides
            if (other := HEXES[place[0]].neighbours[side])
            for index, facing in enumerate(position.centres(other))
            if (side + 3) % 6 in facing.sides
        ]

    def walk(path, borders, stops):
        counted = [place for place in stops if centre(place).kind in ("city", "offboard")]
        if len(counted) > longest:
            return
        tokens = sum(company in holders(place) for place in counted)
        if len(stops) >= 2 and stops[-1] == path[-1] and tokens and borders not in found:
            hexes = tuple(hex_id for hex_id, _ in path)
            revenue = sum(map(value, stops)) + bonus(path, tokens)
            found[borders] = Way(hexes, borders, len(counted), revenue, max(map(value, counted)))
        if len(path) > 1 and not passable(path[-1]):
            return
        for place in onward(path[-1]):
            border = frozenset([path[-1][0], place[0]])
            if border in borders:
                continue
            if centre(place).kind == "track":
                walk([*path, place], borders | {border}, stops)
            elif all(place[0] != hex_id for hex_id, _ in stops):
                walk([*path, place], borders | {border}, [*stops, place])

    def value(place):
        return centre(place).values[int(position.phase) >= 5]

    def bonus(path, tokens):
        if not centre(path[0]).kind == centre(path[-1]).kind == "offboard":
            return 0
        full = BONUS[position.phase] * tokens
        return full if position.rules == "standard" else min(full, SITE_CAP[position.phase])

    for hex_id in HEXES:
        for index, start in enumerate(position.centres(hex_id)):
            if start.kind != "track":
                walk([(hex_id, index)], frozenset(), [(hex_id, index)])
    return list(found.values())


def best_revenue(position, company, routes, pins=()):
    """The most that any choice among `routes` earns. `pins` are pairs of a train and its Way."""
    owned = position.companies[company].trains
    pullmans = owned.count("P") if position.rules == "18xx.games" else int("P" in owned)
    trains = [train for train in owned if train != "P"]
    for train, _ in pins:
        trains.remove(train)

    def best(trains, free, chosen):
        if not trains:
            top = max((way.top for way in chosen), default=0)
            return sum(way.revenue for way in chosen) + pullmans * top
        first, *rest = trains
        running = (
            best(rest, apart(free, way) if rest else [], [*chosen, way])
            for way in free
            if way.length <= int(first)
        )
        return max([best(rest, free, chosen), *running])

    def apart(ways, taken):
        return [way for way in ways if way.borders.isdisjoint(taken.borders)]

    for _, way in pins:
        routes = apart(routes, way)
    return best(trains, routes, [way for _, way in pins])
