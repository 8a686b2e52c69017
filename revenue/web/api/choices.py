"""The legal moves as controls: under which heading each stands, and what its button says."""

from typing import Any

from revenue.board.hexes import MINOR_HOMES
from revenue.board.rules import PULLMAN
from revenue.draw.geometry import middle, spots
from revenue.draw.picture import tile_svg
from revenue.game import actions as a
from revenue.game.captions import caption, consent
from revenue.game.game import Game
from revenue.text import short_name


def present(game: Game, action: a.Action, *, pictured: bool = True) -> dict[str, Any]:
    """What the page adds to an entry of the status's `choices`."""
    told = caption(game, action)
    view: dict[str, Any] = {"group": told.group, "subject": told.subject, "label": told.label}
    if told.detail:
        view["detail"] = told.detail
    if game.consenters(action):
        view["request"], view["reason"] = consent(game, action)
    match action:
        case a.Lay() if pictured:
            view["svg"] = tile_svg(game.position().relaid(action.hex, action.laid)[0], action.hex)
        case a.PlaceToken(hex_id, city):
            view["hex"] = hex_id
            if city is not None:
                point = middle(hex_id) + spots(hex_id, game.board.tiles.get(hex_id))[city].point
                view["city"] = {"x": point.real, "y": point.imag}
        case a.Choose(minor=str(minor)) | a.Bid(minor=str(minor)):
            view["hex"] = MINOR_HOMES[minor].hex
    return view


def duty(game: Game) -> str | None:
    """What a forced purchase asks of the president."""
    turn = game.turn
    if turn is None or turn.operating is None or not turn.must_buy:
        return None
    name, cash = short_name(turn.operating.name), turn.operating.cash
    price = min(cost for train, cost in game.bank.on_sale.items() if train != PULLMAN)
    forced = f"{name} has no train and must buy one."
    if price <= cash:
        return forced
    rest = f", and lacks {game.shortfall} of that" if game.shortfall > 0 else ""
    pays = f"{game.label(turn.player.seat)} pays the other {price - cash}{rest}"
    return f"{forced} The bank's cheapest costs {price} and {name} has {cash}, so {pays}."
