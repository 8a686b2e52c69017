"""What makes a position meaningless (refused), and what only puts it out of reach (warned)."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from revenue.board.hexes import HEXES, place_label
from revenue.board.lays import colour_allowed, stays_on_map, suits
from revenue.board.phases import counted_trains, rusted_by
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
from revenue.text import Message, joined

if TYPE_CHECKING:
    from revenue.board.position import Position

_KINDS = {"track": "plain", "town": "town", "city": "city", "offboard": "red", "port": "port"}
_OWN_TILES = {"P": "Paris", "B-V": "Berlin and Vienna"}


def refuse_misfit(hex_id: str, laid: Laid, place: str) -> None:
    if fault := misfit(hex_id, laid.tile):
        raise InputError(fault, place)


def misfit(hex_id: str, name: str) -> Message | None:
    """Why a tile has no meaning on a hex. Only the hex's kind and label count."""
    site, tile = HEXES[hex_id], TILES[name]
    kind = tile.centres[0].kind
    if kind != site.kind:
        fault = f"is a {_KINDS[kind]} tile, and {{:place}} is a {_KINDS[site.kind]} hex"
    elif tile.label != site.label and tile.label in _OWN_TILES:
        fault = f"is only for {_OWN_TILES[tile.label]}"
    elif tile.label != site.label and site.label in _OWN_TILES:
        own = " and ".join(other for other in TILES if suits(hex_id, other))
        fault = f"does not fit {{:place}}, which takes {own}"
    else:
        return None
    return Message(f"tile {name} {fault}", hex_id)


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
        place = f"companies.{holders[-1]}.tokens"
        for name in holders:
            if holders.count(name) > 1:
                twice = "{:company} has two tokens in the same city of {:place}"
                raise InputError(Message(twice, name, city.hex), f"companies.{name}.tokens")
        names = joined(", ", holders, "company")
        room = "1 slot" if slots == 1 else f"{slots} slots"
        full = Message("{:place} has {} but {} tokens: {}", city.hex, room, len(holders), names)
        raise InputError(full, place)


class Doubt(NamedTuple):
    """What could not arise in play, with all the companies or hexes that it is true of."""

    text: str
    companies: tuple[str, ...] = ()
    hexes: tuple[str, ...] = ()

    def __str__(self) -> str:
        subjects = [*map(company_label, self.companies), *map(place_label, self.hexes)]
        return f"{', '.join(subjects) or 'tiles'}: {self.text}"


def doubts(position: "Position") -> list[Doubt]:
    companies: dict[str, list[str]] = {}
    for name in position.companies:
        for text in _company_faults(position, name):
            companies.setdefault(text, []).append(name)
    gathered = (Doubt(text, companies=tuple(names)) for text, names in companies.items())
    return [*tile_doubts(position), *gathered]


def tile_doubts(position: "Position") -> Iterator[Doubt]:
    for name, used in Counter(laid.tile for laid in position.tiles.values()).items():
        if used > TILES[name].count:
            yield Doubt(f"tile {name} is laid {used} times; the game has {TILES[name].count}")
    hexes: dict[str, list[str]] = {}
    for hex_id, laid in position.tiles.items():
        for text in _tile_faults(hex_id, laid, position.phase):
            hexes.setdefault(text, []).append(hex_id)
    yield from (Doubt(text, hexes=tuple(places)) for text, places in hexes.items())


@cache
def _tile_faults(hex_id: str, laid: Laid, phase: str) -> tuple[str, ...]:
    return tuple(filter(None, (ahead_of_phase(laid, phase), *slips(hex_id, laid))))


def ahead_of_phase(laid: Laid, phase: str) -> str | None:
    if colour_allowed(laid.tile, PHASES[phase].colour):
        return None
    return f"a {TILES[laid.tile].colour} tile is ahead of phase {phase}"


def slips(hex_id: str, laid: Laid) -> Iterator[str]:
    """Why a tile could lie so in no phase."""
    if not suits(hex_id, laid.tile):
        yield f"the label of tile {laid.tile} is not that of the hex"
    if not stays_on_map(hex_id, laid):
        yield "track leads off the map or into a blank red or blue side"


def _company_faults(position: "Position", name: str) -> Iterator[str]:
    company, phase = position.companies[name], position.phase
    for train in dict.fromkeys(company.rusted):
        yield f"the {train}-train has rusted by phase {phase}, and does not run"
    for train in dict.fromkeys(company.trains):
        if train in rusted_by(phase):
            yield f"the {train}-train has rusted by phase {phase}, and runs only as a what-if"
        elif train != PULLMAN and train > phase:
            yield f"the {train}-train is ahead of phase {phase}"
    count, limit = counted_trains(company.trains, position.rules), PHASES[phase].train_limit(name)
    if count > limit:
        counting = PULLMAN in company.trains and count == len(company.trains)
        pullman = ", which counts the Pullman" if counting else ""
        yield f"{count} trains are over the limit of {limit}{pullman}"
    if company.trains.count(PULLMAN) > working_pullmans(position.rules, company.trains):
        yield f"only one Pullman counts under the {position.rules} rules"
    owned = 1 if name in MINORS else CORPORATION_TOKENS
    if len(company.tokens) > owned:
        yield f"{len(company.tokens)} tokens are more than the {owned} that it has"
