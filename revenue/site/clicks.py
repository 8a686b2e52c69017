"""What to click in the route selector of 18xx.games to enter a run.

The selector works like this. A click on a stop joins it to the stop clicked before, by the first
of the ways over plain track that no route entered so far has used. Each further click on that stop
takes the next such way. Plain hexes cannot be clicked, so a way is picked only by counting clicks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import count, pairwise
from typing import Any, NamedTuple

from revenue.board.hexes import HEXES, place_label
from revenue.board.names import SIDE_NAMES
from revenue.board.position import Position
from revenue.board.rules import PULLMAN
from revenue.errors import InputError
from revenue.routes.checker.walk import Border, border, centre_facing
from revenue.routes.run import Run
from revenue.text import OURS, using

# The site tries a tile's sides in the order of its own table. That is rising, except for these.
# It lists each track of Hamburg twice, so each way to or from there is offered twice.
_SIDE_ORDER = {
    "83": (0, 5, 3),
    "141": (0, 3, 1),
    "142": (0, 5, 3),
    "576": (0, 3, 1),
    "577": (0, 5, 3),
    "G2": (1, 5, 0, 5, 0, 1),
}
_COMPASS = {
    "N": "north",
    "NE": "northeast",
    "SE": "southeast",
    "S": "south",
    "SW": "southwest",
    "NW": "northwest",
}
_MAX_STEPS = 500_000  # far more than a board within the tile supply needs

Way = tuple[str, ...]  # every hex from one stop to the next


@dataclass(frozen=True, slots=True)
class Click:
    """A stop to click on the site's map."""

    hex: str
    city: int | None = None  # which one, in a hex of several cities
    side: str | None = None  # where that city's track leaves the hex, such as "NE"
    times: int = 1
    over: tuple[str, ...] = ()  # plain hexes that tell the wanted way from those offered before it

    def __str__(self) -> str:
        with using(OURS):  # as on the site, whichever labels are in use
            text = place_label(self.hex)
        if self.side is not None:
            text += f", the city with track to the {_COMPASS[self.side]}"
        if self.times > 1:
            often = "twice" if self.times == 2 else f"{self.times} times"
            text += f", {often}, until the route runs over {' and '.join(self.over)}"
        return text


@dataclass(frozen=True, slots=True)
class TrainClicks:
    """Click the train, and then its stops in order. The Pullman, `P`, has one stop."""

    train: str
    stops: tuple[Click, ...]

    def to_dict(self) -> dict[str, Any]:
        stops = [
            {**asdict(stop), "over": list(stop.over), "text": str(stop)} for stop in self.stops
        ]
        return {"train": self.train, "stops": stops}


class _Leg(NamedTuple):
    planned: Way
    offered: list[Way]  # in the site's order, on an empty board


def clicks_for(position: Position, run: Run) -> tuple[TrainClicks, ...]:
    """The clicks for a legal run that has its hexes. Its stops are kept, and so its revenue."""
    routes = [[_leg(position, way) for way in _cut(route.hexes)] for route in run.routes]
    legs = [leg for route in routes for leg in route]
    picks = iter(_pick(legs, sparing=False) or _pick(legs, sparing=True))
    trains = []
    for route, its_legs in zip(run.routes, routes, strict=True):
        taken = [next(picks) for _ in its_legs]
        opening = taken[0][-1]
        first = _click(position, opening[0], opening[1])
        trains.append(TrainClicks(route.train, (first, *(_arrival(position, t) for t in taken))))
    stops = {stop.hex: stop for train in reversed(trains) for stop in train.stops}
    for doubled in map(stops.__getitem__, run.pullman):
        trains.append(TrainClicks(PULLMAN, (Click(doubled.hex, doubled.city, doubled.side),)))
    return tuple(trains)


def _cut(hexes: Sequence[str]) -> Iterator[Way]:
    """A route's legs, without loops: the site crosses no junction twice in one leg."""
    way = [hexes[0]]
    for hex_id in hexes[1:]:
        way = [*way[: way.index(hex_id) if hex_id in way else None], hex_id]
        if HEXES[hex_id].kind != "track":
            yield tuple(way)
            way = [hex_id]


def _leg(position: Position, planned: Way) -> _Leg:
    end = planned[-1], centre_facing(position, planned[-1], planned[-2])
    steps = count()

    def onward(way: Way, centre: int) -> Iterator[Way]:
        here = way[-1]
        for there in _exits(position, here, centre):
            if next(steps) > _MAX_STEPS:
                raise InputError("the board has too many junctions to list the site's ways")
            if there in way or (into := centre_facing(position, there, here)) is None:
                continue
            if (there, into) == end:
                yield from [(*way, there)] * _exits(position, there, into).count(here)
            elif HEXES[there].kind == "track":
                yield from onward((*way, there), into)

    def pieces(way: Way) -> int:
        """The site's measure of length, in which a junction is two pieces of track."""
        return sum(1 + (len(position.centres(hex_id)[0].sides) > 2) for hex_id in way[1:-1])

    start = centre_facing(position, planned[0], planned[1]) or 0
    return _Leg(planned, sorted(onward(planned[:1], start), key=pieces))


def _exits(position: Position, hex_id: str, centre: int) -> list[str]:
    laid = position.tiles.get(hex_id)
    name, rotation = laid or (hex_id, 0)
    if name in _SIDE_ORDER:
        sides = [(side + rotation) % 6 for side in _SIDE_ORDER[name]]
    else:
        sides = sorted(position.centres(hex_id)[centre].sides, key=lambda s: (s - rotation) % 6)
    return [other for side in sides if (other := HEXES[hex_id].neighbours[side]) is not None]


def _pick(legs: list[_Leg], *, sparing: bool) -> list[list[Way]]:
    """For each leg, the ways that the site shows click by click; the last one is kept.

    Without `sparing` each stop is clicked once, and the list is empty if that strands a later leg.
    With it, a way is passed over if a later leg's planned way needs its track. That cannot fail,
    since a leg's own planned way is always on offer then.
    """
    used: set[Border] = set()
    picks = []
    for index, leg in enumerate(legs):
        later = legs[index + 1 :] if sparing else []
        needed = {crossing for other in later for crossing in _borders(other.planned)}
        free = [way for way in leg.offered if used.isdisjoint(_borders(way))]
        good = next((i for i, way in enumerate(free) if needed.isdisjoint(_borders(way))), None)
        if good is None:
            return []
        picks.append(free[: good + 1])
        used.update(_borders(free[good]))
    return picks


def _borders(way: Way) -> Iterator[Border]:
    return (border(*step) for step in pairwise(way))


def _arrival(position: Position, shown: list[Way]) -> Click:
    *passed, way = shown
    return _click(position, way[-1], way[-2], len(shown), _telltale_hexes(way, passed))


def _telltale_hexes(way: Way, passed: list[Way]) -> tuple[str, ...]:
    """Few hexes of `way` that none of the ways passed over has all of."""
    hexes: list[str] = []
    while passed:
        best = min(way[1:-1], key=lambda hex_id: sum(hex_id in other for other in passed))
        left = [other for other in passed if best in other]
        if left == passed:  # the same hexes in another order, so only the whole way tells
            return way[1:-1]
        hexes.append(best)
        passed = left
    return tuple(sorted(hexes, key=way.index))


def _click(
    position: Position, hex_id: str, beside: str, times: int = 1, over: tuple[str, ...] = ()
) -> Click:
    if len(position.centres(hex_id)) == 1:
        return Click(hex_id, times=times, over=over)
    side = SIDE_NAMES[HEXES[hex_id].neighbours.index(beside)]
    return Click(hex_id, centre_facing(position, hex_id, beside), side, times, over)
