"""The printed map. Sides count clockwise from the south: 0 S, 1 SW, 2 NW, 3 N, 4 NE, 5 SE."""

from typing import Any, NamedTuple

from msgspec import Struct

from revenue.board.data import load_data
from revenue.board.tiles import Centre, Kind, Laid, centres_from_data, turned
from revenue.text import coordinate, part

_STEPS = ((0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1))
_BOARD = load_data("board.json")


class Hex(Struct, frozen=True):
    id: str
    column: int  # A is 0
    row: int
    colour: str  # white, yellow, red or blue
    kind: Kind  # of its centres, whichever tile lies on it
    name: str | None
    also: tuple[str, ...]  # other spellings of the name
    label: str | None
    terrain: int
    centres: tuple[Centre, ...]  # before any tile; a bare city has one slot and no track
    upgrades: tuple[str, ...]  # of a printed yellow hex
    reserved_for: str | None  # a minor
    neighbours: tuple[str | None, ...]  # by side


class Token(NamedTuple):
    """A city: its hex, and its index among that hex's centres."""

    hex: str
    city: int = 0


def _hex(hex_id: str, entry: dict[str, Any]) -> Hex:
    column, row = ord(hex_id[0]) - ord("A"), int(hex_id[1:])
    around = (f"{chr(ord('A') + column + right)}{row + down}" for right, down in _STEPS)
    centres = centres_from_data(entry.get("centres", []))
    kind = centres[0].kind if centres else entry.get("site", "track")
    if kind == "city" and not centres:
        centres = (Centre("city", slots=1),)
    return Hex(
        id=hex_id,
        column=column,
        row=row,
        colour=entry["colour"],
        kind=kind,
        name=entry.get("name"),
        also=tuple(entry.get("also", ())),
        label=entry.get("label"),
        terrain=entry.get("terrain", 0),
        centres=centres,
        upgrades=tuple(entry.get("upgrades", ())),
        reserved_for=entry.get("reserved_for"),
        neighbours=tuple(other if other in _BOARD["hexes"] else None for other in around),
    )


HEXES: dict[str, Hex] = {hex_id: _hex(hex_id, entry) for hex_id, entry in _BOARD["hexes"].items()}

MINOR_HOMES: dict[str, Token] = {
    minor: Token(home.partition("-")[0], int(home.partition("-")[2] or 0))
    for minor, home in _BOARD["minor_homes"].items()
}


def opposite(side: int) -> int:
    return (side + 3) % 6


def centres_on(hex_id: str, laid: Laid | None) -> tuple[Centre, ...]:
    return HEXES[hex_id].centres if laid is None else turned(laid)


def place_name(hex_id: str) -> str:
    """What a player calls a hex: its name, or its coordinate where it has none."""
    return HEXES[hex_id].name or coordinate(hex_id)


@part("place")
def place_label(hex_id: str) -> str:
    """Name and coordinate, for messages: `Brussels (C8)`."""
    name = HEXES[hex_id].name
    return f"{name} ({coordinate(hex_id)})" if name else coordinate(hex_id)
