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
from revenue.board.hexes import HEXES, Token, centres_on
from revenue.board.position import Position
from revenue.board.reach import ALL_SIDES, SEVERAL_CITIES, Tiles
from revenue.board.tiles import TILES, Laid, turned
from revenue.building.surroundings import FIRST_SIDE, HEX_BITS, PLAIN, Beyond, track_of

_BY_NAME = sorted(HEX_BITS.items())
_SIDES = [tuple(side for side in range(6) if bits >> side & 1) for bits in range(ALL_SIDES + 1)]

# A *supply* is a number with a byte for each tile: 127 plus the copies that are left. So a lay
# changes it by one addition, and a byte's top bit tells whether there is a copy.
_ONE_COPY = {tile: 1 << 8 * index for index, tile in enumerate(TILES)}


def packed(supply: dict[str, int]) -> int:
    return sum((127 + left) * _ONE_COPY[tile] for tile, left in supply.items())


class Candidate(Struct, gc=False):
    """A tile that fits a hex which the company reaches."""

    hex: str
    laid: Laid
    old: Laid | None  # which it replaces
    cost: int
    bit: int  # its own among all moves
    track: int
    needs: int  # this bit of the supply
    takes: int  # from the supply
    adds: int  # the bits that it adds to the key
    rise: int | None  # if all that it does is to raise a stop's value: by how much
    links: tuple[int, ...]  # its sides that lead to a stop
    zone: int  # if it adds nothing: the hexes where a lay could build on it; see `search.idle`


@lru_cache(maxsize=4096)
def hexes_in(bits: int) -> tuple[str, ...]:
    """Sorted by name."""
    return tuple([hex_id for hex_id, bit in _BY_NAME if bits & bit])


class Bits(dict[Hashable, int]):
    """Gives each thing that it is asked about a bit of its own, from the `first` on."""

    def __init__(self, first: int = 0) -> None:
        self.first = first

    def __missing__(self, thing: Hashable) -> int:
        self[thing] = bit = 1 << self.first + len(self)
        return bit


class LayFinder:
    """The lays that fit, on the boards that a company can build from one start."""

    def __init__(self, start: Position, company: str) -> None:
        self.start, self.company = start, company
        self.colour = reach.newest_colour(start, company)
        self._holders = start.holders()
        self.track = track_of(start.tiles)
        self.move_bits = Bits()
        self.key_bits = Bits(6 * len(HEXES))  # a key's lower bits are those of the new track

    def token_bit(self, city: Token, tiles: Tiles) -> int:
        # Where a hex has several cities, their numbers change with the tile.
        return self.key_bits[city, tiles.get(city.hex) if city.hex in SEVERAL_CITIES else None]

    def candidates(
        self, beyond: Beyond, old: Laid | None, entries: int, cost: int
    ) -> list[Candidate]:
        """The next tiles with track toward one of the sides `entries`."""
        hex_id, ways, found = beyond.hex, beyond.ways, []
        before, had = centres_on(hex_id, old), reach.side_bits(hex_id, old)
        linked = sum([1 << side for side in range(6) if ways[side]])
        returned = _ONE_COPY[old.tile] if old else 0
        for laid in reach.lays_up_to(hex_id, old, self.colour, entries):
            sides = reach.side_bits(hex_id, laid)
            links, adds, rise, zone = _SIDES[sides & linked], 0, None, 0
            if len(links) > 1 or hex_id not in PLAIN:  # no route ends on plain track
                for side in links:
                    adds |= ways[side]
                adds &= ~self.track
            if hex_id in SEVERAL_CITIES:
                adds |= self.key_bits[hex_id, laid]
            elif hex_id not in PLAIN:
                stop, was = turned(laid)[0], before[0] if before else None
                if was and not adds and not self._unblocks(hex_id, was.slots):
                    rise = self.start.value(stop) - self.start.value(was)
                if was is None or (was.values, was.slots) != (stop.values, stop.slots):
                    adds |= self.key_bits[hex_id, stop.values, stop.slots]
            if not adds:
                # The old tile's dead ends count only if the company reaches them thanks to the lay.
                zone, reached = HEX_BITS[hex_id], 0 if sides & linked & ~had else had
                for side in _SIDES[sides & ~reached]:
                    zone |= beyond.dead_ends[side]
            bit, track = self.move_bits[hex_id, laid], sides << FIRST_SIDE[hex_id]
            needs, takes = 128 * _ONE_COPY[laid.tile], _ONE_COPY[laid.tile] - returned
            found.append(
                Candidate(
                    hex_id, laid, old, cost, bit, track, needs, takes, adds, rise, links, zone
                )
            )
        return found

    def _unblocks(self, hex_id: str, slots: int) -> bool:
        """Whether an upgrade may let the company through a city that is full of others."""
        if not slots:
            return False
        holders = self._holders.get(Token(hex_id), ())
        return len(holders) >= slots and self.company not in holders
