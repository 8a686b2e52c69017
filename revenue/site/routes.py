"""Routes as the site writes them: one leg from stop to stop, each pointing either way."""

from itertools import pairwise
from typing import Any

from revenue.board.hexes import HEXES
from revenue.board.names import read_hex
from revenue.board.position import Position
from revenue.board.rules import PULLMAN
from revenue.errors import InputError
from revenue.game.queries import GameView
from revenue.routes.checker import judge
from revenue.routes.checker.walk import centre_facing, stop_value
from revenue.routes.run import Route, Run
from revenue.routes.typed import MAX_ROUTE_HEXES
from revenue.site.format import SiteRoute, read_site_train, train_id


def read_site_run(game: GameView, entries: list[SiteRoute]) -> tuple[Run, int | None]:
    """The run, and what the site paid for it unless that is for the checker to say."""
    routes, doubled, stated = [], list[str](), []
    paid = 0
    for entry in entries:
        train = read_site_train(entry.train).name
        hexes = _join([[_hex(h) for h in leg if h != "local"] for leg in entry.connections])
        if train == PULLMAN:
            stops = hexes[:1] or tuple(map(_hex, (entry.hexes or [])[:1]))
            doubled += stops
            worth = sum(stop_value(game.board, stop) for stop in stops)
            paid += worth if entry.revenue is None else entry.revenue
        elif hexes:
            routes.append(Route(train, hexes))
            stated.append(entry.revenue)
        else:
            paid += entry.revenue or 0
    run = Run(tuple(routes), tuple(doubled))
    if all(entry.revenue is None for entry in entries):
        return run, None
    if None in stated:
        priced = judge(game.board, run, game.operating).run.routes
        stated = [r.revenue if s is None else s for r, s in zip(priced, stated, strict=True)]
    return run, None if None in stated else paid + sum(filter(None, stated))


def _hex(text: str) -> str:
    return read_hex(text, "routes")


def _join(legs: list[list[str]]) -> tuple[str, ...]:
    """Every hex in order. Legs that do not meet are strung together for the checker to refuse."""
    legs = [leg for leg in legs if leg]
    if sum(map(len, legs)) > MAX_ROUTE_HEXES:
        raise InputError(f"a route has more than the limit of {MAX_ROUTE_HEXES} hexes", "routes")
    if not legs:
        return ()
    paths = [_follow(first, legs[1:]) for first in (legs[0], legs[0][::-1])]
    shortest = min(paths, key=len)
    return tuple(shortest)


def _follow(first: list[str], legs: list[list[str]]) -> list[str]:
    path = list(first)
    for leg in legs:
        onward = leg[::-1] if leg[0] != path[-1] == leg[-1] else leg
        path += onward[1:] if onward[0] == path[-1] else onward
    return path


def write_run(game: GameView, run: Run) -> list[dict[str, Any]]:
    """The site's entries for a legal run that the checker has priced."""
    idle = list(game.trains_at(game.operating))

    def take(name: str) -> str:
        return train_id(*idle.pop(next(i for i, t in enumerate(idle) if t.name == name)))

    entries = [{"train": take(r.train), **_write_route(game.board, r)} for r in run.routes]
    return entries + [
        {
            "train": take(PULLMAN),
            "connections": [["local", stop]],
            "hexes": [stop],
            "nodes": [],
            "revenue": stop_value(game.board, stop),
            "revenue_str": stop,
        }
        for stop in run.pullman
    ]


def _write_route(position: Position, route: Route) -> dict[str, Any]:
    hexes = route.hexes
    places = [i for i, hex_id in enumerate(hexes) if HEXES[hex_id].kind != "track"]
    beside = {i: hexes[i - 1 if i else 1] for i in places}
    return {
        "connections": [list(hexes[start : end + 1]) for start, end in pairwise(places)],
        "hexes": list(route.stops),
        "nodes": [f"{hexes[i]}-{centre_facing(position, hexes[i], beside[i])}" for i in places],
        "revenue": route.revenue,
        "revenue_str": "-".join(route.stops),
    }
