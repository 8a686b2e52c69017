"""Guesses at what a draft will go on to gain. They order the search, and never cut it."""

from collections.abc import Iterable

from revenue.analysis.plan.changes import HEX_BITS, NEAR, Choice
from revenue.analysis.plan.drafts import Draft


class Prospects:
    def __init__(self) -> None:
        self._singles: list[tuple[int, int]] = []  # the best gain on each hex, and its bit
        self._sequels: dict[int, tuple[int, str]] = {}  # a lay's best follow-up: its gain and hex

    def survey(self, blank: Draft, singles: Iterable[Draft]) -> None:
        """Note the lays that pay by themselves."""
        gains: dict[int, int] = {}
        for draft in singles:
            gain = draft.revenue - blank.revenue + (draft.total - blank.total) // 2
            gains[draft.changed] = max(gain, gains.get(draft.changed, 0))
        self._singles = sorted(((gain, bit) for bit, gain in gains.items() if gain), reverse=True)

    def learn(self, draft: Draft) -> None:
        """Credit the gain of a draft's last move to the lays that prepared it."""
        assert draft.parent is not None and draft.move is not None
        gain, hex_id = draft.revenue - draft.parent.revenue, draft.move.hex
        earlier: Draft | None = draft.parent
        while earlier is not None and gain > 0:
            if isinstance(lay := earlier.move, Choice) and NEAR[lay.hex] & HEX_BITS[hex_id]:
                if gain > self._sequels.get(lay.name, (0,))[0]:
                    self._sequels[lay.name] = gain, hex_id
                gain, hex_id = gain // 2, lay.hex
            earlier = earlier.parent

    def of(self, draft: Draft, last: int, busy: int) -> int:
        """What the turns after the draft's, up to `last`, may add if `busy` of them are taken."""
        turns = last - draft.turn - 1
        enough = self._singles[: turns + len(draft.tiles)]
        gains = [gain for gain, bit in enough if not bit & draft.changed]
        later: set[str] = set()
        earlier: Draft | None = draft
        while earlier is not None:
            if isinstance(lay := earlier.move, Choice):
                sequel = self._sequels.get(lay.name)
                if sequel is not None and sequel[1] not in later:
                    gains.append(sequel[0])
                later.add(lay.hex)
            earlier = earlier.parent
        gains.sort(reverse=True)
        return sum(gain * (turns - i) for i, gain in enumerate(gains[: max(0, turns - busy)]))
