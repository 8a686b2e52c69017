"""The route rules, as they apply to the pieces of one route on the hexes passed so far.

A key describes such a partial route in one integer. It has three bits for each edge across the
cut: 0 if the route does not use it, else the number of the connected piece that it belongs to.
Above them stand the ends placed so far, whether both must be red, and the tokens passed.

A connected set of edges is a route exactly when two stops have one edge each, all other stops
two, and all plain hexes an even number: it can then be walked from end to end (Euler).
"""

from revenue.compiled.jit import kernel
from revenue.routes.solver.search.interface import PLAIN, RED
from revenue.routes.solver.search.kernels.helpers import count_bits, lowest_bit
from revenue.routes.solver.search.kernels.network import HexSpot, centre_at

SLOTS = 19
_ENDS, _REDS, _TOKENS = 57, 59, 60
_EDGES = (1 << _ENDS) - 1
_ONES = _EDGES // 7  # a set of edges has the lowest of each one's three bits

UNSTARTED, RED_TO_RED, COMPLETE = 0, 1 << _REDS, 3 << _ENDS
DEAD, OVERFLOW = -1, -2

_LEGAL, _END, _TOKEN, _RED = 1, 2, 4, 8


@kernel
def _ends(key: int) -> int:
    return key >> _ENDS & 3


@kernel
def _tokens(key: int) -> int:
    return key >> _TOKENS


@kernel
def piece_at(key: int, shift: int) -> int:
    return key >> shift & 7


@kernel
def way_through(spot: HexSpot, sides: int) -> int:
    """What it means for one route to use exactly these sides of a hex, or 0 if it may not."""
    count = count_bits(sides)
    if not count or spot.kind == PLAIN:
        return 0 if count & 1 else _LEGAL
    if count > (1 if spot.closed & sides else 2):
        return 0
    if sides & ~centre_at(spot.centres, lowest_bit(sides)):
        return 0
    token, red = spot.own & sides != 0, spot.kind == RED
    return _LEGAL + _END * (count == 1) + _TOKEN * token + _RED * red


@kernel
def earns_bonus(key: int, way: int, bonus_tokens: int) -> bool:
    under_cap = (_tokens(key) < bonus_tokens) | (bonus_tokens == 0)
    return (key & RED_TO_RED != 0) & (way & _TOKEN != 0) & under_cap


@kernel
def is_first_token(key: int, way: int) -> bool:
    return (way & _TOKEN != 0) & (_tokens(key) == 0)


@kernel
def edges_of(key: int, piece: int) -> int:
    """The set of edges that belong to a piece; for piece 0, those that the route does not use."""
    other = key ^ piece * _ONES
    return ~(other | other >> 1 | other >> 2) & _ONES


@kernel
def without(key: int, edges: int) -> int:
    return key & ~(7 * edges)


@kernel
def after_visit(key: int, joined: int, way: int, bonus_tokens: int) -> int:
    """The key once a hex has made one piece of the set of edges `joined`, which `key` lacks."""
    reds, tokens = key & RED_TO_RED, _tokens(key)
    ends = _ends(key) + (way & _END != 0)
    if (ends > 2) | (reds != 0) & (way & (_END | _RED) == _END):
        return DEAD
    tokens = min(tokens + (way & _TOKEN != 0), max(bonus_tokens if reds else 1, 1))
    left = _ONES & ~edges_of(key, 0) | joined
    if not joined:
        # This piece can grow no more, so it must be the whole route.
        return COMPLETE if not left and ends == 2 and tokens else DEAD
    edges = pieces = 0  # they are numbered in order of appearance, so that equal keys look equal
    while left:
        piece = piece_at(key, lowest_bit(left))
        members = edges_of(key, piece) if piece else joined
        pieces += 1
        edges, left = edges | members * pieces, left ^ members
    return OVERFLOW if pieces > 7 else edges | ends << _ENDS | reds | tokens << _TOKENS


@kernel
def can_finish(key: int, tokens_left: int, reds_left: int) -> bool:
    """False only where no legal route can follow: it needs a token, and its promised red ends."""
    has_token = (_tokens(key) > 0) | (tokens_left > 0)
    has_reds = (key & RED_TO_RED == 0) | (_ends(key) + reds_left >= 2)
    return (key == UNSTARTED) | (key == COMPLETE) | has_token & has_reds
