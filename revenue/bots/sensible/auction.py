"""Bidding. Every minor earns its price back, so cash is the limit, and it sets the going rate."""

from collections.abc import Sequence

from revenue.board.rules import MINORS
from revenue.bots.sensible.outlook import Seat
from revenue.game.actions import Action, Bid, Choose, Pass

# In percent of an average minor, from 1 to 15.
_QUALITY = dict(
    zip(MINORS, (120, 110, 105, 105, 85, 90, 110, 80, 100, 80, 85, 110, 100, 115, 90), strict=True)
)
_TASTE = 15  # percent either way


def bid(me: Seat, actions: Sequence[Action]) -> Action:
    choices = [action for action in actions if isinstance(action, Choose)]
    wanted = max(choices, key=lambda choice: _liking(me, choice.minor), default=None)
    for action in actions:
        if not isinstance(action, Bid) or action.minor is None:
            continue
        if wanted in (None, Choose(action.minor)) and action.price <= _limit(me, action.minor):
            return action
    return wanted or Pass()


def _liking(me: Seat, minor: str) -> int:
    return _QUALITY[minor] - _TASTE + me.whim(2 * _TASTE + 1, "minor", minor)


def _limit(me: Seat, minor: str) -> int:
    game = me.game
    sold = game.companies
    unsold = sum(_QUALITY[other] for other in MINORS if other not in sold)
    # Half from the table's cash and half from its own: a rich bot outbids a poor one.
    table = sum(player.cash for player in game.seats)
    purse = (table + me.cash * len(game.players)) // 2
    return min(purse * _liking(me, minor) * 9 // (10 * unsold), _liking(me, minor) * 3 // 2)
