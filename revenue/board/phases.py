"""The phase that a what-if's trains would bring about."""

from revenue.board.position import Position
from revenue.board.rules import PULLMAN


def phase_needed(position: Position, company: str) -> str | None:
    """The later phase that the company's longest train starts, if that train is not out yet."""
    trains = (int(train) for train in position.companies[company].trains if train != PULLMAN)
    longest = max(trains, default=0)
    return str(longest) if longest > int(position.phase) else None
