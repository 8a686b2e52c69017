"""The ways along the track from one named place of a route to the next."""

from collections.abc import Callable, Collection, Iterator
from heapq import heappop, heappush
from itertools import pairwise

from revenue.board.hexes import HEXES
from revenue.board.position import Position
from revenue.routes.checker.walk import Border, border, centre_facing

Node = tuple[str, int]  # a hex, and the index of one of its centres

# Each kind of fault weighs more than any number of the kind before, so a sketch of an impossible
# route shows the mildest explanation: first a detour, last a stop that the player never named.
_REUSE, _CHANGE_OF_CITY, _UNNAMED_STOP = 10**3, 10**6, 10**9
_FAR_FETCHED = 3 * _UNNAMED_STOP


class Rails:
    """The track of a position, looked up only where it is asked for."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self._exits: dict[Node, list[Node]] = {}

    def nodes(self, hex_id: str) -> list[Node]:
        return [(hex_id, index) for index in range(len(self.position.centres(hex_id)))]

    def exits(self, node: Node) -> list[Node]:
        if node not in self._exits:
            hex_id, index = node
            sides = self.position.centres(hex_id)[index].sides
            self._exits[node] = [
                (other, into)
                for side in sides
                if (other := HEXES[hex_id].neighbours[side]) is not None
                and (into := centre_facing(self.position, other, hex_id)) is not None
            ]
        return self._exits[node]

    def ways(
        self, start: Node, end: Node, named: Collection[str]
    ) -> Iterator[tuple[str, ...] | None]:
        """The hexes after `start` of every way to `end`, shortest first; None for each mere step.

        A way passes only plain track and towns that are not `named`, and no town or border twice.
        """
        distance = self._distances(end, named)
        open_ways: list[tuple[int, int, tuple[str, ...], Node, frozenset[Border]]]
        open_ways = [(0, 0, (), start, frozenset())]
        while open_ways:
            _, _, hexes, node, crossed = heappop(open_ways)
            if hexes and node == end:
                yield hexes
                continue
            yield None
            for step in self.exits(node):
                there, crossing = step[0], border(node[0], step[0])
                if step not in distance or crossing in crossed:
                    continue
                if HEXES[there].kind == "track" or there not in hexes:
                    rank = len(hexes) + distance[step], distance[step]
                    heappush(open_ways, (*rank, (*hexes, there), step, crossed | {crossing}))

    def _distances(self, end: Node, named: Collection[str]) -> dict[Node, int]:
        distance, queue = {end: 0}, [end]
        for node in queue:
            for step in self.exits(node):
                kind = HEXES[step[0]].kind
                passable = kind == "track" or (kind == "town" and step[0] not in named)
                if passable and step not in distance:
                    distance[step] = distance[node] + 1
                    queue.append(step)
        return distance

    def sketch(self, places: tuple[str, ...], taken: Collection[Border]) -> tuple[str, ...]:
        """Hexes that join `places` with as few faults as come easily, legal or not.

        Two places that no likely track joins simply follow each other.
        """
        hexes, used = list(places[:1]), set(taken)
        arrival = None

        def cost(here: str, there: str, goal: str) -> int:
            kind, price = HEXES[there].kind, 1 + _REUSE * (border(here, there) in used)
            if there == goal or kind == "track":
                return price
            if there in hexes or there in places:
                return price + _REUSE
            return price + _UNNAMED_STOP * (kind != "town")

        for here, goal in pairwise(places):
            starts = {
                node: _CHANGE_OF_CITY * (arrival not in (None, node)) for node in self.nodes(here)
            }
            way, arrival = self._cheapest(starts, goal, cost)
            used.update(border(*step) for step in pairwise((here, *way)))
            hexes += way
        return tuple(hexes)

    def _cheapest(
        self, starts: dict[Node, int], goal: str, cost: Callable[[str, str, str], int]
    ) -> tuple[tuple[str, ...], Node | None]:
        open_ways: list[tuple[int, tuple[str, ...], Node]]
        open_ways = sorted((price, (), node) for node, price in starts.items())
        seen = set()
        while open_ways and open_ways[0][0] < _FAR_FETCHED:
            price, hexes, node = heappop(open_ways)
            if hexes and node[0] == goal:
                return hexes, node
            if node not in seen:
                seen.add(node)
                for step in self.exits(node):
                    dearer = price + cost(node[0], step[0], goal)
                    heappush(open_ways, (dearer, (*hexes, step[0]), step))
        return (goal,), None
