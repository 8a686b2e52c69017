"""Paying out or keeping what a run earned (9.12 to 9.15)."""

from revenue.board.rules import MINORS, paid_out
from revenue.game import events, market
from revenue.game.actions import BANK, DIVIDENDS, TREASURY, Dividend
from revenue.game.move import Move
from revenue.game.state import State
from revenue.game.steps.step import Step


def _play(state: State, move: Move) -> None:
    assert isinstance(move.action, Dividend)
    share(state, paid_out(move.action.kind, state.revenue))


def share(state: State, paid: int) -> None:
    """`paid` is what a corporation's shares get of the revenue. A minor's owner gets half."""
    if state.operating in MINORS:
        _split(state)
    else:
        _distribute(state, paid)
    state.step = "pullman"


def _distribute(state: State, paid: int) -> None:
    name, kept = state.operating, state.revenue - paid
    state.record(events.RevenueShared(name, state.presidents[name], paid, kept))
    state.pay(BANK, name, kept, "revenue", name)
    if paid:
        state.pay(BANK, name, paid * state.shares(TREASURY, name) // 10, "dividend", name)
        for seat in range(len(state.names)):
            if held := state.shares(seat, name):
                state.pay(BANK, seat, paid * held // 10, "dividend", name)
    cell = state.corporations[name].cell
    state.move_marker(name, market.after_dividend(cell, state.price(name), paid))
    if not state.corporations[name].operated:
        state.update(name, operated=True)


def _split(state: State) -> None:
    name = state.operating
    owner, half = state.presidents[name], state.revenue // 2
    if half:
        state.record(events.RevenueShared(name, owner, half, half))
        state.pay(BANK, name, half, "revenue", name)
        state.pay(BANK, owner, half, "dividend", name)


STEP = Step(
    "9.13",
    "pay out, pay half or withhold",
    (Dividend,),
    lambda state: state.revenue > 0 and state.operating not in MINORS,
    lambda state: DIVIDENDS,
    _play,
    lambda state: share(state, 0),
)
