"""Placing a token (section 8)."""

from collections.abc import Iterator

from revenue.board import reach as network
from revenue.board.hexes import HEXES, Token
from revenue.board.names import read_token
from revenue.errors import IllegalAction
from revenue.game import events
from revenue.game.actions import Action, Pass, PlaceToken
from revenue.game.move import Move
from revenue.game.state import State
from revenue.game.steps.step import Step, go_to
from revenue.text import Message


def action_for(state: State, city: Token) -> PlaceToken:
    return PlaceToken(city.hex, city.city if len(state.board.centres(city.hex)) > 1 else None)


def city_of(state: State, action: PlaceToken) -> Token:
    if HEXES[action.hex].kind != "city":
        raise IllegalAction("8.3", "{:place} has no city to hold a token", action.hex)
    return read_token(str(action).removeprefix("token "), state.board.tiles)


def place(state: State, corporation: str, city: Token) -> None:
    state.add_token(corporation, city)
    state.token_tests = {}
    state.record(events.TokenMoved(corporation, city, "placed"))


def _waits(state: State) -> bool:
    name = state.operating
    if not state.spare_tokens(name):
        return False
    if not state.rules.idle_waits:
        return bool(network.legal_tokens(state.board, name))
    # The site keeps its answer until a tile or a token is laid, though an exchange or a
    # bankruptcy may have changed the truth. Its records have their passes accordingly.
    if name not in state.token_tests:
        possible = bool(network.legal_tokens(state.board, name))
        state.token_tests = {**state.token_tests, name: possible}
    return state.token_tests[name]


def _choices(state: State) -> Iterator[Action]:
    yield from (action_for(state, c) for c in network.legal_tokens(state.board, state.operating))
    yield Pass()


def _play(state: State, move: Move) -> None:
    name, board = state.operating, state.board
    state.step = "run"
    if not isinstance(move.action, PlaceToken):
        state.record(events.Passed(name, "token"))
        return
    city = city_of(state, move.action)
    where = Message("{:place}", city.hex)
    if any(own.hex == city.hex for own in state.tokens(name)):
        raise IllegalAction("8.2", "{:short} already has a token in {}", name, where)
    if city not in network.free_cities(board, [city.hex]):
        raise IllegalAction("8.1", "that city of {} has no empty slot", where)
    if city not in network.reach(board, name).nodes:
        why = network.why_unreached(board, name, city.hex)
        raise IllegalAction("8.1", "{:short} does not reach that city of {}{}", name, where, why)
    move.action = action_for(state, city)
    place(state, name, city)


STEP = Step(
    "6.2", "place a token or pass", (PlaceToken, Pass), _waits, _choices, _play, go_to("run")
)
