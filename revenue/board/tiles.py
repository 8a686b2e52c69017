"""The tile set. All track on a tile meets at a centre, so a tile is just its centres."""

from functools import cache
from typing import Any, Literal, NamedTuple

from msgspec import Struct, structs

from revenue.board.data import load_data

Kind = Literal["city", "town", "port", "offboard", "track"]

COLOURS = ("yellow", "green", "brown", "gray")


class Centre(Struct, frozen=True):
    """A place on a hex that joins all its `sides` to one another."""

    kind: Kind
    sides: tuple[int, ...] = ()
    values: tuple[int, int] = (0, 0)  # before phase 5, and from phase 5 on
    slots: int = 0
    through: bool = False  # Hamburg: an off-board area that trains may pass


class Tile(Struct, frozen=True):
    name: str
    colour: str
    count: int
    label: str | None
    centres: tuple[Centre, ...]
    upgrades: tuple[str, ...]


class Laid(NamedTuple):
    """A tile as it lies on the map."""

    tile: str
    rotation: int

    def __str__(self) -> str:
        return f"{self.tile}/{self.rotation}"


def centres_from_data(entries: list[dict[str, Any]]) -> tuple[Centre, ...]:
    centres = []
    for entry in entries:
        value = entry.get("value", 0)
        early, late = value if isinstance(value, list) else (value, value)
        slots, through = entry.get("slots", 0), entry.get("through", False)
        centres.append(Centre(entry["kind"], tuple(entry["sides"]), (early, late), slots, through))
    return tuple(centres)


TILES: dict[str, Tile] = {
    name: Tile(
        name,
        entry["colour"],
        entry["count"],
        entry.get("label"),
        centres_from_data(entry["centres"]),
        tuple(entry.get("upgrades", ())),
    )
    for name, entry in load_data("tiles.json").items()
}
# Each rotation of each tile, by its text.
LAID = {f"{tile}/{turn}": Laid(tile, turn) for tile in TILES for turn in range(6)}


@cache
def turned(laid: Laid) -> tuple[Centre, ...]:
    """A laid tile's centres, with their sides as they face on the map."""
    tile, turn = laid
    return tuple(
        structs.replace(centre, sides=tuple(sorted((side + turn) % 6 for side in centre.sides)))
        for centre in TILES[tile].centres
    )
