"""Gives each train one of the listed routes, by branch and bound.

On the small networks of most real positions this is quicker than building a diagram.
"""

from typing import Annotated

from revenue.compiled.jit import kernel, stage
from revenue.compiled.structs import Array, Byte, CoreRecord, Short
from revenue.routes.solver.search.interface import LONGEST_TRAIN, MOST_TRAINS
from revenue.routes.solver.search.kernels.helpers import count_bits
from revenue.routes.solver.search.kernels.listing import MOST_ROUTES, Listing, add_route
from revenue.routes.solver.search.kernels.network import RouteNetwork
from revenue.routes.solver.search.kernels.paths import Best, clear_run

_UNIT = 128  # in a score, which takes 1 off for each edge so that the simpler of equal runs wins
_RICHEST = 512  # units; no route earns as much


class Candidate(CoreRecord):
    edges: int
    earned: Short
    step: Short  # its last in the listing; -1 for the idle train's empty route
    cities: Byte
    pullman: Byte


class Pick(CoreRecord):
    """The candidate that one train is trying, and sums over the longer trains."""

    index: int
    kept: int  # its candidate in the best run
    edges: int
    earned: int
    pullman: int
    ahead: int  # the most that the shorter trains could earn, each on its own


class Matching(CoreRecord):
    tries: int
    pullman: int  # the most that it adds to any route
    tops: Annotated[Array[Short], LONGEST_TRAIN + 1]  # the most that a route earns, by its cities
    places: Annotated[Array[Short], _RICHEST]
    picks: Annotated[Array[Pick], MOST_TRAINS]
    candidates: Annotated[Array[Candidate], MOST_ROUTES + 1]  # richest first


@stage
def match(
    matching: Matching,
    listing: Listing,
    network: RouteNetwork,
    best: Best,
    simplest: bool,
    most: int,
) -> bool:
    """Improve on `best` in at most `most` tries. True if no better run is left."""
    _sort(matching, listing)
    picks, candidates, lengths = matching.picks, matching.candidates, network.lengths
    ahead = top = 0
    for train in range(network.trains):
        for cities in range(lengths[train] + 1):
            top = max(top, matching.tops[cities])
        picks[train].ahead, ahead = ahead, ahead + top
    train, record, tries = network.trains - 1, best.value * _UNIT, 0
    picks[train].index = picks[train].edges = picks[train].earned = picks[train].pullman = 0
    while train < network.trains and tries < most:
        pick = picks[train]
        # Routes come richest first, so once one cannot beat the record, no later one can.
        needed = record // _UNIT + 1 - pick.earned - pick.ahead - matching.pullman
        index = pick.index
        while candidates[index].earned >= needed and (
            candidates[index].edges & pick.edges or candidates[index].cities > lengths[train]
        ):
            index += 1
        tries, route = tries + index - pick.index + 1, candidates[index]
        pick.index = index
        if route.earned >= needed:
            edges, earned = pick.edges | route.edges, pick.earned + route.earned
            pullman = max(pick.pullman, route.pullman)
            if train:
                train -= 1
                after = picks[train]
                after.edges, after.earned, after.pullman = edges, earned, pullman
                # Swapping the routes of equal trains changes nothing.
                after.index = index if lengths[train] == lengths[train + 1] else 0
                continue
            score = (earned + pullman) * _UNIT - simplest * count_bits(edges)
            if score > record:
                record = score
                for each in range(network.trains):
                    picks[each].kept = picks[each].index
        else:
            train += 1
        while train < network.trains and picks[train].index == listing.found:
            train += 1
        if train < network.trains:
            picks[train].index += 1
    if record > best.value * _UNIT:
        clear_run(best, (record + _UNIT - 1) // _UNIT)
        for each in range(network.trains if simplest else 0):
            add_route(best, each, listing, candidates[picks[each].kept].step)
    matching.tries = tries
    return train == network.trains


@kernel
def _sort(matching: Matching, listing: Listing) -> None:
    """A counting sort. The idle train comes last."""
    places, tops, richest, pullman = matching.places, matching.tops, 0, 0
    for cities in range(LONGEST_TRAIN + 1):
        tops[cities] = 0
    for index in range(listing.found):
        step = listing.steps[listing.routes[index]]
        tops[step.cities] = max(tops[step.cities], step.earned)
        richest, pullman = max(richest, step.earned), max(pullman, step.pullman)
        places[step.earned] += 1
    matching.pullman, count = pullman, 0
    for earned in range(richest, -1, -1):
        places[earned], count = count, count + places[earned]
    for index in range(listing.found):
        step = listing.steps[listing.routes[index]]
        route = matching.candidates[places[step.earned]]
        places[step.earned] += 1
        route.edges, route.earned, route.step = step.edges, step.earned, listing.routes[index]
        route.cities, route.pullman = step.cities, step.pullman
    for earned in range(richest + 1):
        places[earned] = 0  # as the next call expects
    idle = matching.candidates[count]
    idle.edges = idle.earned = idle.cities = idle.pullman = 0
    idle.step = -1
