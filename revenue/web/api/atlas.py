"""The printed map and the tiles as data, from which the page sketches and edits a board itself."""

from functools import cache
from typing import Any

from revenue.board.hexes import HEXES, MINOR_HOMES
from revenue.board.lays import city_moves, distinct, stays_on_map, suits
from revenue.board.position import Position
from revenue.board.rules import PHASES
from revenue.board.tiles import COLOURS, TILES, Laid
from revenue.board.tokens import cities_after, move_tokens
from revenue.draw import board, legend
from revenue.draw.geometry import middle, spots
from revenue.draw.picture import tile_svg
from revenue.draw.svg import document
from revenue.text import OURS


@cache
def hexes() -> dict[str, Any]:
    return {
        hex_id: {
            "name": place.name,
            "stop": place.kind != "track",
            "kind": place.kind,
            **_point(middle(hex_id)),
            "around": place.neighbours,
            "centres": _centres(hex_id, None),
            "lays": [str(laid) for laid in possible_lays(hex_id)],
            "token_moves": _token_moves(hex_id) if len(place.centres) > 1 else {},
        }
        for hex_id, place in HEXES.items()
    }


def possible_lays(hex_id: str) -> tuple[Laid, ...]:
    """Every tile that could ever lie here: it keeps the printed track and stays on the map."""
    printed = HEXES[hex_id].colour != "white"
    tiles = (t for t in TILES.values() if suits(hex_id, t.name))
    lays = (
        Laid(tile.name, rotation)
        for tile in tiles
        if not (printed and tile.colour == "yellow")
        for rotation in range(6)
    )
    fitting = (
        laid
        for laid in lays
        if stays_on_map(hex_id, laid) and city_moves(hex_id, None, laid) is not None
    )
    return distinct(tuple(sorted(fitting, key=lambda t: COLOURS.index(TILES[t.tile].colour))))


def _token_moves(hex_id: str) -> dict[str, Any]:
    """By old tile, new tile, company and old city: the cities to which a token may go.

    "" stands for no tile, and for every company that is not at home here.
    """
    suiting = (Laid(tile, turn) for tile in TILES if suits(hex_id, tile) for turn in range(6))
    lays = {"": None} | {str(laid): laid for laid in suiting}
    minors = [minor for minor, home in MINOR_HOMES.items() if home.hex == hex_id]

    def moves(old: Laid | None, new: Laid | None) -> dict[str, Any]:
        anyone = cities_after(hex_id, old, new)
        return {"": anyone} | {
            minor: [
                list(move_tokens(hex_id, old, new, [(minor, city)]).cities.values())
                for city in range(len(anyone))
            ]
            for minor in minors
        }

    return {was: {now: moves(lays[was], lays[now]) for now in lays} for was in lays}


@cache
def atlas() -> dict[str, Any]:
    size = {"width": legend.SIZE.real, "height": legend.SIZE.imag}
    # Red areas show which of their two values counts.
    phases = [next(p.name for p in PHASES.values() if p.late == late) for late in (False, True)]
    lays = (Laid(tile, rotation) for tile in TILES for rotation in range(6))
    return {
        "box": {**_point(legend.CORNER), **size},
        "maps": [_printed_map(Position(phase)) for phase in phases],
        "lays": {str(laid): _lay(laid) for laid in lays},
    }


def _printed_map(empty: Position) -> str:
    content = (
        legend.coordinates(OURS)
        + board.ground_layer(empty, HEXES)
        + board.track_layer(empty, HEXES)
        + board.stop_layer(empty, HEXES, None)
        + board.label_layer(empty, {})
    )
    return document(content, legend.CORNER, legend.SIZE, "18EU map")


def _lay(laid: Laid) -> dict[str, Any]:
    site = next(hex_id for hex_id in HEXES if suits(hex_id, laid.tile))
    return {
        "colour": TILES[laid.tile].colour,
        "count": TILES[laid.tile].count,
        "upgrades": TILES[laid.tile].upgrades,
        "centres": _centres(site, laid),
        "svg": tile_svg(Position(next(iter(PHASES)), {site: laid}), site),
    }


def _centres(hex_id: str, laid: Laid | None) -> list[dict[str, Any]]:
    return [
        {"sides": spot.centre.sides, "slots": [_point(slot) for slot in spot.slots]}
        for spot in spots(hex_id, laid)
    ]


def _point(point: complex) -> dict[str, float]:
    return {"x": round(point.real, 1), "y": round(point.imag, 1)}
