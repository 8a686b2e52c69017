"""Boards and questions as the bytes that the core reads.

The core checks no index, and a program can build a `Position` that was never validated. So what
would lead it outside its arrays is refused here.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from revenue.board.hexes import HEXES, Token
from revenue.board.position import Position
from revenue.board.rules import COMPANIES, PHASES, TRAINS, red_to_red_bonus
from revenue.board.tiles import Centre, Laid, turned
from revenue.errors import InputError
from revenue.routes.solver.search import interface
from revenue.routes.solver.search.interface import MOST_CENTRES, MOST_TRAINS, UNIT

HEX_IDS = tuple(HEXES)
_INDEX = {hex_id: index for index, hex_id in enumerate(HEX_IDS)}
_KINDS = {
    "track": interface.PLAIN,
    "town": interface.TOWN,
    "port": interface.TOWN,
    "city": interface.CITY,
    "offboard": interface.RED,
}
_CHANGE, _QUESTION = interface.Change.packer(), interface.CoreQuestion.packer()


def _track(centres: tuple[Centre, ...]) -> tuple[int, ...]:
    sides = [sum(1 << side for side in centre.sides) for centre in centres] + [0] * MOST_CENTRES
    one = centres[0] if centres else Centre("track")
    early, late = one.values
    facts = _KINDS[one.kind], early // UNIT, late // UNIT, one.slots, one.through
    return (*sides[:MOST_CENTRES], *facts)


@cache
def printed_map() -> bytes:
    pack = interface.Printed.packer().pack
    return b"".join(
        pack(*_track(place.centres), *[_INDEX.get(other or "", -1) for other in place.neighbours])
        for place in HEXES.values()
    )


class _Lays(dict[tuple[str, Laid], bytes]):
    """The change that lays each tile on each hex, worked out when it is first needed."""

    def __missing__(self, lay: tuple[str, Laid]) -> bytes:
        self[lay] = _CHANGE.pack(interface.LAY, _INDEX[lay[0]], 0, 0, *_laid_track(lay[1]))
        return self[lay]


class _Tokens(dict[Token, bytes]):
    """The same for one company's tokens."""

    def __init__(self, company: int) -> None:
        self.company = company

    def __missing__(self, city: Token) -> bytes:
        if city.hex not in _INDEX or city.city not in range(MOST_CENTRES):
            raise InputError(f"the map has no city {city.hex}-{city.city}", "tokens")
        where = _INDEX[city.hex], city.city, self.company
        self[city] = _CHANGE.pack(interface.TOKEN, *where, *_NO_TRACK)
        return self[city]


@cache
def _laid_track(laid: Laid) -> tuple[int, ...]:
    return _track(turned(laid))


_NO_TRACK = _track(())
LAYS = _Lays()
TOKENS = {name: _Tokens(number) for number, name in enumerate(COMPANIES)}


def changes_to(position: Position) -> list[bytes]:
    """What makes this position of the empty map."""
    changes = list(map(LAYS.__getitem__, position.tiles.items()))
    for name, company in position.companies.items():
        for city in company.tokens:
            changes.append(TOKENS[name][city])
    return changes


def blocks(borders: Iterable[frozenset[str]]) -> list[bytes]:
    """The changes that keep routes from crossing between these pairs of hexes."""
    return [
        _CHANGE.pack(
            interface.BLOCK, _INDEX[here], HEXES[here].neighbours.index(there), 0, *_NO_TRACK
        )
        for here, there in borders
    ]


@lru_cache(maxsize=4096)
def question(
    rules: str,
    phase: str,
    company: str,
    trains: tuple[str, ...],
    pullmans: int,
    pinned_top: int = 0,
    changes: int = 0,
    floor: int = 0,
    bonus: bool = True,
) -> bytes:
    """`trains` are without Pullmans. The question takes the next `changes` as its own."""
    if max(len(trains), pullmans) > MOST_TRAINS or not {*trains} <= {*TRAINS}:
        raise InputError(f"expected up to {MOST_TRAINS} of {', '.join(TRAINS)}", "trains")
    each = red_to_red_bonus(rules, phase, 1) if bonus else 0
    tokens = red_to_red_bonus(rules, phase, 255) // each if each else 0
    lengths = sorted(map(int, trains)) + [0] * (MOST_TRAINS - len(trains))
    return _QUESTION.pack(
        changes,
        max(floor, 0),
        TOKENS[company].company,
        PHASES[phase].late,
        each // UNIT,
        tokens,
        pullmans,
        pinned_top // UNIT,
        len(trains),
        *lengths,
    )
