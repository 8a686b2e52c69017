"""Playing a ledger to the end of the game, to compare the moves that could be made now."""

from collections.abc import Callable, Mapping
from math import isqrt
from typing import Generic, Literal, NamedTuple, TypeVar

from revenue.bots.expert.forecast import usual_play
from revenue.bots.expert.forecast.ledger import Ledger
from revenue.bots.expert.forecast.usual_play import Scenario
from revenue.game.actions import Action
from revenue.game.queries import GameView
from revenue.progress import checkpoint

T = TypeVar("T")

# Where play goes on: at a step of the operating company, or in a round.
Stage = Literal["run", "train", "issue", "next", "exchange", "stock"]
Change = Callable[[Ledger], Stage]

SCENARIOS = (
    Scenario((100, 100, 100, 100, 100, 100), True, False),
    Scenario((104, 88, 110, 92, 104, 96), False, False),
    Scenario((96, 112, 96, 108, 90, 106), True, True),
    Scenario((108, 104, 86, 96, 112, 84), True, False),
    Scenario((92, 92, 104, 114, 96, 110), False, True),
    Scenario((102, 116, 114, 84, 108, 92), True, False),
    Scenario((98, 84, 92, 104, 86, 114), False, False),
    Scenario((106, 108, 108, 88, 116, 88), True, True),
)
_LENGTHS = (100, 112, 90, 106, 95, 118, 85, 102)  # of the rest of the game at each, in percent
_ELIMINATIONS = (
    (1, 6),
    (2, 3),
    (4, 1),
    (8, 1),
)  # the scenarios played, and the challengers that go on
_TOP_LEVEL = {"2": 41, "3": 46, "4": 52, "5": 68, "6": 76, "8": 84}
_LONGEST = 24  # operating rounds to look ahead
_EARLY_RIVALRY = 25  # before phase 5, when the rivals' ends are mostly guesses
_MERGER = 60  # what a minor's city and track go on adding to a corporation, unseen by a ledger
_WARINESS = 60  # in percent of a standard error
# Until the trains have settled, the next runs are known far better than the end. So that what is
# only guessed does not outvote them, this percent of them counts once more.
_CERTAINTY = 80
# In each phase, how far all scenarios may be wrong alike.
_DOUBTS = {"2": 120, "3": 100, "4": 60, "5": 30, "6": 15, "8": 0}
_DRAIN = 2_000  # about what a late operating round takes from the bank
_RIVALRY = 60  # the percent of the rivals' mean gain that counts as the bot's own loss


def playing(action: Action, then: Stage) -> Change:
    def change(ledger: Ledger) -> Stage:
        ledger.play(action)
        return then

    return change


class Outlook(NamedTuple):
    """How a move is expected to end, in each scenario that has been played."""

    ends: tuple[Ledger, ...] = ()
    scores: tuple[int, ...] = ()

    @property
    def worth(self) -> int:
        """The bot's final worth."""
        return sum(end.worth(end.me) for end in self.ends) // len(self.ends)

    @property
    def rival(self) -> int:
        """That of its best rival."""
        seats = (seat for seat in range(len(self.ends[0].cash)) if seat != self.ends[0].me)
        return max(sum(end.worth(seat) for end in self.ends) for seat in seats) // len(self.ends)


class Ruling(NamedTuple, Generic[T]):
    move: T
    outlook: Outlook
    other: T  # the best of the other moves; the same if there is none
    others_outlook: Outlook


class Forecast:
    """All moves are played out to the same last round, or luck with the bank would decide."""

    def __init__(self, game: GameView, seat: int, stage: Stage, thorough: bool = False) -> None:
        self.start = Ledger.of(game, seat, thorough)
        self._rivals = [p.seat for p in game.seats if p.seat != seat and not p.bankrupt]
        self._doubt = _DOUBTS[self.start.phase]
        self._lasts = self._last_rounds(stage, game.bank.broken)
        self.start.last = self._lasts[0]

    @property
    def rounds_left(self) -> int:
        """After the operating round that is under way or comes next."""
        return self.start.last - self.start.clock

    def outlook(self, change: Change, scenarios: int, known: Outlook | None = None) -> Outlook:
        ends, scores = known or Outlook()
        for index in range(len(ends), scenarios):
            checkpoint()
            ledger = self.start.copy()
            ledger.last = self._lasts[index]
            self._play(ledger, change(ledger), SCENARIOS[index])
            ends, scores = (*ends, ledger), (*scores, self._score(ledger))
        return Outlook(ends, scores)

    def decide(
        self,
        changes: Mapping[T, Change],
        margin: int = 0,
        wary: bool = True,
        known: Outlook | None = None,
    ) -> Ruling[T]:
        """The first move is the usual one, and `known` its outlook so far.

        Another must gain more than `margin`; if `wary`, even at the low end of its estimate.
        """
        usual, *challengers = changes
        outlooks = dict.fromkeys(changes, Outlook()) | {usual: known or Outlook()}

        def lead(move: T) -> tuple[int, int]:
            return _lead(outlooks[move].scores, outlooks[usual].scores)

        for scenarios, going_on in _ELIMINATIONS:
            for move in (usual, *challengers):
                outlooks[move] = self.outlook(changes[move], scenarios, outlooks[move])
            if not challengers:
                return Ruling(usual, outlooks[usual], usual, outlooks[usual])
            challengers.sort(key=lambda move: -lead(move)[0])
            gain, error = lead(challengers[0])
            error = isqrt(error**2 + self._doubt**2)
            alone = len(challengers) == 1 or gain < margin or scenarios > 2
            if (
                scenarios > 1
                and alone
                and (
                    gain <= 0 >= error - self._doubt or abs(gain - margin) * scenarios >= 6 * error
                )
            ):
                break
            del challengers[going_on:]
        best = challengers[0]
        played = len(outlooks[best].ends)
        outlooks[usual] = Outlook(outlooks[usual].ends[:played], outlooks[usual].scores[:played])
        first, second = (
            (best, usual) if gain - wary * error * _WARINESS // 100 > margin else (usual, best)
        )
        return Ruling(first, outlooks[first], second, outlooks[second])

    def _score(self, end: Ledger) -> int:
        field = sum([end.worth(seat) for seat in self._rivals]) // len(self._rivals)
        if self.start.late:
            return end.worth(end.me) - field * _RIVALRY // 100
        near = end.soon * _CERTAINTY // 100 + end.merged * _MERGER
        return end.worth(end.me) - field * _EARLY_RIVALRY // 100 + near

    def _last_rounds(self, stage: Stage, broken: bool) -> list[int]:
        ledger, clock = self.start.copy(), self.start.clock
        if broken:
            return [clock | 1] * len(SCENARIOS)
        ledger.last = clock + 1 + _bank(ledger) // _DRAIN
        until = self._play(ledger, stage, SCENARIOS[0], to_break=True)
        return [clock + until * percent // 10_000 | 1 for percent in _LENGTHS]

    def _play(
        self, ledger: Ledger, stage: Stage, scenario: Scenario, to_break: bool = False
    ) -> int:
        """With `to_break` it stops at the bank's end, and says when that is, in 1/100 rounds."""
        if stage == "exchange":
            usual_play.final_exchange(ledger)
        if stage in ("exchange", "stock"):
            usual_play.stock_round(ledger, scenario, under_way=stage == "stock")
            ledger.waiting = _order(ledger)
        elif firm := ledger.firms.get(ledger.operating):
            if stage == "run":
                usual_play.run(ledger, firm, scenario)
            if stage in ("run", "train"):
                usual_play.shop(ledger, firm, scenario)
            if stage != "next":
                usual_play.issue(ledger, firm)
        while True:
            before = max(0, _bank(ledger)) if to_break else 0
            _operate(ledger, scenario)
            if to_break:
                after = _bank(ledger)
                if after < 0:
                    return 100 * (ledger.elapsed - 1) + 99 * before // (before - after)
                ledger.last = ledger.clock + 1 + after // _DRAIN
            if ledger.clock & 1:
                for firm in ledger.firms.values():
                    firm.after_set = firm.after_set or firm.dividends + firm.price
            if ledger.clock >= ledger.last or ledger.elapsed > _LONGEST:
                return 100 * ledger.elapsed
            ledger.clock += 1
            if not ledger.clock & 1:
                if ledger.late:
                    usual_play.final_exchange(ledger)
                usual_play.stock_round(ledger, scenario)
            ledger.waiting = _order(ledger)


def _lead(scores: tuple[int, ...], usual: tuple[int, ...]) -> tuple[int, int]:
    """The mean gain over the usual move, scenario by scenario, and its standard error."""
    gains = [score - other for score, other in zip(scores, usual, strict=False)]
    count, mean = len(gains), sum(gains) // len(gains)
    return mean, isqrt(sum((gain - mean) ** 2 for gain in gains) // max(1, count * (count - 1)))


def _order(ledger: Ledger) -> tuple[str, ...]:
    firms = [firm for firm in ledger.firms.values() if firm.floated]
    firms.sort(key=lambda firm: -1000 if firm.minor else -firm.price)
    return tuple([firm.name for firm in firms])


def _operate(ledger: Ledger, scenario: Scenario) -> None:
    for name in ledger.waiting:
        firm = ledger.firms[name]
        usual_play.run(ledger, firm, scenario)
        usual_play.shop(ledger, firm, scenario)
        if firm.treasury or not firm.operated:
            usual_play.issue(ledger, firm)
    dividend = ledger.level * (50 if ledger.late else 38) // 100
    for seat, hundredths in enumerate(ledger.spread):
        ledger.cash[seat] += hundredths * dividend // 100
    ledger.average_price += min(12, ledger.average_price * 7 // 100)
    growth = 6 if ledger.late or not ledger.clock else 3
    ledger.level = max(ledger.level + 1, min(ledger.level + growth, _TOP_LEVEL[ledger.phase]))
    ledger.elapsed += 1


def _bank(ledger: Ledger) -> int:
    return ledger.money - sum(ledger.cash) - sum([firm.cash for firm in ledger.firms.values()])
