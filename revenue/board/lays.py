"""Which tiles and rotations fit a hex, whoever lays them. Numbers cite docs/rules.md."""

from functools import cache

from revenue.board.hexes import HEXES, centres_on, opposite
from revenue.board.tiles import COLOURS, TILES, Laid, turned


def suits(hex_id: str, tile: str) -> bool:
    """Whether a tile has the hex's label and its kind of centre (7.4, 7.5)."""
    place = HEXES[hex_id]
    return TILES[tile].centres[0].kind == place.kind and TILES[tile].label == place.label


def next_tiles(hex_id: str, laid: Laid | None) -> tuple[str, ...]:
    """The tiles that may follow what is on a hex, before phase, supply and rotation count."""
    if laid is not None:
        return TILES[laid.tile].upgrades
    if HEXES[hex_id].colour != "white":
        return HEXES[hex_id].upgrades
    return tuple(t.name for t in TILES.values() if t.colour == "yellow" and suits(hex_id, t.name))


def stays_on_map(hex_id: str, laid: Laid) -> bool:
    """No track may point off the map, or at a blank side of a red or blue hex (7.6)."""
    for centre in turned(laid):
        for side in centre.sides:
            other = HEXES[hex_id].neighbours[side]
            if other is None:
                return False
            fixed = HEXES[other].colour in ("red", "blue")
            if fixed and opposite(side) not in HEXES[other].centres[0].sides:
                return False
    return True


@cache
def city_moves(hex_id: str, old: Laid | None, new: Laid | None) -> tuple[int, ...] | None:
    """For each old centre the new one that keeps its track (7.10); None if track is lost."""
    before, after = centres_on(hex_id, old), centres_on(hex_id, new)
    moves = []
    for centre in before:
        keeping = [i for i, other in enumerate(after) if set(centre.sides) <= set(other.sides)]
        if not keeping:
            return None
        moves.append(keeping[0])
    # Cities stay apart unless the tile merges them all.
    if len(after) > 1 and len(set(moves)) < len(moves):
        return None
    return tuple(moves)


@cache
def fitting_lays(hex_id: str, laid: Laid | None) -> tuple[Laid, ...]:
    """Every next tile in every rotation that keeps the track and stays on the map."""
    lays = (Laid(tile, rotation) for tile in next_tiles(hex_id, laid) for rotation in range(6))
    return tuple(
        new
        for new in lays
        if stays_on_map(hex_id, new) and city_moves(hex_id, laid, new) is not None
    )


def distinct(lays: tuple[Laid, ...]) -> tuple[Laid, ...]:
    """One of each set of rotations that give the same track, such as 9/0 and 9/3."""
    firsts: dict[object, Laid] = {}
    for laid in lays:
        firsts.setdefault((laid.tile, frozenset(turned(laid))), laid)
    return tuple(firsts.values())


def colour_allowed(tile: str, newest: str) -> bool:
    return COLOURS.index(TILES[tile].colour) <= COLOURS.index(newest)
