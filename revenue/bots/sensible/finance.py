"""Dividends and share issues: pay out, unless a train is needed and within reach."""

from collections.abc import Sequence

from revenue.board.rules import half_dividend
from revenue.bots.sensible.outlook import Seat, earns, is_safe, next_price, rounds_left
from revenue.bots.sensible.trains import gain_of
from revenue.game import depot
from revenue.game.actions import TREASURY, Action, Dividend, Issue, Pass
from revenue.game.state import State


def dividend(me: Seat, actions: Sequence[Action]) -> Action:
    state, name = me.state, me.state.operating
    revenue, lacking = state.revenue, _lacking(state)
    in_treasury = state.shares(TREASURY, name)

    def kept(paid: int) -> int:
        return revenue - paid + paid * in_treasury // 10

    if lacking <= kept(revenue) or not rounds_left(state):
        return Dividend("payout")
    if is_safe(state, name):
        # A further train must bring back what the shareholders go without.
        returns = gain_of(state, name, depot.next_new(state)) * rounds_left(state)
        if state.train_room(name) <= 0 or lacking > revenue or returns < 2 * revenue:
            return Dividend("payout")
    if lacking <= kept(half_dividend(revenue)):
        return Dividend("half")
    if lacking <= revenue and state.train_room(name) > 0:
        return Dividend("withhold")
    return Dividend("half" if state.phase.late else "payout")


def issue(me: Seat, actions: Sequence[Action]) -> Action:
    """Raise what next turn's revenue will not, while the corporation has no permanent train."""
    state, name = me.state, me.state.operating
    if is_safe(state, name) or depot.next_new(state) < "5" or not rounds_left(state):
        return Pass()
    lacking = _lacking(state) - earns(state.board, name) // 2
    issues = [action for action in actions if isinstance(action, Issue)]
    if lacking <= 0 or not issues:
        return Pass()
    return next((i for i in issues if i.shares * state.price(name) >= lacking), issues[-1])


def _lacking(state: State) -> int:
    return next_price(state) - state.cash[state.operating]
