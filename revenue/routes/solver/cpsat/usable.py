"""The part of the track graph that a company can use, with plain stretches contracted."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice, takewhile
from time import perf_counter
from typing import Any, NamedTuple

import networkx as nx

from revenue.routes.solver.task import Task

Node = tuple[str, int]  # a hex, and the index of a centre in it
Ring = tuple[Node, ...]  # nodes whose track closes on itself

_RINGS = 600  # more tighten the model little, and take long to add


class PayingStop(NamedTuple):
    value: int
    counted: bool  # toward a train's length; these are also the stops that a Pullman may double
    red: bool
    token: bool  # the company's own
    passable: bool


class Stretch(NamedTuple):
    """Track from one stop or junction to the next. At most one train uses it, once."""

    first: Node
    last: Node
    hexes: tuple[str, ...]  # from first to last, both included


@dataclass(frozen=True, slots=True)
class UsableTrack:
    stops: dict[Node, PayingStop]  # any other end of a link is a junction
    links: list[Stretch]
    distance: dict[Node, int]  # the fewest counted stops on a way from a token, ends included

    def within(self, length: int) -> list[Stretch]:
        """No route of a train can hold a node that is further from every token than its length."""
        far = {node for node, distance in self.distance.items() if distance > length}
        return [link for link in self.links if far.isdisjoint(link[:2])]

    def likely_rings(self, deadline: float) -> list[Ring]:
        """The loops that tempt a train most: short, and with few stops that count.

        Whole districts, joined to the rest by one link or none, stand for all loops within them.
        """
        closed = {node for node, stop in self.stops.items() if not stop.passable}
        pairs = Counter((a, b) for a, b, _ in self.links if closed.isdisjoint((a, b)))
        # On numbers networkx takes the same order in every process; on text it does not.
        graph = nx.convert_node_labels_to_integers(nx.Graph(list(pairs)), label_attribute="node")
        for size in range(5, 18, 4):
            found = islice(nx.simple_cycles(graph, length_bound=size), 4 * _RINGS)
            cycles = list(takewhile(lambda _: perf_counter() < deadline, found))
            if len(cycles) > 2 * _RINGS:
                break
        rings = {tuple(sorted(graph.nodes[n]["node"] for n in cycle)) for cycle in cycles}
        rings.update(pair for pair, links in pairs.items() if links > 1)
        counted = {node for node, stop in self.stops.items() if stop.counted}
        likely = sorted(rings, key=lambda r: (len(r) + 3 * len(counted.intersection(r)), r))
        whole = nx.Graph([link[:2] for link in self.links])
        districts = (*nx.connected_components(whole), *nx.k_edge_components(whole, 2))
        return likely[:_RINGS] + sorted(tuple(sorted(d)) for d in districts if len(d) > 2)


def usable_track(task: Task) -> UsableTrack:
    graph = task.position.graph()
    graph.remove_edges_from([(a, b) for a, b in graph.edges if {a[0], b[0]} in task.taken])
    stops = {
        node: _stop(centre, task.company)
        for node, centre in graph.nodes(data=True)
        if centre["kind"] != "track"
    }
    distance = _distances(graph, stops)
    graph.remove_nodes_from([node for node in graph if node not in distance])
    # A route ends at a stop and cannot turn back, so it never enters a dead end of plain track.
    while dead := [node for node in graph if node not in stops and graph.degree[node] < 2]:
        graph.remove_nodes_from(dead)
    kept = {node: stop for node, stop in stops.items() if node in graph and graph.degree[node]}
    return UsableTrack(kept, _links(graph, kept), distance)


def _stop(centre: dict[str, Any], company: str) -> PayingStop:
    kind, token = centre["kind"], company in centre["tokens"]
    open_city = kind == "city" and (token or len(centre["tokens"]) < centre["slots"])
    passable = open_city or kind == "town" or centre["through"]
    return PayingStop(
        centre["value"], kind in ("city", "offboard"), kind == "offboard", token, passable
    )


def _distances(graph: "nx.Graph[Node]", stops: dict[Node, PayingStop]) -> dict[Node, int]:
    def step(start: Node, end: Node, _: object) -> int | None:
        if start in stops and not stops[start].passable:
            return None
        return int(end in stops and stops[end].counted)

    tokens = [node for node, stop in stops.items() if stop.token]
    beyond = nx.multi_source_dijkstra_path_length(graph, tokens, weight=step) if tokens else {}
    return {node: int(steps) + 1 for node, steps in beyond.items()}


def _links(graph: "nx.Graph[Node]", stops: dict[Node, PayingStop]) -> list[Stretch]:
    links = []
    ends = {node for node in graph if node in stops or graph.degree[node] > 2}
    for first in sorted(ends):
        for second in sorted(graph[first]):
            path = [first, second]
            while path[-1] not in ends:
                path += [node for node in graph[path[-1]] if node != path[-2]]
            # Each link is found from both ends. One that returns to its hex is of no use: it
            # would stop there twice, or circle a junction for nothing.
            if first[0] < path[-1][0]:
                links.append(Stretch(first, path[-1], tuple(hex_id for hex_id, _ in path)))
    return links
