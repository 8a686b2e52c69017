"""The duty to sell that falls on a player over a limit (5.8)."""

from revenue.game import shares
from revenue.game.actions import Sell
from revenue.game.presets import HOLDING_LIMIT
from revenue.game.state import State
from revenue.text import Message, Words


def _surplus(state: State, corporation: str) -> int:
    """The shares over 60% that the player in turn can sell."""
    over = state.shares(state.turn, corporation) - HOLDING_LIMIT
    return min(over, shares.largest_block(state, state.turn, corporation)) if over > 0 else 0


def _shed(state: State, corporation: str, sold: int) -> int:
    """How many certificates fewer a sale leaves. An outgoing president gets two for one."""
    kept = state.shares(state.turn, corporation) - sold
    presides = state.presidents[corporation] == state.turn
    return sold - (presides and shares.successor(state, corporation, kept) is not None)


def _most_shed(state: State) -> dict[str, int]:
    blocks = {name: shares.largest_block(state, state.turn, name) for name in state.corporations}
    return {name: _shed(state, name, block) for name, block in blocks.items() if block}


def outstanding(state: State) -> Words | None:
    """What the player in turn must sell before anything else, in words."""
    for name in state.corporations:
        if _surplus(state, name):
            who = state.label(state.turn)
            return Message("{} holds more than 60% of {:short} and must sell first", who, name)
    if shares.certificate_room(state, state.turn) < 0:
        most = _most_shed(state)
        if most if state.rules.loose_duty else any(most.values()):
            who = state.label(state.turn)
            return Message("{} is over the certificate limit and must sell first", who)
    return None


def may_pass(state: State) -> bool:
    return bool(state.rules.loose_duty and state.minors(state.turn)) or not outstanding(state)


def dodges(state: State, sale: Sell) -> bool:
    """Whether a block is so small that the excess could no longer be sold in this turn."""
    if state.rules.loose_duty:
        return False
    if sale.shares < _surplus(state, sale.corporation):
        return True
    excess = -shares.certificate_room(state, state.turn)
    if excess <= 0:
        return False
    most = _most_shed(state)
    possible = sum(most.values())
    missed = most.get(sale.corporation, 0) - _shed(state, sale.corporation, sale.shares)
    return possible - missed < min(excess, possible)
