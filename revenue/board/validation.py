"""What makes a position meaningless (refused), and what only puts it out of reach (warned)."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from revenue.board.hexes import HEXES, place_label
from revenue.board.lays import colour_allowed, stays_on_map, suits
from revenue.board.rules import (
    CORPORATION_TOKENS,
    MINORS,
    PHASES,
    PULLMAN,
    company_label,
    working_pullmans,
)
from revenue.board.tiles import TILES, Laid
from revenue.errors import InputError

if TYPE_CHECKING:
    from revenue.board.position import Position

_KINDS = {"track": "plain", "town": "town", "city": "city", "offboard": "red", "port": "port"}
_OWN_TILES = {"P": "Paris", "B-V": "Berlin and Vienna"}


def refuse_misfit(hex_id: str, laid: Laid, place: str) -> None:
    if fault := misfit(hex_id, laid.tile):
        raise InputError(fault, place)


def misfit(hex_id: str, name: str) -> str | None:
    """Why a tile has no meaning on a hex. Only the hex's kind and label count."""
    site, tile = HEXES[hex_id], TILES[name]
    kind = tile.centres[0].kind
    if kind != site.kind:
        fault = f"is a {_KINDS[kind]} tile, and {place_label(hex_id)} is a {_KINDS[site.kind]} hex"
    elif tile.label != site.label and tile.label in _OWN_TILES:
        fault = f"is only for {_OWN_TILES[tile.label]}"
    elif tile.label != site.label and site.label in _OWN_TILES:
        own = " and ".join(other for other in TILES if suits(hex_id, other))
        fault = f"does not fit {place_label(hex_id)}, which takes {own}"
    else:
        return None
    return f"tile {name} {fault}"


def refuse_crowding(position: "Position") -> None:
    tokens = [token for company in position.companies.values() for token in company.tokens]
    if len(set(tokens)) == len(tokens):
        return
    for city, holders in position.holders().items():
        if len(holders) == 1:
            continue  # every city has a slot
        slots = position.centres(city.hex)[city.city].slots
        if len(holders) <= slots and len(set(holders)) == len(holders):
            continue
        where, place = place_label(city.hex), f"companies.{holders[-1]}.tokens"
        for name in holders:
            if holders.count(name) > 1:
                twice = f"{company_label(name)} has two tokens in the same city of {where}"
                raise InputError(twice, f"companies.{name}.tokens")
        names = ", ".join(map(company_label, holders))
        room = "1 slot" if slots == 1 else f"{slots} slots"
        raise InputError(f"{where} has {room} but {len(holders)} tokens: {names}", place)


def tile_warnings(position: "Position") -> Iterator[str]:
    for name, used in Counter(laid.tile for laid in position.tiles.values()).items():
        if used > TILES[name].count:
            yield f"tiles: tile {name} is laid {used} times; the game has {TILES[name].count}"
    for hex_id, laid in position.tiles.items():
        tile, start = TILES[laid.tile], f"tiles.{hex_id}:"
        if not colour_allowed(tile.name, PHASES[position.phase].colour):
            yield f"{start} {tile.colour} tile {tile.name} is ahead of phase {position.phase}"
        if not suits(hex_id, tile.name):
            yield f"{start} the label of tile {tile.name} is not that of {place_label(hex_id)}"
        if not stays_on_map(hex_id, laid):
            yield f"{start} track of {laid} leads off the map or into a blank red or blue side"


def company_warnings(position: "Position") -> Iterator[str]:
    phase = PHASES[position.phase]
    rusted = {p.rusts for p in PHASES.values() if int(p.name) <= int(phase.name)}
    for name, company in position.companies.items():
        start = f"companies.{name}:"
        trains = [train for train in company.trains if train != PULLMAN]
        for train in dict.fromkeys(trains):
            if train in rusted:
                yield f"{start} the {train}-train has rusted by phase {phase.name}"
            elif int(train) > int(phase.name):
                yield f"{start} the {train}-train is ahead of phase {phase.name}"
        if len(trains) > phase.train_limit(name):
            yield f"{start} {len(trains)} trains are over the limit of {phase.train_limit(name)}"
        if company.trains.count(PULLMAN) > working_pullmans(position.rules, company.trains):
            yield f"{start} only one Pullman counts under the {position.rules} rules"
        owned = 1 if name in MINORS else CORPORATION_TOKENS
        if len(company.tokens) > owned:
            yield f"{start} {len(company.tokens)} tokens are more than the {owned} that it has"
