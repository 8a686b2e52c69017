"""What a lay changes for the trains, so that boards with the same routes are solved only once.

A board's *key* is a set of bits, one for each thing that has been added to the starting board
and that a route could use: a stop's new value, a token, or a new hex side with a stop somewhere
beyond it on both hands. Every route uses only what its board's key names, and all that a key
names is on its board. So boards with one key earn the same.
"""

from collections.abc import Hashable
from functools import lru_cache

from msgspec import Struct

from revenue.board import reach
from revenue.board.hexes import HEXES, Token, centres_on, opposite
from revenue.board.position import Position
from revenue.board.reach import ALL_SIDES, SEVERAL_CITIES, Tiles
from revenue.board.tiles import Laid, turned

HEX_BITS = {hex_id: 1 << index for index, hex_id in enumerate(HEXES)}
NEAR = {
    hex_id: sum(HEX_BITS[other] for other in (hex_id, *place.neighbours) if other)
    for hex_id, place in HEXES.items()
}
_BY_NAME = sorted(HEX_BITS.items())
_DEAD_END = -1
_SIDES = [tuple(side for side in range(6) if bits >> side & 1) for bits in range(ALL_SIDES + 1)]
_PLAIN = frozenset(hex_id for hex_id, place in HEXES.items() if place.kind == "track")
# Each side of a hex, with the hex beyond it and that one's side.
_BORDERS = {
    hex_id: [(side, other, opposite(side)) for side, other in enumerate(place.neighbours) if other]
    for hex_id, place in HEXES.items()
}

Beyond = tuple[int, ...]  # for each side of a hex: the new sides on the way to a stop, or _DEAD_END


class Candidate(Struct, gc=False):
    """A tile that fits a hex which the company reaches."""

    hex: str
    laid: Laid
    bit: int  # its own among all moves
    adds: int  # the bits that it adds to the key
    rise: int | None  # if all that it does is to raise a stop's value: by how much
    links: tuple[int, ...]  # its sides that lead to a stop


@lru_cache(maxsize=4096)
def hexes_in(bits: int) -> tuple[str, ...]:
    """Sorted by name."""
    return tuple([hex_id for hex_id, bit in _BY_NAME if bits & bit])


class Bits(dict[Hashable, int]):
    """Gives each thing that it is asked about a bit of its own."""

    def __missing__(self, thing: Hashable) -> int:
        self[thing] = bit = 1 << len(self)
        return bit


class LayFinder:
    """The lays that fit, on the boards that a company can build from one start."""

    def __init__(self, start: Position, company: str) -> None:
        self.start, self.company = start, company
        self.colour = reach.newest_colour(start, company)
        self._holders = start.holders()
        self.move_bits, self.key_bits = Bits(), Bits()
        self._had = {h: reach.side_bits(h, start.tiles.get(h)) for h in HEXES}  # sides with track

    def token_bit(self, city: Token, tiles: Tiles) -> int:
        # Where a hex has several cities, their numbers change with the tile.
        return self.key_bits[city, tiles.get(city.hex) if city.hex in SEVERAL_CITIES else None]

    def candidates(
        self, hex_id: str, old: Laid | None, entries: int, beyond: Beyond
    ) -> list[Candidate]:
        """The next tiles with track toward one of the sides `entries`."""
        before, found = centres_on(hex_id, old), []
        usable, open_sides = {}, 0
        for side, ways in enumerate(beyond):
            if ways != _DEAD_END:
                usable[side] = ways | self._side_bit(hex_id, side)
                open_sides |= 1 << side
        for laid in reach.lays_up_to(hex_id, old, self.colour, entries):
            links = _SIDES[reach.side_bits(hex_id, laid) & open_sides]
            adds, rise = 0, None
            if len(links) > 1 or hex_id not in _PLAIN:  # no route ends on plain track
                for side in links:
                    adds |= usable[side]
            if hex_id in SEVERAL_CITIES:
                adds |= self.key_bits[hex_id, laid]
            elif hex_id not in _PLAIN:
                stop, was = turned(laid)[0], before[0] if before else None
                if was and not adds and not self._unblocks(hex_id, was.slots):
                    rise = self.start.value(stop) - self.start.value(was)
                if was is None or (was.values, was.slots) != (stop.values, stop.slots):
                    adds |= self.key_bits[hex_id, stop.values, stop.slots]
            found.append(Candidate(hex_id, laid, self.move_bits[hex_id, laid], adds, rise, links))
        return found

    def _unblocks(self, hex_id: str, slots: int) -> bool:
        """Whether an upgrade may let the company through a city that is full of others."""
        if not slots:
            return False
        holders = self._holders.get(Token(hex_id), ())
        return len(holders) >= slots and self.company not in holders

    def _side_bit(self, hex_id: str, side: int) -> int:
        return 0 if self._had[hex_id] >> side & 1 else self.key_bits[hex_id, side]

    def look_around(self, hex_id: str, tiles: Tiles) -> tuple[Beyond, int]:
        """What lies beyond each side of a hex, and the hexes on which that depends."""
        beyond, seen = [_DEAD_END] * 6, NEAR[hex_id]
        for side, there, entry in _BORDERS[hex_id]:
            if entry in reach.centres_by_side(there, tiles.get(there)):
                if there not in _PLAIN:
                    beyond[side] = self._side_bit(there, entry)
                    continue
                passed = {hex_id}
                beyond[side] = self._follow(there, entry, tiles, passed)
                for other in passed:
                    seen |= NEAR[other]
        return tuple(beyond), seen

    def _follow(self, hex_id: str, entry: int, tiles: Tiles, passed: set[str]) -> int:
        """The new sides on all the ways from a side with track to a stop, or _DEAD_END."""
        # A loop counts as a way to a stop. A key may name too much, but never too little.
        if hex_id not in _PLAIN or hex_id in passed:
            return self._side_bit(hex_id, entry)
        passed.add(hex_id)
        found = _DEAD_END
        for there, other in reach.exits(hex_id, tiles.get(hex_id), 0):
            side = opposite(other)
            if side != entry and other in reach.centres_by_side(there, tiles.get(there)):
                further = self._follow(there, other, tiles, passed)
                if further != _DEAD_END:
                    found = max(found, 0) | further | self._side_bit(hex_id, side)
        return found if found == _DEAD_END else found | self._side_bit(hex_id, entry)
