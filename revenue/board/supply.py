"""The tiles that are left beside the board, and what each can become."""

from typing import NamedTuple

from revenue.board import reach
from revenue.board.position import HasPosition, Position, position_of
from revenue.board.tiles import COLOURS, TILES


class TileStock(NamedTuple):
    tile: str
    colour: str
    left: int  # below 0 on a board that has more than the game
    total: int
    upgrades: tuple[str, ...]


def tile_supply(position: Position | HasPosition) -> tuple[TileStock, ...]:
    """Every tile of the game, yellow first."""
    left = reach.supply(position_of(position).tiles)
    tiles = sorted(TILES.values(), key=lambda tile: COLOURS.index(tile.colour))
    return tuple(TileStock(t.name, t.colour, left[t.name], t.count, t.upgrades) for t in tiles)
