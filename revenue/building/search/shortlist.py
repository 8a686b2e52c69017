"""The best plans so far, no two of which come to the same."""

from collections import Counter
from collections.abc import Callable, Hashable
from math import inf
from typing import NamedTuple

from revenue.board.hexes import Token
from revenue.building.builds import Build

Footprint = frozenset[Hashable]  # what tells a plan from others that come to the same
_RESERVE = 20  # plans kept for each place on the list


def places_built(build: Build) -> Footprint:
    """Where a plan builds, and how often, whatever the tiles and their order."""
    lays = Counter(hex_id for hex_id, _ in build.tiles)
    counted = ((hex_id, nth) for hex_id, times in lays.items() for nth in range(times))
    return frozenset((*counted, *(city.hex for city in build.tokens)))


def opening(build: Build) -> Footprint:
    """The first turn's first lay and its token, for a caller that chooses among openings."""
    moves = [move for turn, move in build.steps() if not turn]
    return frozenset([(*moves[:1], *(move for move in moves[1:] if isinstance(move, Token)))])


class Entry(NamedTuple):
    total: int
    build: Build
    footprint: Footprint


class Shortlist:
    """A plan that only adds places to a better one, or only leaves some out, is kept off it."""

    def __init__(self, size: int, footprint: Callable[[Build], Footprint] = places_built) -> None:
        self.size, self.footprint = size, footprint
        self.entries: list[Entry] = []
        self.threshold: float = -inf  # what a plan must beat to get in; never above the best total
        self._least: float = -inf
        self._reserve: list[Entry] = []  # best first; one new plan may push several off the list

    def must_beat(self, total: int) -> None:
        self._least, self.threshold = total, max(self.threshold, total)

    def has_better(self, build: Build, total: int) -> bool:
        """Whether this only adds moves to a plan that has been seen and makes as much."""
        footprint = self.footprint(build)
        return any(total <= seen.total and seen.footprint <= footprint for seen in self._reserve)

    def add(self, build: Build, total: int) -> None:
        new = Entry(total, build, self.footprint(build))
        distinct: dict[Footprint, Entry] = {}
        for entry in sorted([*self._reserve, new], key=_rank):
            distinct.setdefault(entry.footprint, entry)
        self._reserve, self.entries = list(distinct.values())[: _RESERVE * self.size], []
        for entry in self._reserve:
            mine = entry.footprint
            if not any(mine <= kept.footprint or kept.footprint <= mine for kept in self.entries):
                self.entries.append(entry)
                if len(self.entries) == self.size:
                    self.threshold = max(self._least, entry.total)
                    return
        self.threshold = self._least


def _rank(entry: Entry) -> tuple[int, int]:
    return -entry.total, len(entry.build.tiles) + len(entry.build.tokens)
