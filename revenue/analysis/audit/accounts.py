"""Each player's worth after every round, and where it came from. All of it is exact."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from revenue.board.rules import MINORS
from revenue.game import events as e
from revenue.game.game import Game
from revenue.game.presets import STARTING_CASH
from revenue.game.queries import GameView

# Each source with its heading. The last three are listed only in a game that has them.
SOURCES = {
    "auction": "Paid for minors",
    "minors": "Minors' runs",
    "exchanges": "Shares for minors",
    "dividends": "Dividends",
    "share_prices": "Share prices",
    "trains": "Paid in for trains",
    "bankruptcy": "Bankruptcy",
    "corrections": "Corrections",
    "before_table": "Before the table",
}
_RARE = ("bankruptcy", "corrections", "before_table")

# A share is bought and sold at its price, so its payment and its value cancel out.
_SOURCE_OF_CAUSE: dict[e.Cause, str] = {
    "auction": "auction",
    "exchange": "exchanges",
    "dividend": "dividends",
    "founding": "share_prices",
    "purchase": "share_prices",
    "sale": "share_prices",
    "contribution": "trains",
    "bankruptcy": "bankruptcy",
    "correction": "corrections",
}


@dataclass(frozen=True, slots=True)
class RoundWorth:
    round: str
    worth: Mapping[str, int]  # by name, at its end
    action: int  # the id of the action with which it ended
    ended: bool = True  # if not, the round is under way and this is how it stands


class Accounts:
    """Follows a game's events."""

    def __init__(self, game: Game) -> None:
        history = game.history()
        first = history[0].before if history else game
        self._players, self._cash = game.players, STARTING_CASH[len(game.players)]
        self._sums = [Counter(before_table=player.worth - self._cash) for player in first.seats]
        self._round, self._begun = first.round.name, False
        self.worths: list[RoundWorth] = []
        for played in history:
            self._follow(played.id, played.before, played.after)
        last = self.worths[-1].worth if self.worths else first.result()
        if self._begun or game.finished or last != self._worth():
            self.worths.append(RoundWorth(self._round, self._worth(), game.last_id, game.finished))

    @property
    def income(self) -> dict[str, dict[str, int]]:
        """By name and source. A player's add up to their worth less the game's starting cash."""
        shown = [s for s in SOURCES if s not in _RARE or any(sums[s] for sums in self._sums)]
        both = zip(self._players, self._sums, strict=True)
        return {name: {source: sums[source] for source in shown} for name, sums in both}

    def _worth(self) -> dict[str, int]:
        both = zip(self._players, self._sums, strict=True)
        return {name: self._cash + sums.total() for name, sums in both}

    def _follow(self, action: int, before: GameView, after: GameView) -> None:
        """One move may end rounds, so holdings and prices are kept up to date within it."""
        self._begun, market = True, "share_prices"
        held = {
            name: Counter(dict(enumerate(c.holdings))) for name, c in before.corporations.items()
        }
        prices = _opening_prices(before, after)
        for event in after.latest_events:
            match event:
                case e.Payment(payer, payee, amount, cause, company):
                    of_minor = cause == "dividend" and company in MINORS
                    for seat, sign in _seats(payer, payee):
                        source = "minors" if of_minor else _SOURCE_OF_CAUSE[cause]
                        self._sums[seat][source] += sign * amount
                case e.SharesMoved(name, shares, giver, taker, cause):
                    for seat, sign in _seats(giver, taker):
                        held.setdefault(name, Counter())[seat] += sign * shares
                        self._sums[seat][_SOURCE_OF_CAUSE[cause]] += sign * shares * prices[name]
                case e.PriceMoved(name, old, new):
                    prices[name] = new
                    self._revalue(held[name], new - old, market)
                case e.Closed(name) if name in held:
                    self._revalue(held.pop(name), -prices[name], market)
                case e.Corrected():
                    market = "corrections"
                case e.RevenueShared() | e.Passed():  # play has gone on after a correction
                    market = "share_prices"
                case e.RoundBegan(name) if name != self._round:
                    self.worths.append(RoundWorth(self._round, self._worth(), action))
                    self._round, self._begun, market = name, False, "share_prices"

    def _revalue(self, held: Mapping[int, int], change: int, source: str) -> None:
        for seat, shares in held.items():
            self._sums[seat][source] += shares * change


def _opening_prices(before: GameView, after: GameView) -> dict[str, int]:
    """As a move begins. That of a corporation which it founds is the first that it has."""
    prices = {name: c.price for view in (after, before) for name, c in view.corporations.items()}
    moves = (event for event in reversed(after.latest_events) if isinstance(event, e.PriceMoved))
    return prices | {move.corporation: move.before for move in moves}


def _seats(giver: e.Holder, taker: e.Holder) -> list[tuple[int, int]]:
    """Those of the two that are players, each with the sign of what they get."""
    return [(who, sign) for who, sign in ((giver, -1), (taker, 1)) if isinstance(who, int)]
