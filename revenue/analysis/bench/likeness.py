"""Which companies of different games are alike, and what their runs were worth.

A minor is the same in every game. A corporation's name means nothing, since it can be founded
anywhere, so it is known by its home: the hex of its first token.
"""

import statistics
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

from revenue.board.hexes import place_label
from revenue.board.position import Position
from revenue.board.rules import MINORS, PULLMAN, longest_first

Trains = tuple[str, ...]


class Likeness(NamedTuple):
    minor: str | None
    home: str | None  # None for a company without a token
    phase: str
    trains: Trains

    @classmethod
    def of(cls, position: Position, company: str) -> Self:
        trains, tokens = position.companies[company].trains, position.companies[company].tokens
        minor = company if company in MINORS else None
        return cls(minor, tokens[0].hex if tokens else None, position.phase, longest_first(trains))

    @property
    def label(self) -> str:
        if self.minor is not None:
            return f"minor {self.minor}"
        return "no home" if self.home is None else f"home {place_label(self.home)}"

    def order(self) -> tuple[object, ...]:
        """Minors by number, then corporations by home; within each by phase, and then by trains."""
        lengths = [0 if train == PULLMAN else int(train) for train in self.trains]
        return self.minor is None, int(self.minor or 0), self.label, self.phase, lengths


class LikeRuns(NamedTuple):
    """The best revenues of runs that are alike, by the game or file that each is from."""

    likeness: Likeness
    revenues: Mapping[str, list[int]]

    def to_dict(self) -> dict[str, Any]:
        every = [revenue for revenues in self.revenues.values() for revenue in revenues]
        return {
            **self.likeness._asdict(),
            "trains": list(self.likeness.trains),
            "runs": len(every),
            "lowest": min(every),
            "median": statistics.median_low(every),
            "highest": max(every),
            "by_file": {name: statistics.median_low(some) for name, some in self.revenues.items()},
        }


def like_runs(runs: Iterable[tuple[str, Likeness, int]]) -> list[LikeRuns]:
    """Sorted groups of runs, each of which is given as its file, its likeness and its revenue."""
    groups: dict[Likeness, dict[str, list[int]]] = {}
    for source, likeness, revenue in runs:
        groups.setdefault(likeness, {}).setdefault(source, []).append(revenue)
    return [LikeRuns(likeness, groups[likeness]) for likeness in sorted(groups, key=Likeness.order)]
