"""A what-if in a game: played as the moves that it stands for, or else put on the board."""

from revenue.board import names, whatifs
from revenue.board.position import Position
from revenue.errors import IllegalAction, InputError
from revenue.game import flow, trials
from revenue.game.actions import TREASURY, Action, BuyTrain, Exchange, Lay, Pass, PlaceToken
from revenue.game.game import Game
from revenue.game.history import Moment
from revenue.game.notation import as_action
from revenue.game.queries import GameView
from revenue.game.state import State
from revenue.game.steps import merging
from revenue.game.steps.step import NEXT_ROUND, NEXT_TURN


def tied_move(game: Game, move: whatifs.Move) -> whatifs.Move:
    """A `pass` is legal at most decisions, and is meant for only one."""
    turn = f"{game.round.name} {game.actor} {game.step}"
    if move.turn not in (None, turn):
        raise InputError("the game no longer stands where this move was tried", move.kind)
    return whatifs.Move(str(as_action(move.text, game.board.tiles)), turn)


def played(game: Game, what_if: whatifs.WhatIf) -> tuple[Game, tuple[Action, ...]]:
    """The game after a what-if's moves, and those, if it has any; or else IllegalAction."""
    game, moves = game.copy(), list[Action]()

    def play(action: Action) -> None:
        game.apply(action)
        moves.append(action)

    def reach_step(company: str, passing: str) -> None:
        if game.actor == company and game.step == passing:
            play(Pass())
        if game.actor != company:
            raise IllegalAction(game.step_rule, "it is not the turn of {:company}", company)

    match what_if:
        case whatifs.Move(text):
            play(as_action(text, game.board.tiles))
        case whatifs.Lay(hex_id, tile):
            play(Lay(hex_id, names.read_laid(tile)))
        case whatifs.Token(company, city):
            reach_step(company, passing="track")
            play(PlaceToken(*names.read_city(city)))
        case whatifs.NewTrain(company, train):
            reach_step(company, passing="pullman")
            play(BuyTrain(train))
        case whatifs.Merge(minor, corporation):
            if game.step == "home" and game.actor == corporation:
                play(Exchange(minor, corporation))
            else:
                play(Exchange(minor, corporation, TREASURY))  # a pool share would bring no trains
            if game.step == "replace":
                play(game.legal_actions()[0])  # the token, if there is one to spare
    return game, tuple(moves)


def changed(game: Game, what_if: whatifs.WhatIf, board: Position) -> Game:
    """The game on another board. It has no past, since no moves lead there."""
    if isinstance(what_if, whatifs.RemoveToken) and what_if.company in game.state.minors():
        raise InputError("in a game, a minor's token leaves only with the minor", what_if.kind)
    merged = _absorbed(game.state, what_if) if isinstance(what_if, whatifs.Merge) else game.state
    state = trials.on_board(GameView(merged), board).state
    gone = state.operating and state.operating not in state.presidents
    if gone or (state.step == "discard" and not state.crowded()):
        state.step = NEXT_TURN if gone else state.after_discards
    if not state.ending and state.step in (NEXT_TURN, NEXT_ROUND):
        flow.advance(state)
    return Game(Moment(state), game.origin)


def _absorbed(before: State, merge: whatifs.Merge) -> State:
    """As in an exchange, the minor's cash goes along, and its owner gets a treasury share."""
    state, minor, name = before.copy(), merge.minor, merge.corporation
    if minor in state.presidents and name in state.corporations and state.shares(TREASURY, name):
        state.turn = state.presidents[minor]
        merging.absorb(state, minor, name)
        state.turn = before.turn
    return state
