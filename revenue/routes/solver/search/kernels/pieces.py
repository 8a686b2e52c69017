"""The route rules, as they apply to the pieces of one route on the hexes passed so far.

A key describes such a partial route in one integer. It has three bits for each edge across the
cut: 0 if the route does not use it, else the number of the connected piece that it belongs to.
Above them stand the ends placed so far, whether both must be red, and the tokens passed.

A connected set of edges is a route exactly when two stops have one edge each, all other stops
two, and all plain hexes an even number: it can then be walked from end to end (Euler).
"""

from revenue.routes.solver.search.interface import PLAIN, RED
from revenue.routes.solver.search.kernels.common import count_bits, lowest_bit
from revenue.routes.solver.search.kernels.jit import kernel
from revenue.routes.solver.search.kernels.network import Spot, centre_at

SLOTS = 19
_ENDS, _REDS, _TOKENS = 57, 59, 60
_EDGES = (1 << _ENDS) - 1

UNSTARTED, RED_TO_RED, COMPLETE = 0, 1 << _REDS, 3 << _ENDS
DEAD, OVERFLOW = -1, -2

_LEGAL, _END, _TOKEN, _RED = 1, 2, 4, 8


@kernel
def way_through(spot: Spot, sides: int) -> int:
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
    under_cap = key >> _TOKENS < bonus_tokens or not bonus_tokens
    return key & RED_TO_RED != 0 and way & _TOKEN != 0 and under_cap


@kernel
def after_visit(key: int, joined: int, leaving: int, way: int, bonus_tokens: int) -> int:
    """The key once a hex has made one piece of the `joined` ones and the edges `leaving` it.

    The edges that end in the hex are already gone from `key`.
    """
    reds, tokens = key & RED_TO_RED, key >> _TOKENS
    ends = (key >> _ENDS & 3) + (way & _END != 0)
    if ends > 2 or (reds and way & (_END | _RED) == _END):
        return DEAD
    if way & _TOKEN:
        tokens = min(tokens + 1, bonus_tokens if reds and bonus_tokens else 1)
    edges = rest = key & _EDGES
    present = 1
    while rest:
        present |= 1 << (rest & 7)
        rest >>= 3
    if not leaving and not present & joined:
        # This piece can grow no more, so it must be the whole route.
        return COMPLETE if not edges and ends == 2 and tokens else DEAD
    piece = lowest_bit(joined if joined else ~present)
    if piece > 7:
        return OVERFLOW
    return _renumbered(edges | leaving * piece, joined) | ends << _ENDS | reds | tokens << _TOKENS


@kernel
def _renumbered(edges: int, joined: int) -> int:
    """Make one piece of the `joined` ones, and number the pieces in order of appearance."""
    result = numbers = count = 0
    while edges:
        shift = lowest_bit(edges) // 3 * 3
        piece = edges >> shift & 7
        edges ^= piece << shift
        piece = 0 if joined >> piece & 1 else piece
        number = numbers >> 4 * piece & 15
        count += number == 0
        number = number if number else count
        numbers |= number << 4 * piece
        result |= number << shift
    return result


@kernel
def can_finish(key: int, tokens_left: int, reds_left: int) -> bool:
    """False only where no legal route can follow: it needs a token, and its promised red ends."""
    if key == UNSTARTED or key == COMPLETE:  # noqa: SIM109 (a tuple would be data in memory)
        return True
    has_token = key >> _TOKENS > 0 or tokens_left > 0
    return has_token and (not key & RED_TO_RED or (key >> _ENDS & 3) + reds_left >= 2)
