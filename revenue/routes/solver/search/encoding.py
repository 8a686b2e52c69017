"""Boards and questions as the bytes that the core reads.

The core checks no index, and a program can build a `Position` that was never validated. So what
would lead it outside its arrays is refused here.
"""

from collections.abc import Iterable
from functools import cache, lru_cache, partial

from revenue.board.hexes import HEXES, Token
from revenue.board.memo import Memo
from revenue.board.position import Company, Position
from revenue.board.rules import COMPANIES, PHASES, TRAINS, red_to_red_bonus
from revenue.board.tiles import LAID, TILES, Centre, Laid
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


def _track(centres: tuple[Centre, ...], rotation: int = 0) -> tuple[int, ...]:
    sides = [0] * MOST_CENTRES
    for index, centre in enumerate(centres):
        for side in centre.sides:
            sides[index] |= 1 << (side + rotation) % 6
    one = centres[0] if centres else Centre("track")
    early, late = one.values
    facts = _KINDS[one.kind], early // UNIT, late // UNIT, one.slots, one.through
    return (*sides, *facts)


@cache
def printed_map() -> bytes:
    pack = interface.Printed.packer().pack
    return b"".join(
        pack(*_track(place.centres), *[_INDEX.get(other or "", -1) for other in place.neighbours])
        for place in HEXES.values()
    )


def _lay(lay: tuple[str, Laid]) -> bytes:
    return _CHANGE.pack(interface.LAY, _INDEX[lay[0]], 0, 0, *_LAID_TRACK[lay[1]])


def _token(company: str, city: Token) -> bytes:
    if city.hex not in _INDEX or city.city not in range(MOST_CENTRES):
        raise InputError(f"the map has no city {city.hex}-{city.city}", "tokens")
    where = _INDEX[city.hex], city.city, COMPANIES.index(company)
    return _CHANGE.pack(interface.TOKEN, *where, *_NO_TRACK)


def _tokens(named: tuple[str, Company]) -> list[bytes]:
    name, company = named
    return [TOKENS[name][city] for city in company.tokens]


_NO_TRACK = _track(())
_LAID_TRACK = {laid: _track(TILES[laid.tile].centres, laid.rotation) for laid in LAID.values()}
# The changes that lay a tile on a hex, place a company's token, and place all of its tokens.
LAYS = Memo(_lay)
TOKENS = {name: Memo(partial(_token, name)) for name in COMPANIES}
_COMPANIES = Memo(_tokens, 1024)


def changes_to(position: Position) -> list[bytes]:
    """What makes this position of the empty map."""
    changes = list(map(LAYS.__getitem__, position.tiles.items()))
    for tokens in map(_COMPANIES.__getitem__, position.companies.items()):
        changes += tokens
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
        COMPANIES.index(company),
        PHASES[phase].late,
        each // UNIT,
        tokens,
        pullmans,
        pinned_top // UNIT,
        len(trains),
        *lengths,
    )
