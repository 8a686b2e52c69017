"""Comparing moves. Each is made in the engine, and then played out with the same luck."""

from collections.abc import Collection, Iterable, Sequence
from math import isqrt
from operator import mul, sub
from typing import NamedTuple

from revenue.forecasting.playouts import Playouts, ShareGain
from revenue.forecasting.surveys import Surveyor
from revenue.forecasting.tables import FIRM_NUMBERS
from revenue.game.actions import Action, PlaceToken
from revenue.game.queries import GameView

Line = tuple[Action, ...]  # moves that are made one after the other

_APPRAISAL = 48  # playouts
_LATER = 50  # the percent by which the sets after the next count; a share can be changed then
# However many are played, the usual play is not how people play. So this percent of the spread
# between playouts stays in doubt.
_DOUBT = 8


class Difference(NamedTuple):
    """What a move gains over another, for the player who makes it."""

    lead: int  # in final worth over the best rival's
    noise: int  # a `lead` within this of 0 may as well be the other way round
    worth: int
    wins: float

    @property
    def is_clear(self) -> bool:
        return abs(self.lead) > self.noise


def difference(move: Playouts, other: Playouts) -> Difference:
    """Both have played as many."""
    lead, noise = lead_over(move, other)
    seat, count = move.seat, len(move.leads)
    worth = _rounded(sum(move.worths[seat]) - sum(other.worths[seat]), count)
    return Difference(lead, noise, worth, round(move.chance(seat) - other.chance(seat), 3))


def lead_over(move: Playouts, other: Playouts) -> tuple[int, int]:
    """The `lead` of a difference, and its `noise`: two standard errors, and the doubt."""
    gains = list(map(sub, move.leads, other.leads))
    count, total = len(gains), sum(gains)
    variance = (count * sum(map(mul, gains, gains)) - total**2) // (count * max(1, count - 1))
    return _rounded(total, count), isqrt(4 * variance // count + variance * _DOUBT**2 // 10_000)


def _rounded(total: int, count: int) -> int:
    return (2 * total + count) // (2 * count)


def after(game: GameView, line: Iterable[Action]) -> GameView:
    for move in line:
        game = game.after(move)
    return game


class Trial:
    """Playouts of a game as it stands, and of moments that moves lead to from there."""

    def __init__(
        self, game: GameView, seed: int = 0, seat: int | None = None, dumps: Collection[str] = ()
    ) -> None:
        """Leads are those of `seat`, by default the player who must act.

        `dumps` are corporations whose presidents are known to sell out in this stock round.
        """
        self.game, self._seed, self._dumps = game, seed, dumps
        self.seat = (game.acting or 0) if seat is None else seat
        self.gains: dict[str, ShareGain] = {}
        self.appeals: dict[str, int] = {}
        self._settled: frozenset[int] = frozenset()
        [self.standing] = self.playouts([game])
        if game.round.kind == "stock" and not game.finished:
            self._appraise()

    def playouts(self, moments: Sequence[GameView]) -> list[Playouts]:
        """Only those of one call are surveyed alike, and can be compared. None is played yet."""
        moments = [_with_token(moment) for moment in moments]
        surveyor = Surveyor(self.game, moments)
        found = []
        for moment in moments:
            surveys = surveyor.surveys(moment.board)
            found.append(Playouts(moment, surveys, self.game.phase, self.seat, self._seed))
            self._brief(found[-1])
        return found

    def settle(self, seats: Iterable[int]) -> None:
        """These players found nothing more in this stock round, but by a move that is tried."""
        self._settled = frozenset(seats)
        self._brief(self.standing)

    def _appraise(self) -> None:
        """In the round at hand, players go by what shares gain in a first few playouts."""
        self.gains = self.standing.share_gains(_APPRAISAL)
        later = {name: gain.final - gain.soon for name, gain in self.gains.items()}
        usual = sum(later.values()) // max(len(later), 1)
        for name, gain in self.gains.items():
            self.appeals[name] = gain.soon + (later[name] - usual) * _LATER // 100
        self._brief(self.standing)

    def _brief(self, playouts: Playouts) -> None:
        ledger = playouts.ledger
        if playouts.moment.round.kind == "stock":
            for name, appeal in self.appeals.items():
                ledger.start.firms[FIRM_NUMBERS[name]].appeal = appeal
                ledger.appraised |= 1 << FIRM_NUMBERS[name]
            for seat in self._settled:
                ledger.start.players[seat].settled = True
            for name in self._dumps:
                ledger.start.firms[FIRM_NUMBERS[name]].forsaken = True


def _with_token(moment: GameView) -> GameView:
    """The city of a minor that has just been exchanged is taken over, as it nearly always is."""
    if moment.step == "replace" and isinstance(first := moment.legal_actions()[0], PlaceToken):
        return moment.after(first)
    return moment
