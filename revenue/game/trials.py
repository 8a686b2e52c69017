"""What the engine's own steps would do out of turn. No game could go on from the answers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from msgspec import structs

from revenue.board.hexes import Token
from revenue.board.position import Position
from revenue.game import depot, presets, shares
from revenue.game.actions import POOL, TREASURY, Action, Exchange, PlaceToken
from revenue.game.move import Move
from revenue.game.queries import GameView
from revenue.game.state import Train
from revenue.game.steps import buying, founding, merging, token
from revenue.game.steps.step import NEXT_TURN


def on_board(game: GameView, board: Position) -> GameView:
    """The game with a what-if on its board. A company that only the board has never operates."""
    state, old = game.state.copy(), game.board
    for name in [name for name in state.presidents if name not in board.companies]:
        state.set_trains(name, ())
        state.close_company(name)
    state.waiting = tuple(name for name in state.waiting if name in state.presidents)
    if state.merger and state.merger.corporation not in state.presidents:
        state.merger, state.step = None, NEXT_TURN
    state.board, state.token_tests = replace(board, company=None), {}
    for name in state.presidents:
        if (trains := board.companies[name].trains) != old.companies[name].trains:
            state.set_trains(name, tuple(Train(t, -1 - i) for i, t in enumerate(trains)))
    state.copies = {h: n for h, n in state.copies.items() if old.tiles[h] == board.tiles.get(h)}
    for hex_id in [hex_id for hex_id in board.tiles if hex_id not in state.copies]:
        tile = board.tiles[hex_id].tile
        used = {n for h, n in state.copies.items() if board.tiles[h].tile == tile}
        state.copies[hex_id] = next(n for n in count() if n not in used)
    if board.rules != old.rules:
        state.rules = presets.ruleset(board.rules, state.rules.options)
    return GameView(state)


def operated_by(game: GameView, company: str) -> GameView:
    return GameView(structs.replace(game.state, operating=company))


def can_pay(game: GameView, train: str, cash: int) -> bool:
    """Whether the operating company could buy from the bank, with any help from its president."""
    state = game.state.copy()
    state.cash[state.operating] = cash
    return not buying.bank_fault(state, depot.list_price(train))


def heir(game: GameView, corporation: str, buyer: int | None = None) -> int | None:
    """Who would take over if the president sold all that they may (5.5, 5.9).

    With `buyer`, after that seat has had one more share: from the pool if it can, which leaves the
    president more room to sell.
    """
    state, president = game.state.copy(), game.state.presidents[corporation]
    if buyer is not None:
        source = POOL if state.shares(POOL, corporation) else TREASURY
        shares.transfer(
            state, corporation, state.certificates(source, corporation)[:1], source, buyer
        )
    state.sold_in_turn, held = frozenset(), state.shares(president, corporation)
    if shares.successor(state, corporation, held) is not None:
        return None  # the buyer has taken it over
    return shares.successor(
        state, corporation, held - shares.largest_block(state, president, corporation)
    )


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
