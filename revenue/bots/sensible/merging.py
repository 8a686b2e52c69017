"""Turning minors into corporations, and choosing a home."""

from collections.abc import Sequence

from revenue.board.hexes import Token
from revenue.board.position import Company
from revenue.board.rules import CORPORATIONS
from revenue.bots.sensible.outlook import Seat, earns, engines
from revenue.game import depot, reach
from revenue.game.actions import TREASURY, Action, Exchange, PlaceToken
from revenue.game.state import State

FLOAT = 5  # shares


def partners(me: Seat, minor: str) -> int:
    """How many of the bot's other minors could join a corporation that grew from this one."""
    placed = me.state.board.companies
    name = next(name for name in CORPORATIONS if not placed.get(name, Company()).tokens)
    board = me.state.board.with_company(name, Company((), me.state.tokens(minor)))
    others = (other for other in me.state.minors(me.number) if other != minor)
    return sum(name in reach.connected(board, other) for other in others)


def _home_earning(state: State, name: str, city: Token) -> int:
    return earns(state.board.with_company(name, Company((depot.next_new(state),), (city,))), name)


def home(me: Seat, actions: Sequence[Action]) -> Action:
    state, name = me.state, str(me.state.actor)

    def score(action: Action) -> tuple[bool, int]:
        if isinstance(action, PlaceToken):
            return False, _home_earning(state, name, Token(action.hex, action.city or 0))
        assert isinstance(action, Exchange)
        joining = min(partners(me, action.minor), 2)
        floats = me.cash >= (2 - joining) * state.price(name)
        earning = _home_earning(state, name, state.tokens(action.minor)[0])
        return True, 1000 * floats + 20 * joining + earning

    return max(actions, key=score)


def final_exchange(me: Seat, actions: Sequence[Action]) -> Action:
    """The dearest share; the minor's cash and trains count where the bot will own them."""
    state = me.state

    def score(action: Action) -> int:
        if not isinstance(action, Exchange) or action.source is None:
            return 0
        name, minor = action.corporation, action.minor
        assets = state.cash[minor] + sum(map(depot.list_price, engines(state, minor))) // 2
        stake = state.shares(me.number, name) + 1 if action.source == TREASURY else 0
        return state.price(name) + assets * stake // 10

    return max(actions, key=score)
