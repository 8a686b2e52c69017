"""What `solve` asks of a back end, and what it gets back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from revenue.board.hexes import HEXES
from revenue.board.position import Position
from revenue.board.rules import PULLMAN, working_pullmans
from revenue.routes.run import Route


@dataclass(frozen=True, slots=True)
class Task:
    """Find routes for `trains` that earn the most, on the track that pinned routes leave."""

    position: Position
    company: str
    trains: tuple[str, ...]  # longest first, without Pullmans and pinned trains
    pullmans: int  # each doubles the best city or off-board stop of the whole run
    taken: frozenset[frozenset[str]] = frozenset()  # pairs of hexes whose border a pin crosses
    pinned_top: int = 0  # the best stop that the pins offer a Pullman


@dataclass(frozen=True, slots=True)
class Found:
    """`value` is what the paths earn, plus the Pullmans (on a pinned stop if that pays more).

    Short of a proof it may be less: a search may stop before it has seen a bonus or the best stop.
    """

    paths: tuple[tuple[str, tuple[str, ...]], ...]  # a train, and every hex of its route
    value: int
    bound: int  # proved: no answer to the task is worth more
    nodes: int = 0
    interrupted: bool = False  # by Ctrl-C


def task_for(position: Position, company: str, pinned: Sequence[Route]) -> Task:
    owned = position.companies[company].trains
    trains = sorted((train for train in owned if train != PULLMAN), key=int, reverse=True)
    for route in pinned:
        trains.remove(route.train)
    taken = frozenset(frozenset(step) for route in pinned for step in pairwise(route.hexes))
    top, _ = best_stop(position, pinned)
    pullmans = working_pullmans(position.rules, owned)
    return Task(position, company, tuple(trains), pullmans, taken, top)


def best_stop(position: Position, routes: Iterable[Route]) -> tuple[int, str]:
    """The value and the hex of the first stop that a Pullman would double."""
    stops = (
        (position.value(position.centres(hex_id)[0]), hex_id)
        for route in routes
        for hex_id in route.hexes
        if HEXES[hex_id].kind in ("city", "offboard")
    )
    return max(stops, key=lambda stop: stop[0], default=(0, ""))
