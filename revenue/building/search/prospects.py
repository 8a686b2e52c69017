"""Guesses at what a build will go on to gain. They order the search, and never cut it."""

from collections.abc import Iterable
from operator import mul

from revenue.board.tiles import Laid
from revenue.building.builds import Build
from revenue.building.lays import Candidate
from revenue.building.surroundings import HEX_BITS, NEAR


class Prospects:
    def __init__(self) -> None:
        self._singles: list[tuple[int, int]] = []  # the best gain on each hex, and its bit
        # The best follow-up of each lay: its gain and its hex.
        self._follow_ups: dict[tuple[str, Laid], tuple[int, str]] = {}

    def survey(self, blank: Build, singles: Iterable[Build]) -> None:
        """Note the lays that pay by themselves."""
        gains: dict[int, int] = {}
        for build in singles:
            gain = build.revenue - blank.revenue + (build.total - blank.total) // 2
            gains[build.changed] = max(gain, gains.get(build.changed, 0))
        self._singles = sorted(((gain, bit) for bit, gain in gains.items() if gain), reverse=True)

    def learn(self, build: Build) -> None:
        """Credit the gain of a build's last move to the lays that prepared it."""
        assert build.parent is not None and build.move is not None
        gain, hex_id = build.revenue - build.parent.revenue, build.move.hex
        earlier: Build | None = build.parent
        while earlier is not None and gain > 0:
            if isinstance(lay := earlier.move, Candidate) and NEAR[lay.hex] & HEX_BITS[hex_id]:
                if gain > self._follow_ups.get(lay.lay, (0,))[0]:
                    self._follow_ups[lay.lay] = gain, hex_id
                gain, hex_id = gain // 2, lay.hex
            earlier = earlier.parent

    def of(self, build: Build, last: int, busy: int) -> int:
        """What the turns after the build's, up to `last`, may add if `busy` of them are taken."""
        turns = last - build.turn - 1
        if turns <= busy:
            return 0
        gains: list[int] = []
        later: list[str] = []
        for gain, bit in self._singles[: turns + len(build.tiles)]:
            if not bit & build.changed:
                gains.append(gain)
        for lay in reversed(build.tiles):
            follow_up = self._follow_ups.get(lay)
            if follow_up is not None and follow_up[1] not in later:
                gains.append(follow_up[0])
            later.append(lay[0])
        gains.sort(reverse=True)
        if turns == 1:
            return gains[0] if gains else 0
        return sum(map(mul, gains, range(turns, busy, -1)))
