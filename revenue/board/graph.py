"""The track as a networkx graph."""

from typing import TYPE_CHECKING

import networkx as nx

from revenue.board.hexes import HEXES, Token, opposite

if TYPE_CHECKING:
    from revenue.board.position import Position


def track_graph(position: "Position") -> "nx.Graph[tuple[str, int]]":
    """A node `(hex, index)` for each centre, and an edge for each hex side that track crosses."""
    graph: nx.Graph[tuple[str, int]] = nx.Graph()
    holders = position.holders()
    exits = {}
    for place in HEXES.values():
        for index, centre in enumerate(position.centres(place.id)):
            graph.add_node(
                (place.id, index),
                kind=centre.kind,
                name=place.name,
                value=position.value(centre),
                slots=centre.slots,
                through=centre.through,
                tokens=tuple(holders.get(Token(place.id, index), ())),
            )
            exits.update({(place.id, side): (place.id, index) for side in centre.sides})
    for (hex_id, side), node in exits.items():
        other = HEXES[hex_id].neighbours[side]
        if other is not None and (other, opposite(side)) in exits:
            graph.add_edge(node, exits[other, opposite(side)])
    return graph
