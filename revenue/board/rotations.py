"""A tile's rotation, named by where its track leads: `58/NW,S` or `58/Paris,B11`."""

import re
from collections.abc import Iterable

from revenue.board import names, validation
from revenue.board.hexes import HEXES, place_label, place_name
from revenue.board.lays import city_moves, distinct, stays_on_map
from revenue.board.names import SIDE_NAMES
from revenue.board.tiles import TILES, Laid, turned
from revenue.errors import InputError, quote
from revenue.storage.reading import either, read_word
from revenue.text import OURS, LabelSet, and_text

_SPELT_OUT = ("south", "southwest", "northwest", "north", "northeast", "southeast")


def lay_text(hex_id: str, value: object, place: str = "", labels: LabelSet = OURS) -> str:
    """A typed tile as `58/2`, `58/NW,S` or `58`, before it is known what lies on the hex."""
    word = str(value) if isinstance(value, Laid) else read_word(value, place)
    name, _, rest = word.partition("/")
    tile = names.read_tile(name, place)
    if not rest.strip():
        return tile
    if not any(map(str.isalpha, rest)):
        return str(names.read_laid(word, place))
    ways = filter(str.strip, re.split("[,;+]", rest, maxsplit=6))
    return f"{tile}/{','.join(SIDE_NAMES[_side(hex_id, way, place, labels)] for way in ways)}"


def read_lay(hex_id: str, value: object, old: Laid | None = None, place: str = "") -> Laid:
    """The one rotation that is meant. Those that keep the track of `old` are meant first."""
    text = lay_text(hex_id, value, place)
    tile, _, rest = text.partition("/")
    if rest.isdigit():
        return Laid(tile, int(rest))
    validation.refuse_misfit(hex_id, Laid(tile, 0), place)
    if old is not None and tile not in TILES[old.tile].upgrades:
        old = None  # it is swapped or turned, so its track does not count
    every = distinct(tuple(Laid(tile, rotation) for rotation in range(6)))
    wanted = {SIDE_NAMES.index(side) for side in rest.split(",") if side}
    meant = _likeliest(hex_id, old, [laid for laid in every if wanted <= {*_sides(laid)}])
    if wanted and len(meant) == 1:
        return meant[0]
    fault = "could lie in several ways" if meant else "can have no such track"
    choices = (f"{laid} {leads(hex_id, laid)}" for laid in meant or _likeliest(hex_id, old, every))
    raise InputError(
        f"{quote(text)} on {place_label(hex_id)} {fault if wanted else 'needs a rotation'}; "
        f"choose {'; or '.join(choices)}",
        place,
    )


def leads(hex_id: str, laid: Laid) -> str:
    """Where a tile's track goes: `to NW (B7) and S (Brussels)`, for each city by itself."""

    def way(side: int) -> str:
        other = HEXES[hex_id].neighbours[side]
        return f"{SIDE_NAMES[side]} ({place_name(other) if other else 'off the map'})"

    return ", and apart ".join(f"to {and_text(map(way, one.sides))}" for one in turned(laid))


def _side(hex_id: str, word: str, place: str, labels: LabelSet) -> int:
    point, around = re.sub(r"[\s-]", "", word), HEXES[hex_id].neighbours
    if point.upper() in SIDE_NAMES:
        return SIDE_NAMES.index(point.upper())
    if point.lower() in _SPELT_OUT:
        return _SPELT_OUT.index(point.lower())
    if (other := names.find_hex(word, labels)) and other in around:
        return around.index(other)
    sides = f"{either(SIDE_NAMES)}, or {either(map(place_name, filter(None, around)))}"
    raise InputError(f"{quote(word)} is no side of {place_label(hex_id)}; say {sides}", place)


def _sides(laid: Laid) -> list[int]:
    return [side for centre in turned(laid) for side in centre.sides]


def _likeliest(hex_id: str, old: Laid | None, lays: Iterable[Laid]) -> list[Laid]:
    """Those that keep the most rules, as a what-if need not keep them all."""
    ranks = {
        laid: (
            stays_on_map(hex_id, laid),
            city_moves(hex_id, None, laid) is not None,
            city_moves(hex_id, old, laid) is not None,
        )
        for laid in lays
    }
    return [laid for laid, rank in ranks.items() if rank == max(ranks.values())]
