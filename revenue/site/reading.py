"""Turns one of the site's moves into ours. What it means depends on the moment."""

from collections.abc import Callable
from typing import Any, TypeVar

from revenue.board import names
from revenue.board.rules import COMPANIES, CORPORATIONS, MINORS
from revenue.errors import IllegalAction, InputError, quote
from revenue.game import actions as a
from revenue.game.market import PAR_CELLS
from revenue.game.move import Move
from revenue.game.queries import GameView, Holder
from revenue.game.saved import convert
from revenue.site import format as site
from revenue.site.routes import read_site_run

T = TypeVar("T")


def read_site_move(game: GameView, data: dict[str, Any], seats: dict[str, int]) -> Move:
    """`seats` gives the seat of each of the site's player ids."""
    record = convert(data, site.SiteMove)
    kept = {key: data[key] for key in site.OPTIONAL_FIELDS.get(record.type, ()) if key in data}
    move = Move(action=a.End(agreed=True), site=kept)
    if record.type == "end_game":
        return move
    if record.type not in _READERS:
        raise InputError("18EU has no such action")
    entity = _entity(record, seats)
    if game.ending:
        raise IllegalAction("13", game.prompt)
    if not _may_act(game, record.type, entity):
        raise IllegalAction(game.step_rule, f"{game.label(entity)} acts, but {game.prompt}")
    move.action = _READERS[record.type](game, record, entity, move)
    return move


def _entity(record: site.SiteMove, seats: dict[str, int]) -> Holder:
    name, kind = str(record.entity), (record.entity_type or "").strip().lower()
    if kind not in ("", "player", "minor", "corporation"):
        raise InputError(f"expected player, minor or corporation, not {quote(kind)}", "entity_type")
    if kind in ("", "player") and name in seats:
        return seats[name]
    if kind != "player" and name in COMPANIES:
        return name
    raise InputError(f"{quote(record.entity)} is no player or company of this game", "entity")


def _may_act(game: GameView, kind: str, entity: Holder) -> bool:
    actor = game.actor
    if kind == "discard_train" and game.step == "discard":
        return entity in game.board.companies
    if kind == "sell_shares" and game.step == "train":
        return entity == game.seat_of(actor)
    if entity in MINORS and isinstance(actor, int):  # a minor acts for its owner
        return entity in game.player(actor).minors
    return entity == actor


def _need(value: T | None, key: str) -> T:
    if value is None:
        raise InputError(f"the key {quote(key)} is missing")
    return value


def _bid(game: GameView, record: site.SiteMove, entity: Holder, move: Move) -> a.Action:
    minor, price = str(_need(record.minor, "minor")), _need(record.price, "price")
    if minor not in MINORS:
        raise InputError(f"unknown minor {quote(minor)}")
    return a.Bid(minor, price) if price else a.Choose(minor)


def _par(game: GameView, record: site.SiteMove, entity: Holder, move: Move) -> a.Action:
    name, cell = _need(record.corporation, "corporation"), _need(record.share_price, "share_price")
    prices = {f"{price},{row},{column}": price for price, (row, column) in PAR_CELLS.items()}
    if name not in CORPORATIONS or str(cell) not in prices:
        raise InputError(f"{quote(name)} cannot be founded at {quote(cell)}")
    return a.Par(name, prices[cell])


def _block(record: site.SiteMove, entity: Holder) -> tuple[str, tuple[int, ...], int]:
    """The corporation, the certificates and the number of shares of a purchase or sale."""
    name, numbers = site.read_shares(_need(record.shares, "shares"))
    if entity in CORPORATIONS and entity != name:
        raise IllegalAction("10.11", "{:short} deals only in its own shares", entity)
    percent = 10 * (len(numbers) + (0 in numbers)) if record.percent is None else record.percent
    if percent % 10:
        raise InputError(f"{percent}% is no whole number of shares")
    return name, numbers, percent // 10


def _buy_shares(game: GameView, record: site.SiteMove, entity: Holder, move: Move) -> a.Action:
    name, numbers, count = _block(record, entity)
    if entity in CORPORATIONS:
        move.certificates, move.site = numbers, {}
        return a.Redeem(count)
    founded = name in game.board.companies
    places = [
        p for p in (a.TREASURY, a.POOL) if founded and numbers[0] in game.certificates(p, name)
    ]
    if not places or count != 1:
        raise IllegalAction(
            "5.6", "only one share of {:short} from its treasury or the pool is sold", name
        )
    if entity in MINORS:
        return a.Exchange(str(entity), name, places[0])
    move.certificates, move.site = numbers, {}
    return a.BuyShare(name, places[0])


def _sell_shares(game: GameView, record: site.SiteMove, entity: Holder, move: Move) -> a.Action:
    name, move.certificates, count = _block(record, entity)
    return a.Issue(count) if entity in CORPORATIONS else a.Sell(name, count)


def _lay_tile(game: GameView, record: site.SiteMove, entity: Holder, move: Move) -> a.Action:
    tile, move.copy = site.read_piece(_need(record.tile, "tile"), "tile")
    laid = names.read_laid(f"{tile}/{_need(record.rotation, 'rotation')}", "tile")
    return a.Lay(names.read_hex(_need(record.hex, "hex"), "hex"), laid)


def _place_token(game: GameView, record: site.SiteMove, entity: Holder, move: Move) -> a.Action:
    return a.PlaceToken(*site.read_city(game, _need(record.city, "city")))


def _run_routes(game: GameView, record: site.SiteMove, entity: Holder, move: Move) -> a.Action:
    if game.step != "run":
        return a.RunTrains()  # which the game refuses, saying what it waits for
    run, move.recorded = read_site_run(game, _need(record.routes, "routes"))
    return a.RunTrains(run)


def _dividend(game: GameView, record: site.SiteMove, entity: Holder, move: Move) -> a.Action:
    for dividend in a.DIVIDENDS:
        if dividend.kind == record.kind:
            return dividend
    raise InputError(f"unknown kind of dividend {quote(record.kind)}")


def _buy_train(game: GameView, record: site.SiteMove, entity: Holder, move: Move) -> a.Action:
    train = site.read_site_train(_need(record.train, "train"))
    sellers = (name for name in (a.POOL, *game.board.companies) if train in game.trains_at(name))
    source, move.copy = next(sellers, a.BANK), train.copy
    agreed = game.step == "train" and game.train_consenter(source) is not None
    return a.BuyTrain(train.name, source, _need(record.price, "price"), agreed)


def _discard_train(game: GameView, record: site.SiteMove, entity: Holder, move: Move) -> a.Action:
    name, move.copy = site.read_site_train(_need(record.train, "train"))
    return a.Discard(name, str(entity))


_READERS: dict[str, Callable[[GameView, site.SiteMove, Holder, Move], a.Action]] = {
    "pass": lambda game, record, entity, move: a.Pass(),
    "bankrupt": lambda game, record, entity, move: a.Bankrupt(),
    "bid": _bid,
    "par": _par,
    "buy_shares": _buy_shares,
    "sell_shares": _sell_shares,
    "lay_tile": _lay_tile,
    "place_token": _place_token,
    "run_routes": _run_routes,
    "dividend": _dividend,
    "buy_train": _buy_train,
    "discard_train": _discard_train,
}
