"""Copying a board from the table: any tile that suits a hex goes down, or comes off, directly."""

from functools import cache
from typing import Any

from revenue.board import names, validation
from revenue.board.hexes import HEXES, place_label
from revenue.board.lays import city_moves, distinct, stays_on_map, suits
from revenue.board.position import Position
from revenue.board.rules import company_label
from revenue.board.tiles import COLOURS, TILES, Laid
from revenue.draw.geometry import middle, spots
from revenue.draw.picture import tile_svg
from revenue.storage.reading import read_mapping


def edited(position: Position, lays: object) -> tuple[Position, list[str]]:
    """The position after a request's `lay`, and a note for each token that lost its place."""
    notes = []
    for key, value in read_mapping(lays, "lay").items():
        hex_id = names.read_hex(key, "lay")
        laid = None if value is None else names.read_laid(value, f"lay.{hex_id}")
        if laid is not None:
            validation.refuse_misfit(hex_id, laid, f"lay.{hex_id}")
        position, unsure, homeless = position.relaid(hex_id, laid)
        where = place_label(hex_id)
        notes += [f"{where} has no room left for {company_label(name)}" for name in homeless]
        notes += [f"{where} has several cities for {company_label(name)}" for name in unsure]
    return position, notes


def tile_choice(position: Position, hex_id: str, laid: Laid) -> dict[str, Any]:
    picture = tile_svg(position.relaid(hex_id, laid)[0], hex_id)
    return {"svg": picture}


def cities(position: Position, hex_id: str) -> list[dict[str, int]]:
    """Where on the map each city of a hex lies."""
    points = (middle(hex_id) + spot.point for spot in spots(hex_id, position.tiles.get(hex_id)))
    return [{"x": round(point.real), "y": round(point.imag)} for point in points]


@cache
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
