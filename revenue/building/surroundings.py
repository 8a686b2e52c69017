"""Where the track around a hex leads, on the boards that grow out of one start.

A board's *track* is a number with a bit for each side of each hex that has track.
"""

from msgspec import Struct, field

from revenue.board.hexes import HEXES, opposite
from revenue.board.reach import Tiles, side_bits

HEX_BITS = {hex_id: 1 << index for index, hex_id in enumerate(HEXES)}
NEAR = {
    hex_id: sum(HEX_BITS[other] for other in (hex_id, *place.neighbours) if other)
    for hex_id, place in HEXES.items()
}
FIRST_SIDE = {hex_id: 6 * index for index, hex_id in enumerate(HEXES)}  # its place in a track
PLAIN = frozenset(hex_id for hex_id, place in HEXES.items() if place.kind == "track")
# Each side of a hex with its bit, the hex beyond it, and the bit of the side that faces it.
_BORDERS = {
    hex_id: [
        (side, 1 << FIRST_SIDE[hex_id] + side, other, 1 << FIRST_SIDE[other] + opposite(side))
        for side, other in enumerate(place.neighbours)
        if other
    ]
    for hex_id, place in HEXES.items()
}


def track_of(tiles: Tiles) -> int:
    return sum(side_bits(hex_id, tiles.get(hex_id)) << at for hex_id, at in FIRST_SIDE.items())


class Beyond(Struct, frozen=True, gc=False, cache_hash=True):
    """What lies beyond each of the six sides of a hex."""

    hex: str
    ways: tuple[int, ...]  # the track on all ways to a stop, from this side on; 0 if there is none
    dead_ends: tuple[int, ...]  # if there is none: the hexes that the track passes or points at


class Surroundings(Struct, gc=False):
    """`beyond` holds on every board that has `track`, and none on the sides that are `bare`."""

    beyond: Beyond
    track: int
    bare: int
    later: dict[int, "Surroundings"] = field(default_factory=dict)  # by the bare sides built on

    def on(self, track: int) -> Beyond:
        """What lies beyond the hex on a board that has this track or more."""
        known = self
        while built := track & known.bare:
            later = known.later.get(built)
            if later is None:
                later = known.later[built] = look_around(self.beyond.hex, known.track | built)
            known = later
        return known.beyond


def look_around(hex_id: str, track: int) -> Surroundings:
    ways, dead_ends, walk = [0] * 6, [0] * 6, _Walk(track)
    for side, own, there, entry in _BORDERS[hex_id]:
        walk.passed, walk.met = HEX_BITS[hex_id], 0
        if way := walk.follow(there, entry):
            ways[side] = own | way
        else:
            dead_ends[side] = walk.met
    return Surroundings(Beyond(hex_id, tuple(ways), tuple(dead_ends)), track, walk.bare)


class _Walk(Struct, gc=False):
    track: int
    bare: int = 0  # the sides at which it has looked for track in vain
    passed: int = 0  # hexes
    met: int = 0  # hexes, those without track to go on by included

    def follow(self, hex_id: str, entry: int) -> int:
        """The track on all the ways from one side of a hex to a stop."""
        track, here = self.track, HEX_BITS[hex_id]
        self.met |= here
        if not track & entry:
            self.bare |= entry
            return 0
        # A loop counts as a way to a stop. A key may name too much, but never too little.
        if hex_id not in PLAIN or self.passed & here:
            return entry
        self.passed |= here
        found = 0
        for _, own, there, facing in _BORDERS[hex_id]:
            if not track & own:
                self.bare |= own
            elif own != entry and (way := self.follow(there, facing)):
                found |= entry | own | way
        return found
