"""The board as a building company sees it, carried from move to move without a new search.

This repeats 7.2 and 8.1 for speed alone. A move that could change more than its surroundings goes
back to `board.reach`, and the tests hold every step against it.
"""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct

from revenue.board import reach
from revenue.board.hexes import HEXES, Token, centres_on, opposite
from revenue.board.position import Position
from revenue.board.rules import CORPORATION_TOKENS, MINORS
from revenue.board.tiles import Laid
from revenue.building.lays import ANY_SIDE

_CITIES = frozenset(hex_id for hex_id, place in HEXES.items() if place.kind == "city")


class Network(Struct, gc=False):
    """To be read, never changed."""

    tiles: dict[str, Laid]
    nodes: set[reach.Node]  # every centre that the company reaches
    entries: dict[str, int]  # the sides by which it comes to a hex, as bits; all under its tokens
    own: frozenset[str]  # the hexes of its tokens
    spare: int  # tokens
    rivals: Mapping[reach.Node, int]  # their tokens in each city

    @classmethod
    def of(cls, position: Position, company: str) -> Self:
        reached, tokens = reach.reach(position, company), position.companies[company].tokens
        holders = position.holders()
        return cls(
            dict(position.tiles),
            reached.nodes,
            reached.entries | {city.hex: ANY_SIDE for city in tokens},
            frozenset(city.hex for city in tokens),
            0 if company in MINORS else CORPORATION_TOKENS - len(tokens),
            {city: len(names) for city, names in holders.items() if company not in names},
        )

    def with_token(self, city: Token) -> "Network":
        """It goes where the company could pass already, so it brings nothing into reach."""
        entries, own = self.entries | {city.hex: ANY_SIDE}, self.own | {city.hex}
        rivals = {other: count for other, count in self.rivals.items() if other != city}
        return Network(self.tiles, self.nodes, entries, own, self.spare - 1, rivals)

    def with_tile(self, hex_id: str, laid: Laid) -> "Network":
        """For a legal lay on a hex with one centre, which the company therefore reaches."""
        tiles, rivals = self.tiles | {hex_id: laid}, self.rivals
        nodes, entries = self.nodes | {(hex_id, 0)}, dict(self.entries)
        frontier = [(hex_id, 0)]
        while frontier:
            here, index = node = frontier.pop()
            centre, neighbours = centres_on(here, tiles.get(here))[index], HEXES[here].neighbours
            ends = centre.kind in ("offboard", "port") and not centre.through
            if ends or (node in rivals and rivals[node] >= centre.slots):
                continue
            for side in centre.sides:
                if (there := neighbours[side]) is not None:
                    entries[there] = entries.get(there, 0) | 1 << (entry := opposite(side))
                    met = reach.centres_by_side(there, tiles.get(there)).get(entry)
                    if met is not None and (there, met) not in nodes:
                        nodes.add((there, met))
                        frontier.append((there, met))
        return Network(tiles, nodes, entries, self.own, self.spare, rivals)

    def cities(self) -> tuple[Token, ...]:
        """Where a token may go."""
        if self.spare <= 0:
            return ()
        near = sorted(node for node in self.nodes if node[0] in _CITIES and node[0] not in self.own)
        return tuple(
            Token(hex_id, index)
            for hex_id, index in near
            if self.rivals.get((hex_id, index), 0)
            < centres_on(hex_id, self.tiles.get(hex_id))[index].slots
        )
