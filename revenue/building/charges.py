"""What upgrades cost where the charge for a mountain sticks to the physical tile (7.8)."""

from typing import NamedTuple, Self

from revenue.board.reach import MOUNTAIN, MOUNTAIN_UPGRADE
from revenue.board.tiles import TILES, Laid
from revenue.game.state import State

_IN_SUPPLY = ""


class Charges(NamedTuple):
    """The copies that bear a charge, each as its hex, its tile and the charge, sorted."""

    copies: tuple[tuple[str, str, int], ...]

    @classmethod
    def of(cls, state: State) -> Self:
        tiles = state.board.tiles
        laid = {(tiles[hex_id].tile, copy): hex_id for hex_id, copy in state.copies.items()}
        charged = ((laid.get(c, _IN_SUPPLY), c[0], charge) for c, charge in state.charges.items())
        return cls(tuple(sorted(charged)))

    def on(self, hex_id: str) -> int:
        for place, _, charge in self.copies:
            if place == hex_id:
                return charge
        return 0

    def after(self, hex_id: str, laid: Laid, cost: int, used: int) -> "Charges":
        """`used` copies of the tile are on the map. Like the engine, take the cheapest other."""
        if cost != MOUNTAIN and all(c[0] != hex_id and c[1] != laid.tile for c in self.copies):
            return self
        spare = [copy for copy in self.copies if copy[:2] == (_IN_SUPPLY, laid.tile)]
        copies, charge = list(self.copies), MOUNTAIN_UPGRADE if cost == MOUNTAIN else 0
        if spare and len(spare) >= TILES[laid.tile].count - used:
            copies.remove(spare[0])
            charge += spare[0][2]
        copies = [(_IN_SUPPLY, *copy[1:]) if copy[0] == hex_id else copy for copy in copies]
        return Charges(tuple(sorted([*copies, (hex_id, laid.tile, charge)] if charge else copies)))
