"""The track that a company can use, as arrays: the vertices are hexes, the edges join sides.

`track` is uint8[hex, COLUMNS]: for each side the bit of the centre that it leads to, then the
columns named below. `links` is int64[hex, side]: `8 * hex + side` at the far end of the edge that
leaves by this side, with plain stretches contracted, or -1.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from revenue.board.hexes import HEXES, centres_on
from revenue.board.rules import PHASES, red_to_red_bonus
from revenue.board.tiles import Centre, Laid
from revenue.routes.solver.search.common import count_bits, lowest_bit
from revenue.routes.solver.search.jit import Bytes, Longs, helper, kernel, wide
from revenue.routes.solver.task import Task

UNIT = 10  # every value on the board is a multiple of it

# Columns of `track`. OWN and CLOSED hold the bits of centres with the company's token, and of
# those where a route must end. PULLMAN is what doubling the stop adds. LIVE holds usable sides.
KIND, VALUE, PULLMAN, OWN, CLOSED, LIVE = range(6, 12)
COLUMNS = 12
PLAIN, TOWN, CITY, RED = range(4)
_KINDS = {"track": PLAIN, "town": TOWN, "port": TOWN, "city": CITY, "offboard": RED}

HEX_IDS = tuple(HEXES)
_INDEX = {hex_id: index for index, hex_id in enumerate(HEX_IDS)}
NEIGHBOURS = np.array(
    [[_INDEX.get(other or "", -1) for other in place.neighbours] for place in HEXES.values()],
    np.int64,
)


class Network(NamedTuple):
    track: Bytes
    links: Longs
    longest: int  # the most cities and off-board areas that a route may count
    bonus: int  # red-to-red, in units for each token
    bonus_tokens: int  # how many tokens earn it, or 0 for all


def network_for(task: Task) -> Network:
    position = task.position
    rows = _rows(PHASES[position.phase].late, task.pullmans, task.pinned_top)
    cells = list(rows.printed)
    for hex_id, laid in position.tiles.items():
        cells[_INDEX[hex_id]] = rows[laid]
    data = bytearray().join(cells)
    for city, holders in position.holders().items():
        if task.company in holders:
            data[_INDEX[city.hex] * COLUMNS + OWN] |= 1 << city.city
        elif len(holders) >= position.centres(city.hex)[city.city].slots:
            data[_INDEX[city.hex] * COLUMNS + CLOSED] |= 1 << city.city
    for here, there in task.taken:
        data[_INDEX[here] * COLUMNS + HEXES[here].neighbours.index(there)] = 0
    track = np.ndarray((len(HEX_IDS), COLUMNS), np.uint8, data)
    longest = max(map(int, task.trains), default=0)
    tokens = len(position.companies[task.company].tokens)
    bonus = red_to_red_bonus(position.rules, position.phase, 1)
    most = red_to_red_bonus(position.rules, position.phase, tokens)
    capped = most // bonus if most < bonus * tokens else 0
    return Network(track, connect(track, NEIGHBOURS, longest), longest, bonus // UNIT, capped)


class _Rows(dict[Laid, bytes]):
    """The row of `track` for each laid tile, worked out when it is first needed."""

    def __init__(self, late: bool, pullmans: int, pinned_top: int) -> None:
        self.late, self.pullmans, self.pinned_top = late, pullmans, pinned_top
        self.printed = [self._row(place.centres) for place in HEXES.values()]

    def __missing__(self, laid: Laid) -> bytes:
        self[laid] = self._row(centres_on("", laid))
        return self[laid]

    def _row(self, centres: tuple[Centre, ...]) -> bytes:
        row = bytearray(COLUMNS)
        for index, centre in enumerate(centres):
            for side in centre.sides:
                row[side] = 1 << index
            value = centre.values[self.late]  # the cities of one hex are worth the same
            row[KIND], row[VALUE] = _KINDS[centre.kind], value // UNIT
            row[CLOSED] = row[KIND] == RED and not centre.through
            if row[KIND] >= CITY:
                row[PULLMAN] = self.pullmans * max(value - self.pinned_top, 0) // UNIT
        return bytes(row)


_rows = cache(_Rows)


@kernel
def connect(track: Bytes, neighbours: Longs, longest: int) -> Longs:
    """Fill in LIVE, and return `links`."""
    links = np.empty((len(track), 6), np.int64)
    _mark_reach(track, neighbours, longest)
    for start in range(len(track)):
        # No route ends on plain track, so none enters a plain dead end.
        here = start
        while track[here, KIND] == PLAIN and count_bits(wide(track[here, LIVE])) == 1:
            side = lowest_bit(wide(track[here, LIVE]))
            track[here, LIVE] = 0
            here = neighbours[here, side]
            track[here, LIVE] &= ~(1 << (side + 3) % 6)
    for here in range(len(track)):
        for side in range(6):
            live = track[here, LIVE] >> side & 1
            links[here, side] = 8 * neighbours[here, side] + (side + 3) % 6 if live else -1
    for here in range(len(track)):
        live = wide(track[here, LIVE])
        if track[here, KIND] == PLAIN and count_bits(live) == 2:
            first, second = lowest_bit(live), lowest_bit(live & live - 1)
            one, other = links[here, first], links[here, second]
            if one >> 3 != other >> 3:  # a loop keeps one hex, so that every edge has two ends
                links[one >> 3, one & 7], links[other >> 3, other & 7] = other, one
                links[here, first] = links[here, second] = -1
    return links


@helper
def _mark_reach(track: Bytes, neighbours: Longs, longest: int) -> None:
    """Every route holds a token, so it uses only track within `longest` cities of one."""
    fewest = np.empty((len(track), 5), np.int64)  # cities from a token, by the centre's bit
    for here in range(len(track)):
        for centre in range(5):
            fewest[here, centre] = 1 if track[here, OWN] & centre else longest + 1
    changed = True
    while changed:
        changed = False
        for here in range(len(track)):
            for side in range(6):
                centre, there = track[here, side], neighbours[here, side]
                if not centre or fewest[here, centre] > longest or there < 0:
                    continue
                back = (side + 3) % 6
                far = track[there, back]
                cities = fewest[here, centre] + (track[there, KIND] >= CITY)
                if far and cities <= longest and not track[here, CLOSED] & centre:
                    track[here, LIVE] |= 1 << side
                    track[there, LIVE] |= 1 << back
                    if cities < fewest[there, far]:
                        fewest[there, far] = cities
                        changed |= there < here
