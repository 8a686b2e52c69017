"""What the engine's own steps would do out of turn. No game could go on from the answers."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from revenue.board.hexes import Token
from revenue.board.position import Position
from revenue.game import depot, presets
from revenue.game.actions import Action, Exchange, PlaceToken
from revenue.game.move import Move
from revenue.game.queries import GameView
from revenue.game.state import Train
from revenue.game.steps import buying, dividend, founding, merging, token


def on_board(game: GameView, board: Position) -> GameView:
    """The game with a what-if on its board."""
    state, changed, old = game.state, game.state.copy(), game.board
    companies = {name: board.companies[name] for name in old.companies}
    changed.board = replace(board, company=None, companies=companies)
    changed.copies = {h: copy for h, copy in state.copies.items() if old.tiles[h] == board.tiles[h]}
    for name, company in companies.items():
        if company.trains != old.companies[name].trains:
            changed.set_trains(name, tuple(Train(t, -1 - i) for i, t in enumerate(company.trains)))
    if board.rules != old.rules:
        changed.rules = presets.ruleset(board.rules, state.rules.options)
    return GameView(changed)


def operated_by(game: GameView, company: str) -> GameView:
    return GameView(structs.replace(game.state, operating=company))


def can_pay(game: GameView, train: str, cash: int) -> bool:
    """Whether the operating company could buy from the bank, with any help from its president."""
    state = game.state.copy()
    state.cash[state.operating] = cash
    return not buying.bank_fault(state, depot.list_price(train))


def after_dividend(game: GameView, action: Action, revenue: int) -> GameView:
    state = game.state.copy()
    state.revenue = revenue
    dividend.STEP.play(state, Move(action=action))
    return GameView(state)


def exchanges(game: GameView) -> Iterator[tuple[int, Exchange]]:
    """Each seat's, from the player in turn on."""
    for seat in game.state.solvent_from(game.state.turn):
        yield from ((seat, exchange) for exchange in merging.exchanges(game.state, seat))


def after_exchange(game: GameView, seat: int, exchange: Exchange) -> GameView:
    state = game.state.copy()
    state.turn, state.merger = seat, None
    merging.exchange(state, Move(action=exchange), exchange)
    return GameView(state)


def vacated_city(game: GameView) -> Token | None:
    """That of a minor which has just been exchanged, if the corporation may take it over."""
    return game.state.merger.city if game.state.merger else None


def homes(game: GameView) -> Iterator[tuple[Token, Action]]:
    """Where a corporation of the player in turn could start, each with the move that chooses it."""
    for action in founding.STEP.choices(game.state):
        if isinstance(action, Exchange):
            yield game.state.tokens(action.minor)[0], action
        elif isinstance(action, PlaceToken):
            yield token.city_of(game.state, action), action
