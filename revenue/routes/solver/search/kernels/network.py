"""The track that a company can use: the vertices are hexes, and the edges join their sides."""

from typing import Annotated

from revenue.compiled.jit import kernel, stage
from revenue.compiled.structs import Array, Byte, CoreRecord, Short
from revenue.routes.solver.search.interface import (
    CITY,
    MOST_CENTRES,
    MOST_HEXES,
    MOST_TRAINS,
    PLAIN,
    RED,
    CoreQuestion,
    Printed,
)
from revenue.routes.solver.search.kernels.cells import Cell
from revenue.routes.solver.search.kernels.helpers import count_bits, lowest_bit, opposite


class EdgeEnd(CoreRecord):
    """The edge that leaves a hex by one side. Plain stretches are contracted."""

    hex: Byte  # at the far end
    side: Byte
    edge: Short  # its number, the same from both ends


class HexSpot(CoreRecord):
    """A hex of the network. Sets of sides have a bit for each."""

    kind: Byte
    value: Byte
    pullman: Byte  # what doubling the stop adds
    has_token: Byte
    index: Byte  # in `hexes`, modulo 64
    own: Byte  # the sides of centres with the company's token
    closed: Byte  # the sides of centres where a route must end
    live: Byte  # the sides that a route can use
    linked: Byte  # the same, or none in the middle of a contracted stretch
    seen: Byte  # the sides of centres that are within reach
    centres: Annotated[Array[Byte], MOST_CENTRES]
    links: Annotated[Array[EdgeEnd], 6]


class RouteNetwork(CoreRecord):
    trains: int
    lengths: Annotated[Array[Byte], MOST_TRAINS]  # shortest first
    longest: int  # the most cities and off-board areas that a route may count
    bonus: int  # red-to-red, for each token
    bonus_tokens: int  # how many tokens earn it, or 0 for all
    size: int  # of `hexes`
    edges: int
    hexes: Annotated[Array[Byte], MOST_HEXES]  # those with a link, in the map's order
    reached: Annotated[Array[int], 2]  # the set of hexes whose spots are filled in
    spots: Annotated[Array[HexSpot], MOST_HEXES]
    waiting: Annotated[Array[EdgeEnd], 2 * MOST_CENTRES * MOST_HEXES]  # for `_mark_reach`


@kernel
def centre_at(centres: Array[Byte], side: int) -> int:
    """The sides that are joined to this one, itself included; none if it has no track."""
    sides = 0
    for centre in range(MOST_CENTRES):
        sides |= centres[centre] if centres[centre] >> side & 1 else 0
    return sides


@stage
def connect(
    network: RouteNetwork, board: Array[Printed], cells: Array[Cell], asked: CoreQuestion
) -> None:
    network.trains, network.longest = asked.trains, 0
    for train in range(asked.trains):
        network.lengths[train] = network.longest = asked.lengths[train]
    tokens = _mark_reach(network, board, cells, asked)
    network.bonus = asked.bonus
    network.bonus_tokens = asked.bonus_tokens if asked.bonus_tokens < tokens else 0
    count = 0
    for word in range(2):
        left = network.reached[word]
        while left:
            network.hexes[count] = 64 * word + lowest_bit(left)
            count, left = count + 1, left & left - 1
    for index in range(count):
        _drop_dead_end(network.spots, board, network.hexes[index])
    for index in range(count):
        _contract(network.spots, network.hexes[index])
    _number_edges(network, count)


@kernel
def _reach(network: RouteNetwork, cell: Cell, here: int, asked: CoreQuestion) -> HexSpot:
    """A hex's spot, which is filled in when it is first asked for."""
    spot, track = network.spots[here], cell.track
    if network.reached[here >> 6] >> (here & 63) & 1:
        return spot
    network.reached[here >> 6] |= 1 << (here & 63)
    spot.kind, spot.value = track.kind, track.late if asked.late else track.early
    doubled = max(spot.value - asked.pinned_top, 0) if track.kind >= CITY else 0
    spot.pullman = asked.pullmans * doubled
    spot.has_token = spot.own = spot.live = spot.seen = 0
    spot.closed = track.centres[0] if track.kind == RED and not track.through else 0
    for centre in range(MOST_CENTRES):
        spot.centres[centre], holders = track.centres[centre], cell.holders[centre]
        if holders >> asked.company & 1:
            spot.has_token, spot.own = 1, spot.own | track.centres[centre]
        elif holders and count_bits(holders) >= track.slots:
            spot.closed |= track.centres[centre]
    return spot


@kernel
def _mark_reach(
    network: RouteNetwork, board: Array[Printed], cells: Array[Cell], asked: CoreQuestion
) -> int:
    """Every route holds a token, so it uses only track within `longest` cities of one.

    Returns the number of tokens. `waiting` is a queue of hexes, each with a set of sides to leave
    by: those with `cities` cities behind them at the front, and those with one more from `later`.
    """
    waiting = network.waiting
    front = later = back = MOST_CENTRES * MOST_HEXES
    network.reached[0] = network.reached[1] = tokens = cities = 0
    for here in range(len(board)):
        holders = cells[here].holders
        if (holders[0] | holders[1] | holders[2]) >> asked.company & 1:
            spot = _reach(network, cells[here], here, asked)
            waiting[back].hex = here
            waiting[back].side = spot.seen = spot.own
            back += 1
            for centre in range(MOST_CENTRES):
                tokens += holders[centre] >> asked.company & 1
    while front < back:
        if front == later:
            cities, later = cities + 1, back
        here, sides = waiting[front].hex, waiting[front].side
        spot = network.spots[here]
        front, sides = front + 1, sides & ~spot.closed & ~spot.live
        while sides:
            side = lowest_bit(sides)
            sides &= sides - 1
            there, entry = board[here].neighbours[side], opposite(side)
            if there < 0:
                continue
            track = cells[there].track
            onward = centre_at(track.centres, entry)
            if not onward or cities + (track.kind >= CITY) > network.longest:
                continue
            far = _reach(network, cells[there], there, asked)
            spot.live |= 1 << side
            far.live |= 1 << entry
            spot.links[side].hex, spot.links[side].side = there, entry
            far.links[entry].hex, far.links[entry].side = here, side
            if not far.seen & onward:
                far.seen |= onward
                front, back = front - (far.kind < CITY), back + (far.kind >= CITY)
                place = waiting[front if far.kind < CITY else back - 1]
                place.hex, place.side = there, onward
    return tokens


@kernel
def _drop_dead_end(spots: Array[HexSpot], board: Array[Printed], here: int) -> None:
    """No route ends on plain track, so none enters a plain dead end."""
    while spots[here].kind == PLAIN and count_bits(spots[here].live) == 1:
        side = lowest_bit(spots[here].live)
        spots[here].live = 0
        here = board[here].neighbours[side]
        spots[here].live &= ~(1 << opposite(side))


@kernel
def _contract(spots: Array[HexSpot], here: int) -> None:
    spot = spots[here]
    spot.linked = live = spot.live
    if spot.kind == PLAIN and count_bits(live) == 2:
        one, other = spot.links[lowest_bit(live)], spot.links[lowest_bit(live & live - 1)]
        if one.hex != other.hex:  # a loop keeps one hex, so that every edge has two ends
            spots[one.hex].links[one.side] = other
            spots[other.hex].links[other.side] = one
            spot.linked = 0


@kernel
def _number_edges(network: RouteNetwork, count: int) -> None:
    """Also takes the hexes without a link out of the first `count` of `hexes`."""
    network.size = network.edges = 0
    for index in range(count):
        here = network.hexes[network.size] = network.hexes[index]
        network.spots[here].index, sides = network.size & 63, network.spots[here].linked
        network.size += sides != 0
        while sides:
            link = network.spots[here].links[lowest_bit(sides)]
            sides &= sides - 1
            if link.hex > here:
                link.edge = network.spots[link.hex].links[link.side].edge = network.edges
                network.edges += 1
