"""What `solve` asks of a back end, and what it gets back."""

from dataclasses import dataclass

from revenue.board.position import Position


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
