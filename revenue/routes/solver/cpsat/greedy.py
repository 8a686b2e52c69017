"""A legal run in a few milliseconds, for a search that is stopped before it has a better one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise

from revenue.routes.solver.cpsat.trails import Trail
from revenue.routes.solver.cpsat.usable import Node, Stretch, UsableTrack
from revenue.routes.solver.task import Task

_LOOKS = 200  # for each train, from each token


def greedy_run(task: Task, track: UsableTrack) -> list[Trail]:
    """Each train in turn takes the best of the first few routes that start at a token."""
    trails: list[Trail] = []
    homes = [(node, stop) for node, stop in track.stops.items() if stop.token]
    for train in task.trains:
        exits = _exits(track, trails)
        walks = (_walks(track, exits, n, Trail(train, n[:1], (stop,))) for n, stop in homes)
        routes = [route for walk in walks for route in islice(walk, _LOOKS) if route]
        if routes:
            trails.append(max(routes, key=lambda route: sum(stop.value for stop in route.stops)))
    return trails


def _exits(track: UsableTrack, trails: list[Trail]) -> dict[Node, list[Stretch]]:
    """The links that `trails` leave free, each turned to start at the node."""
    taken = {frozenset(step) for trail in trails for step in pairwise(trail.hexes)}
    exits = defaultdict(list)
    for link in track.links:
        if frozenset(link.hexes[:2]) not in taken:
            exits[link.first].append(link)
            exits[link.last].append(Stretch(link.last, link.first, link.hexes[::-1]))
    return exits


def _walks(
    track: UsableTrack, exits: Mapping[Node, list[Stretch]], node: Node, trail: Trail
) -> Iterator[Trail | None]:
    """Each way to go on to a hex not yet passed: a route if it ends at a stop, or else None."""
    for _, end, hexes in exits[node]:
        stop = track.stops.get(end)
        stops = (*trail.stops, stop) if stop else trail.stops
        if end[0] not in trail.hexes and sum(s.counted for s in stops) <= int(trail.train):
            longer = Trail(trail.train, trail.hexes + hexes[1:], stops)
            yield longer if stop else None
            if not stop or stop.passable:
                yield from _walks(track, exits, end, longer)
