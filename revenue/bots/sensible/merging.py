"""Turning minors into corporations, and choosing a home."""

from collections.abc import Sequence

from revenue.board import reach
from revenue.board.hexes import Token
from revenue.board.position import Company
from revenue.board.rules import CORPORATIONS
from revenue.bots.sensible.outlook import Seat, deciding, engines
from revenue.building.earnings import earns
from revenue.game import depot
from revenue.game.actions import TREASURY, Action, Exchange, PlaceToken
from revenue.game.game import Game


def partners(me: Seat, minor: str) -> int:
    """How many of the bot's other minors could join a corporation that grew from this one."""
    placed = me.game.board.companies
    name = next(name for name in CORPORATIONS if not placed.get(name, Company()).tokens)
    board = me.game.board.with_company(name, Company((), me.game.company(minor).tokens))
    others = (other for other in me.player.minors if other != minor)
    return sum(name in reach.connected(board, other) for other in others)


def _home_earning(game: Game, name: str, city: Token) -> int:
    return earns(game.board.with_company(name, Company((game.bank.next_train,), (city,))), name)


def home(me: Seat, actions: Sequence[Action]) -> Action:
    game, name = me.game, deciding(me.game)

    def score(action: Action) -> tuple[bool, int]:
        if isinstance(action, PlaceToken):
            return False, _home_earning(game, name, Token(action.hex, action.city or 0))
        assert isinstance(action, Exchange)
        joining = min(partners(me, action.minor), 2)
        floats = me.cash >= (2 - joining) * game.corporation(name).price
        earning = _home_earning(game, name, game.company(action.minor).tokens[0])
        return True, 1000 * floats + 20 * joining + earning

    return max(actions, key=score)


def final_exchange(me: Seat, actions: Sequence[Action]) -> Action:
    """The dearest share; the minor's cash and trains count where the bot will own them."""
    game = me.game

    def score(action: Action) -> int:
        if not isinstance(action, Exchange) or action.source is None:
            return 0
        name, minor = action.corporation, action.minor
        assets = game.company(minor).cash + sum(map(depot.list_price, engines(game, minor))) // 2
        stake = me.shares(name) + 1 if action.source == TREASURY else 0
        return game.corporation(name).price + assets * stake // 10

    return max(actions, key=score)
