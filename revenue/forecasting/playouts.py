"""A moment's ledger, and the games that have been played from it."""

import ctypes
from typing import Any, NamedTuple

from revenue.board.rules import COMPANIES, TRAINS, paid_out
from revenue.compiled import entry_point
from revenue.compiled.cores import FORECAST
from revenue.compiled.structs import c_type
from revenue.forecasting import interface
from revenue.forecasting.books import write_books
from revenue.forecasting.interface import BATCH, Ledger
from revenue.forecasting.tables import FIRM_NUMBERS, TRAIN_NUMBERS, fitted_model, rules_table
from revenue.game import actions as a
from revenue.game.queries import GameView
from revenue.progress import checkpoint

_SOURCES = {interface.BANK: a.BANK, interface.POOL: a.POOL, interface.TREASURY: a.TREASURY}
_SOURCES |= dict(enumerate(COMPANIES))


class ShareGain(NamedTuple):
    """Dividends and the rise in price."""

    soon: int  # by the end of the set of operating rounds that is under way or comes next
    final: int


class Playouts:
    """The playouts of one seed, in their order. They are played as they are asked for."""

    def __init__(self, moment: GameView, surveys: Any, phase: str, seat: int, seed: int) -> None:
        """`phase` is that of the surveys, and `seat` the player whose lead is kept."""
        self.moment, self.seat = moment, seat
        self.ledger = ledger = c_type(Ledger)()
        ledger.rules, ledger.model = rules_table(moment.ruleset), fitted_model()
        ledger.surveys, ledger.priced_phase = surveys, TRAIN_NUMBERS[phase]
        ledger.seats, ledger.me, ledger.seed = len(moment.players), seat, seed & 0xFFFFFFFF
        write_books(ledger.start, moment)
        self.forget()

    def forget(self) -> None:
        """Start again, after a change to the ledger."""
        self.leads: list[int] = []
        self.worths: list[list[int]] = [[] for _ in self.moment.players]  # by seat
        self.winners: list[int] = []  # a bit for each seat
        self.rounds: list[int] = []  # the operating rounds after the one at hand

    def play(self, count: int) -> None:
        """Until there are so many."""
        ledger = self.ledger
        while (more := min(count - len(self.leads), BATCH)) > 0:
            self.run(len(self.leads) + 1, more)
            self.leads += ledger.leads[:more]
            self.winners += ledger.winners[:more]
            self.rounds += ledger.rounds[:more]
            for seat, worths in enumerate(self.worths):
                worths += ledger.worths[seat * BATCH : seat * BATCH + more]

    def chance(self, seat: int) -> float:
        """To win. Players who tie share a game."""
        kinds = (kind for kind in sorted(set(self.winners)) if kind >> seat & 1)
        sixtieths = sum(self.winners.count(kind) * 60 // kind.bit_count() for kind in kinds)
        return sixtieths / (60 * len(self.winners))

    def share_gains(self, count: int) -> dict[str, ShareGain]:
        """From so many playouts, which are not kept."""
        self.run(1, count)
        gains = {}
        for name, corporation in self.moment.corporations.items():
            sums, price = self.ledger.yields[FIRM_NUMBERS[name]], corporation.price
            gains[name] = ShareGain(sums.soon // count - price, sums.final // count - price)
        return gains

    def usual_move(self) -> a.Action:
        """The first move of the playout without luck. At a step that it skips, a later one."""
        self.run(0, 1)
        note = self.ledger.usual
        name = COMPANIES[note.firm]
        match note.kind:
            case interface.PAY:
                kinds = (k for k in a.DIVIDENDS if paid_out(k.kind, note.item) == note.amount)
                return next(kinds, a.Pass())
            case interface.BUY_TRAIN:
                return a.BuyTrain(TRAINS[note.item], _SOURCES[note.other], note.amount)
            case interface.DISCARD:
                return a.Discard(TRAINS[note.item], name)
            case interface.ISSUE_SHARES:
                return a.Issue(note.amount)
            case interface.BUY_SHARE:
                return a.BuyShare(name, _SOURCES[note.other])
            case interface.SELL:
                return a.Sell(name, note.amount)
            case interface.FOUND:
                return a.Par(name, note.amount)
            case interface.MERGE:
                return a.Exchange(COMPANIES[note.item], name, _SOURCES.get(note.other))
        return a.Pass()

    def run(self, first: int, count: int) -> None:
        """One call of the core."""
        checkpoint()
        self.ledger.first = first
        if entry_point(FORECAST)(ctypes.addressof(self.ledger), count):
            raise IndexError("the ledger read or wrote outside an array")
