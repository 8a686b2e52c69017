"""Which tiles and rotations fit a hex, whoever lays them. Numbers cite docs/rules.md."""

from functools import cache

from revenue.board.hexes import HEXES, centres_on, opposite
from revenue.board.tiles import COLOURS, TILES, Laid, turned


def suits(hex_id: str, tile: str) -> bool:
    """Whether a tile has the hex's label and its kind of centre (7.4, 7.5)."""
    place = HEXES[hex_id]
    return TILES[tile].centres[0].kind == place.kind and TILES[tile].label == place.label


@cache
def next_tiles(hex_id: str, laid: Laid | None) -> tuple[str, ...]:
    """The tiles that may follow what is on a hex, before phase, supply and rotation count."""
    if laid is not None:
        return TILES[laid.tile].upgrades
    if HEXES[hex_id].colour != "white":
        return HEXES[hex_id].upgrades
    return tuple(t.name for t in TILES.values() if t.colour == "yellow" and suits(hex_id, t.name))


def stays_on_map(hex_id: str, laid: Laid) -> bool:
    """No track may point off the map, or at a blank side of a red or blue hex (7.6)."""
    return _sides_of(laid) <= _open_sides(hex_id)


@cache
def _sides_of(laid: Laid) -> frozenset[int]:
    return frozenset(side for centre in turned(laid) for side in centre.sides)


@cache
def _open_sides(hex_id: str) -> frozenset[int]:
    return frozenset(
        side
        for side, other in enumerate(HEXES[hex_id].neighbours)
        if other is not None
        if HEXES[other].colour not in ("red", "blue")
        or opposite(side) in HEXES[other].centres[0].sides
    )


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
    needed, allowed = (
        {s for old in centres_on(hex_id, laid) for s in old.sides},
        _open_sides(hex_id),
    )
    return tuple(
        new
        for tile in next_tiles(hex_id, laid)
        for new, sides in _rotations(tile)
        if needed <= sides <= allowed and city_moves(hex_id, laid, new) is not None
    )


@cache
def _rotations(tile: str) -> list[tuple[Laid, frozenset[int]]]:
    return [(laid := Laid(tile, rotation), _sides_of(laid)) for rotation in range(6)]


def distinct(lays: tuple[Laid, ...]) -> tuple[Laid, ...]:
    """One of each set of rotations that give the same track, such as 9/0 and 9/3."""
    firsts: dict[object, Laid] = {}
    for laid in lays:
        firsts.setdefault(_shape(laid), laid)
    return tuple(firsts.values())


@cache
def _shape(laid: Laid) -> object:
    return laid.tile, frozenset([centre.sides for centre in turned(laid)])


@cache
def colour_allowed(tile: str, newest: str) -> bool:
    return COLOURS.index(TILES[tile].colour) <= COLOURS.index(newest)
