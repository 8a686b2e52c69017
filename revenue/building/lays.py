"""What a lay changes for the trains, so that boards with the same routes are solved only once.

A board's *key* is a set of bits, one for each thing that has been added to the starting board
and that a route could use: a stop's new value, a token, or a new hex side with a stop somewhere
beyond it on both hands. Every route uses only what its board's key names, and all that a key
names is on its board. So boards with one key earn the same.
"""

from collections.abc import Hashable
from functools import lru_cache
from itertools import compress

from msgspec import Struct, structs

from revenue.board import reach
from revenue.board.hexes import HEXES, Token, centres_on
from revenue.board.position import Position
from revenue.board.reach import ALL_SIDES, SEVERAL_CITIES, Tiles
from revenue.board.tiles import TILES, Laid, turned
from revenue.building.surroundings import FIRST_SIDE, HEX_BITS, PLAIN, Beyond, track_of

_BY_NAME = sorted(HEX_BITS.items())
_SIDE_BITS = [1 << side for side in range(6)]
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
    lay: tuple[str, Laid]  # those two
    old: Laid | None  # which it replaces
    bit: int  # its own among all moves
    track: int
    needs: int  # this bit of the supply
    takes: int  # from the supply
    adds: int  # the bits that it adds to the key
    rise: int | None  # if all that it does is to raise a stop's value: by how much
    cost: int = 0
    zone: int = 0  # if it adds nothing: the hexes where a lay could build on it; see `search.idle`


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
        self._bare = ~self.track
        self.move_bits = Bits()
        self._alone: dict[tuple[str, Laid | None], list[tuple[int, Candidate]]] = {}
        self.key_bits = Bits(6 * len(HEXES))  # a key's lower bits are those of the new track

    def token_bit(self, city: Token, tiles: Tiles) -> int:
        # Where a hex has several cities, their numbers change with the tile.
        return self.key_bits[city, tiles.get(city.hex) if city.hex in SEVERAL_CITIES else None]

    def candidates(
        self, beyond: Beyond, old: Laid | None, entries: int, cost: int
    ) -> list[Candidate]:
        """The next tiles with track toward one of the sides `entries`."""
        hex_id, ways, found = beyond.hex, beyond.ways, []
        if (hex_id, old) not in self._alone:
            lays = reach.lays_up_to(hex_id, old, self.colour, ALL_SIDES)
            self._alone[hex_id, old] = [
                (reach.side_bits(hex_id, laid), self._by_itself(hex_id, old, laid)) for laid in lays
            ]
        had, linked = reach.side_bits(hex_id, old), sum(compress(_SIDE_BITS, ways))
        for sides, alone in self._alone[hex_id, old]:
            if not sides & entries:
                continue
            lay, links, track = structs.replace(alone, cost=cost), _SIDES[sides & linked], 0
            if len(links) > 1 or hex_id not in PLAIN:  # no route ends on plain track
                for side in links:
                    track |= ways[side]
            if new := track & self._bare:
                lay.adds, lay.rise = lay.adds | new, None
            elif not lay.adds:
                # The old tile's dead ends count only if the company reaches them thanks to the lay.
                lay.zone, reached = HEX_BITS[hex_id], 0 if sides & linked & ~had else had
                for side in _SIDES[sides & ~reached]:
                    lay.zone |= beyond.dead_ends[side]
            found.append(lay)
        return found

    def _by_itself(self, hex_id: str, old: Laid | None, laid: Laid) -> Candidate:
        """A lay whose track leads nowhere new."""
        adds, rise = 0, None
        if hex_id in SEVERAL_CITIES:
            adds = self.key_bits[hex_id, laid]
        elif hex_id not in PLAIN:
            stop, was = turned(laid)[0], next(iter(centres_on(hex_id, old)), None)
            if was and not self._unblocks(hex_id, was.slots):
                rise = self.start.value(stop) - self.start.value(was)
            if was is None or (was.values, was.slots) != (stop.values, stop.slots):
                adds = self.key_bits[hex_id, stop.values, stop.slots]
        lay, copy = (hex_id, laid), _ONE_COPY[laid.tile]
        track = reach.side_bits(hex_id, laid) << FIRST_SIDE[hex_id]
        takes = copy - _ONE_COPY[old.tile] if old else copy
        return Candidate(*lay, lay, old, self.move_bits[lay], track, 128 * copy, takes, adds, rise)

    def _unblocks(self, hex_id: str, slots: int) -> bool:
        """Whether an upgrade may let the company through a city that is full of others."""
        if not slots:
            return False
        holders = self._holders.get(Token(hex_id), ())
        return len(holders) >= slots and self.company not in holders
