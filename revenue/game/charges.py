"""What upgrades cost where the charge for a mountain sticks to the physical tile (7.8).

The engine numbers each copy of a tile, as the site's records do. A search wants two boards to be
equal whichever copies lie on them, so it carries only those that bear a charge.
"""

from typing import NamedTuple, Self

from revenue.board.reach import Tiles, upgrade_charge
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
        return next((charge for place, _, charge in self.copies if place == hex_id), 0)

    def after(self, tiles: Tiles, hex_id: str, laid: Laid, cost: int) -> "Charges":
        """After a lay on the board `tiles`. Like the engine, it takes the cheapest copy."""
        charge = upgrade_charge(cost)
        if not charge and all(c[0] != hex_id and c[1] != laid.tile for c in self.copies):
            return self
        copies = [(_IN_SUPPLY, *c[1:]) if c[0] == hex_id else c for c in self.copies]
        if spare := [copy for copy in self.copies if copy[:2] == (_IN_SUPPLY, laid.tile)]:
            used = sum(other.tile == laid.tile for other in tiles.values())
            if len(spare) >= TILES[laid.tile].count - used:  # no copy without a charge is left
                copies.remove(spare[0])
                charge += spare[0][2]
        if charge:
            copies.append((hex_id, laid.tile, charge))
        return Charges(tuple(sorted(copies)))
