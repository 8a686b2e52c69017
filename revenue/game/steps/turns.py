"""Whose turn is next, in each kind of round (5.2, 6.1, 12.2)."""

from revenue.board.rules import MINORS
from revenue.game import events, market
from revenue.game.actions import POOL, TREASURY
from revenue.game.state import State
from revenue.game.steps import discard
from revenue.game.steps.step import NEXT_ROUND

_NONE_SOLD: frozenset[str] = frozenset()  # one for all the moments of a game


def next_turn(state: State) -> None:
    state.sold_in_turn, state.merger = _NONE_SOLD, None
    if state.round == "operating":
        _next_company(state)
    elif state.round == "stock" and state.passes >= len(state.names) - len(state.bankrupt):
        _end_stock_round(state)
    else:
        state.turn = state.solvent_from(state.turn + 1)[0]
        state.step = "shares" if state.round == "stock" else "exchange"


def _next_company(state: State) -> None:
    if not state.waiting:
        state.operating, state.step, state.unsure = "", NEXT_ROUND, ()
        return
    company = state.operating = state.waiting[0]
    state.waiting = state.waiting[1:]
    if company in MINORS:
        state.first_turn = state.set_number == state.operating_number == 1
    else:
        state.first_turn = not state.corporations[company].operated
    state.lays = state.revenue = state.last_sale = 0
    state.step = "track"


def sort_waiting(state: State) -> None:
    """After prices have moved, or companies closed, in a corporation's turn."""
    state.waiting = tuple(name for name in state.by_price() if name in state.waiting)


def _end_stock_round(state: State) -> None:
    if state.last_to_act is not None:
        state.priority = state.last_to_act + 1
    state.priority = state.solvent_from(state.priority)[0]
    state.record(events.PriorityGiven(state.priority))
    for name in state.by_price():
        unsold = state.shares(TREASURY, name) or state.shares(POOL, name)
        if not unsold and not state.corporations[name].unregistered:
            state.move_marker(name, market.up(state.corporations[name].cell))
    discard.then(state, NEXT_ROUND)  # what exchanges have left, where they may (5.14)
