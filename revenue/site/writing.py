"""Turns one of our moves, played under the site's preset, into the site's."""

from typing import Any

from revenue.board.hexes import Token
from revenue.board.rules import MINORS
from revenue.game import actions as a
from revenue.game.history import Played
from revenue.game.market import PAR_CELLS
from revenue.game.move import Move
from revenue.game.queries import GameView, Holder
from revenue.site.format import OPTIONAL_FIELDS, Id, city_id, train_id
from revenue.site.limits import went_bankrupt
from revenue.site.routes import write_run

Fields = dict[str, Any]


def write_move(played: Played, ids: list[Id]) -> Fields:
    """`ids` are the site's ids of the players, by seat."""
    game, move, _ = played
    if isinstance(move.action, a.Bankrupt) and not went_bankrupt(played):
        move = Move(action=a.End(agreed=True))  # all that is left to do there (11.8)
    entity = _entity(game, move.action)
    kind, fields = _fields(game, move)
    if isinstance(entity, int):
        record = {"type": kind, "entity": ids[entity], "entity_type": "player"}
    else:
        entity_type = "minor" if entity in MINORS else "corporation"
        record = {"type": kind, "entity": entity, "entity_type": entity_type}
    if move.site is not None:
        # A move that came from the site goes back with the optional fields that it had.
        fields = {k: v for k, v in fields.items() if k not in ("slot", "tokener", "variant")}
        fields |= {key: move.site[key] for key in OPTIONAL_FIELDS.get(kind, ()) if key in move.site}
    return record | fields


def _entity(game: GameView, action: a.Action) -> Holder:
    match action:
        case a.Exchange(minor) if game.step != "home":
            return minor
        case a.Discard(_, str(company)):
            return company
        case a.Sell() | a.End():
            return game.seat_of(game.actor)
        case _:
            return game.actor


def _fields(game: GameView, move: Move) -> tuple[str, Fields]:
    match move.action:
        case a.Choose(minor):
            return "bid", {"minor": minor, "price": 0}
        case a.Bid(minor, price):
            return "bid", {"minor": minor, "price": price}
        case a.Par(name, price):
            row, column = PAR_CELLS[price]
            return "par", {"corporation": name, "share_price": f"{price},{row},{column}"}
        case a.BuyShare(name):
            return "buy_shares", _shares(name, move.certificates, 1)
        case a.Sell(name, count):
            return "sell_shares", _shares(name, move.certificates, count)
        case a.Issue(count):
            return "sell_shares", _shares(game.operating, move.certificates, count)
        case a.Redeem(count):
            return "buy_shares", _shares(game.operating, move.certificates, count)
        case a.Exchange(minor) if game.step == "home":
            return "place_token", _token(game, game.company(minor).tokens[0])
        case a.Exchange(_, name, str(source)):
            return "buy_shares", _shares(name, game.certificates(source, name)[:1], 1)
        case a.PlaceToken(hex_id, city):
            return "place_token", _token(game, Token(hex_id, city or 0))
        case a.Lay(hex_id, (tile, rotation)):
            return "lay_tile", {"hex": hex_id, "tile": f"{tile}-{move.copy}", "rotation": rotation}
        case a.RunTrains():
            # An illegal run can only be the site's own, and keeps the routes that it came with.
            legal = move.run is not None and move.earns is not None
            return "run_routes", {"routes": write_run(game, move.run) if move.run and legal else []}
        case a.Dividend(kind):
            return "dividend", {"kind": kind}
        case a.BuyTrain(train, source, price):
            variant = {"variant": train} if source in (a.BANK, a.POOL) else {}
            return "buy_train", {"train": train_id(train, move.copy), "price": price, **variant}
        case a.Discard(train):
            return "discard_train", {"train": train_id(train, move.copy)}
        case a.Bankrupt():
            return "bankrupt", {}
        case a.End():
            return "end_game", {}
        case _:
            return "pass", {}


def _shares(corporation: str, certificates: tuple[int, ...], count: int) -> Fields:
    return {"shares": [f"{corporation}_{number}" for number in certificates], "percent": 10 * count}


def _token(game: GameView, city: Token) -> Fields:
    # The optional `slot` is left to the site: we keep no order among a city's tokens.
    return {"city": city_id(game, city), "tokener": game.actor}
