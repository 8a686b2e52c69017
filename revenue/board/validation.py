"""What makes a position meaningless (refused), and what only puts it out of reach (warned)."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from revenue.board.hexes import HEXES, Token, centres_on, place_label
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
_SOUND: set[tuple[str, Laid]] = set()  # the lays in which `slips` has found nothing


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
    latest: dict[Token, str] = {}
    shared: list[Token] = []  # a city for each token that is not its first; every city has a slot
    for name, company in position.companies.items():
        for city in company.tokens:
            if city in latest:
                shared.append(city)
                slots = centres_on(city.hex, position.tiles.get(city.hex))[city.city].slots
                if latest[city] == name or shared.count(city) >= slots:
                    raise _crowded(city.hex, slots, position.holders()[city])
            latest[city] = name


def _crowded(hex_id: str, slots: int, holders: list[str]) -> InputError:
    for name in holders:
        if holders.count(name) > 1:
            twice = "{:company} has two tokens in the same city of {:place}"
            return InputError(Message(twice, name, hex_id), f"companies.{name}.tokens")
    names = joined(", ", holders, "company")
    room = "1 slot" if slots == 1 else f"{slots} slots"
    full = Message("{:place} has {} but {} tokens: {}", hex_id, room, len(holders), names)
    return InputError(full, f"companies.{holders[-1]}.tokens")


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
    phase, rules = position.phase, position.rules
    for name, own in position.companies.items():
        for text in _company_faults(name, own.trains, own.listed, len(own.tokens), phase, rules):
            companies.setdefault(text, []).append(name)
    gathered = (Doubt(text, companies=tuple(names)) for text, names in companies.items())
    return [*tile_doubts(position), *gathered]


def tile_doubts(position: "Position") -> Iterator[Doubt]:
    tiles, phase = position.tiles, position.phase
    left = _supply_in(phase).copy()
    for laid in tiles.values():
        left[laid.tile] -= 1
    if min(left.values()) >= 0 and _SOUND.issuperset(tiles.items()):
        return
    for name, used in Counter(laid.tile for laid in tiles.values()).items():
        if used > TILES[name].count:
            yield Doubt(f"tile {name} is laid {used} times; the game has {TILES[name].count}")
    hexes: dict[str, list[str]] = {}
    for hex_id, laid in tiles.items():
        slipped = () if (hex_id, laid) in _SOUND else tuple(slips(hex_id, laid))
        if not slipped:
            _SOUND.add((hex_id, laid))
        if slipped or left[laid.tile] < 0:
            for text in filter(None, (ahead_of_phase(laid, phase), *slipped)):
                hexes.setdefault(text, []).append(hex_id)
    yield from (Doubt(text, hexes=tuple(places)) for text, places in hexes.items())


@cache
def _supply_in(phase: str) -> dict[str, int]:
    """How many of each tile can be on the map by then."""
    newest = PHASES[phase].colour
    return {name: tile.count if colour_allowed(name, newest) else 0 for name, tile in TILES.items()}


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


@lru_cache(maxsize=4096)
def _company_faults(
    name: str, trains: tuple[str, ...], listed: tuple[str, ...], tokens: int, phase: str, rules: str
) -> tuple[str, ...]:
    faults = [
        f"the {train}-train has rusted by phase {phase}, and does not run"
        for train in dict.fromkeys(listed)
        if train not in trains
    ]
    for train in dict.fromkeys(trains):
        if train in rusted_by(phase):
            faults += [f"the {train}-train has rusted by phase {phase}, and runs only as a what-if"]
        elif train != PULLMAN and train > phase:
            faults += [f"the {train}-train is ahead of phase {phase}"]
    count, limit = counted_trains(trains, rules), PHASES[phase].train_limit(name)
    if count > limit:
        counting = PULLMAN in trains and count == len(trains)
        pullman = ", which counts the Pullman" if counting else ""
        faults += [f"{count} trains are over the limit of {limit}{pullman}"]
    if trains.count(PULLMAN) > working_pullmans(rules, trains):
        faults += [f"only one Pullman counts under the {rules} rules"]
    owned = 1 if name in MINORS else CORPORATION_TOKENS
    if tokens > owned:
        faults += [f"{tokens} tokens are more than the {owned} that it has"]
    return tuple(faults)
