"""Lists routes one by one, by walking out from the tokens.

A route holds an edge at one of the company's tokens. For each such edge in turn, the walk lists
the routes that hold it and no earlier one: first an arm that starts with the edge, and then, from
each stop of that arm, a second arm that leaves the token's city by another edge.

Sets of edges and stops have 64 bits. In a larger network several share a bit, so that a walk must
look back along its steps, and the list may lack some routes. Only `rough.py` lists those.
"""

from typing import Annotated

from revenue.compiled.jit import kernel, stage
from revenue.compiled.structs import Array, Byte, CoreRecord, Short
from revenue.routes.solver.search.interface import CITY, PLAIN, RED
from revenue.routes.solver.search.kernels.helpers import lowest_bit
from revenue.routes.solver.search.kernels.network import EdgeEnd, RouteNetwork, centre_at
from revenue.routes.solver.search.kernels.paths import Best, add_edges

MOST_STEPS = 4096
_AFTER_ONE = 12  # the most steps that follow one: a step and a turn for each side
MOST_ROUTES = MOST_STEPS + _AFTER_ONE

_FIRST_ARM, _SECOND_ARM, _SECOND_FROM_RED = range(3)


class WalkStep(CoreRecord):
    """A walk so far. If it is at a stop, it is also a route."""

    edges: int
    stops: int
    parent: Short  # the walk before its last edge, or -1
    below: Short  # the next walk that waits to go on, or -1
    edge: Short  # the last that it used, or -1
    value: Short
    earned: Short  # as a route: the value and the bonus
    hex: Byte
    entry: Byte  # the set with the side by which it came; empty at the start of an arm
    exits: Byte
    arm: Byte
    cities: Byte
    tokens: Byte
    pullman: Byte  # the most that doubling one of its stops adds


class Listing(CoreRecord):
    count: int  # of steps
    found: int  # of routes
    waiting: int  # the next step to go on from, or -1
    steps: Annotated[Array[WalkStep], MOST_ROUTES]
    routes: Annotated[Array[Short], MOST_ROUTES]


@kernel
def is_small(network: RouteNetwork) -> bool:
    return max(network.edges, network.size) <= 64


@stage
def list_routes(listing: Listing, network: RouteNetwork, longest: int, share: int) -> bool:
    """Take at most `share` steps from each edge at a token. True if no route was left out."""
    listing.count = listing.found = 0
    whole, barred = True, 0
    for index in range(network.size):
        home = network.hexes[index]
        spot = network.spots[home]
        sides = spot.own & spot.linked
        while sides:
            side = lowest_bit(sides)
            sides &= sides - 1
            if listing.count >= MOST_STEPS:
                return False
            step = listing.steps[listing.count]
            step.edges, step.stops, step.parent, step.below = 0, 1 << spot.index, -1, -1
            step.edge = -1
            step.hex, step.entry, step.exits, step.arm = home, 0, 1 << side, _FIRST_ARM
            step.value, step.cities, step.tokens, step.pullman = spot.value, 1, 1, spot.pullman
            listing.waiting, listing.count = listing.count, listing.count + 1
            others = sides & centre_at(spot.centres, side)
            most = min(listing.count + share, MOST_STEPS)
            while listing.waiting >= 0 and listing.count < most:
                _go_on(listing, network, longest, barred, home, others)
            whole &= listing.waiting < 0
            barred |= 1 << (spot.links[side].edge & 63)
    return whole


@kernel
def _go_on(
    listing: Listing, network: RouteNetwork, longest: int, barred: int, home: int, others: int
) -> None:
    """Extend the next waiting walk by each edge. A second arm leaves `home` by the `others`."""
    parent = listing.waiting
    old = listing.steps[parent]
    listing.waiting, sides = old.below, old.exits
    while sides:
        link = network.spots[old.hex].links[lowest_bit(sides)]
        sides &= sides - 1
        spot, edge, entry = network.spots[link.hex], 1 << (link.edge & 63), 1 << link.side
        stop, cities = (spot.kind != PLAIN) << spot.index, old.cities + (spot.kind >= CITY)
        if edge & barred or cities > longest:
            continue
        if (edge & old.edges or stop & old.stops) and (
            is_small(network) or _repeats(listing, parent, link, stop != 0)
        ):
            continue
        here = listing.count
        new, listing.count = listing.steps[here], here + 1
        new.edges, new.stops, new.parent = old.edges | edge, old.stops | stop, parent
        new.hex, new.entry, new.arm, new.cities = link.hex, entry, old.arm, cities
        new.exits = centre_at(spot.centres, link.side) & spot.linked & ~spot.closed & ~entry
        new.edge = link.edge
        new.value, new.pullman = old.value + spot.value, max(old.pullman, spot.pullman)
        new.tokens = old.tokens + (spot.own & entry != 0)
        if new.exits:
            new.below, listing.waiting = listing.waiting, here
        if not stop:
            continue
        new.earned = new.value
        if old.arm == _SECOND_FROM_RED and spot.kind == RED:
            new.earned += network.bonus * min(new.tokens, network.bonus_tokens or new.tokens)
        listing.routes[listing.found] = here
        listing.found += 1
        if old.arm == _FIRST_ARM and others:
            listing.steps[here + 1] = new
            turn = listing.steps[here + 1]
            turn.parent, turn.hex, turn.entry, turn.exits = here, home, 0, others
            turn.arm = _SECOND_FROM_RED if spot.kind == RED else _SECOND_ARM
            turn.below, listing.waiting, listing.count = listing.waiting, here + 1, here + 2


@kernel
def _repeats(listing: Listing, last: int, link: EdgeEnd, is_stop: bool) -> bool:
    """Whether the walk that ends with this step has used an edge, or the stop that it leads to."""
    while last >= 0:
        step = listing.steps[last]
        if step.edge == link.edge or (is_stop and step.hex == link.hex):
            return True
        last = step.parent
    return False


@kernel
def add_route(best: Best, train: int, listing: Listing, last: int) -> None:
    """Give a train of the best run the route that ends with this step."""
    while last >= 0:
        step = listing.steps[last]
        add_edges(best, train, step.hex, step.entry)
        last = step.parent
