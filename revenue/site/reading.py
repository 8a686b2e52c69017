"""Turns one of the site's moves into ours. What it means depends on the moment."""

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

_TYPES = {"pass", "bankrupt", "bid", "par", "buy_shares", "sell_shares", "lay_tile", "place_token"}
_TYPES |= {"run_routes", "dividend", "buy_train", "discard_train"}


def read_site_move(game: GameView, data: dict[str, Any], seats: dict[str, int]) -> Move:
    """`seats` gives the seat of each of the site's player ids."""
    record = convert(data, site.SiteMove)
    kept = {key: data[key] for key in site.OPTIONAL_FIELDS.get(record.type, ()) if key in data}
    move = Move(action=a.End(agreed=True), site=kept)
    if record.type == "end_game":
        return move
    if record.type not in _TYPES:
        raise InputError("18EU has no such action")
    entity = _entity(record, seats)
    if game.ending:
        raise IllegalAction("13", game.prompt)
    if not _may_act(game, record.type, entity):
        raise IllegalAction(game.step_rule, f"{game.label(entity)} acts, but {game.prompt}")
    move.action = _action(game, record, entity, move)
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


def _action(game: GameView, record: site.SiteMove, entity: Holder, move: Move) -> a.Action:
    """Which copy or certificates the record names is put in `move`."""
    match record.type:
        case "bid":
            minor, price = str(_need(record.minor, "minor")), _need(record.price, "price")
            if minor not in MINORS:
                raise InputError(f"unknown minor {quote(minor)}")
            return a.Bid(minor, price) if price else a.Choose(minor)
        case "par":
            name = _need(record.corporation, "corporation")
            cell = _need(record.share_price, "share_price")
            prices = {f"{par},{row},{column}": par for par, (row, column) in PAR_CELLS.items()}
            if name not in CORPORATIONS or str(cell) not in prices:
                raise InputError(f"{quote(name)} cannot be founded at {quote(cell)}")
            return a.Par(name, prices[cell])
        case "buy_shares":
            return _buy_shares(game, record, entity, move)
        case "sell_shares":
            name, move.certificates, count = _block(record, entity)
            return a.Issue(count) if entity in CORPORATIONS else a.Sell(name, count)
        case "lay_tile":
            tile, move.copy = site.read_piece(_need(record.tile, "tile"), "tile")
            laid = names.read_laid(f"{tile}/{_need(record.rotation, 'rotation')}", "tile")
            return a.Lay(names.read_hex(_need(record.hex, "hex"), "hex"), laid)
        case "place_token":
            return a.PlaceToken(*site.read_city(game, _need(record.city, "city")))
        case "run_routes":
            if game.step != "run":
                return a.RunTrains()  # which the game refuses, saying what it waits for
            run, move.recorded = read_site_run(game, _need(record.routes, "routes"))
            return a.RunTrains(run)
        case "dividend":
            for dividend in a.DIVIDENDS:
                if dividend.kind == record.kind:
                    return dividend
            raise InputError(f"unknown kind of dividend {quote(record.kind)}")
        case "buy_train":
            train = site.read_site_train(_need(record.train, "train"))
            sellers = (s for s in (a.POOL, *game.board.companies) if train in game.trains_at(s))
            source, move.copy = next(sellers, a.BANK), train.copy
            agreed = game.step == "train" and game.train_consenter(source) is not None
            return a.BuyTrain(train.name, source, _need(record.price, "price"), agreed)
        case "discard_train":
            name, move.copy = site.read_site_train(_need(record.train, "train"))
            return a.Discard(name, str(entity))
        case _:
            return a.Bankrupt() if record.type == "bankrupt" else a.Pass()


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
