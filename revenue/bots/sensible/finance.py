"""Dividends and share issues: pay out, unless a train is needed and within reach."""

from collections.abc import Sequence

from revenue.board.rules import half_dividend
from revenue.bots.sensible.outlook import (
    Seat,
    deciding,
    is_late,
    is_safe,
    next_price,
    rounds_left,
    turn,
)
from revenue.bots.sensible.trains import gain_of
from revenue.building.earnings import earns
from revenue.game.actions import Action, Dividend, Issue, Pass
from revenue.game.game import Game


def dividend(me: Seat, actions: Sequence[Action]) -> Action:
    game, name = me.game, deciding(me.game)
    revenue, lacking = turn(game).revenue, _lacking(game)
    in_treasury = game.corporation(name).treasury_shares

    def kept(paid: int) -> int:
        return revenue - paid + paid * in_treasury // 10

    if lacking <= kept(revenue) or not rounds_left(game):
        return Dividend("payout")
    if is_safe(game, name):
        # A further train must bring back what the shareholders go without.
        returns = gain_of(game, name, game.bank.next_train) * rounds_left(game)
        if game.company(name).train_room <= 0 or lacking > revenue or returns < 2 * revenue:
            return Dividend("payout")
    if lacking <= kept(half_dividend(revenue)):
        return Dividend("half")
    if lacking <= revenue and game.company(name).train_room > 0:
        return Dividend("withhold")
    return Dividend("half" if is_late(game) else "payout")


def issue(me: Seat, actions: Sequence[Action]) -> Action:
    """Raise what next turn's revenue will not, while the corporation has no permanent train."""
    game, name = me.game, deciding(me.game)
    if is_safe(game, name) or game.bank.next_train < "5" or not rounds_left(game):
        return Pass()
    lacking = _lacking(game) - earns(game.board, name) // 2
    issues = [action for action in actions if isinstance(action, Issue)]
    if lacking <= 0 or not issues:
        return Pass()
    return next(
        (i for i in issues if i.shares * game.corporation(name).price >= lacking), issues[-1]
    )


def _lacking(game: Game) -> int:
    return next_price(game) - game.company(deciding(game)).cash
