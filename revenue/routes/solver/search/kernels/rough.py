"""A quick run and a crude bound, for a search that is stopped before it has its own."""

from revenue.compiled.jit import stage
from revenue.routes.solver.search.interface import CITY
from revenue.routes.solver.search.kernels.helpers import count_bits
from revenue.routes.solver.search.kernels.listing import MOST_STEPS, Listing, add_route, list_routes
from revenue.routes.solver.search.kernels.network import RouteNetwork
from revenue.routes.solver.search.kernels.paths import Best, clear_run


@stage
def rough_bound(network: RouteNetwork) -> int:
    """As if each train met every town, its pick of the cities, and every token for the bonus."""
    bound = pullman = 0
    for index in range(network.size):
        spot, richer = network.spots[network.hexes[index]], 0
        for other in range(network.size):
            rival = network.spots[network.hexes[other]]
            richer += rival.kind >= CITY and rival.value + (other < index) > spot.value
        for train in range(network.trains):
            counted = spot.kind < CITY or richer < network.lengths[train]
            bound += spot.value * counted + network.bonus * spot.has_token
        pullman = max(pullman, spot.pullman)
    return bound + pullman if network.trains else 0


@stage
def rough_run(run: Best, listing: Listing, network: RouteNetwork) -> None:
    """Each train in turn, the longest first, takes the best route that a short walk finds.

    Its edges are then taken out of the network, which no search can use afterwards.
    """
    clear_run(run, 0)
    starts = pullman = 0
    for index in range(network.size):
        spot = network.spots[network.hexes[index]]
        starts += count_bits(spot.own & spot.linked)
    for train in range(network.trains - 1, -1, -1):
        list_routes(listing, network, network.lengths[train], MOST_STEPS // max(starts, 1))
        if not listing.found:
            continue
        last = listing.routes[0]
        for index in range(listing.found):
            if listing.steps[listing.routes[index]].earned > listing.steps[last].earned:
                last = listing.routes[index]
        add_route(run, train, listing, last)
        route = listing.steps[last]
        run.value += route.earned
        pullman = max(pullman, route.pullman)
        for index in range(run.count):
            leg = run.legs[index]
            link = network.spots[leg.hex].links[leg.side]
            network.spots[leg.hex].linked &= ~(1 << leg.side)
            network.spots[link.hex].linked &= ~(1 << link.side)
    run.value += pullman
