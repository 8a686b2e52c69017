"""Builds small positions and runs from a sketch of the track."""

from itertools import pairwise

from revenue import Position, Route, Run
from revenue.board.hexes import HEXES
from revenue.board.lays import suits
from revenue.board.tiles import TILES, Laid, turned
from revenue.routes.checker import judge


def build(*lines, trains, tokens, rivals=(), values=None, tiles=None, phase="5", **others):
    """Track along each of `lines` ("C4 C6 C8"), on the first tile that fits and pays `values`."""
    sides = {}
    for line in lines:
        for here, there in pairwise(line.split()):
            sides.setdefault(here, set()).add(HEXES[here].neighbours.index(there))
            sides.setdefault(there, set()).add(HEXES[there].neighbours.index(here))
    laid = {
        hex_id: _fitting(hex_id, needed, (values or {}).get(hex_id))
        for hex_id, needed in sides.items()
        if HEXES[hex_id].colour == "white"
    }
    name = others.setdefault("company", "BNR")
    companies = {name: {"trains": trains, "tokens": tokens}}
    companies |= {str(minor): {"tokens": [city]} for minor, city in enumerate(rivals, 1)}
    data = {"phase": phase, "tiles": laid | (tiles or {}), "companies": companies}
    return Position.from_dict(data | others).what_if(trains=trains)  # rusted ones run too


def _fitting(hex_id, needed, value):
    lays = [Laid(tile, rotation) for tile in TILES if suits(hex_id, tile) for rotation in range(6)]
    fitting = [
        laid
        for laid in lays
        if needed <= set(turned(laid)[0].sides) and value in (None, turned(laid)[0].values[0])
    ]
    return str(min(fitting, key=lambda laid: len(turned(laid)[0].sides)))


def run_of(*routes, by="hexes", pullman="", claim=None):
    """A run from routes such as "3: C4 C6 C8", taken as `hexes` or as `stops`."""
    parts = (route.split(":") for route in routes)
    listed = tuple(Route(train, **{by: tuple(places.split())}) for train, places in parts)
    return Run(listed, tuple(pullman.split()), claim)


def verdict_on(position, *routes, **options):
    return judge(position, run_of(*routes, **options), position.company)


def codes(verdict):
    return {violation.code for violation in verdict.violations}
