"""The best plans so far, no two of which come to the same."""

from collections import Counter
from collections.abc import Callable, Hashable
from math import inf
from typing import NamedTuple

from revenue.analysis.plan.drafts import Draft
from revenue.board.hexes import Token

Substance = frozenset[Hashable]


def places_built(draft: Draft) -> Substance:
    """Where a plan builds, and how often, whatever the tiles and their order."""
    lays = Counter(hex_id for hex_id, _ in draft.tiles)
    counted = ((hex_id, nth) for hex_id, times in lays.items() for nth in range(times))
    return frozenset((*counted, *(city.hex for city in draft.tokens)))


def opening(draft: Draft) -> Substance:
    """The first turn's first lay and its token, for a caller that chooses among openings."""
    moves = [move for turn, move in draft.steps() if not turn]
    return frozenset([(*moves[:1], *(move for move in moves[1:] if isinstance(move, Token)))])


class Entry(NamedTuple):
    total: int
    draft: Draft
    substance: Substance


class Shortlist:
    """A plan that only adds places to a better one, or only leaves some out, is kept off it."""

    def __init__(self, size: int, substance: Callable[[Draft], Substance] = places_built) -> None:
        self.size, self.substance = size, substance
        self.entries: list[Entry] = []
        self.bar: float = -inf  # what a plan must beat to get in; never above the best total
        self._seen: dict[Substance, int] = {}

    def has_better(self, draft: Draft, total: int) -> bool:
        """Whether some plan has been seen that makes as much, and of which this is a padding."""
        substance = self.substance(draft)
        return any(total <= other and part <= substance for part, other in self._seen.items())

    def add(self, draft: Draft, total: int) -> None:
        new = Entry(total, draft, self.substance(draft))
        self._seen[new.substance] = max(total, self._seen.get(new.substance, total))
        kept: list[Entry] = []
        for entry in sorted([*self.entries, new], key=_rank):
            mine = entry.substance
            if not any(mine <= other.substance or other.substance <= mine for other in kept):
                kept.append(entry)
        self.entries = kept[: self.size]
        if len(self.entries) == self.size:
            self.bar = max(self.bar, self.entries[-1].total)
            self._seen = {part: other for part, other in self._seen.items() if other >= self.bar}


def _rank(entry: Entry) -> tuple[int, int]:
    return -entry.total, len(entry.draft.tiles) + len(entry.draft.tokens)
