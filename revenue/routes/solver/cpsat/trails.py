"""From the links that the model gives each train to routes, and what these earn."""

from collections.abc import Sequence
from typing import NamedTuple

import networkx as nx

from revenue.board.rules import red_to_red_bonus
from revenue.routes.solver.cpsat.usable import Node, PayingStop, Ring, Stretch, UsableTrack
from revenue.routes.solver.task import Task


class Trail(NamedTuple):
    train: str
    hexes: tuple[str, ...]
    stops: tuple[PayingStop, ...]


def untangle(
    track: UsableTrack, train: str, links: Sequence[Stretch]
) -> tuple[Trail | None, list[Ring]]:
    """The legal route among a train's links, if there is one, and the rings detached from it.

    Only the route's two ends have an odd number of links. So they lie in the same piece of
    track, and one walk from end to end takes in all of that piece.
    """
    graph = _graph(links)
    ends = sorted(node for node in graph if graph.degree[node] == 1)
    pieces = list(nx.connected_components(graph))
    rings = [tuple(sorted(piece)) for piece in pieces if piece.isdisjoint(ends)]
    if not ends:
        return None, rings
    joined = _graph([link for link in links if not any(link.first in ring for ring in rings)])
    steps = list(nx.eulerian_path(joined, ends[0], keys=True))
    nodes, hexes = [steps[0][0]], [steps[0][0][0]]
    for start, end, link in steps:
        nodes.append(end)
        hexes += link.hexes[1:] if link.first == start else link.hexes[-2::-1]
    stops = tuple(track.stops[node] for node in nodes if node in track.stops)
    return Trail(train, tuple(hexes), stops) if any(s.token for s in stops) else None, rings


def _graph(links: Sequence[Stretch]) -> "nx.MultiGraph[Node]":
    graph: nx.MultiGraph[Node] = nx.MultiGraph()
    for link in links:
        graph.add_edge(link.first, link.last, key=link)
    return graph


def worth(task: Task, trails: Sequence[Trail]) -> int:
    """What the routes earn, with their bonuses and the Pullmans."""
    stops = [stop for trail in trails for stop in trail.stops]
    tokens = [sum(s.token for s in t.stops) for t in trails if t.stops[0].red and t.stops[-1].red]
    bonus = sum(red_to_red_bonus(task.position.rules, task.position.phase, n) for n in tokens)
    top = max([task.pinned_top, *(stop.value for stop in stops if stop.counted)])
    return sum(stop.value for stop in stops) + bonus + task.pullmans * top


def ceiling(task: Task, track: UsableTrack) -> int:
    """No run beats every train making all free stops and the best counted ones, red to red."""
    stops = track.stops.values()
    counted = sorted((stop.value for stop in stops if stop.counted), reverse=True)
    free = sum(stop.value for stop in stops if not stop.counted)
    tokens = sum(stop.token for stop in stops)
    bonus = red_to_red_bonus(task.position.rules, task.position.phase, tokens)
    routes = sum(free + bonus + sum(counted[: int(train)]) for train in task.trains)
    return routes + task.pullmans * max([task.pinned_top, *(counted if task.trains else ())])
