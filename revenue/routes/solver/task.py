"""What `solve` asks of a back end, and what it gets back."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from revenue.board.hexes import HEXES
from revenue.board.position import Position
from revenue.board.rules import PULLMAN, working_pullmans
from revenue.routes.run import Route


class Task(Struct, frozen=True):
    """Find routes for `trains` that earn the most, on the track that pinned routes leave."""

    position: Position
    company: str
    trains: tuple[str, ...]  # longest first, without Pullmans and pinned trains
    pullmans: int  # each doubles the best city or off-board stop of the whole run
    taken: frozenset[frozenset[str]] = frozenset()  # pairs of hexes whose border a pin crosses
    pinned_top: int = 0  # the best stop that the pins offer a Pullman


class Found(Struct, frozen=True):
    """`value` is what the paths earn, plus the Pullmans (on a pinned stop if that pays more).

    Short of a proof it may be less: a search may stop before it has seen a bonus or the best stop.
    """

    paths: tuple[tuple[str, tuple[str, ...]], ...]  # a train, and every hex of its route
    value: int
    bound: int  # proved: no answer to the task is worth more
    nodes: int = 0
    interrupted: bool = False  # by Ctrl-C


def task_for(position: Position, company: str, pinned: Sequence[Route] = ()) -> Task:
    trains, pullmans = fleet(position.rules, position.companies[company].trains)
    if not pinned:
        return Task(position, company, trains, pullmans)
    left = list(trains)
    for route in pinned:
        left.remove(route.train)
    taken = frozenset(frozenset(step) for route in pinned for step in pairwise(route.hexes))
    counted = (h for route in pinned for h in route.hexes if HEXES[h].kind in ("city", "offboard"))
    top = max((position.value(position.centres(hex_id)[0]) for hex_id in counted), default=0)
    return Task(position, company, tuple(left), pullmans, taken, top)


@lru_cache(maxsize=1024)
def fleet(rules: str, owned: tuple[str, ...]) -> tuple[tuple[str, ...], int]:
    """The trains that run, longest first, and the number of Pullmans that work."""
    trains = sorted((train for train in owned if train != PULLMAN), key=int, reverse=True)
    return tuple(trains), working_pullmans(rules, owned)
