"""The tile set. All track on a tile meets at a centre, so a tile is just its centres."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, NamedTuple

from revenue.board.data import load_data

Kind = Literal["city", "town", "port", "offboard", "track"]

COLOURS = ("yellow", "green", "brown", "gray")


@dataclass(frozen=True, slots=True)
class Centre:
    """A place on a hex that joins all its `sides` to one another."""

    kind: Kind
    sides: tuple[int, ...] = ()
    values: tuple[int, int] = (0, 0)  # before phase 5, and from phase 5 on
    slots: int = 0
    through: bool = False  # Hamburg: an off-board area that trains may pass


@dataclass(frozen=True, slots=True)
class Tile:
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


@cache
def turned(laid: Laid) -> tuple[Centre, ...]:
    """A laid tile's centres, with their sides as they face on the map."""
    return tuple(
        replace(centre, sides=tuple(sorted((side + laid.rotation) % 6 for side in centre.sides)))
        for centre in TILES[laid.tile].centres
    )
