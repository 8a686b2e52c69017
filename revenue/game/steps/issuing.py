"""A corporation's dealings in its own shares, which end its turn (10.11)."""

from collections.abc import Iterator

from revenue.board.rules import MINORS
from revenue.errors import IllegalAction
from revenue.game import events, market, shares
from revenue.game.actions import BANK, POOL, TREASURY, Action, Issue, Pass, Redeem, share_count
from revenue.game.move import Move
from revenue.game.presets import POOL_LIMIT
from revenue.game.state import State
from revenue.game.steps import discard
from revenue.game.steps.step import NEXT_TURN, Step


def _issuable(state: State) -> int:
    name = state.operating
    room = max(0, POOL_LIMIT - state.shares(POOL, name))
    return 0 if state.first_turn else min(room, state.shares(TREASURY, name))


def _redeemable(state: State) -> int:
    name = state.operating
    if state.first_turn and not state.rules.first_turn_redeem:
        return 0
    return min(state.shares(POOL, name), state.cash[name] // state.price(name))


def _waits(state: State) -> bool:
    return state.operating not in MINORS and bool(_issuable(state) or _redeemable(state))


def _choices(state: State) -> Iterator[Action]:
    yield Pass()
    yield from map(Issue, range(1, _issuable(state) + 1))
    yield from map(Redeem, range(1, _redeemable(state) + 1))


def _play(state: State, move: Move) -> None:
    name, action = state.operating, move.action
    if isinstance(action, Issue | Redeem):
        issuing = isinstance(action, Issue)
        verb, most = ("issue", _issuable(state)) if issuing else ("redeem", _redeemable(state))
        if not 1 <= action.shares <= most:
            raise IllegalAction(
                "10.11", "{:short} may {} at most {} now", name, verb, share_count(most)
            )
        amount = action.shares * state.price(name)
        shares.pick(state, move, name, TREASURY if issuing else POOL, action.shares)
        if issuing:
            shares.hand_over(state, name, move.certificates, TREASURY, POOL, "issue", amount)
            state.pay(BANK, name, amount, "issue", name)
            state.move_marker(name, market.down(state.corporations[name].cell, action.shares))
        else:
            shares.hand_over(state, name, move.certificates, POOL, TREASURY, "redemption", amount)
            state.pay(name, BANK, amount, "redemption", name)
    else:
        state.record(events.Passed(name, "issue"))
    _end_turn(state)


def _end_turn(state: State) -> None:
    if state.rules.late_discards:
        discard.then(state, NEXT_TURN)
    else:
        state.step = NEXT_TURN


STEP = Step(
    "10.11",
    "issue or redeem shares, or pass",
    (Issue, Redeem, Pass),
    _waits,
    _choices,
    _play,
    _end_turn,
)
