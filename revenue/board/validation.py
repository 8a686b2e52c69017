"""What makes a position meaningless (refused), and what only puts it out of reach (warned)."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from revenue.board.hexes import HEXES, Token, centres_on, place_label
from revenue.board.lays import colour_allowed, stays_on_map, suits
from revenue.board.memo import Memo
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
    from revenue.board.position import Company, Position

_KINDS = {"track": "plain", "town": "town", "city": "city", "offboard": "red", "port": "port"}
_OWN_TILES = {"P": "Paris", "B-V": "Berlin and Vienna"}

# A tally is a number with a byte for each tile, so that one sum counts all the tiles of a board.
# Above those bytes it counts the lays with a slip.
_ONE = {name: 1 << 8 * index for index, name in enumerate(TILES)}
_SLIP = 1 << 8 * len(TILES)
_TOP_BITS = 128 * sum(_ONE.values())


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
    companies: dict[str, tuple[str, ...]] = {}
    faults = _faults_in(position.phase, position.rules)
    for name, text in chain.from_iterable(map(faults.__getitem__, position.companies.items())):
        companies[text] = (*companies.get(text, ()), name)
    return [*tile_doubts(position), *map(Doubt, companies, companies.values())]


def tile_doubts(position: "Position") -> list[Doubt]:
    tiles, phase = position.tiles, position.phase
    tally = sum(map(_TALLIES.__getitem__, tiles.items()), _head_start(phase))
    if tally < _SLIP and not tally & _TOP_BITS:
        return []
    excess = [
        Doubt(f"tile {name} is laid {used} times; the game has {TILES[name].count}")
        for name, used in Counter(laid.tile for laid in tiles.values()).items()
        if used > TILES[name].count
    ]
    hexes: dict[str, tuple[str, ...]] = {}
    for hex_id, laid in tiles.items():
        for text in filter(None, (ahead_of_phase(laid, phase), *slips(hex_id, laid))):
            hexes[text] = (*hexes.get(text, ()), hex_id)
    return excess + [Doubt(text, hexes=places) for text, places in hexes.items()]


def _tally(lay: tuple[str, Laid]) -> int:
    return _SLIP if any(slips(*lay)) else _ONE[lay[1].tile]


_TALLIES = Memo(_tally)


@cache
def _head_start(phase: str) -> int:
    """From this tally, one tile more than the phase has sets the top bit of its byte."""
    newest = PHASES[phase].colour
    supply = {name: tile.count for name, tile in TILES.items() if colour_allowed(name, newest)}
    return sum(one * (127 - supply.get(name, 0)) for name, one in _ONE.items())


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


@cache
def _faults_in(phase: str, rules: str) -> Memo[tuple[str, "Company"], list[tuple[str, str]]]:
    return Memo(partial(_company_faults, phase, rules), 256)


def _company_faults(phase: str, rules: str, named: tuple[str, "Company"]) -> list[tuple[str, str]]:
    """Each with the company's name."""
    name, company = named
    trains, tokens = company.trains, len(company.tokens)
    faults = [
        f"the {train}-train has rusted by phase {phase}, and does not run"
        for train in dict.fromkeys(company.rusted)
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
    return [(name, fault) for fault in faults]
